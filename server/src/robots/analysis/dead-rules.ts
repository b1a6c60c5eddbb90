import { getOrCreate, findPartitionPoint } from '../../base/collections.ts';
import { allDialects, type Dialect } from '../matching/dialects.ts';
import { getAgentNames, type Group } from '../syntax/groups.ts';
import type { Line } from '../syntax/lines.ts';
import type { Policy } from '../matching/policy.ts';
import { ALLOW_ALL_RULES } from '../matching/dialect-view.ts';
import { findConflictingPaths } from './rule-conflicts.ts';
import type { Robots } from '../robots.ts';
import { isAllowedBy, hasPrecedenceOver, type Rule } from '../matching/rules.ts';
import { AnalysisContext } from '../matching/analysis-context.ts';
import { getSymbolicPaths } from '../matching/symbolic-path.ts';

export const MAX_DEAD_RULE_STEPS = 3_000_000;

/** A line that decides no verdict, and why. */
export interface DeadRule extends Cause {
  readonly line: Line;
  /** The rules that decide in its place, for any crawler and dialect. */
  readonly decidingRules: readonly Rule[];
  /** Deleting it changes no verdict in any dialect, alone or together with other removable lines. */
  readonly isRemovable: boolean;
}

export interface DeadRuleSearch {
  readonly deadRules: readonly DeadRule[];
  /** Set if `MAX_DEAD_RULE_STEPS` was reached. The result omits this line and those above it. */
  readonly lastUnexaminedLine: Line | undefined;
}

interface Cause {
  /** `subsumed`: another rule has the same effect. `overridden`: the opposite rule always wins. `no-op`: an Allow that overrides no Disallow. */
  readonly cause: 'subsumed' | 'overridden' | 'no-op';
  readonly decidingRule: Rule | undefined;
}

/**
 * Lines are tried from the last to the first, each against the file without those already found removable.
 * So of two rules that each make the other needless, only the later is reported.
 */
export function findDeadRules(robots: Robots, candidates: readonly Line[]): DeadRuleSearch {
  const finder = new DeadRuleFinder(robots);
  const dead: DeadRule[] = [];
  for (const line of candidates.toReversed()) {
    const found = finder.examine(line);
    if (found) dead.push(found);
    else if (finder.context.isExhausted) return { deadRules: dead.reverse(), lastUnexaminedLine: line };
  }
  return { deadRules: dead.reverse(), lastUnexaminedLine: undefined };
}

/** The rules of a group in one dialect, and the policies in which they compete. */
interface RuleScope {
  readonly rules: readonly Rule[];
  /** Those of all crawlers that obey the group. */
  readonly policies: readonly Policy[];
}

class DeadRuleFinder {
  readonly context = new AnalysisContext(MAX_DEAD_RULE_STEPS);
  /** Lines that override a removable line. They stay, because without them that line would take effect. */
  private readonly requiredLines = new Set<Line | undefined>();
  private readonly scopes = new Map<Group, RuleScope>();
  private overridingRules: Rule[] = [];
  private readonly robots: Robots;

  constructor(robots: Robots) {
    this.robots = robots;
  }

  examine(line: Line): DeadRule | undefined {
    if (this.context.isExhausted) return undefined;
    this.context.examined = line;
    if (this.overridingRules.length > 0) this.overridingRules = [];
    const causes = this.findCausesByDialect(line);
    const first = causes[0]?.[0];
    if (!first) return undefined;
    const isRemovable = causes.length === allDialects.length && !this.requiredLines.has(line);
    // A line that is overridden for Google and the RFC is reported even if another dialect needs it.
    const isOverridden =
      causes.length >= 2 &&
      causes.slice(0, 2).every((all) => all.every(({ cause }) => cause === 'overridden'));
    if (isRemovable) {
      this.context.deleted.add(line);
      for (const rule of this.overridingRules) this.requiredLines.add(rule.line);
    }
    if (!isRemovable && !isOverridden) return undefined;
    const decidingRules = causes.flat().flatMap(({ decidingRule }) => decidingRule ?? []);
    return { line, ...first, decidingRules, isRemovable };
  }

  /** For each dialect in turn, why the line is dead in every policy. Stops at the first dialect in which it has an effect. */
  private findCausesByDialect(line: Line): Cause[][] {
    const causes: Cause[][] = [];
    let previous: RuleScope | undefined;
    for (const dialect of allDialects) {
      const scope = this.findScope(line, dialect);
      const found = !scope
        ? []
        : previous && hasSameRules(scope, previous)
          ? causes.at(-1)
          : this.findCausesInScope(scope, line);
      if (!found) break;
      causes.push(found);
      previous = scope;
    }
    return causes;
  }

  private findScope(line: Line, dialect: Dialect): RuleScope | undefined {
    const view = this.robots.getView(dialect);
    const group = view.findGroup(line);
    return (
      group &&
      getOrCreate(this.scopes, group, () => {
        const policies = new Set<Policy>();
        for (const agent of group.agents) {
          for (const name of getAgentNames(agent, dialect)) policies.add(view.getPolicyByName(name));
        }
        return { rules: view.getGroupRules(group), policies: [...policies] };
      })
    );
  }

  private findCausesInScope({ rules, policies }: RuleScope, line: Line): Cause[] | undefined {
    const causes: Cause[] = [];
    // A line gives two rules at most: its own, and one for the directory of an index page.
    let index = findPartitionPoint(rules, (rule) => (rule.line?.number ?? 0) < line.number);
    for (let rule = rules[index]; rule?.line === line; rule = rules[++index]) {
      for (const symbolicPath of getSymbolicPaths(rule)) {
        for (const policy of policies) {
          const cause = this.findCause(symbolicPath, rule, policy);
          if (!cause) return undefined;
          causes.push(cause);
        }
      }
    }
    return causes;
  }

  /** Undefined if the rule changes the verdict on some path of `symbolicPath`, or if the step limit is reached. */
  private findCause(symbolicPath: string, rule: Rule, policy: Policy): Cause | undefined {
    const baselineRule = policy.findBestMatch(symbolicPath, this.context);
    if (this.context.isExhausted) return undefined;
    if (baselineRule && hasPrecedenceOver(baselineRule, rule)) {
      if (baselineRule.allow === rule.allow) return { cause: 'subsumed', decidingRule: baselineRule };
      this.overridingRules.push(baselineRule);
      return { cause: 'overridden', decidingRule: baselineRule };
    }
    if (isAllowedBy(baselineRule) !== rule.allow) return undefined;

    for (const part of findConflictingPaths(rule, symbolicPath, baselineRule, policy, this.context)) {
      const decidingRule = policy.findBestMatch(part, this.context);
      if (!decidingRule || decidingRule.allow === rule.allow) continue;
      if (hasPrecedenceOver(rule, decidingRule)) return undefined;
      this.overridingRules.push(decidingRule);
    }
    // oxlint-disable-next-line typescript/no-unnecessary-condition -- the loop consumes steps
    if (this.context.isExhausted) return undefined;
    return baselineRule
      ? { cause: 'subsumed', decidingRule: baselineRule }
      : { cause: 'no-op', decidingRule: undefined };
  }
}

/** Whether the same lines compete in both. The implicit Allow for `/robots.txt` gives no other rule an effect. */
function hasSameRules(scope: RuleScope, previous: RuleScope): boolean {
  const hasSameSets = ({ sets }: Policy, index: number): boolean => {
    const others = previous.policies[index]?.sets ?? [];
    return (
      others.every((set, setIndex) => set === sets[setIndex]) &&
      sets.every((set, setIndex) => set === others[setIndex] || set === ALLOW_ALL_RULES)
    );
  };
  return (
    scope.rules === previous.rules &&
    scope.policies.length === previous.policies.length &&
    scope.policies.every(hasSameSets)
  );
}
