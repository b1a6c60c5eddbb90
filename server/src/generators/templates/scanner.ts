import { t } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { TemplateError, type Expression } from './syntax-tree.ts';
import { InputError } from '../../base/input-error.ts';

export type JinjaDialect = 'liquid' | 'jinja' | 'django' | 'nunjucks' | 'twig';

/** The rules for names, strings and operators in the code of a tag. */
export type CodeSyntax = JinjaDialect | 'ruby' | 'php' | 'javascript' | 'go';

export function isJinjaFamily(syntax: CodeSyntax): boolean {
  return syntax === 'jinja' || syntax === 'django' || syntax === 'nunjucks' || syntax === 'twig';
}

/** Each failed `attempt` reads code again. This keeps the time linear. */
const MAX_PASS_COUNT = 4;
const MAX_FAILURE_COUNT = 1000;
/** In characters. */
const FAILURE_COST = 1000;

const WHITE_SPACE = /\s*/y;
const C_WHITE_SPACE = /(?:\s+|\/\*[^]*?(?:\*\/|$)|(?:\/\/|#)(?:(?![?%]>).)*)*/y;
const WHITE_SPACE_BY_SYNTAX: Partial<Record<CodeSyntax, RegExp>> = {
  ruby: /(?:\s+|#.*)*/y,
  php: C_WHITE_SPACE,
  javascript: C_WHITE_SPACE,
};

/** A cursor over the code at one span of a template. All offsets are those of the whole file. */
export class Scanner {
  readonly source: SourceText;
  readonly syntax: CodeSyntax;
  readonly end: number;
  offset: number;
  depth = 0;
  private readonly start: number;
  private readonly code: string;
  private remainingBudget: number;

  constructor(source: SourceText, { start, end }: Span, syntax: CodeSyntax) {
    this.source = source;
    this.syntax = syntax;
    this.start = this.offset = start;
    this.end = end;
    this.code = source.text.slice(start, end);
    this.remainingBudget = MAX_PASS_COUNT * this.code.length + MAX_FAILURE_COUNT * FAILURE_COST;
  }

  get isAtEnd(): boolean {
    return this.getTokenStart() === this.end;
  }

  /** The offset of the next token. */
  getTokenStart(): number {
    const pattern = WHITE_SPACE_BY_SYNTAX[this.syntax] ?? WHITE_SPACE;
    return this.offset + (this.matchAt(pattern, this.offset)?.[0].length ?? 0);
  }

  getSpanFrom(start: number): Span {
    return { start, end: this.offset };
  }

  /** Consumes the next token if the sticky `pattern` matches it. */
  accept(pattern: RegExp): RegExpExecArray | undefined {
    return this.consumeAt(pattern, this.getTokenStart());
  }

  /** As `accept`, without skipping white space. */
  acceptAdjacent(pattern: RegExp): RegExpExecArray | undefined {
    return this.consumeAt(pattern, this.offset);
  }

  peek(pattern: RegExp): boolean {
    return this.matchAt(pattern, this.getTokenStart()) !== undefined;
  }

  expect(pattern: RegExp): RegExpExecArray {
    return this.accept(pattern) ?? this.fail();
  }

  fail(): never {
    const start = this.getTokenStart();
    const length = this.matchAt(/\S{0,40}/y, start)?.[0].length ?? 0;
    throw new TemplateError(t('This syntax is invalid or not supported.'), { start, end: start + length });
  }

  /** Runs `parse`. Where that fails, it restores the position and returns undefined. */
  attempt<Result>(parse: () => Result): Result | undefined {
    const { offset, depth } = this;
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      this.consumeBudget(FAILURE_COST);
      Object.assign(this, { offset, depth });
      return undefined;
    }
  }

  /** The remaining code as one expression. If `parse` does not consume all of it, its value is unknown. */
  parseRest(parse: (scanner: Scanner) => Expression): Expression {
    const start = this.getTokenStart();
    const expression = this.attempt(() => parse(this));
    const isParsed = expression && this.isAtEnd;
    this.offset = this.end;
    return isParsed
      ? expression
      : { type: 'unparsed', start, end: Math.max(start, this.start + this.code.trimEnd().length) };
  }

  private consumeBudget(cost: number): void {
    if ((this.remainingBudget -= cost) < 0)
      throw new InputError(t('The template has too many syntax errors to be read.'));
  }

  private consumeAt(pattern: RegExp, offset: number): RegExpExecArray | undefined {
    const match = this.matchAt(pattern, offset);
    if (match) this.offset = offset + match[0].length;
    this.consumeBudget(match?.[0].length ?? 0);
    return match;
  }

  private matchAt(pattern: RegExp, offset: number): RegExpExecArray | undefined {
    pattern.lastIndex = offset - this.start;
    return pattern.exec(this.code) ?? undefined;
  }
}
