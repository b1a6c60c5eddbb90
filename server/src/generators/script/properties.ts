import { getOrCreate } from '../../base/collections.ts';
import { isWellKnownVariable, normalizeVariableName } from '../environment.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { findUnknown, requireItems, requirePrimitive, requireText } from './coercion.ts';
import { Effects, escapeValues } from './effects.ts';
import type { Runtime } from './runtime.ts';
import { NotModelled } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  ObjectValue,
  Unknown,
  UnknownItems,
  isPlainObject,
  isPrimitive,
  type Property,
  type Value,
} from './values.ts';

/** A request, its context and its URL always have these. */
const REQUEST_PROPERTY = /^(?:request|url|nextUrl|href|origin|protocol|host|hostname|pathname)$/;

const ARRAY_INDEX = /^(?:0|[1-9]\d*)$/;

/** Runs `compute`. If an operand is not modelled, the result is that of `recover`. */
export function tryModelled<Result>(
  compute: () => Result,
  recover: (cause: Unknown | undefined) => Result,
): Result {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof NotModelled)) throw error;
    return recover(error.unknown);
  }
}

/** `target[key]`. An inherited property is unknown. */
export function getProperty(runtime: Runtime, target: Value, key: string, site: SourceSpan): Value {
  target = runtime.resolveVariable(target);
  if (target === undefined || target === null) runtime.throwException(site);
  if (isPrimitive(target)) return runtime.createUnknown(site);
  if (target instanceof Unknown) return getUnknownProperty(runtime, target, key, site);
  if (target instanceof ObjectValue) {
    if (target.taint) return getUnknownProperty(runtime, target.taint, key, site);
    const property = target.properties.get(key);
    if (property) return runtime.force(property.value);
    if (target.getOtherProperty) return target.getOtherProperty(key, site);
    return isPlainObject(target) && !(key in Object.prototype) ? undefined : runtime.createUnknown(site);
  }
  const sequence = target;
  return tryModelled(
    () => getSequenceProperty(runtime, sequence, key),
    (cause) => exposeChildren(runtime, sequence, site, cause),
  );
}

function getUnknownProperty(runtime: Runtime, target: Unknown, key: string, site: SourceSpan): Value {
  // A validated copy of the environment, as `schema.parse(process.env)`, keeps the well-known variables.
  if (key !== 'CONTEXT' && isWellKnownVariable(normalizeVariableName(key)))
    return runtime.getVariable(key, site);
  const child = getOrCreate(target.children, key, () =>
    runtime.recordOperands(runtime.deriveUnknown(target, site), [target]),
  );
  child.isTruthy = target.isTruthy && REQUEST_PROPERTY.test(key);
  return child;
}

function getSequenceProperty(runtime: Runtime, target: StringValue | ArrayValue, key: string): Value {
  const index = ARRAY_INDEX.test(key) ? Number(key) : undefined;
  const isLength = key === (target instanceof ArrayValue && target.isSet ? 'size' : 'length');
  if (!isLength && (index === undefined || (target instanceof ArrayValue && target.isSet))) {
    // The result of `match` has `index` and `input` as well.
    if (
      key in Array.prototype ||
      key in String.prototype ||
      key in Set.prototype ||
      key in Map.prototype ||
      /^(?:index|input|raw)$/.test(key)
    )
      throw new NotModelled();
    if (target instanceof ArrayValue && target.taint) throw new NotModelled(target.taint);
    return undefined;
  }
  if (target instanceof StringValue) {
    if (target.hasHole) throw new NotModelled(findUnknown(target));
    if (index === undefined) return target.length;
    runtime.readText(target);
    return index < target.length ? target.slice(index, index + 1) : undefined;
  }
  // A scan is much cheaper than a step, and indexed loops must stay affordable.
  runtime.consumeSteps(target.items.length / 256);
  const unknownIndex = target.items.findIndex((item) => item instanceof UnknownItems);
  if (unknownIndex >= 0 && (index ?? Infinity) >= unknownIndex) requireItems(runtime, target.items);
  return index === undefined ? target.items.length : (target.items[index] as Value);
}

/** An unknown value that may be any child of `target`, through which that child may then be changed. */
function exposeChildren(
  runtime: Runtime,
  target: Value,
  site: SourceSpan,
  cause: Unknown | undefined,
): Unknown {
  const result = runtime.deriveUnknown(cause, site);
  if (cause) new Effects(runtime, site).addChildren(target).applyTaint(result);
  return result;
}

/** `target[key]` for a computed `key`. An unknown key of a known object is compared with each of its keys. */
export function getComputedProperty(runtime: Runtime, target: Value, key: Value, site: SourceSpan): Value {
  if (key instanceof Unknown && key.variable !== undefined && isPlainObject(target) && hasKnownKeys(target)) {
    const match = [...target.properties.keys()].find((name) =>
      runtime.isStrictlyEqual(key, runtime.createString(name, site), site),
    );
    return match === undefined ? undefined : getProperty(runtime, target, match, site);
  }
  return tryModelled(
    () => getProperty(runtime, target, requireText(runtime, key, site), site),
    (cause) => exposeChildren(runtime, target, site, cause ?? runtime.createUnknown(site)),
  );
}

export function hasKnownKeys(object: ObjectValue): boolean {
  return !object.taint && !object.getOtherProperty;
}

/** @throws NotModelled unless `value` is a plain object whose keys are all known. */
export function requireEntries(runtime: Runtime, value: Value): [string, Property][] {
  if (!isPlainObject(value) || !hasKnownKeys(value)) throw new NotModelled(findUnknown(value));
  runtime.consumeSteps(value.properties.size);
  return value.getEntries();
}

/** `target[key] = value`. A write that is not modelled taints `target`. */
export function setProperty(
  runtime: Runtime,
  target: Value,
  key: Value,
  property: Property & { value: Value },
): void {
  const { value, keySource, valueSource } = property;
  if (target === undefined || target === null) runtime.throwException(keySource);
  tryModelled(
    () => {
      const name = requireText(runtime, key, keySource);
      if (target instanceof Unknown) target.children.delete(name);
      if (isPlainObject(target) && !target.taint && name !== '__proto__') {
        target.setProperty(name, value, keySource, valueSource);
      } else if (target instanceof ArrayValue && !target.isSet && name === 'length') {
        const length = requirePrimitive(runtime, value);
        if (length !== 0 || target.taint) throw new NotModelled();
        target.items = [];
      } else if (target instanceof ArrayValue && !target.isSet && ARRAY_INDEX.test(name)) {
        if (Number(name) > requireItems(runtime, target.items).length) throw new NotModelled();
        target.items[Number(name)] = value;
      } else {
        throw new NotModelled(findUnknown(target));
      }
    },
    (cause) => void escapeValues(runtime, [target, value], keySource, cause),
  );
}

/** `{ ...target, ...source }`, in place. */
export function copyProperties(runtime: Runtime, target: ObjectValue, source: Value, site: SourceSpan): void {
  source = runtime.resolveVariable(source);
  if (isPrimitive(source) || (source instanceof StringValue && source.length === 0)) return;
  if (!isPlainObject(source) || !hasKnownKeys(source)) {
    // Any property may be overwritten.
    const unknown = findUnknown(source) ?? runtime.createUnknown(site);
    const isFirstSource = target.properties.size === 0 && !target.getOtherProperty;
    const getOtherProperty =
      isFirstSource && isPlainObject(source) && !source.taint ? source.getOtherProperty : undefined;
    new Effects(runtime, site)
      .addChildren(target)
      .addChildren(isPlainObject(source) ? undefined : source)
      .applyTaint(unknown);
    target.properties.clear();
    target.getOtherProperty =
      getOtherProperty ?? ((key, keySite) => getUnknownProperty(runtime, unknown, key, keySite));
  }
  if (!isPlainObject(source)) return;
  runtime.consumeSteps(source.properties.size);
  for (const [key, { value, keySource, valueSource }] of source.getEntries())
    target.setProperty(key, value, keySource, valueSource);
}
