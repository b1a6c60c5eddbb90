import type { Pattern } from './pattern.ts';
import type { AnalysisContext } from './analysis-context.ts';

/**
 * A symbolic path is a set of paths, written as one path in which this character stands for any text.
 *
 * Patterns are ASCII, so none contains it, and strings stay at one byte per character. The matcher therefore takes a
 * symbolic path as it is: a rule matches it exactly when the rule matches every path of the set.
 */
export const WILDCARD_SENTINEL = '\xFF';

export const EVERY_PATH = `/${WILDCARD_SENTINEL}`;

/** The symbolic paths whose union is the set of paths that a pattern matches. */
export function getSymbolicPaths({ start, pieces, anchored }: Pattern): string[] {
  const rest =
    (pieces.length > 0 ? WILDCARD_SENTINEL + pieces.join(WILDCARD_SENTINEL) : '') +
    (anchored ? '' : WILDCARD_SENTINEL);
  if (start !== '') return [start + rest];
  // A leading wildcard either covers the path's first slash, or nothing.
  return pieces[0]?.startsWith('/') ? [rest.slice(1), `/${rest}`] : [`/${rest}`];
}

export function getLiteralPrefix(symbolicPath: string): string {
  const wildcardIndex = symbolicPath.indexOf(WILDCARD_SENTINEL);
  return wildcardIndex === -1 ? symbolicPath : symbolicPath.slice(0, wildcardIndex);
}

/**
 * The symbolic paths whose union is the intersection of `a` and `b`. Their literal text can interleave and overlap
 * in many ways, so this ends early when `context` is exhausted.
 */
export function* intersectSymbolicPaths(a: string, b: string, context: AnalysisContext): Generator<string> {
  if (!haveCompatibleSuffixes(a, b)) return;
  const seen = new Set<string>();
  const pending = [{ i: 0, j: 0, symbolicPath: '', isAfterWildcard: false }];
  for (let state; (state = pending.pop()) && !context.isExhausted;) {
    let { i, j, symbolicPath, isAfterWildcard } = state;
    const from = i;
    while (i < a.length && a[i] === b[j] && a[i] !== WILDCARD_SENTINEL) [i, j] = [i + 1, j + 1];
    if (i > from) [symbolicPath, isAfterWildcard] = [symbolicPath + a.slice(from, i), false];
    context.consumeSteps(2 + ((i - from) >> 3));

    const [x, y] = [a[i], b[j]];
    if (x === WILDCARD_SENTINEL && y === WILDCARD_SENTINEL) {
      if (!isAfterWildcard) symbolicPath += WILDCARD_SENTINEL;
      pending.push(
        { i, j: j + 1, symbolicPath, isAfterWildcard: true },
        { i: i + 1, j, symbolicPath, isAfterWildcard: true },
      );
    } else if (x === WILDCARD_SENTINEL) {
      // The wildcard consumes the next character of the other path, or it ends here.
      if (y !== undefined)
        pending.push({ i, j: j + 1, symbolicPath: symbolicPath + y, isAfterWildcard: false });
      pending.push({ i: i + 1, j, symbolicPath, isAfterWildcard });
    } else if (y === WILDCARD_SENTINEL) {
      if (x !== undefined)
        pending.push({ i: i + 1, j, symbolicPath: symbolicPath + x, isAfterWildcard: false });
      pending.push({ i, j: j + 1, symbolicPath, isAfterWildcard });
    } else if (x === undefined && y === undefined && !seen.has(symbolicPath)) {
      seen.add(symbolicPath);
      yield symbolicPath;
    }
  }
}

/** Rules out, without a search, symbolic paths with incompatible suffixes. */
function haveCompatibleSuffixes(a: string, b: string): boolean {
  const [endOfA, endOfB] = [
    a.slice(a.lastIndexOf(WILDCARD_SENTINEL) + 1),
    b.slice(b.lastIndexOf(WILDCARD_SENTINEL) + 1),
  ];
  return endOfA.endsWith(endOfB) || endOfB.endsWith(endOfA);
}
