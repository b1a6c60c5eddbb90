import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { formatDirective, formatLineNumber } from '../../../robots/syntax/lines.ts';
import { createDeadRuleResult, searchDeadRules, isDuplicate } from './dead-lines.ts';
import { defineCheck } from '../../check.ts';

export const needlessRule = defineCheck({
  id: 'needless-rule',
  meta: {
    target: 'rules',
    severity: 'hint',
    description: 'Removing a rule would change no verdict.',
  },
  *run(context) {
    for (const rule of searchDeadRules(context).deadRules) {
      if (rule.cause === 'overridden' || isDuplicate(rule)) continue;
      const decidingLine = rule.decidingRule?.line;
      const message = decidingLine
        ? t(
            'This rule changes nothing: {0} on line {1} covers all its paths.',
            formatCodeSpan(formatDirective(decidingLine)),
            formatLineNumber(decidingLine),
          )
        : t(
            'This rule changes nothing: it overrides no Disallow, and what is not blocked is allowed anyway.',
          );
      yield createDeadRuleResult(rule, context, message);
    }
  },
});
