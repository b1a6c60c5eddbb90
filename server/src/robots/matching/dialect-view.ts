import { appendToMultimap, getOrCreate, findPartitionPoint } from '../../base/collections.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import type { Dialect, StatusOutcome } from './dialects.ts';
import { getAgentNames, parseGroups, type Group } from '../syntax/groups.ts';
import type { Line } from '../syntax/lines.ts';
import { Policy } from './policy.ts';
import { RuleSet } from './rule-set.ts';
import type { RuleSetCache } from './rule-set-cache.ts';
import { BLOCKED_BY_STATUS_RULE, ALLOW_ROBOTS_TXT_RULE, type Rule } from './rules.ts';
import { AnalysisContext } from './analysis-context.ts';

/**
 * A group this large keeps one rule set for all crawlers that obey it. Copying it into each crawler's
 * merged set would cost names times rules.
 */
const MIN_SHARED_GROUP_RULE_COUNT = 64;

const MAX_SUMMARY_STEPS = 2_000_000;

export const ALLOW_ALL_RULES = new RuleSet([ALLOW_ROBOTS_TXT_RULE]);
const BLOCK_ALL_RULES = new RuleSet([BLOCKED_BY_STATUS_RULE]);

/** A group that addresses a name, and the line in it that does. */
interface Mention {
  readonly group: Group;
  readonly agent: Line;
}

/** The groups and policies of a file in one dialect. */
export class DialectView {
  readonly groups: readonly Group[];
  private summaries: AnalysisContext | undefined;
  private mentionsByName: Map<string, Mention[]> | undefined;
  private readonly setsByGroup = new Map<Group, RuleSet>();
  private readonly policiesByGroups = new Map<Group | string, Policy>();
  readonly dialect: Dialect;
  private readonly ruleSets: RuleSetCache;
  readonly outcome: StatusOutcome | undefined;

  /** @param outcome Set where an HTTP status or the size of the file overrides its content. */
  constructor(lines: readonly Line[], dialect: Dialect, ruleSets: RuleSetCache, outcome?: StatusOutcome) {
    this.dialect = dialect;
    this.ruleSets = ruleSets;
    this.outcome = outcome;
    this.groups = outcome ? [] : parseGroups(lines, dialect);
  }

  /** The name under which a crawler finds its groups: its own, else each fallback in turn, else `*`. */
  findObeyedName({ name, fallbacks, skipsWildcard }: ResolvedCrawler): string | undefined {
    const own = this.hasGroupFor(name) ? name : fallbacks?.find((fallback) => this.hasGroupFor(fallback));
    return own?.toLowerCase() ?? (!skipsWildcard && this.mentions.has('*') ? '*' : undefined);
  }

  /** The User-agent lines through which a crawler finds its groups. */
  getAgentLines(crawler: ResolvedCrawler): Line[] {
    return this.mentions.get(this.findObeyedName(crawler) ?? '')?.map(({ agent }) => agent) ?? [];
  }

  /** In lower case. */
  get names(): string[] {
    return [...this.mentions.keys()];
  }

  hasGroupFor(name: string): boolean {
    return this.mentions.has(name.toLowerCase());
  }

  getPolicy(crawler: ResolvedCrawler): Policy {
    return this.getPolicyByName(this.findObeyedName(crawler));
  }

  getPolicyByName(name: string | undefined): Policy {
    const mentions = this.mentions.get(name ?? '') ?? [];
    const only = mentions.length === 1 ? mentions[0] : undefined;
    const mergeGroups = (): Policy => this.mergeGroups(mentions.map(({ group }) => group));
    if (only) return getOrCreate(this.policiesByGroups, only.group, mergeGroups);
    // The key of merged groups is as long as their list, so it is made once for each name.
    return getOrCreate(this.policiesByGroups, `name ${name ?? ''}`, () =>
      getOrCreate(this.policiesByGroups, mentions.map(({ group }) => group.index).join(), mergeGroups),
    );
  }

  /** The group that contains `line`. */
  findGroup(line: Line): Group | undefined {
    return this.groups[findPartitionPoint(this.groups, ({ agents }) => agents[0].number <= line.number) - 1];
  }

  getGroupRules(group: Group): readonly Rule[] {
    return this.getRuleSet(group).rules;
  }

  /** By lower-case name. */
  private get mentions(): Map<string, Mention[]> {
    if (this.mentionsByName) return this.mentionsByName;
    const mentions = new Map<string, Mention[]>();
    for (const group of this.groups) {
      for (const agent of group.agents) {
        for (const name of getAgentNames(agent, this.dialect)) {
          if (mentions.get(name)?.at(-1)?.group !== group) appendToMultimap(mentions, name, { group, agent });
        }
      }
    }
    return (this.mentionsByName = mentions);
  }

  private getRuleSet(group: Group): RuleSet {
    return getOrCreate(this.setsByGroup, group, () => this.ruleSets.getRuleSet(group.rules, this.dialect));
  }

  private mergeGroups(groups: readonly Group[]): Policy {
    const sets: RuleSet[] = [];
    const merged: Rule[] = [];
    for (const group of groups) {
      if (groups.length === 1 || group.rules.length >= MIN_SHARED_GROUP_RULE_COUNT)
        sets.push(this.getRuleSet(group));
      else merged.push(...this.getGroupRules(group));
    }
    if (merged.length > 0) sets.push(new RuleSet(merged));
    if (this.outcome === 'blocked') sets.push(BLOCK_ALL_RULES);
    if (this.dialect.alwaysAllowsRobotsTxt) sets.push(ALLOW_ALL_RULES);
    return new Policy(
      this.dialect,
      groups,
      sets,
      (this.summaries ??= new AnalysisContext(MAX_SUMMARY_STEPS)),
    );
  }
}
