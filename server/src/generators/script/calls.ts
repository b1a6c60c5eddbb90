import type { SourceSpan } from '../mapped-text.ts';
import { ARRAY_METHODS, SET_METHODS, findCallbackLine } from './builtins/array-methods.ts';
import { MAP_METHODS } from './builtins/map-methods.ts';
import { defineMethods, requireFunction, type Method, type MethodCall } from './builtins/method.ts';
import { findMatches } from './builtins/regexp.ts';
import { STRING_METHODS } from './builtins/string-methods.ts';
import { convertToString, findUnknown, requireText } from './coercion.ts';
import { Effects, escapeValues } from './effects.ts';
import { getProperty, requireEntries, tryModelled } from './properties.ts';
import { MUTATING_METHODS } from './references.ts';
import type { Runtime } from './runtime.ts';
import { NotModelled, ThrownValue } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  FunctionValue,
  MapValue,
  ObjectValue,
  PromiseValue,
  RegExpValue,
  Unknown,
  UnknownItems,
  UrlValue,
  isPlainObject,
  isPrimitive,
  type Value,
} from './values.ts';

const PROMISE_METHODS = defineMethods<PromiseValue>({
  // The callback runs later than the code that follows, so it is followed only if the order cannot matter.
  then: ({ runtime, receiver, args, site }) => {
    if (args.length > 1 || !new Effects(runtime, site).addValues(args).isEmpty) throw new NotModelled();
    return new PromiseValue(requireFunction(args[0]).invoke([receiver.result], site), site);
  },
});

const REGEXP_METHODS = defineMethods<RegExpValue>({
  test: ({ runtime, receiver, args, site }) => {
    // With `g`, the result depends on `lastIndex`.
    if (receiver.flags.includes('g')) throw new NotModelled();
    return findMatches(runtime, receiver, requireText(runtime, args[0], site)).length > 0;
  },
});

const OBJECT_METHODS = defineMethods<Value>({
  toString: ({ runtime, receiver, args, site }: MethodCall<Value>) => {
    if (args.length > 0) throw new NotModelled();
    return convertToString(runtime, receiver, site);
  },
  hasOwnProperty: ({ runtime, receiver, args, site }: MethodCall<Value>) =>
    new Map(requireEntries(runtime, receiver)).has(requireText(runtime, args[0], site)),
});

function findBuiltinMethod(receiver: Value, name: string): Method<never> | undefined {
  if (receiver instanceof StringValue) return STRING_METHODS.get(name);
  if (receiver instanceof MapValue) return MAP_METHODS.get(name);
  if (receiver instanceof ArrayValue) return (receiver.isSet ? SET_METHODS : ARRAY_METHODS).get(name);
  if (receiver instanceof Unknown) return undefined;
  if (receiver instanceof ObjectValue && (receiver.taint || receiver.properties.has(name))) return undefined;
  if (receiver instanceof PromiseValue) return PROMISE_METHODS.get(name);
  if (receiver instanceof RegExpValue) return REGEXP_METHODS.get(name);
  const hasDefaultMethods = receiver instanceof UrlValue || isPrimitive(receiver) || isPlainObject(receiver);
  return hasDefaultMethods ? OBJECT_METHODS.get(name) : undefined;
}

/** Within `try`, code that is not followed may throw, which is a variant of its own. */
export function decideException(runtime: Runtime, result: Unknown, site: SourceSpan): Unknown {
  if (runtime.isInTryBlock && runtime.decideExpression(`${runtime.getCode(site)} throws`))
    throw new ThrownValue(result, site);
  return result;
}

export function callValue(
  runtime: Runtime,
  callee: Value,
  args: readonly Value[],
  site: SourceSpan,
  thisValue?: Value,
): Value {
  runtime.consumeSteps(args.length);
  if (isPrimitive(callee) || callee instanceof StringValue) runtime.throwException(site);
  return tryModelled(
    () => requireFunction(callee).invoke(args, site, thisValue),
    (cause) => {
      const result = escapeValues(runtime, [callee, thisValue, ...args], site, cause);
      return decideException(runtime, runtime.recordOperands(result, [callee, ...args]), site);
    },
  );
}

/** `receiver[name](...args)`. */
export function callMethod(
  runtime: Runtime,
  receiver: Value,
  name: string,
  args: readonly Value[],
  site: SourceSpan,
): Value {
  receiver = runtime.resolveVariable(receiver);
  if (receiver === undefined || receiver === null) runtime.throwException(site);
  const method = findBuiltinMethod(receiver, name);
  if (!method && receiver instanceof ObjectValue) {
    const callee = getProperty(runtime, receiver, name, site);
    return callValue(runtime, callee, args, site, receiver);
  }
  return tryModelled<Value>(
    () => {
      if (!method) throw new NotModelled(findUnknown(receiver));
      return method({ runtime, receiver: receiver as never, args, site });
    },
    (cause) => {
      const result = runtime.deriveUnknown(cause, site);
      const isReadOnly = receiver instanceof ArrayValue && name !== 'push' && !MUTATING_METHODS.has(name);
      const exposesReceiver = args.some(
        (arg) => arg instanceof FunctionValue && (arg.closure?.node.params.length ?? 0) > 2,
      );
      const effects = new Effects(runtime, site).addChildren(receiver);
      // `forEach` has finished with a synchronous callback when it returns, so earlier items stay known.
      const callback = name === 'forEach' && args[0] instanceof FunctionValue ? args[0].closure : undefined;
      if (callback && !callback.node.async) effects.addCode(callback.node, callback.scope);
      effects.addValues(callback && !callback.node.async ? args.slice(1) : args);
      effects.addValues(isReadOnly && !exposesReceiver ? [] : [receiver]).applyTaint(result);
      const line = name === 'map' ? findCallbackLine(args[0]) : undefined;
      if (line) return new ArrayValue([new UnknownItems(result, line)], site);
      runtime.recordOperands(result, [receiver, ...args]);
      // The methods of strings and arrays do not fail on well-typed operands.
      const isBuiltinName = STRING_METHODS.has(name) || ARRAY_METHODS.has(name);
      return isBuiltinName ? result : decideException(runtime, result, site);
    },
  );
}
