import { CompletionItemKind } from 'vscode-languageserver-types';
import { t, toEnglish, type Message } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import { findLineAtOffset, getValueSpan, hasComment, type Line } from '../../robots/syntax/lines.ts';

export interface Suggestion {
  readonly label: Message;
  readonly kind: CompletionItemKind;
  /** The text to insert. The default is `label`. */
  readonly text?: string;
  readonly detail?: Message | undefined;
  readonly markdown?: Message;
  readonly isSnippet?: boolean;
  readonly isDeprecated?: boolean;
  /** Accepting it opens the next list, as after a field name or a directory. */
  readonly continues?: boolean;
  /** It inserts the text that it replaces. */
  readonly isTypedValue?: boolean;
}

/** Suggestions, most likely first, and the span that they replace. */
export interface Suggestions {
  readonly span: Span;
  readonly items: readonly Suggestion[];
  readonly isFieldName?: boolean;
}

/** The part of a `name: value` line that contains the cursor. */
export interface LinePart {
  readonly part: 'name' | 'value';
  readonly line: Line;
  readonly span: Span;
}

export function findLinePart(text: string, lines: readonly Line[], offset: number): LinePart | undefined {
  const line = findLineAtOffset(lines, offset);
  if (!line || offset < line.start || (hasComment(line) && offset > line.commentStart)) return undefined;
  if (line.separator === 'colon' && offset > text.indexOf(':', line.nameStart)) {
    const { start, end } = line.value === '' ? { start: offset, end: offset } : getValueSpan(line);
    return { part: 'value', line, span: { start: Math.min(start, offset), end: Math.max(end, offset) } };
  }
  const span = getWordSpan(text, offset, /[\w-]/, line);
  return text.slice(line.start, span.start).trim() === '' ? { part: 'name', line, span } : undefined;
}

/** The run of characters around `offset` that match `character`, within `bounds`. */
export function getWordSpan(text: string, offset: number, character: RegExp, bounds: Span): Span {
  let [start, end] = [offset, offset];
  while (start > bounds.start && character.test(text.charAt(start - 1))) start--;
  while (end < bounds.end && character.test(text.charAt(end))) end++;
  return { start, end };
}

export function createFieldSuggestion(
  label: string,
  markdown: Message,
  line: Line,
  hasValueSuggestions: boolean,
): Suggestion {
  const hasColon = line.separator === 'colon';
  return {
    label,
    kind: CompletionItemKind.Keyword,
    text: hasColon ? label : `${label}: `,
    markdown,
    continues: hasValueSuggestions && !hasColon,
  };
}

/**
 * The list for a field's value at `span` of `text`. Many editors accept the first item on Enter, and any typed value
 * may be complete, as `/` or an empty one is. So the first item is the typed value itself.
 */
export function createValueSuggestions(text: string, span: Span, items: readonly Suggestion[]): Suggestions {
  if (items.length === 0) return { span, items };
  const typed = text.slice(span.start, span.end);
  const getText = (item: Suggestion): string => item.text ?? toEnglish(item.label);
  const same = items.find((item) => getText(item) === typed);
  const typedValue: Suggestion = {
    ...(same ?? { label: typed.trim() || t('(empty)'), kind: CompletionItemKind.Text }),
    text: typed,
    continues: false,
    isTypedValue: true,
  };
  const others = items.filter((item) => item !== same);
  const needsSpace = /[:,]/.test(text.charAt(span.start - 1));
  return {
    span,
    items: [
      typedValue,
      ...(needsSpace ? others.map((item) => ({ ...item, text: ` ${getText(item)}` })) : others),
    ],
  };
}
