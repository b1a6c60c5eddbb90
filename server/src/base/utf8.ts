const encoder = new TextEncoder();

/** The length of the longest prefix of `text` whose UTF-8 takes at most `maxBytes`. */
export function countCharactersWithinBytes(text: string, maxBytes: number): number {
  const isWithinLimit = text.length * 3 <= maxBytes;
  return isWithinLimit ? text.length : encoder.encodeInto(text, new Uint8Array(maxBytes)).read;
}

export function isWithinByteLimit(text: string, maxBytes: number): boolean {
  return countCharactersWithinBytes(text, maxBytes) === text.length;
}

/** Decodes as crawlers do. A byte order mark stays, since it counts towards their size limit. */
export function decodeUtf8(bytes: Uint8Array): string {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

/** What a decoder leaves in place of bytes that are not valid in its encoding. */
export const REPLACEMENT_CHARACTER = '\uFFFD';

export const BYTE_ORDER_MARK = '\uFEFF';

/** UTF-16 that was read as UTF-8 shows an undecodable byte order mark, or a NUL beside each ASCII letter. */
export function looksLikeUtf16(text: string): boolean {
  const head = text.slice(0, 64);
  return /^\uFFFD{2}(?:$|[^]{0,8}\0)/.test(head) || /^\0?(?:[^\0]\0){3}/.test(head);
}
