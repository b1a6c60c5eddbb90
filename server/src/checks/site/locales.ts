import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';

/** The ISO 639-1 codes that websites commonly use. Others, such as `my` and `to`, are more often English words. */
const LANGUAGES =
  'af|ar|az|be|bg|bn|bs|ca|cs|cy|da|de|el|en|es|et|eu|fa|fi|fr|ga|gl|he|hi|hr|hu|hy|id|is|it|ja|ka|kk|ko|lt|lv|mk|ms|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|ta|te|th|tr|uk|ur|uz|vi|zh';
const LOCALE_PREFIX = new RegExp(
  `^/(?:(?:${LANGUAGES})(?:[_-][a-z]{2,4}){0,2}|${WILDCARD_SENTINEL})(?=/|$)`,
  'i',
);
/** `[locale]` or `[[lang]]`, percent-encoded as in a URI. */
const LOCALE_PARAMETER = /%5B(?:locale|lang|language|lng)\b/i;

/** @param uri The file of the page, whose name tells whether a dynamic first segment is a locale. */
export function splitLocalePrefix(path: string, uri = ''): { prefix: string; rest: string } | undefined {
  const prefix = LOCALE_PREFIX.exec(path)?.[0];
  if (prefix === undefined || (prefix.endsWith(WILDCARD_SENTINEL) && !LOCALE_PARAMETER.test(uri)))
    return undefined;
  return { prefix, rest: path.slice(prefix.length) || '/' };
}

/** Whether the language code in `prefix` is also a common name of a section, such as a department. */
export function isAmbiguousPrefix(prefix: string): boolean {
  return /^\/(?:be|cs|hr|id|is|it|ms|no|ta)$/i.test(prefix);
}
