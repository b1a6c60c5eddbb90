import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createReplacementFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Text that is copied from a file name on macOS may be in this form. So may the site's URLs, hence the low severity. */
export const decomposedLetter = defineCheck({
  id: 'decomposed-letter',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'information',
    description: 'A path contains a decomposed Unicode letter.',
  },
  run({ line }) {
    const composed = line.value.normalize();
    if (composed.length >= line.value.length) return undefined;
    const span = getValueSpan(line);
    return {
      span,
      message: t(
        'Here an accent is stored apart from its letter. Crawlers match only URLs that do the same, which few do.',
      ),
      fixes: () => [createReplacementFix(span, composed, { changes: 'crawling', manual: true })],
    };
  },
});
