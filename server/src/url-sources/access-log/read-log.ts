import {
  gunzipStream,
  isGzip,
  peekStream,
  splitIntoChunks,
  type ByteStream,
} from '../../base/byte-stream.ts';
import { createDecoder } from '../../base/decode.ts';
import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import { NO_REQUEST, type LogParser, type LogRecord } from './log-record.ts';
import { AnyFormatParser } from './parse-log.ts';
import { createRecordSplitter } from './split-records.ts';

const SAMPLE_BYTES = 1024;

/** A file is refused as soon as this many lines at its start are in no known format. */
const MAX_LEADING_UNREADABLE_COUNT = 10_000;

/** The counts of one log. No line is kept as an example, because it would contain a client address. */
export class LogStatistics {
  requestCount = 0;
  /** Requests whose User-Agent is not empty. */
  userAgentCount = 0;
  unreadableCount = 0;
  truncatedCount = 0;
  /** Requests in a format without the User-Agent field. */
  missingFieldCount = 0;
  /** From 1. In a JSON array, it counts objects. */
  firstUnreadableLine: number | undefined;
}

/**
 * Streams the records that have a User-Agent from an access log, gzipped or not, and counts all in `statistics`.
 * Throws an InputError for an unknown format, and for one without the User-Agent.
 */
export async function* readLog(
  bytes: ByteStream,
  name: Message,
  statistics: LogStatistics,
): AsyncGenerator<LogRecord[]> {
  const parser = new AnyFormatParser();
  let lineCount = 0;
  let hasOtherLines = false;
  let requestParser: LogParser | undefined;
  let hasUserAgentField = false;

  for await (const lines of readLines(bytes, name)) {
    const records: LogRecord[] = [];
    for (const line of lines) {
      lineCount++;
      const record = parser.parseLine(line);
      if (record === undefined) {
        statistics.unreadableCount++;
        statistics.firstUnreadableLine ??= lineCount;
      } else if (record === NO_REQUEST) {
        hasOtherLines ||= line.includes('{');
      } else {
        requestParser = parser.current;
        statistics.requestCount++;
        hasUserAgentField ||= record.userAgent !== undefined;
        if (record.isTruncated) statistics.truncatedCount++;
        else if (record.userAgent === undefined && !requestParser.omitsEmptyFields)
          statistics.missingFieldCount++;
        if (record.userAgent) records.push(record);
      }
    }
    if (!requestParser && statistics.unreadableCount > MAX_LEADING_UNREADABLE_COUNT) break;
    statistics.userAgentCount += records.length;
    yield records;
  }
  if (!requestParser && (statistics.unreadableCount > 0 || hasOtherLines)) throw createFormatError(name);
  if (requestParser && !hasUserAgentField) {
    throw new InputError(
      t(
        '{0} has no User-Agent field, so crawlers cannot be identified. {1}',
        name,
        requestParser.describeUserAgentSetup(),
      ),
    );
  }
}

async function* readLines(bytes: ByteStream, name: Message): AsyncGenerator<string[]> {
  const raw = await peekStream(splitIntoChunks(bytes), SAMPLE_BYTES);
  const { head, all } = isGzip(raw.head) ? await peekStream(gunzipStream(raw.all, name), SAMPLE_BYTES) : raw;
  if (
    /^(?:PK\x03\x04|BZh\d|\xFD7zXZ|\x28\xB5\x2F\xFD|.{257}ustar)/s.test(
      String.fromCharCode(...head.subarray(0, 262)),
    )
  ) {
    throw new InputError(
      t(
        '{0} is a zip, bzip2, xz, zstd or tar archive. Extract the log first: only gzip is read directly.',
        name,
      ),
    );
  }
  // Only a byte order mark counts: a logged request may contain `<meta charset>`.
  const decoder = createDecoder(head.subarray(0, 3));
  const splitter = createRecordSplitter(new TextDecoder(decoder.encoding).decode(head));
  for await (const chunk of all) yield splitter.write(decoder.decode(chunk, { stream: true }));
  yield [...splitter.write(decoder.decode()), ...splitter.end()];
}

function createFormatError(name: Message): InputError {
  return new InputError(
    t(
      '{0} is not an access log in a known format. Use the combined format of Apache or nginx, a log of IIS (with its `#Fields` line), CloudFront or ALB, or JSON with a URL and a User-Agent.',
      name,
    ),
  );
}
