import { getRequestPath, parsePlainUrl, parseWebUrl } from '../robots/url.ts';

export type UrlDefect = 'undefined' | 'relative' | 'invalid' | 'too-long';

/** The protocol requires fewer characters than this. */
export const MAX_LOC_LENGTH = 2048;

/** What a script prints for a missing value: as the start, as the host or its suffix, or as a path segment. */
const MISSING_VALUE =
  /^(?:https?:\/\/)?(?:null|None)(?:\/|$)|^https?:\/\/[^/?#]*undefined(?:\/|$)|^[^?#]*?(?:^|\/)undefined(?:[/?#]|$)|\[object(?: |%20)Object\]/;

/** A variable that a build step replaces, in a syntax without tags: `%PUBLIC_URL%`, `$HOST`, `{url}`, `__URL__`. */
const PLACEHOLDER = /^(?:https?:\/\/)?(?:%\w+%|%[s(]|[$@#]|__[A-Z]|\[[A-Z_]{4,}\])|[{}]/;

export interface EntryUrl {
  readonly origin: string;
  readonly host: string;
  /** With the query, as a crawler requests it. */
  readonly path: string;
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** The parsed URL of an entry, or why search engines skip it. */
export function parseEntryUrl(text: string): EntryUrl | UrlDefect {
  if (text.length >= MAX_LOC_LENGTH) return 'too-long';
  const { host, path = '' } = parsePlainUrl(text) ?? {};
  if (host?.includes('.') && !path.includes(':') && !text.includes('undefined'))
    return { origin: text.slice(0, -path.length), host, path };
  if (MISSING_VALUE.test(text)) return 'undefined';
  if (!/^[a-z]+(?::|\/\/)/i.test(text)) return 'relative';
  // A base URL that is prepended to an absolute URL leaves a second scheme.
  const isRepeated = /^https?:\/\/[^/?#]*\/?https?:\/|[\r\n]/i.test(text);
  const url = isRepeated ? undefined : parseWebUrl(text);
  return url ? { origin: url.origin, host: url.host, path: getRequestPath(url) } : 'invalid';
}
