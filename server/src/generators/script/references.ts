import type { Node } from '@babel/types';
import { memoizeWeakly } from '../../base/collections.ts';
import { findLineTemplate, type LineTemplate } from './line-templates.ts';

/**
 * What code may do with a value: `read` converts or tests it; `iterate` exposes its children; `escape` exposes the
 * value itself; `append` is `push` or `+=`; `assign` replaces it.
 */
export type Usage = 'read' | 'iterate' | 'escape' | 'append' | 'assign';

/** A use of `name.path[0].path[1]…`. Shadowing is ignored, which can only add holes. */
export interface Reference {
  readonly name: string;
  readonly path: readonly string[];
  readonly usage: Usage;
  /** The method that is called on the value. */
  readonly method?: string | undefined;
  /** What `append` adds. */
  readonly line?: LineTemplate | undefined;
}

export interface ReferenceSummary {
  readonly references: readonly Reference[];
  /** Whether the code calls anything but a read-only method or a conversion. */
  readonly hasCall: boolean;
  readonly hasReturn: boolean;
  readonly hasAwait: boolean;
  readonly hasJump: boolean;
}

export const MUTATING_METHODS = new Set(
  'pop shift unshift splice sort reverse fill copyWithin add set append delete clear call apply bind'.split(
    ' ',
  ),
);

/** A callback with more parameters receives the array itself. */
const CALLBACK_PARAMETER_COUNT = 2;

const PURE_CALLEES =
  /^(?:String|Number|Boolean|URL|parseInt|trim|replace|replaceAll|split|toLowerCase|includes|startsWith|endsWith|join)$/;

const READING_PARENTS = new Set([
  'TemplateLiteral',
  'BinaryExpression',
  'UnaryExpression',
  'ExpressionStatement',
]);

export function isTypeWrapper(node: Node): node is Node & { expression: Node } {
  return /^(?:TS(?:As|Satisfies|NonNull|Instantiation)Expression|TSTypeAssertion)$/.test(node.type);
}

export function getChildNodes(node: Node): [key: string, child: Node][] {
  return Object.entries(node).flatMap(([key, value]: [string, unknown]) =>
    (Array.isArray(value) ? (value as unknown[]) : [value])
      .filter((child): child is Node => typeof (child as Partial<Node> | null)?.type === 'string')
      .map((child): [string, Node] => [key, child]),
  );
}

/** The name in `object.name` or `object['name']`. */
function findStaticKey(key: Node, isComputed: boolean): string | undefined {
  if (key.type === 'StringLiteral') return key.value;
  return key.type === 'Identifier' && !isComputed ? key.name : undefined;
}

type Use = Omit<Reference, 'name'> & { readonly node: Node; readonly isNested: boolean };

/** A syntactic summary of `root`, nested functions included. */
export const summarizeReferences = memoizeWeakly((root: Node): ReferenceSummary => {
  const summary = {
    references: [] as Reference[],
    hasCall: false,
    hasReturn: false,
    hasAwait: false,
    hasJump: false,
  };
  const stack: Use[] = [{ node: root, path: [], usage: 'escape', isNested: false }];
  for (let use = stack.pop(); use; use = stack.pop()) {
    const { node, path, usage, method, line } = use;
    const isNested = use.isNested || 'params' in node;
    const visit = (child: Node, childUsage: Usage, details: Partial<Reference> = {}): void =>
      void stack.push({ node: child, usage: childUsage, path: [], ...details, isNested });

    if (node.type === 'Identifier' || node.type === 'JSXIdentifier' || node.type === 'ThisExpression') {
      summary.references.push({ name: 'name' in node ? node.name : 'this', path, usage, method, line });
    } else if (isTypeWrapper(node)) {
      visit(node.expression, usage, { path, method, line });
    } else if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') {
      const key = findStaticKey(node.property, node.computed);
      if (key !== undefined) visit(node.object, usage, { path: [key, ...path.slice(0, 15)], method, line });
      else visit(node.object, usage === 'assign' || usage === 'append' ? 'escape' : 'iterate');
      if (node.computed) visit(node.property, 'read');
    } else if (/^(?:Optional)?CallExpression$|^NewExpression$/.test(node.type) && 'callee' in node) {
      const { callee } = node;
      const isMember = callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression';
      const name = isMember ? findStaticKey(callee.property, callee.computed) : findStaticKey(callee, false);
      const args = 'arguments' in node ? node.arguments : [];
      const isPure = PURE_CALLEES.test(name ?? '');
      const isLogging = isMember && callee.object.type === 'Identifier' && callee.object.name === 'console';
      const exposesReceiver = args.some(
        (arg) => 'params' in arg && arg.params.length > CALLBACK_PARAMETER_COUNT,
      );
      summary.hasCall ||= !isPure;
      if (!isMember) visit(callee, 'escape');
      else if (name === undefined || MUTATING_METHODS.has(name) || exposesReceiver)
        visit(callee.object, 'escape');
      else if (name !== 'push') visit(callee.object, 'iterate', { method: name });
      else
        visit(callee.object, 'append', {
          method: name,
          line: args[1] ? undefined : findLineTemplate(args[0]),
        });
      if (isMember && callee.computed) visit(callee.property, 'read');
      for (const arg of args) visit(arg, isLogging ? 'read' : 'escape');
      // `Object.assign(target)` writes to any property of `target`.
      if (isMember && name === 'assign' && args[0]) visit(args[0], 'assign', { path: ['*'] });
    } else {
      summary.hasCall ||= node.type === 'TaggedTemplateExpression';
      summary.hasReturn ||= !isNested && node.type === 'ReturnStatement';
      summary.hasAwait ||= !isNested && (node.type === 'AwaitExpression' || ('await' in node && node.await));
      summary.hasJump ||= !isNested && (node.type === 'BreakStatement' || node.type === 'ContinueStatement');
      for (const [key, child] of getChildNodes(node)) {
        const childUsage = getChildUsage(node, key, child, usage);
        const operand = childUsage === 'append' && 'right' in node ? node.right : undefined;
        if (childUsage) visit(child, childUsage, { line: findLineTemplate(operand) });
      }
    }
  }
  return summary;
});

function getChildUsage(parent: Node, key: string, child: Node, parentUsage: Usage): Usage | undefined {
  if (/^(?:type[A-Z]\w+|returnType|label)$/.test(key)) return undefined;
  if (key === 'key') return 'computed' in parent && parent.computed ? 'read' : undefined;
  // A declared name is not a use of an outer variable.
  if ((key === 'id' || key === 'params' || key === 'param') && child.type === 'Identifier') return undefined;
  if (key === 'id' || key === 'params') return 'read';
  if (parent.type === 'AssignmentExpression' && key === 'left')
    return parent.operator === '+=' ? 'append' : 'assign';
  if (
    parent.type === 'UpdateExpression' ||
    (parent.type === 'UnaryExpression' && parent.operator === 'delete')
  )
    return 'assign';
  if (parent.type === 'ForOfStatement' || parent.type === 'ForInStatement')
    return key === 'left' ? 'assign' : 'iterate';
  if (parent.type === 'AssignmentPattern') return key === 'left' ? parentUsage : 'escape';
  if (/^(?:ObjectPattern|ArrayPattern|RestElement|ObjectProperty)$/.test(parent.type))
    return parentUsage === 'iterate' ? 'escape' : parentUsage;
  if (parent.type === 'SpreadElement') return 'iterate';
  return READING_PARENTS.has(parent.type) || key === 'test' || key === 'discriminant' ? 'read' : 'escape';
}
