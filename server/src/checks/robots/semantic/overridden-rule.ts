import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { MAX_DEAD_RULE_STEPS } from '../../../robots/analysis/dead-rules.ts';
import { formatDirective, formatLineNumber, getContentSpan } from '../../../robots/syntax/lines.ts';
import { matchesEverything } from '../../../robots/matching/pattern.ts';
import { removeRule } from '../../fixes/line-fixes.ts';
import { createDeadRuleResult, searchDeadRules } from './dead-lines.ts';
import { defineCheck } from '../../check.ts';

export const overriddenRule = defineCheck({
  id: 'overridden-rule',
  meta: {
    target: 'rules',
    severity: 'warning',
    description: 'An opposite rule takes precedence on every path that a rule matches.',
  },
  *run(context) {
    const { deadRules, lastUnexaminedLine } = searchDeadRules(context);
    if (lastUnexaminedLine) {
      yield {
        span: getContentSpan(lastUnexaminedLine),
        severity: 'information',
        isUnread: true,
        message: t(
          'Whether this rule and those above it have an effect is unknown: the search reached its limit of {0} steps. Merge or remove rules.',
          MAX_DEAD_RULE_STEPS,
        ),
      };
    }
    for (const deadRule of deadRules) {
      const { line, cause, decidingRule } = deadRule;
      const decidingLine = decidingRule?.line;
      if (cause !== 'overridden' || !decidingRule || !decidingLine) continue;
      const [rule, number] = [formatCodeSpan(formatDirective(decidingLine)), formatLineNumber(decidingLine)];
      const isExactOpposite =
        decidingLine.value === line.value ||
        (matchesEverything(decidingLine.value) && matchesEverything(line.value));
      const message = !decidingRule.allow
        ? t(
            'This rule never allows anything: {0} on line {1} matches the same paths and is longer. Make this rule the longer one, or remove it.',
            rule,
            number,
          )
        : isExactOpposite
          ? t(
              'This rule never blocks anything: {0} on line {1} says the opposite, and wins. Remove the one that you do not mean.',
              rule,
              number,
            )
          : t(
              'This rule never blocks anything: {0} on line {1} matches the same paths and is at least as long. Make this rule the longer one, or remove it.',
              rule,
              number,
            );
      const result = createDeadRuleResult(deadRule, context, message);
      yield {
        ...result,
        fixes: () => [
          ...(result.fixes?.() ?? []),
          {
            title: t('Remove {0}', rule),
            edits: [removeRule(decidingLine, context.file)],
            changes: 'crawling',
            manual: true,
          },
        ],
      };
    }
  },
});
