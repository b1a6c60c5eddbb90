interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function getOrCreate<Key, Value>(
  store: Store<Key, Value>,
  key: Key,
  create: () => NoInfer<Value>,
): Value {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = create()));
  return value;
}

export function appendToMultimap<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** `Map.groupBy`, with the type of its guarantee that no group is empty. */
export function groupBy<Key, Value>(
  values: Iterable<Value>,
  getKey: (value: Value) => Key,
): Map<Key, [Value, ...Value[]]> {
  return Map.groupBy(values, getKey) as Map<Key, [Value, ...Value[]]>;
}

/** The results of `transform` that are not undefined. It is several times as fast as `flatMap`. */
export function mapDefined<Item, Result>(
  items: Iterable<Item>,
  transform: (item: Item) => Result | undefined,
): Result[] {
  const results: Result[] = [];
  for (const item of items) {
    const result = transform(item);
    if (result !== undefined) results.push(result);
  }
  return results;
}

/** Caches `compute` per immutable `subject`. An entry is garbage-collected with its subject. */
export function memoizeWeakly<Subject extends object, Value>(
  compute: (subject: Subject) => Value,
): (subject: Subject) => Value {
  const values = new WeakMap<Subject, Value>();
  return (subject) => {
    if (!values.has(subject)) values.set(subject, compute(subject));
    return values.get(subject) as Value;
  };
}

/** Binary search: the index of the first item for which `predicate` is false. `items` must be partitioned by it. */
export function findPartitionPoint<Item>(items: ArrayLike<Item>, predicate: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
