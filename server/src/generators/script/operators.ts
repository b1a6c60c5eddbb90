import type { BinaryExpression } from '@babel/types';
import type { SourceSpan } from '../mapped-text.ts';
import { convertToString, findUnknown, requirePrimitive, requireText } from './coercion.ts';
import { requireEntries, tryModelled } from './properties.ts';
import type { Runtime } from './runtime.ts';
import { NotModelled } from './signals.ts';
import { StringValue } from './string-value.ts';
import { FunctionValue, Unknown, isPrimitive, type Value } from './values.ts';

/** The operands are primitives of any type, which the host's operator converts as the evaluated code would. */
const PRIMITIVE_OPERATORS = new Map(
  Object.entries<(left: number, right: number) => number | boolean>({
    '+': (left, right) => left + right,
    '-': (left, right) => left - right,
    '*': (left, right) => left * right,
    '/': (left, right) => left / right,
    '%': (left, right) => left % right,
    '**': (left, right) => left ** right,
    '<': (left, right) => left < right,
    '<=': (left, right) => left <= right,
    '>': (left, right) => left > right,
    '>=': (left, right) => left >= right,
    '==': (left, right) => left == right,
  }),
);

export function applyBinaryOperator(
  runtime: Runtime,
  operator: BinaryExpression['operator'],
  left: Value,
  right: Value,
  site: SourceSpan,
): Value {
  if (operator === '===' || operator === '!==')
    return runtime.isStrictlyEqual(left, right, site) === (operator === '===');
  if (operator === '!=') return !runtime.isTruthy(applyBinaryOperator(runtime, '==', left, right, site));
  if (operator === '==') {
    if (right === undefined || right === null) return runtime.isNullish(left);
    if (left === undefined || left === null) return runtime.isNullish(right);
    const isText = (value: Value): boolean => value instanceof StringValue || value instanceof Unknown;
    if (isText(left) && isText(right)) return runtime.isStrictlyEqual(left, right, site);
  }
  [left, right] = [runtime.resolveVariable(left), runtime.resolveVariable(right)];
  const operands = [left, right];
  if (operator === '+' && operands.some((value) => !isPrimitive(value) && !(value instanceof Unknown)))
    return new StringValue(operands.map((value) => convertToString(runtime, value, site)));
  return tryModelled<Value>(
    () => {
      if (operator === 'in') {
        const key = requireText(runtime, left, site);
        return new Map(requireEntries(runtime, right)).has(key) || key in Object.prototype;
      }
      const apply = PRIMITIVE_OPERATORS.get(operator);
      if (!apply) throw new NotModelled(operands.map(findUnknown).find(Boolean));
      return apply(requirePrimitive(runtime, left) as number, requirePrimitive(runtime, right) as number);
    },
    (cause) => runtime.recordOperands(runtime.deriveUnknown(cause, site), operands),
  );
}

export function getTypeName(runtime: Runtime, value: Value, site: SourceSpan): Value {
  if (value instanceof Unknown && value.variable !== undefined)
    return runtime.createString(runtime.isNullish(value) ? 'undefined' : 'string', site);
  if (value instanceof StringValue) return runtime.createString('string', site);
  if (value instanceof Unknown) return runtime.deriveUnknown(value, site);
  if (value instanceof FunctionValue) return runtime.createString('function', site);
  return runtime.createString(typeof value, site);
}
