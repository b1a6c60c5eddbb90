import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { joinMessages, t } from '../../base/message.ts';
import { createInsertion, createReplacement, detectLineEnd, type TextEdit } from '../../base/span.ts';
import { describeParserLimits } from '../../sitemap/parse-sitemap.ts';
import { UNESCAPED_AMPERSAND } from '../../sitemap/sitemap-parser.ts';
import type { SitemapError, SitemapRoot } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult } from '../diagnostic.ts';
import { createFixes, findLeadingText, reportOccurrences } from './sitemap-check.ts';

const NAMESPACES_BY_PREFIX = new Map([
  ['image', 'http://www.google.com/schemas/sitemap-image/1.1'],
  ['news', 'http://www.google.com/schemas/sitemap-news/0.9'],
  ['video', 'http://www.google.com/schemas/sitemap-video/1.1'],
  ['xhtml', 'http://www.w3.org/1999/xhtml'],
  ['xsi', 'http://www.w3.org/2001/XMLSchema-instance'],
]);

export const malformedSitemap = defineCheck({
  id: 'malformed-sitemap',
  meta: { target: 'sitemap', severity: 'error', description: 'A sitemap is not well-formed XML.' },
  *run(context) {
    const { text, sitemap } = context;
    const { root } = sitemap;
    if (!root?.format) return;
    const start = findLeadingText(context) ? root.start : 0;
    const errors = sitemap.errors.filter(
      (error) => error.kind !== 'unexpected-element' && error.start >= start,
    );
    for (const group of groupBy(errors, ({ kind, detail }) => `${kind} ${detail}`).values())
      yield* reportOccurrences(group, describeErrors(group, text, root));
  },
});

function describeErrors(
  errors: readonly [SitemapError, ...SitemapError[]],
  text: string,
  root: SitemapRoot,
): Pick<CheckResult, 'message' | 'fixes' | 'isUnread'> {
  const [{ kind, detail }] = errors;
  const endTag = `</${detail}>`;
  switch (kind) {
    case 'ampersand': {
      const escapeError = (error: SitemapError): TextEdit =>
        createReplacement(error, text.slice(error.start, error.end).replace(UNESCAPED_AMPERSAND, '&amp;'));
      // A tag with several such attributes has several errors.
      const distinct = errors.filter(({ start }, index) => start !== errors[index - 1]?.start);
      return {
        message: t('Search engines reject this sitemap, because `&` is not escaped. Write `&amp;`.'),
        fixes: () => createFixes(text, distinct.map(escapeError), { title: t('Escape every `&`') }),
      };
    }
    case 'unclosed-element':
      return {
        message:
          detail === root.name
            ? t('Search engines reject this sitemap, because this end tag has no start tag.')
            : t('Search engines reject this sitemap, because {0} is expected here.', formatCodeSpan(endTag)),
      };
    case 'truncated': {
      const isAfterEntry = /<\/(?:url|sitemap)>$/.test(text.trimEnd().slice(-20));
      const edits = isAfterEntry
        ? [createInsertion(text.trimEnd().length, detectLineEnd(text) + endTag)]
        : [];
      return {
        message: t(
          'Search engines reject this sitemap, because it ends before {0}. If it was cut off, generate it again.',
          formatCodeSpan(endTag),
        ),
        fixes: () => createFixes(text, edits, { title: t('Add {0}', formatCodeSpan(endTag)), manual: true }),
      };
    }
    case 'undeclared-prefix': {
      const namespace = NAMESPACES_BY_PREFIX.get(detail);
      const offset = root.end - (text[root.end - 2] === '/' ? 2 : 1);
      const edits = namespace ? [createInsertion(offset, ` xmlns:${detail}="${namespace}"`)] : [];
      return {
        message: t(
          'Search engines reject this sitemap, because a prefix is not declared. Add {0} to the root element.',
          formatCodeSpan(`xmlns:${detail}`),
        ),
        fixes: () => createFixes(text, edits, { title: t('Declare the namespace') }),
      };
    }
    case 'limit':
      return {
        message: joinMessages([t('The rest of this sitemap was not checked.'), describeParserLimits()]),
        isUnread: true,
      };
    default:
      return {
        message: t(
          'Search engines reject this sitemap, because it is not valid XML: {0}',
          formatCodeSpan(detail),
        ),
      };
  }
}
