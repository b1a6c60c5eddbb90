import type { Policy } from '../matching/policy.ts';
import { hasPrecedenceOver, type Rule } from '../matching/rules.ts';
import type { AnalysisContext } from '../matching/analysis-context.ts';
import { intersectSymbolicPaths, getLiteralPrefix, getSymbolicPaths } from '../matching/symbolic-path.ts';

/**
 * The subsets of `symbolicPath` where, without `rule`, a rule with the opposite effect might decide.
 * @param baselineRule The best match for all of `symbolicPath`. No rule of lower precedence can decide a subset.
 */
export function* findConflictingPaths(
  rule: Rule,
  symbolicPath: string,
  baselineRule: Rule | undefined,
  policy: Policy,
  context: AnalysisContext,
): Generator<string> {
  const start = getLiteralPrefix(symbolicPath);
  for (const set of policy.sets) {
    for (const competingRule of set.getOverlappingRules(start, !rule.allow)) {
      context.consumeSteps(1);
      if (context.isExhausted) return;
      if (
        !hasPrecedenceOver(rule, competingRule) ||
        !hasPrecedenceOver(competingRule, baselineRule) ||
        context.isLineExcluded(competingRule.line)
      )
        continue;
      for (const competingPath of getSymbolicPaths(competingRule))
        yield* intersectSymbolicPaths(symbolicPath, competingPath, context);
    }
  }
}
