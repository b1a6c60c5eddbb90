import { groupBy } from '../../base/collections.ts';
import { applyEdits, createReplacement, type TextEdit } from '../../base/span.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import { matchesPattern } from '../../robots/matching/pattern.ts';
import { isAllowedBy, type Rule } from '../../robots/matching/rules.ts';
import { getSymbolicPaths, WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { Robots } from '../../robots/robots.ts';
import { getContentSpan, type Line } from '../../robots/syntax/lines.ts';
import { insertAfter, removeLine } from '../fixes/line-fixes.ts';
import { findBlockingLine } from './site-check.ts';

/** A path that a crawler has to be able to fetch. */
export interface CrawlTarget {
  readonly crawler: ResolvedCrawler;
  /** WILDCARD_SENTINEL stands for any text. */
  readonly path: string;
  /** The value of an Allow rule for it. The default matches only `path`. */
  readonly pattern?: string;
}

/** Beyond this, a list of exceptions is not something that a person can maintain. */
const MAX_EXCEPTION_COUNT = 200;

/**
 * Adds an Allow rule for each target, in every group that blocks it. A Disallow rule that would then block nothing is
 * removed instead. Undefined if the result does not allow every target.
 */
export function planExceptions(
  robots: SourceFile,
  allTargets: readonly CrawlTarget[],
): TextEdit[] | undefined {
  const blockedTargets = allTargets.filter(({ crawler, path }) => findBlockingLine(robots, crawler, path));
  if (new Set(blockedTargets.map(getPattern)).size > MAX_EXCEPTION_COUNT) return undefined;
  const targets = [
    ...new Map(
      blockedTargets.map((target) => [`${target.crawler.name} ${getPattern(target)}`, target]),
    ).values(),
  ];
  const removedLines = new Set<Line>();
  for (;;) {
    const exceptions = new Map<Line, string[]>();
    const findBlocker = (target: CrawlTarget): Line | undefined =>
      listMatchingRules(robots, target).find(({ line }) => line && !removedLines.has(line))?.line;
    for (const [line, blocked] of groupBy(targets, findBlocker))
      if (line) exceptions.set(line, [...new Set(blocked.map((target) => `Allow: ${getPattern(target)}`))]);
    const edits = [
      ...removeLines(robots, removedLines),
      ...[...exceptions].map(([line, lines]) => insertAfter(line, lines, robots.robotsFile)),
    ];
    const edited = new Robots(applyEdits(robots.text, edits));
    const overriddenLines = targets.flatMap((target) =>
      listMatchingRules(robots, target).flatMap((rule) =>
        rule.line && !removedLines.has(rule.line) && isOverridden(rule, edited, target.crawler)
          ? rule.line
          : [],
      ),
    );
    if (overriddenLines.length === 0) return allowsAll(edited, allTargets) ? edits : undefined;
    for (const line of overriddenLines) removedLines.add(line);
  }
}

/** Removes every Disallow rule that blocks a target. Undefined if the result does not allow every target. */
export function planRemoval(
  robots: SourceFile,
  targets: readonly CrawlTarget[],
): { edits: TextEdit[]; lines: Line[] } | undefined {
  // Finding the rules behind the deciding one takes a pass over all rules for each target.
  const lines = new Set(
    targets.flatMap((target, index) =>
      index < MAX_EXCEPTION_COUNT
        ? listMatchingRules(robots, target).flatMap(({ line }) => line ?? [])
        : (findBlockingLine(robots, target.crawler, target.path) ?? []),
    ),
  );
  const edits = removeLines(robots, lines);
  return allowsAll(new Robots(applyEdits(robots.text, edits)), targets)
    ? { edits, lines: [...lines] }
    : undefined;
}

/** The Disallow rules that match a blocked target and that no Allow rule outranks, the deciding one first. */
function listMatchingRules(robots: SourceFile, { crawler, path }: CrawlTarget): Rule[] {
  if (!findBlockingLine(robots, crawler, path)) return [];
  const rules = robots.robotsFile.maskedRobots
    .getPolicy(crawler)
    .rules.filter((rule) => matchesPattern(rule, path));
  const allowLength = rules.reduce((max, { allow, length }) => (allow ? Math.max(max, length) : max), 0);
  return rules
    .filter(({ allow, length }) => !allow && length > allowLength)
    .sort((a, b) => b.length - a.length);
}

function getPattern({ path, pattern }: CrawlTarget): string {
  return pattern ?? `${path.replaceAll(WILDCARD_SENTINEL, '*')}$`.replace(/\*\$$/, '');
}

function isOverridden(rule: Rule, robots: Robots, crawler: ResolvedCrawler): boolean {
  return getSymbolicPaths(rule).every((path) => isAllowedBy(robots.getPolicy(crawler).findBestMatch(path)));
}

function allowsAll(robots: Robots, targets: readonly CrawlTarget[]): boolean {
  return (
    !robots.isTooLarge &&
    targets.every(({ crawler, path }) => isAllowedBy(robots.getPolicy(crawler).findDecidingRule(path)))
  );
}

/** A group that loses all its rules keeps an empty one, without which it would merge with the next group. */
function removeLines({ robotsFile }: SourceFile, lines: ReadonlySet<Line>): TextEdit[] {
  const view = robotsFile.maskedRobots.getView(dialects.rfc9309);
  return [...lines].map((line) => {
    const rules = view.findGroup(line)?.rules ?? [];
    return rules[0] === line && rules.every((rule) => lines.has(rule))
      ? createReplacement(getContentSpan(line), 'Disallow:')
      : removeLine(line, robotsFile);
  });
}
