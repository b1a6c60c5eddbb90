import { getOrCreate, findPartitionPoint } from '../../base/collections.ts';
import { matchesPattern } from './pattern.ts';
import { RuleIndex } from './rule-index.ts';
import { hasPrecedenceOver, type Rule } from './rules.ts';
import type { AnalysisContext } from './analysis-context.ts';

/** Below these, trying every rule is cheaper than building or querying an index. */
const MIN_INDEXED_RULE_COUNT = 32;
const MIN_INDEXED_QUERY_COUNT = 16;

/** Rules, with lookup structures that are built once there are enough queries. */
export class RuleSet {
  private index: RuleIndex | undefined;
  private queries = 0;
  private sortedByEffect: Map<boolean, Rule[]> | undefined;
  readonly rules: readonly Rule[];

  constructor(rules: readonly Rule[]) {
    this.rules = rules;
  }

  /** The highest-ranking rule that matches the normalized path, or `best` if none outranks that. */
  findBestMatch(path: string, best: Rule | undefined, context?: AnalysisContext): Rule | undefined {
    if (!this.index) {
      if (this.rules.length < MIN_INDEXED_RULE_COUNT || ++this.queries < MIN_INDEXED_QUERY_COUNT) {
        return findBestCandidate(this.rules, path, best, context);
      }
      this.index = new RuleIndex(this.rules);
    }
    context?.consumeSteps(Math.min(path.length, 64) >> 2);
    const candidates = this.index.getCandidates(path);
    // With the longest prefixes first, most other candidates lose on length and are never compared.
    for (let rules; (rules = candidates.pop());) best = findBestCandidate(rules, path, best, context);
    return best;
  }

  /** The Allow or the Disallow rules that may match some path with this start. */
  *getOverlappingRules(start: string, allow: boolean): Generator<Rule> {
    const sorted = this.getRulesByEffect(allow);
    const firstExtension = findPartitionPoint(sorted, (rule) => rule.start < start);

    // Shorter starts sort before it. On a miss, jump back to their common prefix.
    for (let index = firstExtension - 1, rule; (rule = sorted[index]);) {
      if (start.startsWith(rule.start)) {
        yield rule;
        index--;
      } else {
        const common = getCommonPrefix(start, rule.start);
        index = findPartitionPoint(sorted, (other) => other.start <= common) - 1;
      }
    }
    for (let index = firstExtension, rule; (rule = sorted[index])?.start.startsWith(start); index++)
      yield rule;
  }

  /** The Allow or the Disallow rules, sorted by their start. */
  getRulesByEffect(allow: boolean): readonly Rule[] {
    return getOrCreate((this.sortedByEffect ??= new Map<boolean, Rule[]>()), allow, () =>
      this.rules
        .filter((rule) => rule.allow === allow)
        .sort((a, b) => (a.start < b.start ? -1 : +(a.start > b.start))),
    );
  }
}

function findBestCandidate(
  rules: readonly Rule[],
  path: string,
  best: Rule | undefined,
  context?: AnalysisContext,
): Rule | undefined {
  context?.consumeSteps(rules.length * (1 + (path.length >> 5)));
  for (const rule of rules) {
    // Most rules fail here, at a fraction of the cost of comparing text.
    if (rule.probeIndex >= path.length || path.charCodeAt(rule.probeIndex) !== rule.probeCode) continue;
    if (hasPrecedenceOver(rule, best) && !context?.isLineExcluded(rule.line) && matchesPattern(rule, path))
      best = rule;
  }
  return best;
}

function getCommonPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}
