import { memoizeWeakly } from '../../base/collections.ts';
import { filterRequestablePaths } from './examples.ts';
import type { Line } from '../syntax/lines.ts';
import type { Policy } from '../matching/policy.ts';
import type { Rule } from '../matching/rules.ts';
import { isAllowedBy } from '../matching/rules.ts';
import { EVERY_PATH, getSymbolicPaths } from '../matching/symbolic-path.ts';

/** The verdict of a policy for a path that no specific rule matches, and the number of rules that give the opposite. */
export interface AccessSummary {
  readonly isAllowedByDefault: boolean;
  readonly exceptionCount: number;
}

export const summarizeAccess = memoizeWeakly((policy: Policy): AccessSummary => {
  const { context } = policy;
  const isAllowedByDefault = isAllowedBy(policy.findBestMatch(EVERY_PATH));
  const decidesSomePath = (rule: Rule): boolean => {
    for (const symbolicPath of filterRequestablePaths(getSymbolicPaths(rule), context))
      if (policy.findBestMatch(symbolicPath, context) === rule) return true;
    return false;
  };
  const lines = new Set<Line>();
  for (const rule of context.isExhausted ? [] : policy.rules) {
    context.consumeSteps(1);
    if (rule.line && rule.allow !== isAllowedByDefault && !context.isExhausted && decidesSomePath(rule))
      lines.add(rule.line);
  }
  if (!context.isExhausted) return { isAllowedByDefault, exceptionCount: lines.size };
  // Past the step limit every opposite rule counts as an exception, which gives an upper bound.
  const stated = policy.sets.filter((set) => set.rules[0]?.line);
  return {
    isAllowedByDefault,
    exceptionCount: stated.reduce((sum, set) => sum + set.getRulesByEffect(!isAllowedByDefault).length, 0),
  };
});

export function blocksAllPaths(policy: Policy): boolean {
  return !isAllowedBy(policy.findBestMatch(EVERY_PATH)) && summarizeAccess(policy).exceptionCount === 0;
}
