import { memoizeWeakly } from '../../../base/collections.ts';
import { t, type Message } from '../../../base/message.ts';
import { createInsertion, createReplacement, type TextEdit } from '../../../base/span.ts';
import { majorEngines } from '../../../catalog/crawler-lookup.ts';
import { isRuleField } from '../../../catalog/fields.ts';
import { getTrailingRules } from '../../../robots/analysis/ai-policy-block.ts';
import { findDeadRules, type DeadRule, type DeadRuleSearch } from '../../../robots/analysis/dead-rules.ts';
import { allDialects, dialects } from '../../../robots/matching/dialects.ts';
import { matchesEverything } from '../../../robots/matching/pattern.ts';
import { isAllowAllRule } from '../../../robots/matching/rules.ts';
import type { Robots } from '../../../robots/robots.ts';
import { getContentSpan, hasComment, type Line } from '../../../robots/syntax/lines.ts';
import type { Fix, CheckResult } from '../../diagnostic.ts';
import { removeLine } from '../../fixes/line-fixes.ts';
import type { RulesCheckContext } from '../robots-check.ts';
import { createInvalidGroupPredicate } from './invalid-groups.ts';

/** Shared by `overridden-rule`, `duplicate-rule` and `needless-rule`. */
export const searchDeadRules = memoizeWeakly(
  ({ robots, invalidLines }: RulesCheckContext): DeadRuleSearch => {
    const trailingRules = new Set(getTrailingRules(robots).flat());
    const hasOwnFinding = (line: Line | undefined): boolean =>
      line !== undefined && (invalidLines.has(line) || trailingRules.has(line));
    const candidates = robots.lines.filter(
      (line) => isRuleField(line.field) && !isAllowAllRule(line) && !hasOwnFinding(line),
    );
    const { deadRules, lastUnexaminedLine } = findDeadRules(robots, candidates);
    return {
      deadRules: deadRules.filter(({ decidingRule }) => !hasOwnFinding(decidingRule?.line)),
      lastUnexaminedLine,
    };
  },
);

export function createDeadRuleResult(
  rule: DeadRule,
  context: RulesCheckContext,
  message: Message,
): CheckResult {
  const decidingLine = rule.decidingRule?.line;
  return {
    message,
    span: getContentSpan(rule.line),
    tag: 'unnecessary',
    related: decidingLine
      ? [{ span: getContentSpan(decidingLine), message: t('The rule that decides') }]
      : [],
    fixes: () => [createRemovalFix(rule, context)],
  };
}

export function isDuplicate({ line, decidingRule, cause }: DeadRule): boolean {
  return cause === 'subsumed' && decidingRule?.line?.value === line.value;
}

const getRemovalConstraints = memoizeWeakly((context: RulesCheckContext) => {
  const { deadRules } = searchDeadRules(context);
  const view = context.robots.getView(dialects.rfc9309);
  const conflictingGroups = new Set(
    deadRules.filter(({ cause }) => cause === 'overridden').map(({ line }) => view.findGroup(line)),
  );
  return {
    separatorRules: findGroupSeparatorRules(context.robots.lines, new Set(deadRules.map(({ line }) => line))),
    isInInvalidGroup: createInvalidGroupPredicate(context),
    isInConflictingGroup: (line: Line): boolean => conflictingGroups.has(view.findGroup(line)),
  };
});

function createRemovalFix(rule: DeadRule, context: RulesCheckContext): Fix {
  const { line, cause, isRemovable } = rule;
  const { robots, file } = context;
  const { separatorRules, isInInvalidGroup, isInConflictingGroup } = getRemovalConstraints(context);
  const isSeparator = separatorRules.has(line);
  const isMasked = isMaskedByOtherRule(rule);
  // A bulk fix must keep a rule that takes effect again once another error is fixed.
  const isManual =
    isMasked ||
    isInInvalidGroup(line) ||
    rule.decidingRules.some((deciding) => deciding.line && isInInvalidGroup(deciding.line)) ||
    (!isDuplicate(rule) && isInConflictingGroup(line)) ||
    (cause === 'no-op' && isSeparator && isInMajorEngineGroup(line, robots));
  const traits: Pick<Fix, 'changes' | 'manual'> = !isRemovable
    ? { changes: 'crawling', manual: true }
    : isManual
      ? { manual: true }
      : {};
  if (isMasked) {
    const edits = [createInsertion(line.nameStart, isSeparator ? 'Disallow: # ' : '# ')];
    return { title: t('Turn the rule into a comment'), edits, ...traits };
  }
  if (!isSeparator) return { title: t('Remove the rule'), edits: [removeLine(line, file)], ...traits };
  const groupDeletion = isRemovable ? createGroupDeletion(line, robots) : undefined;
  return groupDeletion
    ? { title: t('Remove the repeated group'), edits: [groupDeletion], ...traits }
    : {
        title: t('Empty the rule'),
        edits: [createReplacement(getContentSpan(line), 'Disallow:')],
        ...traits,
      };
}

/** Whether an opposite rule or a `Disallow: /` decides in its place. That rule may be the error, or be temporary. */
function isMaskedByOtherRule({ line, decidingRules }: DeadRule): boolean {
  const isAllow = line.field === 'allow';
  return decidingRules.some(
    ({ allow, source }) =>
      allow !== isAllow || (!allow && matchesEverything(source) && !matchesEverything(line.value)),
  );
}

function isInMajorEngineGroup(line: Line, robots: Robots): boolean {
  const view = robots.getView(dialects.rfc9309);
  return majorEngines.some(
    ({ name }) => view.getPolicyByName(name.toLowerCase()).groups[0] === view.findGroup(line),
  );
}

/** Where all rules between two User-agent lines are dead, one has to stay, or the groups would merge. */
function findGroupSeparatorRules(lines: readonly Line[], dead: ReadonlySet<Line>): Set<Line> {
  const runs: Line[][] = [[]];
  for (const line of lines) {
    if (line.lenientField === 'user-agent') runs.push([]);
    else if (isRuleField(line.field)) runs.at(-1)?.push(line);
  }
  return new Set(runs.flatMap((rules) => (rules.every((line) => dead.has(line)) ? rules.slice(0, 1) : [])));
}

/** A group with nothing but a dead Disallow can be deleted: the group of the deciding rule still names its crawlers. */
function createGroupDeletion(line: Line, robots: Robots): TextEdit | undefined {
  const groups = allDialects.map((dialect) => robots.getView(dialect).findGroup(line));
  const first = groups[0]?.agents[0];
  const isAlone = groups.every(
    (group) =>
      group?.rules.length === 1 &&
      group.others.length === 0 &&
      group.agents[0] === first &&
      group.agents.length === line.number - group.agents[0].number &&
      ![...group.agents, line].some(hasComment),
  );
  if (!first || !isAlone || line.field !== 'disallow') return undefined;
  const [next, afterNext] = robots.lines.slice(line.number, line.number + 2);
  const end = (next?.start === next?.end ? afterNext : undefined) ?? next;
  return createReplacement({ start: first.start, end: end?.start ?? line.end }, '');
}
