import { defineCheck } from '../check.ts';
import { getHeaderResults } from './header-errors.ts';

export const headerNotSent = defineCheck({
  id: 'header-not-sent',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'A server configuration names `X-Robots-Tag` without sending it.',
  },
  run: ({ page }) => getHeaderResults(page, 'header-not-sent'),
});
