import { t } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { createLiteral } from '../mapped-text.ts';
import {
  assertNestingDepth,
  createBlock,
  createCall,
  createConstant,
  TemplateError,
  type Block,
  type Expression,
  type Statement,
} from './syntax-tree.ts';

interface Frame {
  readonly tag: Span;
  /** The block that `else` continues. */
  block: Block | undefined;
  statements: Statement[];
  /** What the `when` branches of a `case` compare with. */
  readonly caseSubject?: Expression;
}

export function createTextOutput({ uri, text }: SourceText, start: number, end: number): Statement {
  const segments = [createLiteral(text.slice(start, end), uri, start)];
  return { type: 'output', value: { type: 'text', segments, start, end } };
}

/** Nests a flat sequence of tags into statements. */
export class TreeBuilder {
  private readonly root: Statement[] = [];
  private readonly frames: Frame[] = [];

  add(statement: Statement): void {
    (this.frames.at(-1)?.statements ?? this.root).push(statement);
  }

  openBlock(tag: Span, type: Block['type'], subject: Expression, names?: readonly string[]): void {
    const block = createBlock(type, subject, names);
    this.open(block, { tag, block, statements: block.body });
  }

  openFilteredLoop(tag: Span, subject: Expression, names: readonly string[], filter: Expression): void {
    const block = { ...createBlock('loop', subject, names), filter };
    this.open(block, { tag, block, statements: block.body });
  }

  /** A block whose body always runs, or never. */
  openConstantBlock(tag: Span, isRun: boolean): void {
    this.openBlock(tag, 'if', createConstant(isRun, tag));
  }

  addJump(tag: Span, type: 'break' | 'continue', condition: Expression): void {
    this.openBlock(tag, 'if', condition);
    this.add({ type });
    this.close(tag);
  }

  openCapture(tag: Span, name: string, isLocal: boolean): void {
    const body: Statement[] = [];
    this.open({ type: 'capture', name, body, isLocal }, { tag, block: undefined, statements: body });
  }

  openCase(tag: Span, caseSubject: Expression): void {
    const block = createBlock('if', createConstant(false, tag));
    this.open(block, { tag, block, statements: block.body, caseSubject });
  }

  addWhen(tag: Span, values: Expression): void {
    const subject = this.frames.at(-1)?.caseSubject;
    if (!subject) throw createUnmatchedError(tag);
    this.addElse(tag, createCall('in', [subject, values], tag));
  }

  /** @param condition For `else if`. */
  addElse(tag: Span, condition?: Expression): void {
    const frame = this.frames.at(-1);
    if (!frame?.block) throw createUnmatchedError(tag);
    frame.statements = frame.block.elseBody;
    frame.block = condition && createBlock('if', condition);
    if (!frame.block) return;
    frame.statements.push(frame.block);
    frame.statements = frame.block.body;
  }

  close(tag: Span): void {
    if (!this.frames.pop()) throw createUnmatchedError(tag);
  }

  finish(): Statement[] {
    const frame = this.frames.at(-1);
    if (frame) throw createUnclosedError(frame.tag);
    return this.root;
  }

  private open(statement: Statement, frame: Frame): void {
    this.add(statement);
    assertNestingDepth(this.frames.push(frame), frame.tag);
  }
}

export function createUnmatchedError(tag: Span): TemplateError {
  return new TemplateError(t('This tag belongs to no open block.'), tag);
}

export function createUnclosedError(tag: Span): TemplateError {
  return new TemplateError(t('This tag or block is never closed.'), tag);
}
