import { createCombinedParser } from './combined.ts';
import { createJsonParser } from './json.ts';
import { createLoadBalancerParser } from './load-balancer.ts';
import { NO_REQUEST, type LogParser, type LogRecord } from './log-record.ts';
import { createRecordSplitter } from './split-records.ts';
import { createW3cParser } from './w3c.ts';

const SAMPLE_RECORD_COUNT = 20;

/** Recognizes the format of each line, because concatenated or long-lived logs change theirs. */
export class AnyFormatParser {
  /** The parser of the latest recognized line, which is tried first. */
  current: LogParser;
  private readonly parsers: readonly LogParser[];

  constructor() {
    const combined = (this.current = createCombinedParser());
    this.parsers = [
      combined,
      createLoadBalancerParser(),
      createJsonParser(combined.parseLine),
      createW3cParser(),
    ];
  }

  parseLine(text: string): LogRecord | typeof NO_REQUEST | undefined {
    // Concatenation leaves byte order marks within a log, and truncating an open log leaves NUL bytes.
    const line =
      text.charCodeAt(0) > 32 && text.charCodeAt(0) !== 0xfeff ? text : text.replace(/^[\s\0]+/, '');
    if (line === '') return NO_REQUEST;
    const record = this.current.parseLine(line);
    if (record) return record;
    for (const parser of this.parsers) {
      const other = parser === this.current ? undefined : parser.parseLine(line);
      if (!other) continue;
      this.current = parser;
      return other;
    }
    return undefined;
  }
}

/** Whether `sample`, the decoded start of a file, is an access log. */
export function isAccessLog(sample: string): boolean {
  const splitter = createRecordSplitter(sample);
  const parser = new AnyFormatParser();
  return [...splitter.write(sample), ...splitter.end()].slice(0, SAMPLE_RECORD_COUNT).some((line) => {
    const record = parser.parseLine(line);
    // Any JSON object with a `url` is a record, so in JSON only the User-Agent identifies a log.
    return typeof record === 'object' && (record.userAgent !== undefined || !parser.current.omitsEmptyFields);
  });
}
