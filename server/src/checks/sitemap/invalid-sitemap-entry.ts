import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { isProtocolFormat } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { reportOccurrences } from './sitemap-check.ts';

export const invalidSitemapEntry = defineCheck({
  id: 'invalid-sitemap-entry',
  meta: {
    target: 'sitemap',
    severity: 'warning',
    description: 'A sitemap or an entry has no URL, or an element that the protocol does not define.',
  },
  *run({ sitemap: { format, root, entries, errors } }) {
    if (!root || !isProtocolFormat(format)) return;
    if (entries.length + errors.length === 0) {
      const message = t('Search engines find no URL in this sitemap. Generate it again, or remove it.');
      yield { span: { start: root.start, end: root.end }, message };
    }
    const unexpected = errors.filter(({ kind }) => kind === 'unexpected-element');
    for (const [name, group] of groupBy(unexpected, ({ detail }) => detail)) {
      const message = t(
        'Search engines do not accept {0} here. Each {1} has one `<loc>`, and names are in lower case.',
        formatCodeSpan(`<${name}>`),
        formatCodeSpan(format === 'urlset' ? '<url>' : '<sitemap>'),
      );
      yield* reportOccurrences(group, { message });
    }
    // A misspelt `loc` is the cause of a missing one.
    const withoutUrl = entries.filter(({ loc }) => (loc ? loc.text === '' : unexpected.length === 0));
    yield* reportOccurrences(withoutUrl, {
      message: t(
        'Search engines skip this entry, because it has no URL. Add one in `<loc>`, or remove the entry.',
      ),
    });
  },
});
