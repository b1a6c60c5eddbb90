import type { SourceSpan } from '../../mapped-text.ts';
import { findUnknown } from '../coercion.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { FunctionValue, type Value } from '../values.ts';

export interface MethodCall<Receiver> {
  readonly runtime: Runtime;
  readonly receiver: Receiver;
  readonly args: readonly Value[];
  readonly site: SourceSpan;
}

/** A method throws NotModelled for operands that it does not cover. */
export type Method<Receiver> = (call: MethodCall<Receiver>) => Value;

/** A map, so that no name can reach `Object.prototype`. */
export function defineMethods<Receiver>(
  methods: Record<string, Method<Receiver>>,
): ReadonlyMap<string, Method<Receiver>> {
  return new Map(Object.entries(methods));
}

export function requireFunction(value: Value): FunctionValue {
  if (value instanceof FunctionValue) return value;
  throw new NotModelled(findUnknown(value));
}
