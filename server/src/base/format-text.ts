import { joinMessages, t, type Message } from './message.ts';

const MAX_QUOTE_LENGTH = 100;

/** Control and bidirectional characters could forge lines or move the cursor where `text` is shown. */
export function replaceControlCharacters(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

export function truncateText(text: string, maxLength = MAX_QUOTE_LENGTH): string {
  return replaceControlCharacters(
    text.length > maxLength ? `${text.slice(0, maxLength - 1).toWellFormed()}…` : text,
  );
}

/** Formats user text as a Markdown code span that no content can terminate early. */
export function formatCodeSpan(text: string, maxLength = MAX_QUOTE_LENGTH): string {
  const content = truncateText(text, maxLength) || ' ';
  if (!content.includes('`')) return `\`${content}\``;
  const fence = '`'.repeat(1 + Math.max(...content.split(/[^`]+/).map((run) => run.length)));
  return `${fence} ${content} ${fence}`;
}

/** "A, B and C", or "A, B, C and 9 more". */
export function formatList(items: readonly Message[], maxItemCount = 4): Message {
  if (items.length > maxItemCount + 1)
    return t(
      '{0} and {1} more',
      joinMessages(items.slice(0, maxItemCount), ', '),
      items.length - maxItemCount,
    );
  const lastItem = items.at(-1) ?? '';
  return items.length < 2 ? lastItem : t('{0} and {1}', joinMessages(items.slice(0, -1), ', '), lastItem);
}
