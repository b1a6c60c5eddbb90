import { RE2JS, RE2JSException } from 're2js';
import type { Span } from '../../../base/span.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import type { RegExpValue } from '../values.ts';

const MAX_PATTERN_LENGTH = 1000;

/** One step is about this many transitions of the automaton. */
const TRANSITIONS_PER_STEP = 256;

/** RE2 and JavaScript disagree on whether these are white space or line ends. */
const AMBIGUOUS_SPACE = /[\r\v\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF]/;

/** RE2 always matches a surrogate pair as one character. */
const SURROGATE = /[\uD800-\uDFFF]/;

/** Escapes and classes that only one of the two engines knows. */
const AMBIGUOUS_SYNTAX = /\\[AzQECpPa0-9]|\[\^?\]|\[:|\(\?[^:<]/;

/** The whole match, then each capture group. */
export type Match = readonly [Span, ...(Span | undefined)[]];

/**
 * The matches of `regExp` in `text`, by an engine that does not backtrack, so that no pattern can hang the server.
 * @throws NotModelled for lookaround, backreferences and the other features that RE2 lacks or defines differently.
 */
export function findMatches(runtime: Runtime, { pattern, flags }: RegExpValue, text: string): Match[] {
  if (!isEquivalentInRe2(pattern, flags, text)) throw new NotModelled();
  const program = compilePattern(pattern, flags);
  runtime.consumeSteps(20 * program.programSize());
  const matcher = program.matcher(text);
  const matches: Match[] = [];
  for (let offset = 0; offset <= text.length;) {
    // Each search may scan the whole remainder of the text.
    runtime.consumeSteps(4 + ((text.length - offset) * program.programSize()) / TRANSITIONS_PER_STEP);
    if (!matcher.find(offset)) break;
    const getSpan = (group: number): Span => ({ start: matcher.start(group), end: matcher.end(group) });
    const groups = Array.from({ length: matcher.groupCount() }, (_, index) => getSpan(index + 1));
    const match = getSpan(0);
    // An empty match also occurs between the halves of a surrogate pair.
    if (match.start === match.end && SURROGATE.test(text.charAt(match.end))) throw new NotModelled();
    matches.push([match, ...groups.map((span) => (span.start < 0 ? undefined : span))]);
    if (!flags.includes('g')) break;
    offset = match.end > match.start ? match.end : match.end + 1;
  }
  return matches;
}

function isEquivalentInRe2(pattern: string, flags: string, text: string): boolean {
  const syntax = pattern.replaceAll('\\\\', '_');
  if (pattern.length > MAX_PATTERN_LENGTH || !/^[gimsu]*$/.test(flags) || AMBIGUOUS_SYNTAX.test(syntax))
    return false;
  if (AMBIGUOUS_SPACE.test(text) && (flags.includes('m') || /\\[sS]|(?<!\\)\./.test(syntax))) return false;
  return !SURROGATE.test(text) || !/(?:\\[SDW]|\[\^[^\]]*\]|(?<!\\)\.)(?![*+\\\]])/.test(syntax);
}

function compilePattern(pattern: string, flags: string): RE2JS {
  const options =
    (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0) |
    (flags.includes('m') ? RE2JS.MULTILINE : 0) |
    (flags.includes('s') ? RE2JS.DOTALL : 0);
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern), options);
  } catch (error) {
    throw error instanceof RE2JSException ? new NotModelled() : error;
  }
}
