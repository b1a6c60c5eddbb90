import type * as ast from '@babel/types';
import type { SourceSpan } from '../mapped-text.ts';
import type { Evaluator } from './evaluator.ts';
import {
  ObjectValue,
  isArray,
  isPlainObject,
  type Item,
  type Scope,
  type Slot,
  type Value,
} from './values.ts';

export function isConstAssertion(node: ast.Node): boolean {
  const type = node.type === 'TSAsExpression' ? node.typeAnnotation : undefined;
  return (
    type?.type === 'TSTypeReference' && type.typeName.type === 'Identifier' && type.typeName.name === 'const'
  );
}

/** `as const` applies to the array and object literals within `site`, and not to the values that they refer to. */
export function markReadonly(evaluator: Evaluator, value: Slot | Item, site: SourceSpan): void {
  if (!isArray(value) && !isPlainObject(value)) return;
  const { uri, start, end } = value.source;
  if (value.isReadonly || uri !== site.uri || start < site.start || end > site.end) return;
  value.isReadonly = true;
  const children = isArray(value) ? value.items : value.properties.values().map((entry) => entry.value);
  for (const child of children) evaluator.runNested(() => markReadonly(evaluator, child, site));
}

/** Only string members are modelled: numeric ones also get reverse mappings. */
export function evaluateEnum(evaluator: Evaluator, node: ast.TSEnumDeclaration, scope: Scope): Value {
  const object = new ObjectValue(scope.getSite(node));
  for (const { id, initializer } of node.body.members) {
    if (initializer?.type !== 'StringLiteral') return evaluator.createUnknown(scope.getSite(node.id));
    object.setProperty(
      id.type === 'Identifier' ? id.name : id.value,
      evaluator.evaluate(initializer, scope),
      scope.getSite(id),
    );
  }
  return object;
}

/** Declares a class that only groups static fields and methods. Returns false for any other. */
export function declareStaticClass(evaluator: Evaluator, node: ast.ClassDeclaration, scope: Scope): boolean {
  const members = node.body.body.flatMap((member) => {
    const isPlain =
      member.type === 'ClassProperty' || (member.type === 'ClassMethod' && member.kind === 'method');
    return isPlain && member.static && !member.computed && member.key.type === 'Identifier'
      ? { member, name: member.key.name }
      : [];
  });
  if (!node.id || node.superClass || node.decorators?.length || members.length < node.body.body.length)
    return false;
  const object = new ObjectValue(scope.getSite(node.id), (_key, site) => evaluator.createUnknown(site));
  scope.bindings.set(node.id.name, { value: object });
  const classScope = scope.createChild();
  classScope.bindings.set('this', { value: object });
  // Methods exist before any field is initialized.
  for (const { member, name } of members)
    if (member.type === 'ClassMethod')
      object.setProperty(name, evaluator.createClosure(member, scope), scope.getSite(member.key));
  for (const { member, name } of members)
    if (member.type === 'ClassProperty') {
      const value = member.value ? evaluator.evaluateInitializer(member.value, classScope) : undefined;
      object.setProperty(name, value, scope.getSite(member.key));
    }
  return true;
}
