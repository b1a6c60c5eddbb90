import { defineCheck } from '../check.ts';
import { getHeaderResults } from './header-errors.ts';

export const invalidHeaderSyntax = defineCheck({
  id: 'invalid-header-syntax',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'The server rejects or misreads a line that sets `X-Robots-Tag`.',
  },
  run: ({ page }) => getHeaderResults(page, 'invalid-header-syntax'),
});
