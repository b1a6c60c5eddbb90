import { memoizeWeakly } from '../../base/collections.ts';
import type { Span } from '../../base/span.ts';
import { getTagsWithin } from '../../base/template-tags.ts';
import { isRuleField } from '../../catalog/fields.ts';
import type { DialectView } from '../matching/dialect-view.ts';
import { compilePattern, escapePattern, matchesPattern, normalizeEscapes } from '../matching/pattern.ts';
import { RuleSet } from '../matching/rule-set.ts';
import { hasPrecedenceOver, isAllowedBy } from '../matching/rules.ts';
import type { RobotsFile } from '../robots-file.ts';
import type { TestOptions } from '../robots.ts';
import type { Group } from '../syntax/groups.ts';
import { getValueSpan, type Line } from '../syntax/lines.ts';

/** A hole of generated text that could change a verdict. `span` is the first hole of its line. */
export interface Hole {
  /** It stands for any number of rules, for the names of any crawlers, or for any lines. */
  readonly kind: 'allow' | 'disallow' | 'user-agent' | 'lines';
  readonly line: Line;
  readonly span: Span;
  /** The value with `*` for each hole, which matches every path that the real value could. */
  readonly pattern: string;
}

/** Holes in comments and in the values of other fields, such as Sitemap, change no verdict. */
export const getHoles = memoizeWeakly((file: RobotsFile): readonly Hole[] => {
  const { template: tags, maskedRobots, robots, text } = file;
  if (!tags) return [];
  const holes = maskedRobots.lines.flatMap((maskedLine, index) => {
    const lineTags = getTagsWithin(tags, { start: maskedLine.start, end: maskedLine.commentStart });
    const [span] = lineTags;
    if (!span) return [];
    const { start, end } = getValueSpan(maskedLine);
    const isInValue = maskedLine.separator === 'colon' && span.start >= start;
    const field = maskedLine.lenientField;
    if (isInValue && !isRuleField(field) && field !== 'user-agent') return [];
    // In `User-agent: *{{rules}}` the hole must start with a line break.
    const isValue = isInValue && !(field === 'user-agent' && text[start] === '*');
    const pattern = [{ end: start }, ...lineTags]
      .map((tag, tagIndex) => text.slice(tag.end, lineTags[tagIndex]?.start ?? end))
      .join('*');
    const kind = isValue ? (field as Hole['kind']) : 'lines';
    return { kind, line: robots.lines[index] ?? maskedLine, span, pattern };
  });
  // Without a Disallow rule, no Allow rule changes a verdict.
  const isHarmless =
    holes.every(({ kind }) => kind === 'allow') &&
    !maskedRobots.lines.some(({ lenientField, value }) => lenientField === 'disallow' && value !== '');
  return isHarmless ? [] : holes;
});

/** The first hole that could reverse the verdict that the known lines give. */
export function findDecisiveHole(
  file: RobotsFile,
  path: string,
  name: string,
  options?: TestOptions,
): Hole | undefined {
  const holes = getHoles(file);
  if (holes.length === 0) return undefined;
  const { crawler, policy } = file.robots.resolvePolicy(name, options?.dialect);
  const { dialect } = policy;
  const view = file.robots.getView(dialect);
  const decidingRule = policy.findDecidingRule(path);
  if (decidingRule?.implied === 'robots-txt') return undefined;
  const isAllowed = isAllowedBy(decidingRule);
  const normalizedPath = normalizeEscapes(path, dialect);
  const unknownGroups = new Set(
    holes.filter(({ kind }) => kind === 'user-agent').map(({ line }) => view.findGroup(line)),
  );
  const obeyedGroups = new Set(policy.groups);

  return holes.find(({ kind, line, pattern }) => {
    if (kind === 'lines') return true;
    const group = view.findGroup(line);
    if (!group) return false;
    if (kind === 'user-agent') {
      const rule = getRuleSets(view).get(group)?.findBestMatch(normalizedPath, undefined);
      // A crawler with a group of its own would obey both. Any other would obey this one alone.
      const isDeciding = !view.hasGroupFor(crawler.name) || (rule && hasPrecedenceOver(rule, decidingRule));
      return isDeciding && isAllowedBy(rule) !== isAllowed;
    }
    if ((kind === 'allow') === isAllowed || !(obeyedGroups.has(group) || unknownGroups.has(group)))
      return false;
    const compiled = compilePattern(escapePattern(pattern), dialect);
    return compiled && matchesPattern(compiled, normalizedPath);
  });
}

const getRuleSets = memoizeWeakly(
  (view: DialectView): ReadonlyMap<Group, RuleSet> =>
    new Map(view.groups.map((group) => [group, new RuleSet(view.getGroupRules(group))])),
);
