import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { defineCheck } from '../check.ts';
import { classifyUrlChange, reportByCause } from './audit-check.ts';

export const listedUrlRedirects = defineCheck({
  id: 'listed-url-redirects',
  meta: { target: 'audit', severity: 'warning', description: 'A URL in a live sitemap redirects.' },
  run: ({ listedResponses }) =>
    reportByCause(
      listedResponses.filter(({ location }) => location !== undefined),
      {
        getCause: ({ url, location = url }) => classifyUrlChange(url, location),
        describe: ({ url, location = url, status }) =>
          t(
            'Search engines do not list {0}: it redirects to {1} (status {2}). Put the final URL in the sitemap.',
            formatCodeSpan(url, 300),
            formatCodeSpan(location, 300),
            status,
          ),
        describeRelated: ({ url, location = url }) => t('Redirects to {0}', formatCodeSpan(location, 300)),
      },
    ),
});
