import { t } from '../../base/message.ts';
import { getContentSpan } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import { MAX_DIAGNOSTICS_PER_CHECK } from '../diagnostic.ts';
import { mapToSource } from '../runner/map-to-source.ts';

export const failedTest = defineCheck({
  id: 'failed-test',
  meta: {
    target: 'saved-tests',
    severity: 'error',
    description: 'A saved test gets the opposite of its expected verdict.',
  },
  *run({ source, runs }) {
    let count = 0;
    for (const { tests, failures } of runs) {
      for (const failure of failures) {
        const [testSpan, ruleSpan] = [
          getContentSpan(failure.test.line),
          getContentSpan(failure.decidingLine),
        ];
        // Explaining a verdict is expensive, and failures past the limit are never shown.
        const message = count++ < MAX_DIAGNOSTICS_PER_CHECK ? failure.message() : t('A saved test fails.');
        const related =
          tests === source
            ? { location: failure.robots.getLocation(ruleSpan), message: t('The line that decides') }
            : { location: tests.getLocation(testSpan), message: t('The saved test') };
        const result = { span: tests === source ? testSpan : ruleSpan, message, related: [related] };
        yield tests === source ? result : mapToSource(result, failure.robots);
      }
    }
  },
});
