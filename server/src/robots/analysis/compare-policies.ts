import type { Task } from '../../base/task.ts';
import { generateConcretePaths, filterRequestablePaths } from './examples.ts';
import { normalizeEscapes } from '../matching/pattern.ts';
import type { Policy } from '../matching/policy.ts';
import { findConflictingPaths } from './rule-conflicts.ts';
import type { Rule } from '../matching/rules.ts';
import { isAllowedBy } from '../matching/rules.ts';
import type { AnalysisContext } from '../matching/analysis-context.ts';
import { getSymbolicPaths } from '../matching/symbolic-path.ts';

/** The cost, in steps, of generating, confirming and describing one example. */
const STEPS_PER_EXAMPLE = 100;

export interface PolicyDifference {
  /** Paths with different verdicts: one for each changed rule that makes a difference. */
  readonly paths: readonly string[];
  /** If false, there may be more. */
  readonly complete: boolean;
}

/**
 * Where two policies disagree on a path, the higher-ranking of the two deciding rules is missing from the
 * other policy, or it would win there too. So it is enough to ask of each changed rule whether it wins
 * on some path that the other policy decides the opposite way.
 */
export function* comparePolicies(
  before: Policy,
  after: Policy,
  context: AnalysisContext,
): Task<PolicyDifference> {
  const paths = new Set<string>();
  let complete = true;
  for (const [own, other] of [
    [after, before],
    [before, after],
  ] as const) {
    for (const rule of findExclusiveRules(own, other, context)) {
      if (context.isExhausted) break;
      let isUnconfirmed = false;
      for (const symbolicPath of findDifferingPaths(rule, own, other, context)) {
        const path = findConfirmedExample(symbolicPath, rule, own, other, context);
        isUnconfirmed = path === undefined;
        if (path === undefined) continue;
        paths.add(path);
        break;
      }
      complete &&= !isUnconfirmed;
      yield;
    }
  }
  return { paths: [...paths], complete: complete && !context.isExhausted };
}

function findExclusiveRules(own: Policy, other: Policy, context: AnalysisContext): Rule[] {
  if (context.isExhausted) return [];
  const [ownRules, otherRules] = [own.rules, other.rules];
  context.consumeSteps(2 * (ownRules.length + otherRules.length));
  const edited = trimCommonRules(ownRules, otherRules);
  if (edited.length === 0) return [];
  const [allowed, blocked] = [new Set<string>(), new Set<string>()];
  for (const { allow, source } of edited) (allow ? allowed : blocked).add(source);
  for (const { allow, source } of otherRules) (allow ? allowed : blocked).delete(source);
  return edited.filter(({ allow, source }) => (allow ? allowed : blocked).has(source));
}

/** Most edits change one contiguous range, and a set of all the other rules would take longer than the comparison. */
function trimCommonRules(rules: readonly Rule[], others: readonly Rule[]): Rule[] {
  const differsAt =
    (offset: number) =>
    (rule: Rule, index: number): boolean => {
      const other = others[index + offset];
      return rule.allow !== other?.allow || rule.source !== other.source;
    };
  const first = rules.findIndex(differsAt(0));
  return first === -1
    ? []
    : rules.slice(first, 1 + rules.findLastIndex(differsAt(others.length - rules.length)));
}

/** Requestable symbolic paths on which the rule wins in its own policy, and the other policy says the opposite. */
function* findDifferingPaths(
  rule: Rule,
  own: Policy,
  other: Policy,
  context: AnalysisContext,
): Generator<string> {
  const hasDifferentVerdict = (symbolicPath: string): boolean =>
    changesVerdict(symbolicPath, rule, own, other, context);
  for (const symbolicPath of filterRequestablePaths(getSymbolicPaths(rule), context)) {
    if (own.findBestMatch(symbolicPath, context) !== rule) continue;
    const baselineRule = other.findBestMatch(symbolicPath, context);
    if (isAllowedBy(baselineRule) !== rule.allow) yield symbolicPath;
    for (const part of findConflictingPaths(rule, symbolicPath, baselineRule, other, context)) {
      if (!hasDifferentVerdict(part)) continue;
      for (const requestable of filterRequestablePaths([part], context))
        if (hasDifferentVerdict(requestable)) yield requestable;
    }
  }
}

function findConfirmedExample(
  symbolicPath: string,
  rule: Rule,
  own: Policy,
  other: Policy,
  context: AnalysisContext,
): string | undefined {
  for (const path of generateConcretePaths(symbolicPath)) {
    context.consumeSteps(STEPS_PER_EXAMPLE);
    if (changesVerdict(normalizeEscapes(path, own.dialect), rule, own, other, context)) return path;
  }
  return undefined;
}

function changesVerdict(
  path: string,
  rule: Rule,
  own: Policy,
  other: Policy,
  context: AnalysisContext,
): boolean {
  return (
    isAllowedBy(other.findBestMatch(path, context)) !== rule.allow &&
    own.findBestMatch(path, context) === rule
  );
}
