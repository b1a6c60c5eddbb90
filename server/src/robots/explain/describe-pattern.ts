import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { findExamplePath, isRequestable } from '../analysis/examples.ts';
import { matchesPattern, type Pattern } from '../matching/pattern.ts';

const MAX_PIECE_COUNT = 5;
const MAX_EXAMPLE_COUNT = 4;

/** "every path that starts with `/shop/` and ends in `.pdf`" */
export function describePattern(pattern: Pattern): Message {
  const { start, pieces, anchored } = pattern;
  if (pieces.length > MAX_PIECE_COUNT) return t('every path that holds all its pieces, in this order');
  if (pieces.length === 0 && anchored) return t('only {0} itself, with no query', formatCodeSpan(start));
  const last = anchored ? pieces.at(-1) : undefined;
  const middle = (anchored ? pieces.slice(0, -1) : pieces).map((piece) => formatCodeSpan(piece));
  const hasStart = start !== '/' && start !== '';
  const clauses = [
    hasStart && t('starts with {0}', formatCodeSpan(start)),
    middle.length > 0 &&
      (hasStart
        ? t('later has {0}', joinMessages(middle, t(', then ')))
        : t('has {0}', joinMessages(middle, t(', then ')))),
    last !== undefined && t('ends in {0}', formatCodeSpan(last)),
  ].filter((clause) => clause !== false);
  // In `/*/print`, the literal start consumes the first slash of the path.
  if (start === '/' && pieces[0]?.startsWith('/'))
    return t('every path that, after its first `/`, {0}', formatList(clauses));
  return clauses.length === 0 ? t('every path') : t('every path that {0}', formatList(clauses));
}

/** Paths that the pattern matches and near misses that it does not. All are derived from it, and classified by the matcher. */
export function generateExamplePaths(pattern: Pattern): { hits: string[]; misses: string[] } {
  const base = findExamplePath(pattern);
  if (base === undefined) return { hits: [], misses: [] };

  const candidates = [
    base,
    ...getPathContinuations(base),
    `/folder${base}`,
    pattern.pieces.join(''),
    base.replace(/\?.*|(?<=.)\/$/, ''),
    base.replace(/(?<![%a-z]|%.)[a-z]/i, (letter) =>
      letter < 'a' ? letter.toLowerCase() : letter.toUpperCase(),
    ),
    base.replace(/\?(?=.)/, '?a=1&'),
    base.replace(/(?:%..){1,4}$|.$/, ''),
  ];
  const distinct = [...new Set(candidates)].filter(
    (candidate) => candidate.startsWith('/') && isRequestable(candidate),
  );
  return {
    hits: distinct.filter((candidate) => matchesPattern(pattern, candidate)).slice(0, MAX_EXAMPLE_COUNT),
    misses: distinct.filter((candidate) => !matchesPattern(pattern, candidate)).slice(0, MAX_EXAMPLE_COUNT),
  };
}

/** A rule matches by prefix, which surprises people: `/blog` also matches `/blog-archive`. */
function getPathContinuations(path: string): string[] {
  if (path.includes('?')) return [path + (/[?&]$/.test(path) ? 'page=2' : '1')];
  if (path.endsWith('/')) return [`${path}page`, `${path}?page=2`];
  return [path + (/\.\w+$/.test(path) ? 'x' : '-archive'), `${path}/page`, `${path}?page=2`];
}
