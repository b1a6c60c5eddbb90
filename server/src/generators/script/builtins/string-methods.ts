import type { Span } from '../../../base/span.ts';
import { convertToString, findUnknown, requirePrimitive, requireText, wrapPrimitive } from '../coercion.ts';
import { NotModelled } from '../signals.ts';
import { StringValue } from '../string-value.ts';
import { ArrayValue, FunctionValue, RegExpValue, type Primitive, type Value } from '../values.ts';
import { defineMethods, type Method, type MethodCall } from './method.ts';
import { findMatches, type Match } from './regexp.ts';

type Call = MethodCall<StringValue>;

/** A private-use character, which stands for the content of a hole while a pattern is matched. */
const HOLE_CHARACTER = '\uE000';

function getMaskedText({ runtime, receiver }: Call): string {
  const text = runtime.readText(receiver);
  if (!receiver.hasHole) return text;
  return receiver.segments
    .map((segment) => (segment.kind === 'hole' ? HOLE_CHARACTER.repeat(segment.text.length) : segment.text))
    .join('');
}

function getNumber({ runtime, args }: Call, index: number): number | undefined {
  const value = requirePrimitive(runtime, args[index]);
  return value === undefined ? undefined : Math.trunc(Number(value)) || 0;
}

function requireKnownText({ runtime, receiver, site }: Call): string {
  return requireText(runtime, receiver, site);
}

/** Defines a method whose first argument is a search string and whose result is a primitive. */
function defineSearch(
  search: (text: string, needle: string, offset?: number) => Primitive,
): Method<StringValue> {
  return (call) =>
    search(requireKnownText(call), requireText(call.runtime, call.args[0], call.site), getNumber(call, 1));
}

/** A known prefix or suffix decides `startsWith` and `endsWith`, whatever the holes contain. */
function defineAffixTest(name: 'startsWith' | 'endsWith'): Method<StringValue> {
  return (call) => {
    const affix = requireText(call.runtime, call.args[0], call.site);
    const text = getMaskedText(call);
    const compared =
      name === 'startsWith' ? text.slice(0, affix.length) : text.slice(text.length - affix.length);
    if (call.args.length > 1 || text.length < affix.length || compared.includes(HOLE_CHARACTER))
      return requireKnownText(call)[name](affix, getNumber(call, 1));
    return compared === affix;
  };
}

function defineTrim(trimsStart: boolean, trimsEnd: boolean): Method<StringValue> {
  return (call) => {
    const text = getMaskedText(call);
    return call.receiver.slice(
      trimsStart ? text.length - text.trimStart().length : 0,
      trimsEnd ? text.trimEnd().length : text.length,
    );
  };
}

function defineCaseMapping(transform: (text: string) => string): Method<StringValue> {
  return ({ runtime, receiver, site }) => {
    const expected = transform(runtime.readText(receiver));
    const result = receiver.mapText(transform);
    // The mapping of a final sigma, or of a surrogate pair, can depend on the adjacent segment.
    return receiver.hasHole || result.text === expected ? result : runtime.createString(expected, site);
  };
}

/** A search string may have holes too. Each matches a hole with the same placeholder. */
function findSubstrings({ runtime, receiver, site }: Call, pattern: Value, isGlobal: boolean): Match[] {
  const search = convertToString(runtime, pattern, site);
  const [text, needle] = [runtime.readText(receiver), runtime.readText(search)];
  const matches: Match[] = [];
  for (let start = text.indexOf(needle); start >= 0;) {
    runtime.consumeSteps();
    matches.push([{ start, end: start + needle.length }]);
    if (!isGlobal || start === text.length) break;
    start = text.indexOf(needle, start + Math.max(needle.length, 1));
  }
  // It could also match known text, unless its line ends tie it to these occurrences.
  if (search.hasHole && (matches.length === 0 || !needle.includes('\n')))
    throw new NotModelled(findUnknown(search));
  return matches;
}

/** A hole is assumed to hold no line end and no comment, and stays a hole whatever is replaced inside it. */
function findOccurrences(call: Call, pattern: Value, isGlobal: boolean): Match[] {
  const text = getMaskedText(call);
  const regExp = pattern instanceof RegExpValue ? pattern : undefined;
  const matches = regExp ? findMatches(call.runtime, regExp, text) : findSubstrings(call, pattern, isGlobal);
  if (!call.receiver.hasHole) return matches;
  const isAnchored = /^\^[^|]*$|^[^|]*\$$/.test(regExp?.pattern ?? '');
  // `.*` matches any content of a hole, and other classes match only some.
  const dependsOnContent = /\[\^(?!\\n\][*+])|\\[SWD]|(?<!\\)\.(?![*+])/.test(regExp?.pattern ?? '');
  const firstHoleOffset = text.indexOf(HOLE_CHARACTER);
  const isInsideHole = (offset: number): boolean =>
    text[offset - 1] === HOLE_CHARACTER && text[offset] === HOLE_CHARACTER;
  const isUncertain = matches.some(([{ start, end }]) => {
    const matched = text.slice(start, end);
    const mayFollowEarlierMatch =
      !isGlobal && !isAnchored && start > firstHoleOffset && !/[\n#]/.test(matched);
    return (
      isInsideHole(start) ||
      isInsideHole(end) ||
      (dependsOnContent && matched.includes(HOLE_CHARACTER)) ||
      mayFollowEarlierMatch
    );
  });
  if (isUncertain) throw new NotModelled(findUnknown(call.receiver));
  return matches;
}

function expandReplacement(call: Call, replacement: Value, match: Match): StringValue {
  const { runtime, receiver, site } = call;
  const getText = (span: Span | undefined): StringValue | undefined =>
    span && receiver.slice(span.start, span.end);
  if (replacement instanceof FunctionValue)
    return convertToString(
      runtime,
      replacement.invoke([...match.map(getText), match[0].start, receiver], site),
      site,
    );
  const template = convertToString(runtime, replacement, site);
  const parts: StringValue[] = [];
  let offset = 0;
  for (const { 0: token, index } of runtime.readText(template).matchAll(/\$(?:[$&`'<]|\d\d?)/g)) {
    const groupIndex = token === '$&' ? 0 : Number(token.slice(1)) || NaN;
    if (template.hasHole || (token !== '$$' && !(groupIndex < match.length))) throw new NotModelled();
    parts.push(template.slice(offset, token === '$$' ? index + 1 : index));
    parts.push(getText(match[groupIndex]) ?? new StringValue([]));
    offset = index + token.length;
  }
  return new StringValue([...parts, template.slice(offset)]);
}

function replaceMatches(call: Call, replacesAll: boolean): StringValue {
  const [pattern, replacement] = call.args;
  const isGlobal = pattern instanceof RegExpValue ? pattern.flags.includes('g') : replacesAll;
  if (replacesAll && !isGlobal) call.runtime.throwException(call.site);
  const parts: StringValue[] = [];
  let offset = 0;
  for (const match of findOccurrences(call, pattern, isGlobal)) {
    parts.push(call.receiver.slice(offset, match[0].start), expandReplacement(call, replacement, match));
    offset = match[0].end;
  }
  return new StringValue([...parts, call.receiver.slice(offset)]);
}

function splitString(call: Call): ArrayValue {
  const { runtime, receiver, args, site } = call;
  const [separator] = args;
  if (separator === undefined || args.length > 1) throw new NotModelled();
  const pattern =
    separator instanceof RegExpValue
      ? new RegExpValue(separator.pattern, `g${separator.flags}`, site)
      : separator;
  // A hole within a line is assumed to contain no line end, but it may contain any other separator.
  const separatorText =
    separator instanceof RegExpValue ? separator.pattern : requireText(runtime, separator, site);
  if (!/^(?:\n|(?:\\r\?)?\\n)$/.test(separatorText)) requireKnownText(call);
  const matches = findOccurrences(call, pattern, true);
  if (matches.some((match) => match.length > 1 || match[0].start === match[0].end)) throw new NotModelled();
  const starts = [0, ...matches.map(([{ end }]) => end)];
  return new ArrayValue(
    starts.map((start, index) => receiver.slice(start, matches[index]?.[0].start)),
    site,
  );
}

function matchPattern(call: Call): Value {
  const {
    runtime,
    receiver,
    args: [pattern],
    site,
  } = call;
  if (!(pattern instanceof RegExpValue) || pattern.pattern.includes('(?<')) throw new NotModelled();
  const matches = findMatches(runtime, pattern, requireKnownText(call));
  const spans = pattern.flags.includes('g') ? matches.map(([span]) => span) : (matches[0] ?? []);
  return spans.length === 0
    ? null
    : new ArrayValue(
        spans.map((span) => span && receiver.slice(span.start, span.end)),
        site,
      );
}

function definePadding(padsStart: boolean): Method<StringValue> {
  return (call) => {
    const { runtime, receiver, args, site } = call;
    const count = (getNumber(call, 0) ?? 0) - requireKnownText(call).length;
    runtime.consumeSteps(Math.max(count, 0));
    const padding = runtime.createString(
      ''.padEnd(count, args[1] === undefined ? ' ' : requireText(runtime, args[1], site)),
      site,
    );
    return new StringValue(padsStart ? [padding, receiver] : [receiver, padding]);
  };
}

function clampIndex(index: number, length: number): number {
  return Math.min(Math.max(index, 0), length);
}

export const STRING_METHODS = defineMethods<StringValue>({
  toString: ({ receiver }: Call) => receiver,
  trim: defineTrim(true, true),
  trimStart: defineTrim(true, false),
  trimEnd: defineTrim(false, true),
  trimLeft: defineTrim(true, false),
  trimRight: defineTrim(false, true),
  padStart: definePadding(true),
  padEnd: definePadding(false),
  match: matchPattern,
  toLowerCase: defineCaseMapping((text) => text.toLowerCase()),
  toUpperCase: defineCaseMapping((text) => text.toUpperCase()),
  startsWith: defineAffixTest('startsWith'),
  endsWith: defineAffixTest('endsWith'),
  includes: defineSearch((text, needle, offset) => text.includes(needle, offset)),
  indexOf: defineSearch((text, needle, offset) => text.indexOf(needle, offset)),
  localeCompare: (call) => {
    const texts = [requireKnownText(call), requireText(call.runtime, call.args[0], call.site)] as const;
    // The order of other characters depends on the locale of the server.
    if (call.args.length > 1 || /[^ -~]/.test(texts.join(''))) throw new NotModelled();
    return texts[0].localeCompare(texts[1], 'en');
  },
  replace: (call) => replaceMatches(call, false),
  replaceAll: (call) => replaceMatches(call, true),
  split: splitString,
  concat: ({ runtime, receiver, args, site }) =>
    new StringValue([receiver, ...args.map((value) => convertToString(runtime, value, site))]),
  at: (call) => wrapPrimitive(call.runtime, requireKnownText(call).at(getNumber(call, 0) ?? 0), call.site),
  charAt: (call) =>
    call.runtime.createString(requireKnownText(call).charAt(getNumber(call, 0) ?? 0), call.site),
  slice: (call) => {
    const { length } = requireKnownText(call);
    const resolveIndex = (index: number): number => clampIndex(index < 0 ? length + index : index, length);
    return call.receiver.slice(
      resolveIndex(getNumber(call, 0) ?? 0),
      resolveIndex(getNumber(call, 1) ?? length),
    );
  },
  substring: (call) => {
    const { length } = requireKnownText(call);
    const indexes = [getNumber(call, 0) ?? 0, getNumber(call, 1) ?? length].map((index) =>
      clampIndex(index, length),
    );
    return call.receiver.slice(Math.min(...indexes), Math.max(...indexes));
  },
  repeat: (call) => {
    const count = getNumber(call, 0) ?? 0;
    if (count < 0) call.runtime.throwException(call.site);
    call.runtime.consumeSteps(count);
    return new StringValue(Array.from({ length: count }, () => call.receiver));
  },
});
