import type { SourceSpan } from '../../mapped-text.ts';
import {
  convertToString,
  iterateValue,
  joinItems,
  requireItems,
  requirePrimitive,
  requireText,
} from '../coercion.ts';
import { escapeValues } from '../effects.ts';
import { findLineTemplate, type LineTemplate } from '../line-templates.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { StringValue } from '../string-value.ts';
import {
  ArrayValue,
  FunctionValue,
  Unknown,
  UnknownItems,
  isArray,
  type Item,
  type Value,
} from '../values.ts';
import { defineMethods, requireFunction, type Method, type MethodCall } from './method.ts';

type Call = MethodCall<ArrayValue>;

const MAX_FLAT_DEPTH = 32;

function getItems({ runtime, receiver }: Call): Value[] {
  return requireItems(runtime, receiver.items);
}

function getNumbers({ runtime, args }: Call): (number | undefined)[] {
  return args.map((arg) => (arg === undefined ? arg : Number(requirePrimitive(runtime, arg))));
}

/** Yields each item with the result of the callback. For unknown items, the callback is accounted for but not run. */
function* applyCallback({ runtime, receiver, args, site }: Call): Generator<[Value, Value] | UnknownItems> {
  const callback = requireFunction(args[0]);
  const { length } = receiver.items;
  let unknownIndex: Unknown | undefined;
  for (let index = 0; index < Math.min(length, receiver.items.length); index++) {
    runtime.consumeSteps();
    const item = receiver.items[index];
    if (item instanceof UnknownItems) {
      unknownIndex = escapeValues(runtime, [callback], site, item.unknown);
      yield item;
    } else {
      yield [item, callback.invoke([item, unknownIndex ?? index, receiver], site, args[1])];
    }
  }
  if (receiver.taint && !unknownIndex) throw new NotModelled(receiver.taint);
}

function defineTransform(
  transform: (call: Call, item: Value, result: Value) => Item[],
  transformUnknown: (call: Call, items: UnknownItems) => UnknownItems,
): Method<ArrayValue> {
  return (call) =>
    new ArrayValue(
      [
        ...applyCallback(call).flatMap((entry) =>
          entry instanceof UnknownItems ? [transformUnknown(call, entry)] : transform(call, ...entry),
        ),
      ],
      call.site,
    );
}

/** The line that `callback` returns, if it is an arrow function with such a template literal as its body. */
export function findCallbackLine(callback: Value): LineTemplate | undefined {
  return callback instanceof FunctionValue ? findLineTemplate(callback.closure?.node.body) : undefined;
}

/** The index of the first item whose callback result has the truthiness `expected`, or -1. */
function findCallbackIndex(call: Call, expected: boolean): number {
  let index = 0;
  for (const entry of applyCallback(call)) {
    if (entry instanceof UnknownItems) throw new NotModelled(entry.unknown);
    if (call.runtime.isTruthy(entry[1]) === expected) return index;
    index++;
  }
  return -1;
}

function findItemIndex(call: Call): number {
  if (call.args.length > 1 || Number.isNaN(call.args[0])) throw new NotModelled();
  return getItems(call).findIndex((item) => call.runtime.isStrictlyEqual(call.args[0], item, call.site));
}

/** An unknown item may itself be an array. */
function flattenItems(runtime: Runtime, items: readonly Item[], depth: number): Item[] {
  runtime.consumeSteps(items.length);
  if (depth < 1) return [...items];
  return items.flatMap((item) => {
    if (isArray(item)) return flattenItems(runtime, item.items, depth - 1);
    return [item instanceof Unknown && item.variable === undefined ? new UnknownItems(item) : item];
  });
}

function sortItems(call: Call): Value[] {
  const { runtime, args, site } = call;
  const compareTexts = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return getItems(call).sort((a, b) =>
    args[0] === undefined
      ? compareTexts(requireText(runtime, a, site), requireText(runtime, b, site))
      : Number(requirePrimitive(runtime, requireFunction(args[0]).invoke([a, b], site))),
  );
}

function defineMutation(mutate: Method<ArrayValue>): Method<ArrayValue> {
  return (call) => {
    if (call.receiver.taint) throw new NotModelled(call.receiver.taint);
    return mutate(call);
  };
}

function replaceItems({ receiver }: Call, items: Item[]): ArrayValue {
  receiver.items = items;
  return receiver;
}

/** Computing the length would make `push` linear, and its result is hardly ever used. */
function createUnknownLength({ runtime, site }: Call): Unknown {
  return runtime.createUnknown(site);
}

export const ARRAY_METHODS = defineMethods<ArrayValue>({
  map: defineTransform(
    (_call, _item, result) => [result],
    ({ runtime, args, site }, { unknown }) =>
      new UnknownItems(runtime.deriveUnknown(unknown, site), findCallbackLine(args[0])),
  ),
  flatMap: defineTransform(
    ({ runtime }, _item, result) => flattenItems(runtime, [result], 1),
    ({ runtime, site }, { unknown }) => new UnknownItems(runtime.deriveUnknown(unknown, site)),
  ),
  filter: defineTransform(
    ({ runtime }, item, result) => (runtime.isTruthy(result) ? [item] : []),
    (_call, items) => items,
  ),
  forEach: (call) => void applyCallback(call).toArray(),
  some: (call) => findCallbackIndex(call, true) >= 0,
  every: (call) => findCallbackIndex(call, false) < 0,
  findIndex: (call) => findCallbackIndex(call, true),
  find: (call) => getItems(call)[findCallbackIndex(call, true)],
  includes: (call) => findItemIndex(call) >= 0,
  indexOf: findItemIndex,
  reduce: (call) => {
    const { runtime, receiver, args, site } = call;
    const items = getItems(call);
    const hasInitialValue = args.length > 1;
    if (!hasInitialValue && items.length === 0) runtime.throwException(site);
    return items.reduce(
      (total, item, index) =>
        index === 0 && !hasInitialValue
          ? item
          : requireFunction(args[0]).invoke([total, item, index, receiver], site),
      args[1],
    );
  },
  join: ({ runtime, receiver, args, site }) =>
    joinItems(
      runtime,
      receiver.items,
      convertToString(runtime, args[0] === undefined ? runtime.createString(',', site) : args[0], site),
      site,
    ),
  toString: ({ runtime, receiver, site }: Call) => convertToString(runtime, receiver, site),
  concat: ({ runtime, receiver, args, site }) =>
    new ArrayValue(flattenItems(runtime, [receiver, ...args], 1), site),
  flat: (call) => {
    const depth = Math.min(getNumbers(call)[0] ?? 1, MAX_FLAT_DEPTH);
    return new ArrayValue(flattenItems(call.runtime, call.receiver.items, depth || 0), call.site);
  },
  slice: (call) => new ArrayValue(getItems(call).slice(...getNumbers(call)), call.site),
  at: (call) => getItems(call).at(getNumbers(call)[0] ?? 0),
  entries: (call) =>
    new ArrayValue(
      getItems(call).map((item, index) => new ArrayValue([index, item], call.site)),
      call.site,
    ),
  toSorted: (call) => new ArrayValue(sortItems(call), call.site),
  toReversed: (call) => new ArrayValue(getItems(call).reverse(), call.site),
  push: defineMutation((call) => {
    for (const item of call.args) call.receiver.items.push(item);
    return createUnknownLength(call);
  }),
  unshift: defineMutation((call) => {
    call.runtime.consumeSteps(call.receiver.items.length);
    replaceItems(call, [...call.args, ...call.receiver.items]);
    return createUnknownLength(call);
  }),
  pop: defineMutation(({ runtime, receiver }) => {
    const [last] = requireItems(runtime, receiver.items.slice(-1));
    receiver.items.pop();
    return last;
  }),
  shift: defineMutation((call) => {
    const [first, ...rest] = getItems(call);
    replaceItems(call, rest);
    return first;
  }),
  splice: defineMutation((call) => {
    if (call.args.length === 0) throw new NotModelled();
    const items = getItems(call);
    const [start = 0, count = call.args.length > 1 ? 0 : Infinity] = getNumbers({
      ...call,
      args: call.args.slice(0, 2),
    });
    const removed = items.splice(start, count, ...call.args.slice(2));
    replaceItems(call, items);
    return new ArrayValue(removed, call.site);
  }),
  sort: defineMutation((call) => replaceItems(call, sortItems(call))),
  reverse: defineMutation((call) => replaceItems(call, getItems(call).reverse())),
});

/** Items with holes are kept: a duplicate of one would repeat a line at worst. */
export function createSet(runtime: Runtime, items: readonly Item[], site: SourceSpan): ArrayValue {
  runtime.consumeSteps(items.length);
  const seen = new Set<Item | string>();
  const isFirst = (item: Item): boolean => {
    const key = item instanceof StringValue && !item.hasHole ? runtime.readText(item) : item;
    return seen.size < seen.add(key).size;
  };
  return new ArrayValue(items.filter(isFirst), site, true);
}

function copyItems({ runtime, receiver, site }: Call): ArrayValue {
  return new ArrayValue(iterateValue(runtime, receiver, site), site);
}

export const SET_METHODS = defineMethods<ArrayValue>({
  has: (call) => findItemIndex(call) >= 0,
  values: copyItems,
  keys: copyItems,
  add: defineMutation((call) =>
    replaceItems(call, createSet(call.runtime, [...call.receiver.items, call.args[0]], call.site).items),
  ),
  forEach: (call) => {
    for (const item of getItems(call))
      requireFunction(call.args[0]).invoke([item, item, call.receiver], call.site);
    return undefined;
  },
});
