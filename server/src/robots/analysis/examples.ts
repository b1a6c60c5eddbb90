import type { Pattern } from '../matching/pattern.ts';
import { AnalysisContext } from '../matching/analysis-context.ts';
import { WILDCARD_SENTINEL, getLiteralPrefix, getSymbolicPaths } from '../matching/symbolic-path.ts';
import { encodePath } from '../url.ts';

const MAX_STEPS_PER_EXAMPLE = 20_000;

const SPARE_FILLERS = ['page', 'example', ...'xyzqjkwvabcdefghilmnoprstu0123456789XYZQ-_~'.split('')];

/** Whether a crawler could request exactly this: `/a b` and `/a/../b` change when they are encoded. */
export function isRequestable(path: string): boolean {
  return encodePath(path) === path;
}

/**
 * The symbolic paths that contain all requestable paths of `symbolicPaths`. Text such as `{` or `/../` is preserved only
 * in a query, so a wildcard before it has to contain the `?`.
 */
export function* filterRequestablePaths(
  symbolicPaths: readonly string[],
  context: AnalysisContext,
): Generator<string> {
  const isPreservedByEncoding = (candidate: string): boolean => {
    context.consumeSteps(candidate.length >> 2);
    return isRequestable(candidate.replaceAll(WILDCARD_SENTINEL, 'x'));
  };
  for (const symbolicPath of symbolicPaths) {
    if (isPreservedByEncoding(symbolicPath)) {
      yield symbolicPath;
    } else if (
      !/[^!-~\xFF]|["<>]/.test(symbolicPath) &&
      isPreservedByEncoding(getLiteralPrefix(symbolicPath) + WILDCARD_SENTINEL)
    ) {
      for (
        let wildcardIndex = symbolicPath.indexOf(WILDCARD_SENTINEL);
        wildcardIndex !== -1 && !context.isExhausted;
        wildcardIndex = symbolicPath.indexOf(WILDCARD_SENTINEL, wildcardIndex + 1)
      ) {
        const withQuery = `${symbolicPath.slice(0, wildcardIndex)}${WILDCARD_SENTINEL}?${symbolicPath.slice(wildcardIndex)}`;
        if (isPreservedByEncoding(withQuery)) yield withQuery;
      }
    }
  }
}

/** One path that a crawler could request and the pattern matches, if there is one. */
export function findExamplePath(pattern: Pattern): string | undefined {
  const [symbolicPath] = filterRequestablePaths(
    getSymbolicPaths(pattern),
    new AnalysisContext(MAX_STEPS_PER_EXAMPLE),
  );
  const [example] = symbolicPath === undefined ? [] : generateConcretePaths(symbolicPath);
  return example;
}

/** Requestable paths of `symbolicPath`, the most natural first. Other rules may match them, so callers must confirm. */
export function* generateConcretePaths(symbolicPath: string): Generator<string> {
  const natural = fillNaturally(symbolicPath);
  if (isRequestable(natural)) yield natural;
  if (!symbolicPath.includes(WILDCARD_SENTINEL)) return;
  for (const filler of SPARE_FILLERS) {
    const everywhere = symbolicPath.replaceAll(WILDCARD_SENTINEL, filler);
    const paths = symbolicPath.endsWith(WILDCARD_SENTINEL) ? [natural + filler, everywhere] : [everywhere];
    yield* new Set(paths.filter(isRequestable));
  }
}

/** Leaves a wildcard empty unless that gives an unusual path such as `/.pdf`, `/a//b` or `/&page=`. */
function fillNaturally(symbolicPath: string): string {
  const [start = '', ...pieces] = symbolicPath.split(WILDCARD_SENTINEL);
  let path = start;
  for (const piece of pieces) {
    if (path.endsWith('/') && /^[^\w%]/.test(piece)) path += 'page';
    else if (path.endsWith('=') && piece !== '') path += '1';
    if (piece.startsWith('&') && !path.includes('?')) path += '?a=1';
    else if (/^\w*=/.test(piece) && path.endsWith('/')) path += piece.startsWith('=') ? '?a' : 'page?';
    path += piece;
  }
  return path;
}
