import type * as ast from '@babel/types';
import { callMethod, callValue, decideException } from './calls.ts';
import { findUnknown, iterateValue } from './coercion.ts';
import { escapeValues } from './effects.ts';
import type { Evaluator } from './evaluator.ts';
import { evaluateKey } from './patterns.ts';
import { getComputedProperty, tryModelled } from './properties.ts';
import { NotModelled } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  FunctionValue,
  UnknownItems,
  isArray,
  isPlainObject,
  type Item,
  type Scope,
  type Value,
} from './values.ts';

type Member = ast.MemberExpression | ast.OptionalMemberExpression;
type Call = ast.CallExpression | ast.OptionalCallExpression;

/** The result of an optional chain that has ended early. */
const SHORT_CIRCUIT = Symbol('short circuit');

export function evaluateMemberOrCall(evaluator: Evaluator, node: Member | Call, scope: Scope): Value {
  const value = evaluateChain(evaluator, node, scope);
  return value === SHORT_CIRCUIT ? undefined : value;
}

export function evaluateItems(
  evaluator: Evaluator,
  nodes: readonly (ast.Node | null)[],
  scope: Scope,
): Item[] {
  return nodes.flatMap((node) => {
    // Methods skip the gaps of a sparse array, which `undefined` would not model.
    if (!node) return [new UnknownItems(evaluator.createUnknown(scope.getSite(nodes.find(Boolean) ?? {})))];
    return node.type === 'SpreadElement'
      ? iterateValue(evaluator, evaluator.evaluate(node.argument, scope), scope.getSite(node))
      : [evaluator.evaluate(node, scope)];
  });
}

/** An unknown operand of `?.` needs no decision: the result is unknown either way. */
function endsChain(evaluator: Evaluator, node: Member | Call, operand: Value): boolean {
  const value = 'optional' in node && node.optional ? evaluator.resolveVariable(operand) : true;
  return value === undefined || value === null;
}

function evaluateChain(evaluator: Evaluator, node: ast.Node, scope: Scope): Value | typeof SHORT_CIRCUIT {
  const evaluateOperand = (operand: ast.Node): Value | typeof SHORT_CIRCUIT =>
    node.type.startsWith('Optional') &&
    (operand.type.startsWith('Optional') || operand.type === 'TSNonNullExpression')
      ? evaluator.runNested(() => evaluateChain(evaluator, operand, scope))
      : evaluator.evaluate(operand, scope);
  const site = scope.getSite(node);
  if (node.type === 'TSNonNullExpression') return evaluateChain(evaluator, node.expression, scope);
  if (isMember(node)) {
    const target = evaluateOperand(node.object);
    if (target === SHORT_CIRCUIT || endsChain(evaluator, node, target)) return SHORT_CIRCUIT;
    return getComputedProperty(
      evaluator,
      target,
      evaluateKey(evaluator, node.property, node.computed, scope),
      site,
    );
  }
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression')
    return evaluator.evaluate(node, scope);

  const { callee } = node;
  const operand = evaluateOperand(isMember(callee) ? callee.object : callee);
  if (operand === SHORT_CIRCUIT || endsChain(evaluator, isMember(callee) ? callee : node, operand))
    return SHORT_CIRCUIT;
  const key = isMember(callee) ? evaluateKey(evaluator, callee.property, callee.computed, scope) : undefined;
  if (key && isPlainObject(operand) && 'optional' in node && node.optional)
    if (endsChain(evaluator, node, getComputedProperty(evaluator, operand, key, site))) return SHORT_CIRCUIT;
  const args = evaluateItems(evaluator, node.arguments, scope);
  const name = key instanceof StringValue && !key.hasHole ? evaluator.readText(key) : undefined;
  if (
    evaluator.seesThroughPlugins &&
    !(operand instanceof FunctionValue) &&
    (callee.type === 'CallExpression' || /^with[A-Z]\w*$/.test(evaluator.getCode(scope.getSite(callee))))
  )
    if (isPlainObject(args[0]) || args[0] instanceof FunctionValue) return args[0];
  const unknownItems = args.find((arg) => arg instanceof UnknownItems);
  if (unknownItems && name === 'push' && isArray(operand) && !operand.taint) {
    operand.items = operand.items.concat(args);
    return evaluator.createUnknown(site);
  }
  if (unknownItems || (isMember(callee) && name === undefined))
    return escapeValues(evaluator, [operand, ...args], site, unknownItems?.unknown ?? findUnknown(key));
  return name === undefined
    ? callValue(evaluator, operand, args as Value[], site)
    : callMethod(evaluator, operand, name, args as Value[], site);
}

export function isMember(node: ast.Node): node is Member {
  return node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
}

export function evaluateNew(evaluator: Evaluator, node: ast.NewExpression, scope: Scope): Value {
  const site = scope.getSite(node);
  const callee = evaluator.evaluate(node.callee, scope);
  const args = evaluateItems(evaluator, node.arguments, scope);
  return tryModelled(
    () => {
      const cause = args.find((arg) => arg instanceof UnknownItems) ?? callee;
      if (!(cause instanceof FunctionValue) || !cause.construct) throw new NotModelled(findUnknown(cause));
      return cause.construct(args as Value[], site);
    },
    (cause) => decideException(evaluator, escapeValues(evaluator, [callee, ...args], site, cause), site),
  );
}
