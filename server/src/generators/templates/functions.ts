import {
  createComputed,
  createMappedText,
  findSegments,
  joinSegments,
  sliceSegments,
  type Segment,
  type SourceSpan,
} from '../mapped-text.ts';
import { assertOutputLength } from '../variants.ts';
import type { CodeSyntax } from './scanner.ts';
import { createText, findString, getItems, isKind, toSegments, type Text, type Value } from './values.ts';

/** Returns undefined where the result cannot be computed. */
type TemplateFunction = (args: readonly Value[], source: SourceSpan) => Value | undefined;

const HTML_ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#039;',
};

function toText(segments: readonly Segment[]): Text {
  return { kind: 'text', segments };
}

const concatenate: TemplateFunction = (args, source) =>
  toText(args.flatMap((value) => toSegments(value, source)));

const append: TemplateFunction = ([target = null, ...others], source) => {
  if (!isKind(target, 'collection')) return concatenate([target, ...others], source);
  return target.keys ? undefined : { kind: 'collection', items: [...target.items, ...others] };
};

const concatenateLists: TemplateFunction = (args) =>
  args.every((value) => isKind(value, 'collection') && !value.keys)
    ? { kind: 'collection', items: args.flatMap(getItems) }
    : undefined;

const add: TemplateFunction = (args, source) =>
  (args.some((value) => isKind(value, 'text')) ? concatenate : concatenateLists)(args, source);

const join: TemplateFunction = ([list, separator], source) => {
  if (!isKind(list, 'collection') || !isKind(separator, 'text')) return undefined;
  assertOutputLength(list.items.length * joinSegments(separator.segments).length);
  return concatenate(
    list.items.flatMap((item, index) => (index > 0 ? [separator, item] : [item])),
    source,
  );
};

function splitSegments(segments: readonly Segment[], separator: string): Segment[][] {
  const mapped = createMappedText(segments);
  let end = -separator.length;
  return mapped.text.split(separator).map((part) => {
    const start = end + separator.length;
    end = start + part.length;
    const overlapping = findSegments(mapped, { start, end });
    const offset = overlapping[0]?.start ?? 0;
    return sliceSegments(overlapping, start - offset, end - offset);
  });
}

const split: TemplateFunction = ([text, separator]) => {
  const delimiter = findString(separator);
  if (!isKind(text, 'text') || findString(text) === undefined || !delimiter) return undefined;
  // Engines differ in whether they keep empty parts, and in how they split at a space.
  const parts = splitSegments(text.segments, delimiter);
  const isAmbiguous =
    parts.at(-1)?.length === 0 ||
    (delimiter === ' ' && parts.some((part) => !/^\S+$/.test(joinSegments(part))));
  return isAmbiguous ? undefined : { kind: 'collection', items: parts.map(toText) };
};

const replace: TemplateFunction = ([text, search, replacement, limit], source) => {
  const pattern = findString(search);
  if (!isKind(text, 'text') || findString(text) === undefined || !pattern || limit !== undefined)
    return undefined;
  const items = splitSegments(text.segments, pattern).map(toText);
  return replacement === undefined ? undefined : join([{ kind: 'collection', items }, replacement], source);
};

const trim: TemplateFunction = ([value, characters]) => {
  if (!isKind(value, 'text') || characters !== undefined) return undefined;
  const text = joinSegments(value.segments);
  return toText(sliceSegments(value.segments, text.length - text.trimStart().length, text.trimEnd().length));
};

/** Supports `%s` and `%v` only. */
const format: TemplateFunction = ([template, ...args], source) => {
  const text = findString(template);
  if (!isKind(template, 'text') || text === undefined || /%[^sv]/.test(text)) return undefined;
  const parts = splitSegments(template.segments, text.includes('%v') ? '%v' : '%s');
  if (parts.length !== args.length + 1) return undefined;
  return concatenate(
    parts.flatMap((part, index) => [toText(part), args[index] ?? null]),
    source,
  );
};

/** Go's `print`, which puts a space between two operands of which neither is a string. A hole may include that space. */
const printOperands: TemplateFunction = (args, source) => {
  // Go prints nil as `<nil>`.
  if (args.includes(null)) return undefined;
  const needsSpace = (index: number): boolean =>
    typeof args[index] === 'number' && typeof args[index - 1] === 'number';
  return concatenate(
    args.flatMap((value, index) => (needsSpace(index) ? [createText(' ', source), value] : [value])),
    source,
  );
};

/** Go prints an error for nil, and for a number at `%s`. */
const formatGoOperands: TemplateFunction = (args, source) => {
  const isInvalid =
    args.includes(null) ||
    (args.some((value) => typeof value === 'number') && findString(args[0])?.includes('%s'));
  return isInvalid ? undefined : format(args, source);
};

function mapText(transform: (text: string) => string): TemplateFunction {
  return ([value]) => {
    if (!isKind(value, 'text')) return value;
    return toText(
      value.segments.map((segment) => {
        const text = segment.kind === 'hole' ? segment.text : transform(segment.text);
        return text === segment.text ? segment : createComputed(text, segment.source);
      }),
    );
  };
}

const findItem: TemplateFunction = ([collection, key]) => {
  const name = findString(key);
  if (!isKind(collection, 'collection') || name === undefined) return undefined;
  if (!collection.keys) return collection.items[Number(name)];
  const names = collection.keys.map(findString);
  if (names.includes(name)) return collection.items[names.lastIndexOf(name)];
  // Hugo ignores the case of some keys.
  const mayExist = names.some((other) => other === undefined || other.toLowerCase() === name.toLowerCase());
  return mayExist || collection.hasOtherKeys ? undefined : null;
};

/** A dictionary becomes a list of its keys, as a loop in Jinja reads it. */
const iterateKeys: TemplateFunction = ([value]) =>
  isKind(value, 'collection') && value.keys ? { kind: 'collection', items: value.keys } : value;

/** A dictionary becomes a list of `[key, value]` pairs. */
const listPairs: TemplateFunction = ([value]) => {
  if (!isKind(value, 'collection') || !value.keys) return value;
  const items = value.keys.map((key, index): Value => ({
    kind: 'collection',
    items: [key, value.items[index] ?? null],
  }));
  return { kind: 'collection', items };
};

/** The inverse of `listPairs`, for a loop with two variables. */
const unpackPairs: TemplateFunction = ([value], source) => {
  if (!isKind(value, 'collection') || value.keys) return value;
  const isPair = (item: Value): boolean =>
    isKind(item, 'collection') && !item.keys && item.items.length === 2;
  return value.items.every(isPair) ? createDictionary(value.items.flatMap(getItems), source) : undefined;
};

const createDictionary: TemplateFunction = (args) => ({
  kind: 'collection',
  keys: args.filter((_, index) => index % 2 === 0),
  items: args.filter((_, index) => index % 2 === 1),
});

function compare(isOrdered: (a: number, b: number) => boolean): TemplateFunction {
  return ([a, b]) => (typeof a === 'number' && typeof b === 'number' ? isOrdered(a, b) : undefined);
}

const reverseArguments =
  (run: TemplateFunction): TemplateFunction =>
  (args, source) =>
    run(args.toReversed(), source);

/** The pure functions and filters, under the names that the languages give them. */
const FUNCTIONS: readonly (readonly [names: string, run: TemplateFunction])[] = [
  ['list', (items) => ({ kind: 'collection', items })],
  ['dict', createDictionary],
  ['index', findItem],
  ['iterate_keys', iterateKeys],
  ['items', listPairs],
  ['unpack_pairs', unpackPairs],
  ['print', printOperands],
  ['concat', (args, source) => (isKind(args[0], 'collection') ? add : concatenate)(args, source)],
  ['append', append],
  ['prepend', reverseArguments(concatenate)],
  ['+ add', add],
  ['merge array_merge', concatenateLists],
  ['join delimit', join],
  ['implode', reverseArguments(join)],
  ['split', split],
  ['explode', reverseArguments(split)],
  ['replace', replace],
  [
    'str_replace',
    ([search = null, replacement = null, text = null], source) =>
      replace([text, search, replacement], source),
  ],
  ['trim strip', trim],
  ['printf sprintf format', format],
  ['size len length count', ([list]) => (isKind(list, 'collection') ? list.items.length : undefined)],
  ['< lt', compare((a, b) => a < b)],
  ['> gt', compare((a, b) => a > b)],
  ['<= le', compare((a, b) => a <= b)],
  ['>= ge', compare((a, b) => a >= b)],
  ['lower downcase strtolower', mapText((text) => text.toLowerCase())],
  ['upper upcase strtoupper', mapText((text) => text.toUpperCase())],
  ['e', mapText((text) => text.replace(/[&<>"']/g, (character) => HTML_ESCAPES[character] ?? character))],
  ['safe raw html_safe safeHTML safeURL to_s to_sym freeze', ([value]) => value],
];

export function findTemplateFunction(name: string, syntax: CodeSyntax): TemplateFunction | undefined {
  return syntax === 'go' && name === 'printf' ? formatGoOperands : TEMPLATE_FUNCTIONS.get(name);
}

const TEMPLATE_FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  FUNCTIONS.flatMap(([names, run]) => names.split(' ').map((name) => [name, run])),
);
