import { concat, t } from '../../base/message.ts';
import { getValueSpan } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';

export const crossHostTest = defineCheck({
  id: 'cross-host-test',
  meta: {
    target: 'saved-tests',
    severity: 'error',
    description: 'The URL of a saved test is on a host that its robots.txt does not govern.',
  },
  *run({ source, runs }) {
    for (const { crossHostTests } of runs.filter(({ tests }) => tests === source)) {
      for (const [{ line }, { message, isCertain }] of crossHostTests) {
        yield {
          span: getValueSpan(line),
          message: concat`${message} ${t('Test the URL against that file, or give only its path.')}`,
          severity: isCertain ? 'error' : 'warning',
        };
      }
    }
  },
});
