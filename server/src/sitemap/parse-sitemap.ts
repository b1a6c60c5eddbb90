import { MAX_SITEMAP_ENTRY_COUNT } from '../base/limits.ts';
import { t, type Message } from '../base/message.ts';
import { MAX_ELEMENT_DEPTH, MAX_ERROR_COUNT, MAX_NODE_LENGTH, SitemapParser } from './sitemap-parser.ts';
import type { Sitemap, SitemapEntry } from './sitemap.ts';

const CHUNK_LENGTH = 64 * 1024;

/** Parses a whole sitemap, in XML or with one URL per line. It stops after `MAX_SITEMAP_ENTRY_COUNT` entries. */
export function parseSitemap(text: string): Sitemap {
  if (/^\s*https?:\/\//i.test(text))
    return { format: 'text', root: undefined, entries: parseTextEntries(text), errors: [] };
  const parser = new SitemapParser();
  const entries: SitemapEntry[] = [];
  let offset = 0;
  for (; offset < text.length && entries.length < MAX_SITEMAP_ENTRY_COUNT; offset += CHUNK_LENGTH)
    entries.push(...parser.write(text.slice(offset, offset + CHUNK_LENGTH)));
  if (offset >= text.length) entries.push(...parser.end());
  return { format: parser.root?.format, root: parser.root, entries, errors: parser.errors };
}

export function describeParserLimits(): Message {
  return t(
    'The limits are {0} errors, {1} nested elements, and {2} characters in one tag or text.',
    MAX_ERROR_COUNT,
    MAX_ELEMENT_DEPTH,
    MAX_NODE_LENGTH,
  );
}

function parseTextEntries(text: string): SitemapEntry[] {
  const entries: SitemapEntry[] = [];
  let line = 1;
  for (const { 0: match, index: start } of text.matchAll(/\r\n?|\n|\S[^\r\n]*/g)) {
    if (/^[\r\n]/.test(match)) line++;
    else {
      const end = start + match.length;
      const loc = { start, end, text: match.trimEnd() };
      if (entries.push({ start, end, line, loc, lastmod: undefined }) === MAX_SITEMAP_ENTRY_COUNT) break;
    }
  }
  return entries;
}
