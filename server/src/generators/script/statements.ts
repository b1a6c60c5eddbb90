import type * as ast from '@babel/types';
import { memoizeWeakly } from '../../base/collections.ts';
import { iterateValue } from './coercion.ts';
import { declareStaticClass, evaluateEnum } from './constant-declarations.ts';
import { Effects, skipCode } from './effects.ts';
import { runWithFlags, type Evaluator } from './evaluator.ts';
import { assignPattern, declarePattern, getDeclaredNames } from './patterns.ts';
import { requireEntries, tryModelled } from './properties.ts';
import { getChildNodes, summarizeReferences } from './references.ts';
import { NotModelled, ThrownValue } from './signals.ts';
import {
  ArrayValue,
  Unknown,
  UnknownItems,
  unwrapPromise,
  type Item,
  type Scope,
  type Value,
} from './values.ts';

/** How a statement ends, unless control passes to the next one. */
export type Completion =
  { readonly type: 'return'; readonly value: Value } | { readonly type: 'break' | 'continue' } | undefined;

/** The binding that holds the value of `export default`. It is no valid identifier. */
export const DEFAULT_EXPORT = '*default*';

/** The `var` declarations of a function body or program. */
const getHoistedNames = memoizeWeakly((body: ast.Node): string[] => {
  const names: string[] = [];
  const stack = [body];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'VariableDeclaration' && node.kind === 'var')
      for (const name of node.declarations.flatMap(({ id }) => getDeclaredNames(id))) names.push(name);
    if (/^(?:Program|SwitchCase|CatchClause|ExportNamedDeclaration)$|Statement$/.test(node.type))
      for (const [, child] of getChildNodes(node)) stack.push(child);
  }
  return names;
});

export function executeBody(
  evaluator: Evaluator,
  body: ast.BlockStatement | ast.Program,
  scope: Scope,
): Completion {
  for (const name of getHoistedNames(body)) {
    evaluator.consumeSteps();
    if (!scope.bindings.has(name)) scope.bindings.set(name, { value: undefined });
  }
  declareStatements(evaluator, body.body, scope);
  return executeStatements(evaluator, body.body, scope);
}

export function getDeclaration(statement: ast.Node): ast.Node | null | undefined {
  return statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration'
    ? statement.declaration
    : statement;
}

/** The names that `declaration` adds to its scope. */
export function getBoundNames(declaration: ast.Node | null | undefined): string[] {
  if (!declaration || ('declare' in declaration && declaration.declare)) return [];
  if (declaration.type === 'VariableDeclaration')
    return declaration.declarations.flatMap(({ id }) => getDeclaredNames(id));
  const hasName = /^(?:Function|Class|TSEnum|TSModule|TSImportEquals)Declaration$/.test(declaration.type);
  return hasName && 'id' in declaration ? getDeclaredNames(declaration.id ?? null) : [];
}

function declareStatements(evaluator: Evaluator, statements: readonly ast.Node[], scope: Scope): void {
  for (const declaration of statements.map(getDeclaration)) {
    evaluator.consumeSteps();
    if (declaration?.type === 'VariableDeclaration' && declaration.kind === 'var') continue;
    const value =
      declaration?.type === 'FunctionDeclaration' ? evaluator.createClosure(declaration, scope) : undefined;
    for (const name of getBoundNames(declaration)) scope.bindings.set(name, { value });
  }
}

function executeStatements(evaluator: Evaluator, statements: readonly ast.Node[], scope: Scope): Completion {
  for (const statement of statements) {
    const completion = execute(evaluator, statement, scope);
    if (completion) return completion;
  }
  return undefined;
}

function execute(evaluator: Evaluator, node: ast.Node, scope: Scope): Completion {
  return evaluator.runNested(() => executeStatement(evaluator, node, scope));
}

function executeStatement(evaluator: Evaluator, node: ast.Node, scope: Scope): Completion {
  if ('declare' in node && node.declare) return undefined;
  switch (node.type) {
    case 'ExpressionStatement':
      return void runWithFlags(evaluator, { isAwaited: false }, () =>
        evaluator.evaluate(node.expression, scope),
      );
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations)
        if (init) assignPattern(evaluator, id, evaluator.evaluateInitializer(init, scope), scope);
      return undefined;
    case 'ReturnStatement':
      return { type: 'return', value: node.argument ? evaluator.evaluate(node.argument, scope) : undefined };
    case 'ThrowStatement':
      throw new ThrownValue(evaluator.evaluate(node.argument, scope), scope.getSite(node));
    case 'BreakStatement':
    case 'ContinueStatement':
      return { type: node.type === 'BreakStatement' ? 'break' : 'continue' };
    case 'BlockStatement': {
      const blockScope = scope.createChild();
      declareStatements(evaluator, node.body, blockScope);
      return executeStatements(evaluator, node.body, blockScope);
    }
    case 'IfStatement': {
      const branch = evaluator.isTruthy(evaluator.evaluate(node.test, scope))
        ? node.consequent
        : node.alternate;
      return branch ? execute(evaluator, branch, scope) : undefined;
    }
    case 'LabeledStatement':
      return summarizeReferences(node).hasJump
        ? skipStatement(evaluator, node, scope)
        : execute(evaluator, node.body, scope);
    case 'SwitchStatement':
      return executeSwitch(evaluator, node, scope);
    case 'TryStatement':
      return executeTry(evaluator, node, scope);
    case 'ForOfStatement':
    case 'ForInStatement':
      return executeForEach(evaluator, node, scope);
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return executeLoop(evaluator, node, scope);
    case 'ExportNamedDeclaration':
      return node.declaration ? execute(evaluator, node.declaration, scope) : undefined;
    case 'ExportDefaultDeclaration': {
      const { declaration } = node;
      const name = declaration.type === 'FunctionDeclaration' ? declaration.id?.name : undefined;
      if (declaration.type === 'TSDeclareFunction') return undefined;
      const value =
        declaration.type === 'FunctionDeclaration'
          ? evaluator.createClosure(declaration, scope)
          : evaluator.evaluate(declaration, scope);
      scope.bindings.set(DEFAULT_EXPORT, scope.bindings.get(name ?? '') ?? { value });
      return undefined;
    }
    case 'TSEnumDeclaration':
      assignPattern(evaluator, node.id, evaluateEnum(evaluator, node, scope), scope);
      return undefined;
    case 'FunctionDeclaration':
    case 'EmptyStatement':
    case 'DebuggerStatement':
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSDeclareFunction':
      return undefined;
    default: {
      if (node.type === 'ClassDeclaration' && declareStaticClass(evaluator, node, scope)) return undefined;
      skipStatement(evaluator, node, scope);
      for (const name of getBoundNames(node))
        scope.bindings.set(name, { value: evaluator.createUnknown(scope.getSite(node)) });
      return undefined;
    }
  }
}

/** @throws NotModelled if `node` may return or jump, which makes the result of the enclosing function unknown. */
function skipStatement(evaluator: Evaluator, node: ast.Node, scope: Scope, cause?: Unknown): Completion {
  const result = skipCode(evaluator, node, scope, cause);
  if (summarizeReferences(node).hasReturn || node.type === 'LabeledStatement') throw new NotModelled(result);
  return undefined;
}

function executeSwitch(
  evaluator: Evaluator,
  { discriminant, cases }: ast.SwitchStatement,
  scope: Scope,
): Completion {
  const value = evaluator.evaluate(discriminant, scope);
  const caseScope = scope.createChild();
  declareStatements(
    evaluator,
    cases.flatMap(({ consequent }) => consequent),
    caseScope,
  );
  const match =
    cases.find(
      ({ test }) =>
        test && evaluator.isStrictlyEqual(value, evaluator.evaluate(test, caseScope), scope.getSite(test)),
    ) ?? cases.find(({ test }) => !test);
  const statements = match ? cases.slice(cases.indexOf(match)).flatMap(({ consequent }) => consequent) : [];
  const completion = executeStatements(evaluator, statements, caseScope);
  return completion?.type === 'break' ? undefined : completion;
}

function executeTry(
  evaluator: Evaluator,
  { block, handler, finalizer }: ast.TryStatement,
  scope: Scope,
): Completion {
  const attempt = (action: () => Completion): Completion | ThrownValue => {
    try {
      return action();
    } catch (error) {
      if (error instanceof ThrownValue) return error;
      throw error;
    }
  };
  const isInTryBlock = evaluator.isInTryBlock || Boolean(handler);
  let result = attempt(() =>
    runWithFlags(evaluator, { isInTryBlock }, () => execute(evaluator, block, scope)),
  );
  if (result instanceof ThrownValue && handler) {
    const catchScope = scope.createChild();
    if (handler.param) declarePattern(evaluator, handler.param, result.value, catchScope);
    result = attempt(() => execute(evaluator, handler.body, catchScope));
  }
  result = (finalizer ? execute(evaluator, finalizer, scope) : undefined) ?? result;
  if (result instanceof ThrownValue) throw result;
  return result;
}

function executeForEach(
  evaluator: Evaluator,
  node: ast.ForOfStatement | ast.ForInStatement,
  scope: Scope,
): Completion {
  const site = scope.getSite(node.right);
  const collection = evaluator.evaluate(node.right, scope);
  const snapshot =
    node.type === 'ForOfStatement'
      ? iterateValue(evaluator, collection, site)
      : tryModelled<Item[]>(
          () =>
            requireEntries(evaluator, collection).map(([key, { keySource }]) =>
              evaluator.createString(key, keySource),
            ),
          (cause) => [new UnknownItems(evaluator.deriveUnknown(cause, site))],
        );
  // The loop also visits items that its body appends.
  const getItems = (): Item[] =>
    node.type === 'ForOfStatement' && collection instanceof ArrayValue ? collection.items : snapshot;
  for (let index = 0; index < getItems().length; index++) {
    const item = getItems()[index];
    if (item instanceof UnknownItems) {
      new Effects(evaluator, site).addValues(getItems().slice(index)).applyTaint(item.unknown);
      return skipStatement(evaluator, node, scope, item.unknown);
    }
    const value = node.type === 'ForOfStatement' && node.await ? unwrapPromise(item) : item;
    const itemScope = scope.createChild();
    const { left } = node;
    const pattern = left.type === 'VariableDeclaration' ? (left.declarations[0]?.id ?? left) : left;
    const isLexical = left.type === 'VariableDeclaration' && left.kind !== 'var';
    (isLexical ? declarePattern : assignPattern)(evaluator, pattern, value, itemScope);
    const completion = execute(evaluator, node.body, itemScope);
    if (completion?.type === 'break') break;
    if (completion?.type === 'return') return completion;
  }
  return undefined;
}

function executeLoop(
  evaluator: Evaluator,
  node: ast.ForStatement | ast.WhileStatement | ast.DoWhileStatement,
  outerScope: Scope,
): Completion {
  let scope = outerScope.createChild();
  const { init, update } = node.type === 'ForStatement' ? node : {};
  if (init?.type === 'VariableDeclaration') {
    declareStatements(evaluator, [init], scope);
    execute(evaluator, init, scope);
  } else if (init) {
    evaluator.evaluate(init, scope);
  }
  for (let isTested = node.type !== 'DoWhileStatement'; ; isTested = true) {
    const condition = isTested && node.test ? evaluator.evaluate(node.test, scope) : true;
    if (condition instanceof Unknown) return skipStatement(evaluator, node, scope, condition);
    if (!evaluator.isTruthy(condition)) return undefined;
    const completion = execute(evaluator, node.body, scope);
    if (completion?.type === 'break') return undefined;
    if (completion?.type === 'return') return completion;
    // Each iteration has its own copy of the `let` variables, which closures may have captured.
    const { bindings } = scope;
    scope = outerScope.createChild();
    for (const [name, binding] of bindings) scope.bindings.set(name, { ...binding });
    if (update) evaluator.evaluate(update, scope);
  }
}
