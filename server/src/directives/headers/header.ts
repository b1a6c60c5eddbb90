import type { Message } from '../../base/message.ts';
import type { Span, TextEdit } from '../../base/span.ts';
import type { Token } from '../directive-list.ts';

/** Also matches the usual misspellings, which a check then reports. */
export const HEADER_NAME = /x[-_]?robots?(?:[-_]?tags?)?/i;

const WHOLE_HEADER_NAME = new RegExp(`^${HEADER_NAME.source}:?$`, 'i');

/** An X-Robots-Tag header in a server configuration, or a statement that was meant as one. */
export interface Header extends Span {
  readonly name: Token;
  readonly value: Token;
  /** The value has no quotes, and would need them if it contained a space. */
  readonly isBare?: boolean;
  /** The statement has a `HeaderError`, so the server may not send `value`. */
  readonly isInvalid?: boolean;
  /** A control tag of a template encloses the statement. */
  isConditional?: boolean;
  /** Headers with the same number are sent together. It is never 0. */
  readonly block: number;
}

/** A statement about the header that the server rejects, or that does not send it. */
export interface HeaderError {
  /** The id of the check that reports it. */
  readonly code: 'header-not-sent' | 'invalid-header-syntax' | 'missing-quotes';
  readonly span: Span;
  readonly message: Message;
  readonly edits?: readonly TextEdit[] | undefined;
}

/** What every syntax yields. Each adds the structure that its hosts need. */
export interface ParsedHeaders {
  readonly headers: Header[];
  readonly errors: HeaderError[];
  /** The offset at which parsing stopped at a limit. */
  unreadFrom?: number | undefined;
}

/** True for misspellings too. */
export function resemblesHeaderName(text: string): boolean {
  return WHOLE_HEADER_NAME.test(text);
}

export function isHeaderName(text: string): boolean {
  return text.toLowerCase() === 'x-robots-tag';
}
