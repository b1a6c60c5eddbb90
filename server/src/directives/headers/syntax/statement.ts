// What the statements of nginx and Apache have in common.
import { t } from '../../../base/message.ts';
import { createInsertion, createReplacement, type Span, type TextEdit } from '../../../base/span.ts';
import type { Token } from '../../directive-list.ts';
import type { HeaderError } from '../header.ts';

/** No statement about a header has more arguments. Further ones are not kept. */
export const MAX_ARGUMENT_COUNT = 200;

/** Its span and text exclude the quotes. */
export interface Argument extends Token {
  /** Includes the quotes. */
  readonly outer: Span;
  readonly isQuoted: boolean;
}

export function createArgument(text: string, start: number, end: number): Argument {
  const quote = /["']/.exec(text.charAt(start))?.[0];
  const innerStart = quote ? start + 1 : start;
  const innerEnd = end > innerStart && text[end - 1] === quote ? end - 1 : end;
  return {
    start: innerStart,
    end: innerEnd,
    text: text.slice(innerStart, innerEnd),
    outer: { start, end },
    isQuoted: quote !== undefined,
  };
}

export function getOuterSpan(first: Argument, last = first): Span {
  return { start: first.outer.start, end: last.outer.end };
}

/** `"X-Robots-Tag: noindex"` as one argument. Returns its name and its value. */
export function splitJoinedArgument({ text, start, end }: Token): [Token, Token] | undefined {
  const [head, name] = /^([\w-]+)[ \t]*:[ \t]*(?=\S)/.exec(text) ?? [];
  if (head === undefined || name === undefined) return undefined;
  return [
    { text: name, start, end: start + name.length },
    { text: text.slice(head.length), start: start + head.length, end },
  ];
}

export function createJoinedArgumentError(argument: Argument, [name, value]: [Token, Token]): HeaderError {
  return {
    code: 'invalid-header-syntax',
    span: argument.outer,
    message: t('The server rejects this line: the name and the value of a header are two arguments.'),
    edits: [createReplacement(argument.outer, `${name.text} "${value.text}"`)],
  };
}

/** Undefined for one value, and for a list in curly quotes, which has a check of its own. */
export function findValueListError(values: readonly Argument[]): HeaderError | undefined {
  const [first, second] = values;
  if (!first || !second || /^[“”‘’]/.test(first.text)) return undefined;
  const span = getOuterSpan(first, values.at(-1));
  const list = values
    .map(({ text }) => text)
    .reduce((joined, text, index) => {
      const isSeparateItem = values[index]?.isQuoted && !/[,:]$/.test(joined);
      return joined + (text === ',' ? '' : isSeparateItem ? ', ' : ' ') + text;
    });
  return {
    code: 'missing-quotes',
    span,
    message: t(
      'The server rejects this line: a header takes one value. Put one pair of quotes around the list.',
    ),
    edits: [createReplacement(span, `"${list}"`)],
  };
}

export function createUnsentHeaderError(span: Span): HeaderError {
  return {
    code: 'header-not-sent',
    span,
    message: t(
      'This sends no header to crawlers. Write `Header set X-Robots-Tag` for Apache, `add_header X-Robots-Tag` for nginx, or `X-Robots-Tag:` in `_headers`.',
    ),
  };
}

/** Moves the trailing `comment` of `statement` to a line of its own. */
export function moveCommentAbove(text: string, statement: Span, comment: Span): TextEdit[] {
  const before = text.slice(Math.max(0, statement.start - 100), statement.start);
  const indent = /[ \t]*$/.exec(before)?.[0] ?? '';
  const lineEnd = /\r\n?|\n/.exec(before + text.slice(comment.end, comment.end + 100))?.[0] ?? '\n';
  return [
    createInsertion(statement.start, text.slice(comment.start, comment.end) + lineEnd + indent),
    createReplacement({ start: statement.end, end: comment.end }, ''),
  ];
}
