import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { defineCheck } from '../check.ts';

export const foreignSitemap = defineCheck({
  id: 'foreign-sitemap',
  meta: {
    target: 'audit',
    severity: 'information',
    description: 'A live site names a sitemap on another origin, which an audit does not fetch.',
  },
  run: ({ foreignLinks }) =>
    foreignLinks.map(({ uri, span, url }) => ({
      uri,
      span,
      message: t(
        'Crawlers look for this sitemap on another origin, at {0}. If that is not intended, write the URL of this site.',
        formatCodeSpan(url, 300),
      ),
    })),
});
