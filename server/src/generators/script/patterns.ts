import type { ArrayPattern, Node, ObjectMethod, ObjectPattern, ObjectProperty } from '@babel/types';
import { iterateValue } from './coercion.ts';
import { escapeValues, skipCode } from './effects.ts';
import type { Evaluator } from './evaluator.ts';
import { copyProperties, getComputedProperty, setProperty } from './properties.ts';
import { isTypeWrapper } from './references.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  Deferred,
  ObjectValue,
  Unknown,
  UnknownItems,
  type Scope,
  type Slot,
  type Value,
} from './values.ts';

/** The variables that a binding pattern declares. */
export function getDeclaredNames(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return getDeclaredNames(pattern.left);
    case 'RestElement':
      return getDeclaredNames(pattern.argument);
    case 'ObjectProperty':
      return getDeclaredNames(pattern.value);
    case 'ObjectPattern':
      return pattern.properties.flatMap(getDeclaredNames);
    case 'ArrayPattern':
      return pattern.elements.flatMap(getDeclaredNames);
    default:
      return [];
  }
}

export function declarePattern(evaluator: Evaluator, pattern: Node, value: Slot, scope: Scope): void {
  for (const name of getDeclaredNames(pattern)) scope.bindings.set(name, { value: undefined });
  assignPattern(evaluator, pattern, value, scope);
}

export function evaluateKey(
  evaluator: Evaluator,
  key: (ObjectProperty | ObjectMethod)['key'],
  isComputed: boolean,
  scope: Scope,
): Value {
  return key.type === 'Identifier' && !isComputed
    ? evaluator.createString(key.name, scope.getSite(key))
    : evaluator.evaluate(key, scope);
}

/** Assigns to variables that exist already, or to properties. */
export function assignPattern(evaluator: Evaluator, pattern: Node, slot: Slot, scope: Scope): void {
  evaluator.consumeSteps();
  const site = scope.getSite(pattern);
  if (isTypeWrapper(pattern)) return assignPattern(evaluator, pattern.expression, slot, scope);
  // Only a declaration has a deferred value, so `pattern` contains no property.
  for (const name of slot instanceof Deferred || pattern.type === 'Identifier'
    ? getDeclaredNames(pattern)
    : []) {
    const binding = scope.findBinding(name);
    if (binding) binding.value = slot;
    if (!binding || binding.taint) escapeValues(evaluator, [slot], site);
  }
  if (slot instanceof Deferred || pattern.type === 'Identifier') return;
  switch (pattern.type) {
    case 'AssignmentPattern': {
      const applyDefault = (): Value =>
        evaluator.isStrictlyEqual(slot, undefined, site) ? evaluator.evaluate(pattern.right, scope) : slot;
      // `const { A = 'a', B = 'b' } = process.env` must not yield variants for the variables that are not used.
      const isDeferrable = slot instanceof Unknown && pattern.left.type === 'Identifier';
      const value = isDeferrable
        ? evaluator.evaluateInitializer(pattern.right, scope, applyDefault)
        : applyDefault();
      return assignPattern(evaluator, pattern.left, value, scope);
    }
    case 'MemberExpression': {
      const target = evaluator.evaluate(pattern.object, scope);
      const key = evaluateKey(evaluator, pattern.property, pattern.computed, scope);
      return setProperty(evaluator, target, key, { value: slot, keySource: site, valueSource: site });
    }
    case 'ObjectPattern':
      return evaluator.runNested(() => assignProperties(evaluator, pattern, slot, scope));
    case 'ArrayPattern':
      return evaluator.runNested(() => assignItems(evaluator, pattern, slot, scope));
    default:
      escapeValues(evaluator, [slot], site, skipCode(evaluator, pattern, scope));
  }
}

function assignProperties(evaluator: Evaluator, pattern: ObjectPattern, value: Value, scope: Scope): void {
  const keys: Value[] = [];
  for (const property of pattern.properties) {
    const site = scope.getSite(property);
    if (property.type === 'RestElement') {
      const rest = new ObjectValue(site);
      copyProperties(evaluator, rest, value, site);
      for (const key of keys) {
        if (key instanceof StringValue && !key.hasHole) rest.properties.delete(key.text);
        else escapeValues(evaluator, [rest], site);
      }
      assignPattern(evaluator, property.argument, rest, scope);
      continue;
    }
    const key = evaluateKey(evaluator, property.key, property.computed, scope);
    keys.push(key);
    // A deferred property stays deferred until its variable is read.
    const stored =
      value instanceof ObjectValue && key instanceof StringValue && property.value.type === 'Identifier'
        ? value.properties.get(evaluator.readText(key))
        : undefined;
    const child = stored
      ? stored.value
      : getComputedProperty(evaluator, value, key, scope.getSite(property.key));
    assignPattern(evaluator, property.value, child, scope);
  }
}

export function assignItems(
  evaluator: Evaluator,
  {
    elements,
    ...span
  }: Pick<ArrayPattern, 'start' | 'end'> & { readonly elements: readonly (Node | null)[] },
  value: Value,
  scope: Scope,
): void {
  const items = iterateValue(evaluator, value, scope.getSite(span));
  const unknownIndex = items.findIndex((item) => item instanceof UnknownItems);
  const unknownItems = items[unknownIndex] as UnknownItems | undefined;
  for (const [index, element] of elements.entries()) {
    if (!element) continue;
    const site = scope.getSite(element);
    const isRest = element.type === 'RestElement';
    const isKnown = !unknownItems || index < unknownIndex + Number(isRest);
    const item = !isKnown
      ? escapeValues(evaluator, items.slice(unknownIndex), site, unknownItems.unknown)
      : isRest
        ? new ArrayValue(items.slice(index), site)
        : (items[index] as Value);
    assignPattern(evaluator, isRest ? element.argument : element, item, scope);
  }
}
