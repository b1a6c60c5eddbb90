import type { Dialect } from './dialects.ts';
import type { Group } from '../syntax/groups.ts';
import { normalizeEscapes } from './pattern.ts';
import type { RuleSet } from './rule-set.ts';
import type { Rule } from './rules.ts';
import type { AnalysisContext } from './analysis-context.ts';

/** All that a crawler obeys: the merged rules of its groups. Crawlers with the same groups share one. */
export class Policy {
  readonly dialect: Dialect;
  readonly groups: readonly Group[];
  readonly sets: readonly RuleSet[];
  /** The step budget of `summarizeAccess`. All policies of a view share one, since a file may have thousands. */
  readonly context: AnalysisContext;

  constructor(
    dialect: Dialect,
    groups: readonly Group[],
    sets: readonly RuleSet[],
    context: AnalysisContext,
  ) {
    this.dialect = dialect;
    this.groups = groups;
    this.sets = sets;
    this.context = context;
  }

  /** The rule that decides an encoded path, if any matches. */
  findDecidingRule(path: string): Rule | undefined {
    return this.findBestMatch(normalizeEscapes(path, this.dialect));
  }

  /** As `findDecidingRule`, for text that is normalized already. */
  findBestMatch(path: string, context?: AnalysisContext): Rule | undefined {
    let best: Rule | undefined;
    for (const set of this.sets) best = set.findBestMatch(path, best, context);
    return best;
  }

  get rules(): readonly Rule[] {
    return ([] as Rule[]).concat(...this.sets.map((set) => set.rules));
  }
}
