import type { Dialect } from './dialects.ts';

/** The value of an Allow or Disallow, split at its wildcards. */
export interface Pattern {
  /** The literal text before the first wildcard. */
  readonly start: string;
  /** The literal text after each wildcard. None is empty. */
  readonly pieces: readonly string[];
  /** The path must end where the pattern does. */
  readonly anchored: boolean;
}

const NO_PIECES: readonly string[] = [];

/** Encodes non-ASCII and upper-cases escapes. Spaces and other ASCII stay as they are. */
export function escapePattern(value: string): string {
  if (!/[%\u0080-\uFFFF]/.test(value)) return value;
  return upperCaseEscapes(value).replace(/[\u0080-\uFFFF]+/g, (run) => encodeURI(run.toWellFormed()));
}

export function upperCaseEscapes(text: string): string {
  return text.replace(/%(?:[a-f][\da-fA-F]|[\dA-F][a-f])/g, (escape) => escape.toUpperCase());
}

/** The form in which a dialect compares paths and literal pattern text (RFC 9309, 2.2.2 and 2.2.3). */
export function normalizeEscapes(escaped: string, dialect: Dialect): string {
  if (!dialect.decodesEscapes || !escaped.includes('%')) return escaped;
  return escaped.replace(/%(?:2[4ADE]|3\d|[46][1-9A-F]|[57][\dA]|5F|7E)/g, decodeURIComponent);
}

/** Undefined for a pattern that no path can match, as every path starts with `/`. */
export function compilePattern(escaped: string, dialect: Dialect): Pattern | undefined {
  const first = escaped.charAt(0);
  if (first !== '/' && first !== '*') return undefined;
  const anchored = escaped.endsWith('$');
  const body = anchored ? escaped.slice(0, -1) : escaped;
  let star = body.indexOf('*');
  if (star === -1) return { start: normalizeEscapes(body, dialect), pieces: NO_PIECES, anchored };
  const start = normalizeEscapes(body.slice(0, star), dialect);
  const pieces: string[] = [];
  while (star !== -1) {
    const from = star + 1;
    star = body.indexOf('*', from);
    const piece = normalizeEscapes(star === -1 ? body.slice(from) : body.slice(from, star), dialect);
    if (piece !== '') pieces.push(piece);
  }
  return { start, pieces, anchored: anchored && !body.endsWith('*') };
}

/** Matching each piece at its leftmost index leaves the most room for the rest, so no backtracking is needed. */
export function matchesPattern({ start, pieces, anchored }: Pattern, path: string): boolean {
  // Every path starts with `/`. V8 compares a slice faster than it runs `startsWith`.
  if (start.length > 1 && path.slice(0, start.length) !== start) return false;
  let position = start.length;
  let remaining = pieces.length;
  for (const piece of pieces) {
    if (--remaining === 0 && anchored) return path.length - piece.length >= position && path.endsWith(piece);
    const index = path.indexOf(piece, position);
    if (index === -1) return false;
    position = index + piece.length;
  }
  return !anchored || position === path.length;
}

/** Whether a rule with this value matches every path. */
export function matchesEverything(value: string): boolean {
  return /^(?:\*+\$?|\**\/(?:\*+\$?)?)$/.test(value);
}
