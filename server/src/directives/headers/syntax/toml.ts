import type { Token } from '../../directive-list.ts';
import { MAX_TAG_COUNT } from '../../limits.ts';
import { resemblesHeaderName, type ParsedHeaders } from '../header.ts';
import { createUnsentHeaderError } from './statement.ts';

export interface TomlFile extends ParsedHeaders {
  readonly syntax: 'toml';
}

const TOKEN = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|".*?(?:(?<!\\)"|(?!.))|'[^'\r\n]*'?|[\w-]+|\S/g;

/** Locates the headers in `netlify.toml`. TOML parsers give no ranges, so this reads tokens and no structure. */
export function parseTomlHeaders(text: string): TomlFile {
  const file: TomlFile = { syntax: 'toml', headers: [], errors: [] };
  let name: Token | undefined;
  let state: 'key' | 'value' | 'array' = 'key';
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    if (file.headers.length + file.errors.length > MAX_TAG_COUNT) return { ...file, unreadFrom: index };
    const quoteLength = /^(?:"""|'''|["'])/.exec(token)?.[0].length ?? 0;
    const content = token.slice(quoteLength, token.length - quoteLength);
    const word = { start: index + quoteLength, end: index + quoteLength + content.length, text: content };
    if (!name) {
      if (resemblesHeaderName(content)) [name, state] = [word, 'key'];
    } else if (state === 'key') {
      if (token === '=') state = 'value';
      else {
        if (token === ':') file.errors.push(createUnsentHeaderError(name));
        name = undefined;
      }
    } else if (quoteLength > 0) {
      // The items of an array are joined with commas, so each is a header of the same block.
      const start = file.headers.at(-1)?.name === name ? index : name.start;
      file.headers.push({ start, end: index + token.length, name, value: word, block: name.start + 1 });
      if (state === 'value') name = undefined;
    } else if (token === '[') state = 'array';
    else if (token !== ',') name = undefined;
  }
  return file;
}
