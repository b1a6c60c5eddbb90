import { memoizeWeakly } from '../../../base/collections.ts';
import { formatCodeSpan, formatList, truncateText } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { decidesCrawling, isRuleField } from '../../../catalog/fields.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import type { Group } from '../../../robots/syntax/groups.ts';
import { findSimilarField } from '../../../robots/syntax/error-recovery.ts';
import {
  formatLineNumber,
  getContentSpan,
  formatDirective,
  hasComment,
  hasContent,
  type Line,
} from '../../../robots/syntax/lines.ts';
import { blocksWholeSite, insertAfter } from '../../fixes/line-fixes.ts';
import type { CheckResult } from '../../diagnostic.ts';
import type { RulesCheckContext } from '../robots-check.ts';
import { defineCheck } from '../../check.ts';

export const fusedGroups = defineCheck({
  id: 'fused-groups',
  meta: {
    target: 'rules',
    severity: 'error',
    description: 'Two groups are read as one, because no rule separates them.',
  },
  run: (rules) => [...getMissingTerminators(rules).values()].flat(),
});

/** The results for each group that was meant as several groups, keyed by its first User-agent line. */
export const getMissingTerminators = memoizeWeakly((rules: RulesCheckContext): Map<Line, CheckResult[]> => {
  const resultsByGroup = new Map<Line, CheckResult[]>();
  for (const group of rules.robots.getView(dialects.google).groups) {
    const inherited =
      group.agents.length > 1 &&
      group.rules.find((line) => line.lenientField === 'disallow' && line.value !== '');
    const found = inherited ? [...findMissingTerminators(group, inherited, rules)] : [];
    if (found.length > 0) resultsByGroup.set(group.agents[0], found);
  }
  return resultsByGroup;
});

/** Finds the lines that were meant to end a group, but do not end it for crawlers. */
function* findMissingTerminators(
  { agents, rules: [firstRule] }: Group,
  inherited: Line,
  { robots, file }: RulesCheckContext,
): Generator<CheckResult> {
  const isDoubleSpaced = (firstRule?.number ?? 0) - (agents.at(-1)?.number ?? 0) > 1;
  let above: Line[] = [];
  for (const [index, agent] of agents.entries()) {
    above.push(agent);
    const next = agents[index + 1];
    const between = robots.lines.slice(agent.number, (next?.number ?? 1) - 1);
    const fieldLines = between.filter((line) => line.separator === 'colon');
    const hasBlankLine = between.some((line) => !hasContent(line) && !hasComment(line));
    const last = fieldLines.at(-1);
    if (!last && (!hasBlankLine || isDoubleSpaced)) continue;

    const addressed = above;
    above = [];
    // A misspelt rule is the cause there, and has its own finding.
    if (between.some((line) => isRuleField(line.field) || decidesCrawling(findSimilarField(line.name))))
      continue;
    // Block lists often contain blank lines, so a blank line alone is reported only after `*` or a search engine.
    if (!last && !addressed.some(addressesMajorEngine)) continue;

    const names = formatList(addressed.map(({ value }) => (value === '*' ? '`*`' : truncateText(value, 40))));
    const rule = formatCodeSpan(formatDirective(inherited));
    const isReadAsFused = addressed.some(
      ({ value }) => !['bing', 'yandex'].includes(findCrawler(value)?.dialect ?? ''),
    );
    yield {
      span: getContentSpan(last ?? agent),
      severity:
        isReadAsFused &&
        (last
          ? hasBlankLine || addressed.some(addressesMajorEngine)
          : agent.value === '*' || blocksWholeSite('disallow', inherited.value))
          ? 'error'
          : 'warning',
      message:
        last && !isReadAsFused
          ? t(
              '{0} takes this for a group with no rules, so {1} on line {2} does not apply to it, unlike at Google. Give the group its own rules, or end it with an empty `Disallow:`.',
              names,
              rule,
              formatLineNumber(inherited),
            )
          : last
            ? t(
                '{0} does not end a group for Google and most others, so {1} on line {2} also applies to {3}. End this group with an empty `Disallow:`.',
                formatCodeSpan(last.name),
                rule,
                formatLineNumber(inherited),
                names,
              )
            : t(
                'A blank line does not end a group, so {0} on line {1} also applies to {2}. End this group with an empty `Disallow:`, or remove the blank line.',
                rule,
                formatLineNumber(inherited),
                names,
              ),
      related: [{ span: getContentSpan(inherited), message: t('The rule that is shared') }],
      fixes: () => [
        {
          title: t('End the group with `Disallow:`'),
          edits: [insertAfter(last ?? agent, ['Disallow:'], file)],
          changes: 'crawling',
        },
      ],
    };
  }
}

function addressesMajorEngine({ value }: Line): boolean {
  return /^(?:\*|googlebot|bingbot)$/i.test(value);
}
