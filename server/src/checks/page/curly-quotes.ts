import { t } from '../../base/message.ts';
import { createReplacement, type Span } from '../../base/span.ts';
import { findAttribute, type Element, type Page } from '../../directives/page.ts';
import { isRobotsName } from '../../directives/html/meta-tag.ts';
import { defineCheck } from '../check.ts';

const CURLY_QUOTE = /[“”„‟″‘’‚′«»]/g;

export const curlyQuotes = defineCheck({
  id: 'curly-quotes',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'A robots tag or header uses typographic quotes.',
  },
  *run({ page }) {
    for (const span of findCurlyQuoteSpans(page)) {
      const sourceText = page.text.slice(span.start, span.end);
      // Inside straight quotes the curly ones are redundant. Elsewhere they replace them.
      const correctedText = sourceText
        .replace(/(["'])[“”„‘’]|[“”‘’](["'])/g, '$1$2')
        .replace(CURLY_QUOTE, '"');
      yield {
        span,
        message: t(
          'Search engines ignore this: its curly quotes count as part of the text. Write straight quotes.',
        ),
        fixes: () => [
          {
            title: t('Use straight quotes'),
            edits: [createReplacement(span, correctedText)],
            changes: 'indexing',
          },
        ],
      };
    }
  },
});

function hasCurlyQuote(text = ''): boolean {
  return text.search(CURLY_QUOTE) !== -1;
}

function isRobotsMetaWithCurlyQuotes(meta: Element): boolean {
  if (!meta.attributes.some(({ value }) => hasCurlyQuote(value.text))) return false;
  const [name = '', content = ''] = [
    findAttribute(meta, 'name') ?? findAttribute(meta, 'property'),
    findAttribute(meta, 'content'),
  ].map((attribute) => (attribute?.isComputed ? undefined : attribute?.value.text));
  return hasCurlyQuote(name + content) && isRobotsName(name.split(CURLY_QUOTE).find(Boolean) ?? '', content);
}

/** The robots tags and headers that have typographic quotes, as text copied from an article does. */
export function findCurlyQuoteSpans({ text, metas, tags }: Page): Span[] {
  const headerSpans = tags
    .filter((tag) => !tag.name && hasCurlyQuote(tag.content?.text))
    .map(({ start, end }) => ({
      start,
      end: end + (/^[^\r\n;]{0,200}[“”‘’]/.exec(text.slice(end, end + 201))?.[0].length ?? 0),
    }));
  return [...metas.filter(isRobotsMetaWithCurlyQuotes), ...headerSpans].map(({ start, end }) => ({
    start,
    end,
  }));
}
