import type { SourceSpan } from '../mapped-text.ts';
import type { Runtime } from './runtime.ts';
import { NotModelled } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  ObjectValue,
  Unknown,
  UnknownItems,
  UrlValue,
  isArray,
  isPlainObject,
  isPrimitive,
  type Item,
  type Primitive,
  type Value,
} from './values.ts';

const MAX_JOIN_DEPTH = 32;

/** `String(value)`. What cannot be converted becomes a hole. */
export function convertToString(runtime: Runtime, value: Value, site: SourceSpan, depth = 0): StringValue {
  value = runtime.resolveVariable(value);
  if (value instanceof StringValue) return value;
  if (isPrimitive(value)) return runtime.createString(String(value), site);
  if (value instanceof Unknown) return new StringValue([value.hole]);
  if (value.taint) return new StringValue([value.taint.hole]);
  if (value instanceof UrlValue) return value.href;
  if (isArray(value) && depth < MAX_JOIN_DEPTH)
    return joinItems(runtime, value.items, runtime.createString(',', site), site, depth + 1);
  const hasDefaultConversion =
    isPlainObject(value) &&
    !value.getOtherProperty &&
    !value.properties.has('toString') &&
    !value.properties.has('valueOf');
  return hasDefaultConversion
    ? runtime.createString('[object Object]', site)
    : new StringValue([runtime.createUnknown(site).hole]);
}

export function joinItems(
  runtime: Runtime,
  items: readonly Item[],
  separator: StringValue,
  site: SourceSpan,
  depth = 0,
): StringValue {
  runtime.consumeSteps(2 + items.length);
  return new StringValue(
    items.flatMap((item, index) => {
      const value = runtime.resolveVariable(
        item instanceof UnknownItems ? convertUnknownItems(runtime, item, separator) : item,
      );
      const text =
        value === undefined || value === null ? [] : [convertToString(runtime, value, site, depth)];
      return index === 0 ? text : [separator, ...text];
    }),
  );
}

/** What joining `items` with `separator` gives. */
export function convertUnknownItems(
  runtime: Runtime,
  { unknown, line }: UnknownItems,
  separator?: StringValue,
): StringValue | Unknown {
  if (!line || !(line.hasLineEnd ? /^\n*$/ : /^(?:\r?\n)+$/).test(separator?.text ?? '')) return unknown;
  const { hole } = unknown;
  const [prefix, suffix] = [line.prefix, line.hasLineEnd ? '\n' : ''];
  return new StringValue([
    runtime.createString(prefix, hole.source),
    hole,
    runtime.createString(suffix, hole.source),
  ]);
}

/** The cause to report when `value` is not known. */
export function findUnknown(value: Item): Unknown | undefined {
  if (value instanceof Unknown) return value;
  if (value instanceof UnknownItems) return value.unknown;
  if (value instanceof ArrayValue || value instanceof ObjectValue) return value.taint;
  if (!(value instanceof StringValue) || !value.hasHole) return undefined;
  const hole = value.segments.find((segment) => segment.kind === 'hole');
  return hole && new Unknown(hole);
}

/** @throws NotModelled unless `value` is a known primitive or string. */
export function requirePrimitive(runtime: Runtime, value: Value): Primitive | string {
  value = runtime.resolveVariable(value);
  if (isPrimitive(value)) return value;
  if (!(value instanceof StringValue)) throw new NotModelled(findUnknown(value));
  const text = runtime.readText(value);
  if (value.hasHole) throw new NotModelled(findUnknown(value));
  return text;
}

/** @throws NotModelled unless `String(value)` is known. */
export function requireText(runtime: Runtime, value: Value, site: SourceSpan): string {
  return String(requirePrimitive(runtime, convertToString(runtime, value, site)));
}

/** @throws NotModelled if the number of items is unknown. */
export function requireItems(runtime: Runtime, items: readonly Item[]): Value[] {
  runtime.consumeSteps(items.length);
  return items.map((item) => {
    if (item instanceof UnknownItems) throw new NotModelled(item.unknown);
    return item;
  });
}

export function wrapPrimitive(runtime: Runtime, value: Primitive | string, site: SourceSpan): Value {
  return typeof value === 'string' ? runtime.createString(value, site) : value;
}

/** The items of `[...value]`. */
export function iterateValue(runtime: Runtime, value: Value, site: SourceSpan): Item[] {
  value = runtime.resolveVariable(value);
  if (value instanceof ArrayValue) {
    runtime.consumeSteps(value.items.length);
    return [...value.items];
  }
  if (isPrimitive(value)) runtime.throwException(site);
  if (!(value instanceof StringValue) || value.hasHole)
    return [new UnknownItems(findUnknown(value) ?? runtime.createUnknown(site))];
  runtime.consumeSteps(value.length);
  let offset = 0;
  return Array.from(value.text, (character) => value.slice(offset, (offset += character.length)));
}
