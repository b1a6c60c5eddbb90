import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/**
 * A whole segment, as in Next.js, Laravel, Django and Express. Paths that start with `/:` are not reported:
 * some servers keep their own pages there.
 */
const PARAMETER =
  /(?<=\/)(?:\[{1,2}(?:\.{3})?[a-z]\w*\]{1,2}|\{[a-z]\w*\}|<(?:\w+:)?[a-z]\w*>|(?<!^\/):[a-z]\w*)(?=[/$]|$)/g;

export const routeParameter = defineCheck({
  id: 'route-parameter',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'warning',
    description: 'A rule contains the route parameter syntax of a framework.',
  },
  run({ line }) {
    const parameter = line.value.match(PARAMETER)?.[0];
    if (parameter === undefined) return undefined;
    return {
      span: getValueSpan(line),
      message: t(
        'Crawlers take {0} literally: they know nothing of routes. Write `*` for any text.',
        formatCodeSpan(parameter),
      ),
      fixes: () => createValueFixes(line, line.value.replace(PARAMETER, '*')),
    };
  },
});
