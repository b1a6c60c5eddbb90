import { distance } from 'fastest-levenshtein';
import { formatCodeSpan } from './format-text.ts';
import { concat, t, type Message } from './message.ts';

/** Removes case and punctuation, in which typos often differ: `no-index`, `User_Agent`, `GPT Bot`. */
export function normalizeName(word: string): string {
  return word.toLowerCase().replace(/[\s._-]+/g, '');
}

/** The candidate with the least edit distance to `word`. A transposition counts as one edit. */
export function findClosestMatch<Candidate extends string>(
  word: string,
  candidates: Iterable<Candidate>,
  getMaxDistance: (candidate: Candidate) => number = getDefaultMaxDistance,
): Candidate | undefined {
  let best: Candidate | undefined;
  let minDistance = Infinity;
  for (const candidate of candidates) {
    const maxDistance = getMaxDistance(candidate);
    if (Math.abs(word.length - candidate.length) > maxDistance) continue;
    const editDistance = computeEditDistance(word, candidate);
    if (editDistance <= maxDistance && editDistance < minDistance)
      [best, minDistance] = [candidate, editDistance];
  }
  return best;
}

function getDefaultMaxDistance(candidate: string): number {
  if (candidate.length >= 8) return 2;
  return candidate.length >= 4 ? 1 : 0;
}

function computeEditDistance(a: string, b: string): number {
  const editDistance = distance(a, b);
  if (editDistance !== 2 || a.length !== b.length) return editDistance;
  let first = 0;
  while (a[first] === b[first]) first++;
  return a[first] === b[first + 1] && a[first + 1] === b[first] && a.slice(first + 2) === b.slice(first + 2)
    ? 1
    : 2;
}

/** Adds "Did you mean …?" to `message` if `name` is within two edits of one of `knownNames`. */
export function appendSuggestion(message: Message, name: string, knownNames: readonly string[]): Message {
  const match = findClosestMatch(name, knownNames, () => 2);
  return match === undefined ? message : concat`${message} ${t('Did you mean {0}?', formatCodeSpan(match))}`;
}
