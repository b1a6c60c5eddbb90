import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { defineCheck } from '../check.ts';
import { classifyUrlChange, reportByCause } from './audit-check.ts';

export const listedUrlNotCanonical = defineCheck({
  id: 'listed-url-not-canonical',
  meta: {
    target: 'audit',
    severity: 'warning',
    description: 'A page in a live sitemap names another URL as its canonical URL.',
  },
  run: ({ listedResponses }) =>
    reportByCause(
      listedResponses.filter(({ canonicalUrl }) => canonicalUrl !== undefined),
      {
        getCause: ({ url, canonicalUrl = url }) => classifyUrlChange(url, canonicalUrl),
        describe: ({ url, canonicalUrl = url }) =>
          t(
            'Search engines usually do not list {0}: it names {1} as its canonical URL. Correct that link, or put the canonical URL in the sitemap.',
            formatCodeSpan(url, 300),
            formatCodeSpan(canonicalUrl, 300),
          ),
        describeRelated: ({ url, canonicalUrl = url }) =>
          t('Its canonical URL is {0}', formatCodeSpan(canonicalUrl, 300)),
      },
    ),
});
