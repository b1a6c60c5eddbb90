import { concat, t } from '../../../base/message.ts';
import { GOOGLEBOT } from '../../../catalog/crawler-lookup.ts';
import { explainGroup } from '../../../robots/explain/explain-verdict.ts';
import { defineCheck } from '../../check.ts';

export const httpStatus = defineCheck({
  id: 'http-status',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'The HTTP status of a live robots.txt overrides its content.',
  },
  *run({ file: { robots } }) {
    const view = robots.getCrawlerView(GOOGLEBOT);
    if (!view.outcome) return;
    const message = explainGroup(robots, view, GOOGLEBOT);
    const span = { start: 0, end: 0 };
    yield view.outcome === 'blocked'
      ? {
          span,
          message: concat`${message} ${t('Serve the file with status 200, or answer 404 if there is none.')}`,
        }
      : { span, severity: 'information', message };
  },
});
