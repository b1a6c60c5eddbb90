import { createScanner } from 'jsonc-parser';
import type { Token } from '../../directive-list.ts';
import { MAX_TAG_COUNT } from '../../limits.ts';
import { resemblesHeaderName, type ParsedHeaders } from '../header.ts';

export interface JsonFile extends ParsedHeaders {
  readonly syntax: 'json';
}

/**
 * Locates `{ "key": "X-Robots-Tag", "value": "noindex" }`, and the name as a property, in `vercel.json` or
 * `firebase.json`. It reads tokens, since the tree of a long list of redirects would not fit into memory.
 */
export function parseJsonHeaders(text: string): JsonFile {
  const file: JsonFile = { syntax: 'json', headers: [], errors: [] };
  const scanner = createScanner(text, true);
  let pair: { key?: Token; value?: Token } = {};
  let lastString: Token | undefined;
  let property: Token | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const firstCharacter = text.charAt(scanner.getTokenOffset());
    if (firstCharacter === '{' || firstCharacter === '}') pair = {};
    if (firstCharacter !== '"') {
      property = firstCharacter === ':' ? lastString : undefined;
      continue;
    }
    const start = scanner.getTokenOffset() + 1;
    if (file.headers.length > MAX_TAG_COUNT) return { ...file, unreadFrom: start };
    const end = Math.max(start, scanner.getPosition() - 1);
    lastString = { start, end, text: text.slice(start, end) };
    const role = property?.text === 'key' || property?.text === 'value' ? property.text : undefined;
    if (role) pair[role] = lastString;
    const [name, value] = role ? [pair.key, pair.value] : [property, lastString];
    property = undefined;
    if (!name || !value || !resemblesHeaderName(name.text)) continue;
    const span = { start: Math.min(name.start, value.start) - 1, end: scanner.getPosition() };
    file.headers.push({ ...span, name, value, block: file.headers.length + 1 });
  }
  return file;
}
