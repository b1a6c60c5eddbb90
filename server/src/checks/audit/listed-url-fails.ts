import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { hasContent } from '../../project/live/live-page.ts';
import { defineCheck } from '../check.ts';
import { reportByCause } from './audit-check.ts';

export const listedUrlFails = defineCheck({
  id: 'listed-url-fails',
  meta: {
    target: 'audit',
    severity: 'error',
    description: 'A URL in a live sitemap answers with an error status.',
  },
  run: ({ listedResponses }) =>
    reportByCause(
      listedResponses.filter(({ status, location }) => !hasContent(status) && location === undefined),
      {
        getCause: ({ status }) => status,
        describe: ({ url, status }) =>
          t(
            'Search engines cannot index {0}: it answers with status {1}. Repair the page, or remove it from the sitemap.',
            formatCodeSpan(url, 300),
            status,
          ),
        describeRelated: ({ status }) => t('status {0}', status),
      },
    ),
});
