import type { SourceSpan } from '../../mapped-text.ts';
import { requireItems, requirePrimitive } from '../coercion.ts';
import { getProperty } from '../properties.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { ArrayValue, MapValue, isArray, type Item, type Primitive, type Value } from '../values.ts';
import { defineMethods, requireFunction, type MethodCall } from './method.ts';

type Call = MethodCall<MapValue>;
type Entry = [key: Value, value: Value];

/** @throws NotModelled unless every item is a known array. */
function requirePairs(runtime: Runtime, items: readonly Item[], site: SourceSpan): Entry[] {
  return requireItems(runtime, items).map((item) => {
    if (!isArray(item) || item.taint) throw new NotModelled();
    return [getProperty(runtime, item, '0', site), getProperty(runtime, item, '1', site)];
  });
}

/** @throws NotModelled unless every key is a known primitive or string. */
export function createMap(runtime: Runtime, items: readonly Item[], site: SourceSpan): MapValue {
  const entriesByKey = new Map<Primitive | string, ArrayValue>();
  for (const entry of requirePairs(runtime, items, site))
    entriesByKey.set(requirePrimitive(runtime, entry[0]), new ArrayValue(entry, site));
  return new MapValue([...entriesByKey.values()], site);
}

function getEntries({ runtime, receiver, site }: Call): Entry[] {
  return requirePairs(runtime, receiver.items, site);
}

function findEntry(call: Call): Entry | undefined {
  if (Number.isNaN(call.args[0])) throw new NotModelled();
  return getEntries(call).find(([key]) => call.runtime.isStrictlyEqual(call.args[0], key, call.site));
}

/** An iterator is modelled as an array of the current items. */
export const MAP_METHODS = defineMethods<MapValue>({
  has: (call) => findEntry(call) !== undefined,
  get: (call) => findEntry(call)?.[1],
  set: ({ runtime, receiver, args, site }) => {
    receiver.items = createMap(runtime, [...receiver.items, new ArrayValue([...args], site)], site).items;
    return receiver;
  },
  keys: (call) =>
    new ArrayValue(
      getEntries(call).map(([key]) => key),
      call.site,
    ),
  values: (call) =>
    new ArrayValue(
      getEntries(call).map(([, value]) => value),
      call.site,
    ),
  entries: (call) =>
    new ArrayValue(
      getEntries(call).map((entry) => new ArrayValue(entry, call.site)),
      call.site,
    ),
  forEach: (call) => {
    const { receiver, args, site } = call;
    const { items } = receiver;
    for (const [key, value] of getEntries(call)) {
      requireFunction(args[0]).invoke([value, key, receiver], site, args[1]);
      if (receiver.items !== items) throw new NotModelled(receiver.taint);
    }
    return undefined;
  },
});
