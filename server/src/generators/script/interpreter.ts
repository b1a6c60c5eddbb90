import type { Function as FunctionNode, Node } from '@babel/types';
import { getOrCreate } from '../../base/collections.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { GLOBALS } from './builtins/globals.ts';
import { Effects, escapeValues } from './effects.ts';
import { runWithFlags, type Evaluator } from './evaluator.ts';
import { evaluateExpression } from './expressions.ts';
import { Modules, type ModuleResolver } from './modules.ts';
import { assignItems, getDeclaredNames } from './patterns.ts';
import { tryModelled } from './properties.ts';
import { summarizeReferences } from './references.ts';
import { Runtime, type RunState } from './runtime.ts';
import { DeferralRequest, RestartRequest } from './signals.ts';
import { executeBody } from './statements.ts';
import {
  ArrayValue,
  Deferred,
  FunctionValue,
  PromiseValue,
  type Scope,
  type Slot,
  type Value,
} from './values.ts';

/** Of nested expressions, statements and calls together. It keeps the evaluator within the stack of a web worker. */
export const MAX_DEPTH = 250;

/** Models by name: of globals, and of the exports of packages. */
export type ModelTable = ReadonlyMap<string, (runtime: Runtime, site: SourceSpan) => Value>;

/** One attempt at one run. It is discarded when the run restarts. */
export class Interpreter extends Runtime implements Evaluator {
  isAwaited = true;
  seesThroughPlugins = false;
  readonly modules: Modules;
  private readonly frameworkGlobals: ModelTable;
  private readonly globals = new Map<string, Value>();
  private depth = 0;

  constructor(
    state: RunState,
    frameworkGlobals: ModelTable,
    createResolver: (runtime: Runtime) => ModuleResolver,
  ) {
    super(state);
    this.frameworkGlobals = frameworkGlobals;
    this.modules = new Modules(this, createResolver(this));
  }

  runNested<Result>(action: () => Result): Result {
    this.consumeSteps();
    if (this.depth >= MAX_DEPTH)
      throw new InputError(
        t('Expressions and calls are nested more than {0} levels deep, which is the limit.', MAX_DEPTH),
      );
    this.depth++;
    try {
      return action();
    } finally {
      this.depth--;
    }
  }

  evaluate(node: Node, scope: Scope): Value {
    return this.runNested(() => evaluateExpression(this, node, scope));
  }

  evaluateInitializer(node: Node, scope: Scope, compute = (): Value => this.evaluate(node, scope)): Slot {
    const { eagerInitializers } = this.state;
    // A deferred initializer cannot reach the `catch` clause.
    if (this.isInTryBlock || eagerInitializers.has(node))
      return runWithFlags(this, { isAwaited: false }, compute);
    try {
      return runWithFlags(this, { isSpeculating: true, isAwaited: false }, compute);
    } catch (error) {
      if (!(error instanceof DeferralRequest)) throw error;
      this.consumeSteps(20);
      const effects = new Effects(this, scope.getSite(node)).addCode(node, scope);
      const { isEmpty } = effects;
      const { hasCall, references } = summarizeReferences(node);
      const isPure = !hasCall && references.every(({ usage }) => usage !== 'assign' && usage !== 'append');
      if (isEmpty || (isPure && !effects.hasAssignment)) return new Deferred(node, !isEmpty);
      throw new RestartRequest(() => eagerInitializers.add(node));
    }
  }

  getGlobal(name: string, site: SourceSpan): Value {
    const create = this.frameworkGlobals.get(name) ?? GLOBALS.get(name);
    return getOrCreate(this.globals, name, () => (create ? create(this, site) : this.createUnknown(site)));
  }

  importModule(specifier: string, site: SourceSpan): Value {
    return new PromiseValue(this.force(this.modules.importName(specifier, '*', site.uri, site)), site);
  }

  createClosure(node: FunctionNode, scope: Scope): FunctionValue {
    const closure: FunctionValue = new FunctionValue(
      scope.getSite(node),
      (args, site, thisValue) => {
        // Its statements would interleave with those of the caller.
        const isDetached = node.async && !this.isAwaited && summarizeReferences(node.body).hasAwait;
        if (node.generator || (isDetached && !new Effects(this, site).addValues([closure, ...args]).isEmpty))
          return escapeValues(this, [closure, thisValue, ...args], site);
        const result = tryModelled(
          () => this.runNested(() => this.executeFunction(closure, node, scope, args, thisValue)),
          (cause) => escapeValues(this, [closure, thisValue, ...args], site, cause),
        );
        return node.async ? new PromiseValue(result, site) : result;
      },
      { node, scope },
    );
    return closure;
  }

  private executeFunction(
    closure: FunctionValue,
    node: FunctionNode,
    outerScope: Scope,
    args: readonly Value[],
    thisValue: Value,
  ): Value {
    const scope = outerScope.createChild();
    const argumentList = new ArrayValue([...args], closure.source);
    if (node.type === 'FunctionExpression' && node.id) scope.bindings.set(node.id.name, { value: closure });
    if (node.type !== 'ArrowFunctionExpression') {
      scope.bindings.set('this', { value: thisValue });
      scope.bindings.set('arguments', { value: argumentList });
    }
    const elements = node.params.filter((param) => param.type !== 'Identifier' || param.name !== 'this');
    for (const name of elements.flatMap(getDeclaredNames)) scope.bindings.set(name, { value: undefined });
    assignItems(this, { start: node.start, end: node.end, elements }, argumentList, scope);
    if (node.body.type !== 'BlockStatement') return this.evaluate(node.body, scope);
    const completion = executeBody(this, node.body, scope);
    return completion?.type === 'return' ? completion.value : undefined;
  }
}
