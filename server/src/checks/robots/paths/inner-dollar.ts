import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Real URLs have names that start with a dollar: `/$metadata`, `?$filter=`, `/${id}`. */
const MISPLACED_DOLLAR = /(?<![/?&=(*_-])\$(?=.)|\$(?=[/*?$|.])/;

export const innerDollar = defineCheck({
  id: 'inner-dollar',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'warning',
    description: 'A `$` is not at the end of its pattern.',
  },
  run({ line }) {
    if (!line.value.includes('$') || !MISPLACED_DOLLAR.test(line.value)) return undefined;
    return {
      span: getValueSpan(line),
      message: t(
        'Crawlers look for a dollar sign in the URL here: `$` means "the end" only as the last character of a rule.',
      ),
      fixes: () =>
        [line.value.replace(/\$.*/, '$'), line.value.replace(/\$(?=.)/g, '')]
          .flatMap((value) => createValueFixes(line, value))
          .map((fix) => ({ ...fix, manual: true as const })),
    };
  },
});
