import { RE2JS, RE2JSException } from 're2js';

export const MAX_PATTERN_LENGTH = 2000;

/** In RE2 instructions. Matching takes time in proportion to this and to the length of the input. */
const MAX_PROGRAM_SIZE = 5000;

const TOKEN =
  /\\(?:[pPx]\{\w+\}|x\w\w|.)|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\((?:\?(?:<?[=!]|P?<\w+>|[a-z-]*:))?|./gsu;
const QUANTIFIER = /^(?:[*+?]|\{\d+(?:,\d*)?\})\??/;
const MIRRORED_TOKENS: Readonly<Record<string, string>> = {
  '^': '$',
  $: '^',
  '\\A': '\\z',
  '\\z': '\\A',
  '(?=': '(?<=',
  '(?!': '(?<!',
  // RE2JS rejects these two, as it should: it cannot match a pattern that looks in both directions.
  '(?<=': '(?=',
  '(?<!': '(?!',
};

/**
 * Compiles a user's regular expression for a search in linear time. Returns undefined if `source` is invalid, is
 * over a limit, or needs backtracking, as a backreference does.
 */
export function compileRegex(source: string, ignoreCase = false): ((text: string) => boolean) | undefined {
  if (source.length > 10 * MAX_PATTERN_LENGTH) return undefined;
  const [, anchor = '', flags = '', body = ''] = /^(\^?)(\(\?i\))?(.*)$/s.exec(source) ?? [];
  // RE2JS has lookbehind but no lookahead. A lookahead is a lookbehind in the reversed pattern and the reversed text.
  const isReversed = /\(\?[=!]/.test(body);
  try {
    const regex = RE2JS.compile(
      isReversed ? reversePattern(anchor + body) : anchor + body,
      RE2JS.LOOKBEHINDS | (ignoreCase || flags ? RE2JS.CASE_INSENSITIVE : 0),
    );
    if (regex.programSize() > MAX_PROGRAM_SIZE) return undefined;
    return (text) => regex.test(isReversed ? Array.from(text).reverse().join('') : text);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

/** The pattern that matches the reverse of each text that `source` matches. An invalid pattern stays invalid. */
function reversePattern(source: string): string {
  const enclosingGroups: { opener: string; reversed: string }[] = [];
  const tokenPattern = new RegExp(TOKEN);
  let reversed = '';
  for (let match; (match = tokenPattern.exec(source));) {
    const [token] = match;
    let atom = MIRRORED_TOKENS[token] ?? token;
    if (token.startsWith('(')) {
      // A lookbehind must not capture.
      enclosingGroups.push({ opener: /[=!:]$/.test(atom) ? atom : '(?:', reversed });
      reversed = '';
      continue;
    }
    if (/^(?:[*+?]|\\[QE])$/.test(token)) return '(';
    const group = token === ')' ? enclosingGroups.pop() : undefined;
    if (group) [atom, reversed] = [`${group.opener}${reversed})`, group.reversed];
    const quantifier = QUANTIFIER.exec(source.slice(tokenPattern.lastIndex))?.[0] ?? '';
    tokenPattern.lastIndex += quantifier.length;
    reversed = atom + quantifier + reversed;
  }
  return enclosingGroups.length === 0 ? reversed : '(';
}

export function escapeRegex(text: string): string {
  return RE2JS.quote(text);
}
