import type * as ast from '@babel/types';
import { callValue } from './calls.ts';
import { evaluateItems, evaluateMemberOrCall, evaluateNew, isMember } from './chains.ts';
import { convertToString, requirePrimitive, requireText } from './coercion.ts';
import { isConstAssertion, markReadonly } from './constant-declarations.ts';
import { escapeValues, skipCode } from './effects.ts';
import { runWithFlags, type Evaluator } from './evaluator.ts';
import { evaluateStringLiteral } from './literals.ts';
import { applyBinaryOperator, getTypeName } from './operators.ts';
import { assignPattern, evaluateKey } from './patterns.ts';
import { copyProperties, getComputedProperty, setProperty, tryModelled } from './properties.ts';
import { isTypeWrapper } from './references.ts';
import { NotModelled } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  ObjectValue,
  RegExpValue,
  isPlainObject,
  unwrapPromise,
  type Scope,
  type Value,
} from './values.ts';

export function evaluateExpression(evaluator: Evaluator, node: ast.Node, scope: Scope): Value {
  const evaluate = (child: ast.Node): Value => evaluator.evaluate(child, scope);
  const site = scope.getSite(node);
  switch (node.type) {
    case 'StringLiteral':
      return evaluateStringLiteral(evaluator, node, scope);
    case 'NumericLiteral':
    case 'BooleanLiteral':
      return node.value;
    case 'NullLiteral':
      return null;
    case 'RegExpLiteral':
      return new RegExpValue(node.pattern, node.flags, site);
    case 'TemplateLiteral':
      return evaluateTemplate(evaluator, node, scope, false);
    case 'TaggedTemplateExpression':
      return evaluateTaggedTemplate(evaluator, node, scope);
    case 'Identifier':
    case 'ThisExpression': {
      const name = node.type === 'Identifier' ? node.name : 'this';
      const binding = scope.findBinding(name);
      if (!binding) return evaluator.getGlobal(name, site);
      return binding.taint ?? evaluator.force(binding.imported ? binding.imported.read(site) : binding.value);
    }
    case 'MetaProperty':
      return evaluator.getGlobal(`${node.meta.name}.${node.property.name}`, site);
    case 'ArrayExpression':
      return new ArrayValue(evaluateItems(evaluator, node.elements, scope), site);
    case 'ObjectExpression':
      return evaluateObject(evaluator, node, scope);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return evaluator.createClosure(node, scope);
    case 'MemberExpression':
    case 'OptionalMemberExpression':
    case 'CallExpression':
    case 'OptionalCallExpression':
      return evaluateMemberOrCall(evaluator, node, scope);
    case 'NewExpression':
      return evaluateNew(evaluator, node, scope);
    case 'ImportExpression':
      return node.source.type === 'StringLiteral'
        ? evaluator.importModule(node.source.value, site)
        : skipCode(evaluator, node, scope);
    case 'AwaitExpression':
      return unwrapPromise(runWithFlags(evaluator, { isAwaited: true }, () => evaluate(node.argument)));
    case 'ConditionalExpression':
      return evaluate(evaluator.isTruthy(evaluate(node.test)) ? node.consequent : node.alternate);
    case 'LogicalExpression': {
      const left = evaluate(node.left);
      return isShortCircuit(evaluator, node.operator, left) ? left : evaluate(node.right);
    }
    case 'BinaryExpression':
      return evaluateBinary(evaluator, node, scope);
    case 'UnaryExpression':
      return evaluateUnary(evaluator, node, scope);
    case 'UpdateExpression':
    case 'AssignmentExpression':
      return evaluateAssignment(evaluator, node, scope);
    case 'SequenceExpression':
      return node.expressions.map(evaluate).at(-1);
    default: {
      if (!isTypeWrapper(node)) return skipCode(evaluator, node, scope);
      const value = evaluate(node.expression);
      if (isConstAssertion(node)) markReadonly(evaluator, value, site);
      return value;
    }
  }
}

/** Iterative, since a text that is concatenated line by line nests as deeply as it is long. */
function evaluateBinary(evaluator: Evaluator, node: ast.BinaryExpression, scope: Scope): Value {
  const chain: ast.BinaryExpression[] = [];
  let first: ast.Node = node;
  for (; first.type === 'BinaryExpression'; first = first.left) chain.push(first);
  return chain.reduceRight(
    (left, link) =>
      applyBinaryOperator(
        evaluator,
        link.operator,
        left,
        evaluator.evaluate(link.right, scope),
        scope.getSite(link),
      ),
    evaluator.evaluate(first, scope),
  );
}

function isShortCircuit(evaluator: Evaluator, operator: string, left: Value): boolean {
  return operator === '??' ? !evaluator.isNullish(left) : evaluator.isTruthy(left) === (operator === '||');
}

function evaluateTemplate(
  evaluator: Evaluator,
  node: ast.TemplateLiteral,
  scope: Scope,
  isRaw: boolean,
): StringValue {
  return new StringValue(
    node.quasis.flatMap((quasi, index) => {
      const text = evaluateStringLiteral(evaluator, quasi, scope, isRaw);
      const expression = node.expressions[index];
      if (!expression) return [text];
      return [
        text,
        convertToString(evaluator, evaluator.evaluate(expression, scope), scope.getSite(expression)),
      ];
    }),
  );
}

function evaluateTaggedTemplate(
  evaluator: Evaluator,
  node: ast.TaggedTemplateExpression,
  scope: Scope,
): Value {
  const { tag, quasi } = node;
  const site = scope.getSite(node);
  if (evaluator.getCode(scope.getSite(tag)) === 'String.raw' && !scope.findBinding('String'))
    return evaluateTemplate(evaluator, quasi, scope, true);
  if (tag.type !== 'Identifier' || quasi.quasis.some(({ value }) => value.cooked !== value.raw))
    return skipCode(evaluator, node, scope);
  const callee = evaluator.evaluate(tag, scope);
  const strings = new ArrayValue(
    quasi.quasis.map((part) => evaluateStringLiteral(evaluator, part, scope)),
    site,
  );
  return callValue(
    evaluator,
    callee,
    [strings, ...quasi.expressions.map((part) => evaluator.evaluate(part, scope))],
    site,
  );
}

function evaluateObject(evaluator: Evaluator, node: ast.ObjectExpression, scope: Scope): ObjectValue {
  const object = new ObjectValue(scope.getSite(node));
  for (const member of node.properties) {
    const site = scope.getSite(member);
    if (member.type === 'SpreadElement') {
      copyProperties(evaluator, object, evaluator.evaluate(member.argument, scope), site);
      continue;
    }
    const key = evaluateKey(evaluator, member.key, member.computed, scope);
    const value =
      member.type === 'ObjectProperty'
        ? evaluator.evaluateInitializer(member.value, scope)
        : member.kind === 'method'
          ? evaluator.createClosure(member, scope)
          : escapeValues(evaluator, [evaluator.createClosure(member, scope)], site);
    const valueSource = member.type === 'ObjectProperty' ? scope.getSite(member.value) : site;
    tryModelled(
      () => {
        const name = requireText(evaluator, key, site);
        if (name === '__proto__' || (member.type === 'ObjectMethod' && member.kind === 'set'))
          throw new NotModelled();
        object.setProperty(name, value, scope.getSite(member.key), valueSource);
      },
      (cause) => copyProperties(evaluator, object, escapeValues(evaluator, [value], site, cause), site),
    );
  }
  return object;
}

function evaluateUnary(evaluator: Evaluator, node: ast.UnaryExpression, scope: Scope): Value {
  const { operator, argument } = node;
  const site = scope.getSite(node);
  if (operator === 'delete') {
    if (!isMember(argument)) return skipCode(evaluator, node, scope);
    const target = evaluator.evaluate(argument.object, scope);
    const key = evaluateKey(evaluator, argument.property, argument.computed, scope);
    if (!isPlainObject(target) || target.getOtherProperty || !(key instanceof StringValue) || key.hasHole)
      return escapeValues(evaluator, [target], site);
    target.properties.delete(evaluator.readText(key));
    return true;
  }
  // Generators run on a server.
  if (
    operator === 'typeof' &&
    argument.type === 'Identifier' &&
    argument.name === 'window' &&
    !scope.findBinding('window')
  )
    return evaluator.createString('undefined', site);
  const value = evaluator.evaluate(argument, scope);
  if (operator === '!') return !evaluator.isTruthy(value);
  if (operator === 'typeof') return getTypeName(evaluator, value, site);
  if (operator === 'void') return undefined;
  if (operator === '-' || operator === '+')
    return applyBinaryOperator(evaluator, '*', value, Number(`${operator}1`), site);
  return tryModelled<Value>(
    () => ~Number(requirePrimitive(evaluator, value)),
    (cause) => evaluator.deriveUnknown(cause, site),
  );
}

function evaluateAssignment(
  evaluator: Evaluator,
  node: ast.AssignmentExpression | ast.UpdateExpression,
  scope: Scope,
): Value {
  const site = scope.getSite(node);
  let left: ast.Node = node.type === 'UpdateExpression' ? node.argument : node.left;
  while (isTypeWrapper(left)) left = left.expression;
  const pattern = left;
  // The object and key of a member are evaluated once, before the right side.
  const member = isMember(pattern) && {
    target: evaluator.evaluate(pattern.object, scope),
    key: evaluateKey(evaluator, pattern.property, pattern.computed, scope),
  };
  const readValue = (): Value =>
    member
      ? getComputedProperty(evaluator, member.target, member.key, site)
      : evaluator.evaluate(pattern, scope);
  const writeValue = (value: Value): Value => {
    const valueSource = node.type === 'UpdateExpression' ? site : scope.getSite(node.right);
    if (member)
      setProperty(evaluator, member.target, member.key, {
        value,
        keySource: scope.getSite(pattern),
        valueSource,
      });
    else assignPattern(evaluator, pattern, value, scope);
    return value;
  };

  if (node.type === 'UpdateExpression') {
    const before = applyBinaryOperator(evaluator, '*', readValue(), 1, site);
    const after = writeValue(
      applyBinaryOperator(evaluator, '-', before, node.operator === '++' ? -1 : 1, site),
    );
    return node.prefix ? after : before;
  }
  const operator = node.operator.slice(0, -1);
  if (operator === '') return writeValue(evaluator.evaluate(node.right, scope));
  const before = readValue();
  if (operator === '&&' || operator === '||' || operator === '??')
    return isShortCircuit(evaluator, operator, before)
      ? before
      : writeValue(evaluator.evaluate(node.right, scope));
  const right = evaluator.evaluate(node.right, scope);
  return writeValue(
    applyBinaryOperator(evaluator, operator as ast.BinaryExpression['operator'], before, right, site),
  );
}
