import {
  gunzipStream,
  isGzip,
  peekStream,
  readStream,
  splitIntoChunks,
  type ByteStream,
} from '../base/byte-stream.ts';
import { createDecoder } from '../base/decode.ts';
import { InputError } from '../base/input-error.ts';
import { createSizeError, MAX_SITEMAP_BYTES } from '../base/limits.ts';
import { t } from '../base/message.ts';
import { createNote } from '../base/notice.ts';
import { isAccessLog } from './access-log/parse-log.ts';
import type { ListContext, ListItem, ListParser } from './list-item.ts';
import { createTextListParser, normalizeLineEnds } from './text-list.ts';

/** The format is detected from this many bytes. */
const SAMPLE_BYTES = 64 * 1024;

/** A sitemap's root element, also after other text, or any leading tag. */
const XML = /^\s*<(?!https?:)|^[^<]{0,1000}<(?:\?xml|urlset|sitemapindex)\s/;

/** Streams the items of a text list, a table or a sitemap: plain, gzipped or in a ZIP archive. */
export async function* readList(
  bytes: ByteStream,
  name: string,
  context: ListContext,
): AsyncGenerator<ListItem[]> {
  const chunks = splitIntoChunks(bytes);
  try {
    const { head, all } = await peekStream(chunks, 4);
    if (String.fromCharCode(...head.subarray(0, 4)) === 'PK\x03\x04') {
      const { extractLists } = await import('./zip-archive.ts');
      for (const member of extractLists(await readStream(all, MAX_SITEMAP_BYTES, name), name, context))
        yield* parseList(splitIntoChunks([member.bytes]), member.name, context, false);
    } else {
      yield* parseList(isGzip(head) ? gunzipStream(all, name) : all, name, context, isGzip(head));
    }
  } finally {
    await chunks.return(undefined);
  }
}

async function* parseList(
  chunks: AsyncGenerator<Uint8Array>,
  name: string,
  context: ListContext,
  isCompressed: boolean,
): AsyncGenerator<ListItem[]> {
  try {
    const { head, all, isComplete } = await peekStream(chunks, SAMPLE_BYTES);
    // Only a byte order mark may decide the encoding of a table, whose cells may hold markup.
    const { encoding } = createDecoder(head.subarray(0, 3), context.encoding);
    const sample = normalizeLineEnds(new TextDecoder(encoding).decode(head));
    const isXml = XML.test(sample);
    const decoder = isXml ? createDecoder(head, context.encoding) : new TextDecoder(encoding);
    const parser = isXml
      ? (await import('./sitemap-list.ts')).createSitemapListParser(name, context)
      : createParserForText(isComplete ? sample : sample.slice(0, sample.lastIndexOf('\n')), name, context);

    let byteCount = 0;
    for await (const chunk of all) {
      yield parser.write(decoder.decode(chunk, { stream: true }));
      byteCount += chunk.length;
      if (isCompressed && byteCount > MAX_SITEMAP_BYTES) throw createSizeError(name, MAX_SITEMAP_BYTES);
    }
    yield [...parser.write(decoder.decode()), ...parser.end()];
    if (isXml && byteCount > MAX_SITEMAP_BYTES) {
      context.addNotice(
        createNote(
          t('Search engines reject {0}, because it is larger than 50 MB. Every URL was read.', name),
        ),
      );
    }
  } finally {
    await chunks.return(undefined);
  }
}

function createParserForText(sample: string, name: string, context: ListContext): ListParser {
  if (sample.slice(0, 1000).includes('\0'))
    throw new InputError(t('{0} is not a text file that can be read. Save it as CSV in UTF-8.', name));
  // A table may have log lines in its cells. With `column`, its header shows that it is no log.
  if (isAccessLog(context.column === undefined ? sample : (sample.split('\n', 1)[0] ?? '')))
    throw new InputError(
      t('{0} is an access log, not a URL list. Use `robots-txt logs` to replay it.', name),
    );
  if (/^\s*[[{]\s*["{]/.test(sample))
    throw new InputError(t('{0} is JSON. Give the URLs one to a line, or as CSV.', name));
  return createTextListParser(sample, name, context);
}
