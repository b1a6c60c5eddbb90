import { t } from '../../../base/message.ts';
import { formatLineNumber } from '../../../robots/syntax/lines.ts';
import { createDeadRuleResult, searchDeadRules, isDuplicate } from './dead-lines.ts';
import { defineCheck } from '../../check.ts';

export const duplicateRule = defineCheck({
  id: 'duplicate-rule',
  meta: {
    target: 'rules',
    severity: 'hint',
    description: 'A rule is repeated for the same crawlers.',
  },
  *run(context) {
    for (const rule of searchDeadRules(context).deadRules.filter(isDuplicate)) {
      const line = rule.decidingRule?.line ?? rule.line;
      const message = t('This rule changes nothing: line {0} has it already.', formatLineNumber(line));
      yield createDeadRuleResult(rule, context, message);
    }
  },
});
