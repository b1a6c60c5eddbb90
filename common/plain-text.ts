const FENCED_BLOCK = /^```[\w-]*\n([^]*?)\n```$/;
const CODE_SPAN = /(?<!`)(`+)([^`\n](?:[^\n]*?[^`\n])??)\1(?!`)/;
const LINK = /\[[^[\]\n]+\]\((https?:\S+)\)/;
const BOLD_DELIMITER = /\*\*/;

const CODE_SPANS = new RegExp(CODE_SPAN, 'g');
const MARKUP = new RegExp(
  [CODE_SPAN, FENCED_BLOCK, LINK, BOLD_DELIMITER].map(({ source }) => source).join('|'),
  'gm',
);

/** For a message in a view that renders no Markdown. Code spans are the only markup that a message has. */
export function quoteCodeSpans(message: string): string {
  return message.replace(CODE_SPANS, (_, fence: string, code: string) => quoteCode(fence, code));
}

/** Notifications render no code spans, but do render `[text](target)` as a link, which could run a command. */
export function escapeNotificationText(message: string): string {
  return quoteCodeSpans(message).replaceAll('](', '] (');
}

/** For hover and completion documentation, which also has bold text, links and code blocks. */
export function convertMarkdownToText(markdown: string): string {
  return markdown.replace(MARKUP, (_, fence?: string, code?: string, block?: string, url?: string) =>
    fence && code ? quoteCode(fence, code) : (block ?? url ?? ''),
  );
}

/** `formatCodeSpan` pads only the content of a long fence. */
function quoteCode(fence: string, code: string): string {
  const text = fence.length > 1 ? code.replace(/^ (.*) $/, '$1') : code;
  return text.includes('"') ? `'${text}'` : `"${text}"`;
}
