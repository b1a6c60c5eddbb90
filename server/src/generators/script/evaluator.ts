import type { Function as FunctionNode, Node } from '@babel/types';
import type { SourceSpan } from '../mapped-text.ts';
import type { Runtime } from './runtime.ts';
import type { FunctionValue, Scope, Slot, Value } from './values.ts';

/** The operations through which expressions, patterns, statements and modules call each other. */
export interface Evaluator extends Runtime {
  /** Whether the promise of a call that is made now is awaited before any other code runs. */
  isAwaited: boolean;
  /** Whether an unknown `withSomething(config)` counts as a Next.js plugin that keeps what `config` defines. */
  readonly seesThroughPlugins: boolean;
  evaluate(node: Node, scope: Scope): Value;
  /** Evaluates the initializer of a variable or property, or defers it if it needs a decision or another file. */
  evaluateInitializer(node: Node, scope: Scope, compute?: () => Value): Slot;
  createClosure(node: FunctionNode, scope: Scope): FunctionValue;
  getGlobal(name: string, site: SourceSpan): Value;
  /** The namespace object of a module. */
  importModule(specifier: string, site: SourceSpan): Value;
  /** Runs `action` one level deeper. */
  runNested<Result>(action: () => Result): Result;
}

/** Runs `action` with some flags of `evaluator` changed. */
export function runWithFlags<Result>(
  evaluator: Evaluator,
  flags: Partial<Pick<Evaluator, 'isAwaited' | 'isInTryBlock' | 'isSpeculating'>>,
  action: () => Result,
): Result {
  const { isAwaited, isInTryBlock, isSpeculating } = evaluator;
  Object.assign(evaluator, flags);
  try {
    return action();
  } finally {
    Object.assign(evaluator, { isAwaited, isInTryBlock, isSpeculating });
  }
}
