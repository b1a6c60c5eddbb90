import { groupBy } from '../../base/collections.ts';
import { concat, t } from '../../base/message.ts';
import { getSavedTests } from '../../project/saved-tests/parse-tests.ts';
import { findEnforcementWarning } from '../../project/saved-tests/run-tests.ts';
import { getValueSpan } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';

export const unenforcedTest = defineCheck({
  id: 'unenforced-test',
  meta: {
    target: 'saved-tests',
    severity: 'information',
    description: 'A saved test expects a URL to be blocked for a crawler that does not obey robots.txt.',
  },
  *run({ source }) {
    const blockedTests =
      source.kind === 'tests' ? getSavedTests(source).tests.filter(({ allowed }) => !allowed) : [];
    for (const [test] of groupBy(blockedTests, ({ crawlers }) => crawlers).values()) {
      const warning = findEnforcementWarning(test);
      if (warning)
        yield {
          span: getValueSpan(test.crawlerLines[0] ?? test.line),
          message: concat`${warning}. ${t('A URL that passes as `blocked` may still be fetched. Only the server can refuse the request.')}`,
        };
    }
  },
});
