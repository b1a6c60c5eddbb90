import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { Segment } from '../mapped-text.ts';

/** For blocks and expressions alike. It bounds the recursion of the parsers and of the interpreter. */
export const MAX_NESTING_DEPTH = 100;

/** Operators, filters, functions, methods and properties are all calls, with the receiver as the first argument. */
export interface Call extends Span {
  readonly type: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly isMember: boolean;
}

/** The syntax tree that all template languages share. */
export type Expression =
  | Call
  | (Span &
      (
        | { readonly type: 'constant'; readonly value: boolean | number | null }
        | { readonly type: 'text'; readonly segments: readonly Segment[] }
        | { readonly type: 'variable'; readonly name: string }
        | { readonly type: 'unparsed' }
      ));

export interface Block {
  /** A `scope` is an `if` whose local variables end with it. */
  readonly type: 'if' | 'scope' | 'loop';
  /** The condition, or the collection. */
  readonly subject: Expression;
  /** The variables of a loop, for the value and then for the key. */
  readonly names: readonly string[];
  /** A loop skips the items for which it is false, and does not count them. */
  readonly filter?: Expression | undefined;
  readonly body: Statement[];
  readonly elseBody: Statement[];
}

export type Statement =
  | Block
  | { readonly type: 'output'; readonly value: Expression }
  /** With `isLocal`, the assignment ends with the enclosing scope. */
  | { readonly type: 'assign'; readonly name: string; readonly value: Expression; readonly isLocal?: boolean }
  | { readonly type: 'capture'; readonly name: string; readonly body: Statement[]; readonly isLocal: boolean }
  | { readonly type: 'break' | 'continue' | 'exit' }
  /** It may print any lines, as an include does. */
  | (Span & { readonly type: 'unsupported' });

/** The template cannot be evaluated, because of the text at `span`. */
export class TemplateError extends InputError {
  readonly span: Span;

  constructor(message: Message, { start, end }: Span) {
    super(message);
    this.span = { start, end };
  }
}

export function assertNestingDepth(depth: number, span: Span): void {
  if (depth > MAX_NESTING_DEPTH)
    throw new TemplateError(
      t('The nesting is deeper than the limit of {0} levels.', MAX_NESTING_DEPTH),
      span,
    );
}

export function createCall(name: string, args: readonly Expression[], span: Span, isMember = false): Call {
  return { type: 'call', name, args, isMember, start: span.start, end: span.end };
}

export function createConstant(value: boolean | number | null, { start, end }: Span): Expression {
  return { type: 'constant', value, start, end };
}

export function createNegation(operand: Expression): Expression {
  return createCall('not', [operand], operand);
}

export function createBlock(type: Block['type'], subject: Expression, names: readonly string[] = []): Block {
  return { type, subject, names, body: [], elseBody: [] };
}

export function createUnsupported({ start, end }: Span): Statement {
  return { type: 'unsupported', start, end };
}
