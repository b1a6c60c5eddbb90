import { formatCodeSpan } from '../../base/format-text.ts';
import { joinMessages, t } from '../../base/message.ts';
import { createReplacement } from '../../base/span.ts';
import { defineCheck } from '../check.ts';

export const brokenSitemapLink = defineCheck({
  id: 'broken-sitemap-link',
  meta: {
    target: 'sitemap-links',
    severity: 'warning',
    description: 'A Sitemap line or a sitemap index names a sitemap that is missing or unusable.',
  },
  run: ({ brokenLinks }) =>
    brokenLinks.map(({ span, url, cause, replacement }) => ({
      span,
      message: joinMessages([t('Crawlers get no usable sitemap at {0}.', formatCodeSpan(url)), cause]),
      fixes: () =>
        replacement === undefined
          ? []
          : [
              {
                title: t('Change to {0}', formatCodeSpan(replacement)),
                edits: [createReplacement(span, replacement)],
                changes: 'crawling',
                manual: true,
              },
            ],
    })),
});
