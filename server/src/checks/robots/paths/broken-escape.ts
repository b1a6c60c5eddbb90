import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** `/*%` and `/*%2*` are deliberate: they match the start of any such escape. */
const MALFORMED_ESCAPE = /(?<=(?<!%.)\w)%(?![\da-f]{2})|%(?![\da-f]{2}|[\da-f]?(?:\*|$))/gi;

export const brokenEscape = defineCheck({
  id: 'broken-escape',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'warning',
    description: 'A path contains a malformed percent-encoding.',
  },
  run({ line }) {
    if (!line.value.includes('%') || line.value.search(MALFORMED_ESCAPE) === -1) return undefined;
    return {
      span: getValueSpan(line),
      message: t(
        'This rule may not match what you mean: in a URL, `%` is always followed by two hex digits. Write a percent sign as `%25`.',
      ),
      fixes: () => createValueFixes(line, line.value.replace(MALFORMED_ESCAPE, '%25')),
    };
  },
});
