import { formatCodeSpan, formatList, truncateText } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler, majorEngines } from '../../../catalog/crawler-lookup.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { getContentSpan, formatDirective, type Line } from '../../../robots/syntax/lines.ts';
import { matchesEverything } from '../../../robots/matching/pattern.ts';
import type { Policy } from '../../../robots/matching/policy.ts';
import { isAllowedBy, isAllowAllRule, type Rule } from '../../../robots/matching/rules.ts';
import { AnalysisContext } from '../../../robots/matching/analysis-context.ts';
import { EVERY_PATH, getSymbolicPaths } from '../../../robots/matching/symbolic-path.ts';
import { insertAfter } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const MAX_STEP_COUNT = 10_000_000;

interface BlockedPaths {
  readonly rule: Rule;
  readonly paths: readonly string[];
}

export const lostWildcardRules = defineCheck({
  id: 'lost-wildcard-rules',
  meta: {
    target: 'rules',
    severity: 'warning',
    description: 'A crawler with its own group does not inherit the rules of the `*` group.',
  },
  *run({ robots, file, invalidLines }) {
    const view = robots.getView(dialects.rfc9309);
    if (view.groups.length < 2) return;
    const general = view.getPolicyByName('*');
    // If `*` blocks the site, a named group differs on purpose.
    if (general.groups.length === 0 || !isAllowedBy(general.findBestMatch(EVERY_PATH))) return;
    const context = new AnalysisContext(MAX_STEP_COUNT);
    const seen = new Set([general]);
    const generalRules = general.rules.filter(({ line }) => line && !invalidLines.has(line));
    let blockedPaths: BlockedPaths[] | undefined;

    for (const group of view.groups) {
      const agent = group.agents.find((line) => !invalidLines.has(line) && wouldObeyWildcard(line));
      const policy = agent && view.getPolicyByName(agent.value.toLowerCase());
      if (!agent || !policy || seen.has(policy) || !isAllowedBy(policy.findBestMatch(EVERY_PATH))) continue;
      seen.add(policy);
      blockedPaths ??= findBlockedPaths(generalRules, general, context);
      const lost = blockedPaths
        .filter(
          ({ paths }) =>
            !context.isExhausted && paths.some((path) => isAllowedByDefault(path, policy, context)),
        )
        .map(({ rule }) => rule);
      const first = lost[0]?.line;
      if (context.isExhausted) {
        const message = t(
          'Whether this group and those below it lose rules of the `*` group is unknown: the search reached its limit of {0} steps. Merge groups that have the same rules.',
          MAX_STEP_COUNT,
        );
        yield { span: getContentSpan(agent), severity: 'information', isUnread: true, message };
        return;
      }
      if (!first) continue;

      const who = formatList(
        group.agents.filter(wouldObeyWildcard).map(({ value }) => truncateText(value, 40)),
        2,
      );
      const example = formatCodeSpan(formatDirective(first));
      yield {
        span: getContentSpan(agent),
        severity: isLikelyAccidental(agent, policy) ? 'warning' : 'information',
        message:
          lost.length === 1
            ? t(
                'A crawler with its own group ignores the `*` group, so {0} does not apply to {1}. Repeat it here if it should.',
                example,
                who,
              )
            : t(
                'A crawler with its own group ignores the `*` group, so {0} and {1} more do not apply to {2}. Repeat them here if they should.',
                example,
                lost.length - 1,
                who,
              ),
        related: [{ span: getContentSpan(first), message: t('A rule of the `*` group') }],
        fixes: () => [
          {
            title: t('Copy the rules of the `*` group'),
            edits: [
              insertAfter(
                group.rules.at(-1) ?? group.agents.at(-1) ?? agent,
                getRulesToCopy(generalRules, lost, policy),
                file,
              ),
            ],
            changes: 'crawling',
            manual: true,
          },
        ],
      };
    }
  },
});

/** Whether the group only adds an exception or a delay, and so exempts a major search engine from every rule. */
function isLikelyAccidental({ value }: Line, { groups }: Policy): boolean {
  return (
    majorEngines.some((engine) => engine === findCrawler(value)) &&
    groups.every(({ rules }) => rules.every((line) => line.field === 'allow' && !isAllowAllRule(line)))
  );
}

function wouldObeyWildcard({ value }: Line): boolean {
  const crawler = findCrawler(value);
  return value !== '*' && !crawler?.skipsWildcard && crawler?.status !== 'retired';
}

/** The symbolic paths that each Disallow of `rules` decides in `policy`. */
function findBlockedPaths(rules: readonly Rule[], policy: Policy, context: AnalysisContext): BlockedPaths[] {
  return rules
    .filter(({ allow }) => !allow)
    .map((rule) => ({
      rule,
      paths: getSymbolicPaths(rule).filter(
        (path) => !context.isExhausted && policy.findBestMatch(path, context) === rule,
      ),
    }));
}

/** A specific Allow rule for `path` shows that the difference is deliberate. */
function isAllowedByDefault(path: string, policy: Policy, context: AnalysisContext): boolean {
  const decidingRule = policy.findBestMatch(path, context);
  return !decidingRule || (decidingRule.allow && matchesEverything(decidingRule.source));
}

/** The lost rules, with the exceptions that the `*` group makes to them. */
function getRulesToCopy(generalRules: readonly Rule[], lost: readonly Rule[], policy: Policy): string[] {
  const lostRules = new Set(lost);
  const present = new Set(policy.rules.map((rule) => rule.source));
  return generalRules
    .filter(
      (rule) =>
        lostRules.has(rule) || (rule.allow && !present.has(rule.source) && !matchesEverything(rule.source)),
    )
    .flatMap(({ line }) => (line ? formatDirective(line) : []));
}
