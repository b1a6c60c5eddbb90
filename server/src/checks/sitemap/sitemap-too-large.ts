import { MAX_SITEMAP_BYTES, MAX_SITEMAP_ENTRY_COUNT } from '../../base/limits.ts';
import { joinMessages, t } from '../../base/message.ts';
import { isWithinByteLimit } from '../../base/utf8.ts';
import { MAX_PROTOCOL_ENTRY_COUNT } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';

export const sitemapTooLarge = defineCheck({
  id: 'sitemap-too-large',
  meta: {
    target: 'sitemap',
    severity: 'warning',
    description: 'A sitemap exceeds the limits of the sitemap protocol.',
  },
  *run({ text, sitemap: { format, root, entries } }) {
    const excess = entries[MAX_PROTOCOL_ENTRY_COUNT];
    if (excess) {
      const { start, end } = excess.loc ?? excess;
      const message = t(
        'Search engines take at most {0} URLs from one sitemap, and this one is past that limit. Split the file, and list the parts in a sitemap index.',
        MAX_PROTOCOL_ENTRY_COUNT,
      );
      const isTruncated = entries.length >= MAX_SITEMAP_ENTRY_COUNT;
      const truncation = isTruncated && t('Only the first {0} entries were checked.', entries.length);
      yield {
        span: { start, end },
        message: joinMessages([message, truncation]),
        ...(isTruncated && { isUnread: true }),
      };
    } else if (format && !isWithinByteLimit(text, MAX_SITEMAP_BYTES)) {
      yield {
        span: { start: root?.start ?? 0, end: root?.end ?? 1 },
        severity: 'error',
        message: t(
          'Search engines reject this sitemap, because it is larger than 50 MB. Split the file, and list the parts in a sitemap index.',
        ),
      };
    }
  },
});
