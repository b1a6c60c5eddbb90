import { getOrCreate, groupBy } from '../../base/collections.ts';
import type { Task } from '../../base/task.ts';
import {
  WILDCARD_CRAWLER,
  majorEngines,
  resolveCrawler,
  type ResolvedCrawler,
} from '../../catalog/crawler-lookup.ts';
import { crawlers as catalogue } from '../../catalog/crawlers/index.ts';
import { compareFields, type FieldChange } from './compare-fields.ts';
import { comparePolicies } from './compare-policies.ts';
import { dialects, getStatusOutcome } from '../matching/dialects.ts';
import { deduplicateCrawlers, getNamedCrawlers } from './named-crawlers.ts';
import type { Policy } from '../matching/policy.ts';
import type { Robots, Verdict } from '../robots.ts';
import { AnalysisContext } from '../matching/analysis-context.ts';

/** About a second of work. Real files need a small share of it. */
export const MAX_COMPARISON_STEPS = 20_000_000;

/** Thousands of names over thousands of rules would make more rows than fit into memory. */
export const MAX_CHANGE_COUNT = 200_000;

export interface DecidingRule extends Pick<Verdict, 'line' | 'rule'> {
  /** The HTTP status, where that decided in place of a rule. */
  readonly status?: number;
}

export interface PathChange {
  /** An example path. */
  readonly url: string;
  /** Its verdict afterwards. */
  readonly allowed: boolean;
  readonly before: DecidingRule;
  readonly after: DecidingRule;
  /** @internal For a URL of an access log. */
  readonly hitCount?: number;
  /** @internal The conditions of the generators, unless the change applies under all. */
  readonly variant?: string | undefined;
}

export interface Change extends PathChange {
  /** `*` stands for any crawler that is not listed. */
  readonly crawler: string;
}

/** Crawlers for which the same paths changed. `*` stands for any crawler that is not listed. */
export interface ChangeGroup {
  readonly crawlers: readonly string[];
  readonly changes: readonly PathChange[];
}

export interface Comparison {
  /** If false, the work limit was reached, and more may have changed than is listed. */
  readonly complete: boolean;
  readonly isForEveryone: boolean;
  readonly groups: readonly ChangeGroup[];
  readonly fields: readonly FieldChange[];
}

/** Finds what changed for the given crawlers, or else for every crawler there is. */
export function* compareRobots(before: Robots, after: Robots, names?: readonly string[]): Task<Comparison> {
  const context = new AnalysisContext(MAX_COMPARISON_STEPS);
  let complete = true;
  const byPolicies = new Map<Policy, Map<Policy, readonly PathChange[]>>();
  // Equal lists become one object, so that crawlers can be grouped by identity.
  const byContent = new Map<string, readonly PathChange[]>();
  const changesByCrawler = new Map<ResolvedCrawler, readonly PathChange[]>();

  const selection = names ? selectCrawlers(names) : selectAllCrawlers(before, after);
  for (const crawler of deduplicateCrawlers([
    ...selection.listed,
    ...selection.unlisted,
    ...selection.partial,
  ])) {
    const [old, current] = [before.getPolicy(crawler), after.getPolicy(crawler)];
    const known = getOrCreate(byPolicies, old, () => new Map());
    let changes = known.get(current);
    if (!changes) {
      const difference = yield* comparePolicies(old, current, context);
      complete &&= difference.complete;
      const found = difference.paths.map((path) => createPathChange(before, after, path, crawler));
      known.set(current, (changes = getOrCreate(byContent, JSON.stringify(found), () => found)));
    }
    changesByCrawler.set(crawler, changes);
  }

  const forAnyOther = changesByCrawler.get(WILDCARD_CRAWLER);
  const [listed, partial] = [new Set(selection.listed), new Set(selection.partial)];
  const groups: ChangeGroup[] = [];
  for (const [changes, members] of groupBy(
    changesByCrawler.keys(),
    (crawler) => changesByCrawler.get(crawler) ?? [],
  )) {
    const whole = members.filter(
      (crawler) => listed.has(crawler) || (!partial.has(crawler) && changes !== forAnyOther),
    );
    const crawlers = (whole.length > 0 ? whole : members).map((crawler) => crawler.name);
    if (changes.length > 0) groups.push({ crawlers, changes });
  }
  return { complete, isForEveryone: !names, groups, fields: compareFields(before, after) };
}

/** One row for each crawler and path. */
export function flattenChanges({ groups, complete }: Comparison): { complete: boolean; changes: Change[] } {
  const rows: Change[] = [];
  for (const { crawlers, changes } of groups) {
    for (const crawler of crawlers) {
      if (rows.length + changes.length > MAX_CHANGE_COUNT) return { complete: false, changes: rows };
      for (const change of changes) rows.push({ crawler, ...change });
    }
  }
  return { complete, changes: rows };
}

export function hasChanges({ groups, fields }: Comparison): boolean {
  return groups.length > 0 || fields.length > 0;
}

/** The crawlers to compare before "no change" can be claimed, by the condition under which they are listed. */
interface CrawlerSelection {
  readonly listed: readonly ResolvedCrawler[];
  /** Listed only if their changes differ from those of `*`. */
  readonly unlisted: readonly ResolvedCrawler[];
  /** Parts of names, as `Sogou` is of `Sogou web spider`. Listed only if no other crawler has the same changes. */
  readonly partial: readonly ResolvedCrawler[];
}

function selectCrawlers(names: readonly string[]): CrawlerSelection {
  return { listed: deduplicateCrawlers(names.map(resolveCrawler)), unlisted: [], partial: [] };
}

function selectAllCrawlers(before: Robots, after: Robots): CrawlerSelection {
  const named = [...getNamedCrawlers(after), ...getNamedCrawlers(before)];
  const names = new Set(named.map((crawler) => crawler.name.toLowerCase()));
  const followers = catalogue.filter(
    (crawler) =>
      crawler.status !== 'retired' && crawler.fallbacks?.some((name) => names.has(name.toLowerCase())),
  );
  const parts = [before, after].flatMap((robots) => robots.getView(dialects.rfc9309).names);
  return {
    listed: deduplicateCrawlers([...majorEngines, ...named, ...followers, WILDCARD_CRAWLER]),
    unlisted: catalogue.filter((crawler) => crawler.status !== 'retired' && crawler.obeys !== 'no'),
    partial: parts
      .filter((name) => !names.has(name) && name !== '*' && name.trim() !== '')
      .map(resolveCrawler),
  };
}

export function createPathChange(
  before: Robots,
  after: Robots,
  url: string,
  crawler: ResolvedCrawler,
): PathChange {
  const [old, current] = [before.testPath(url, crawler.name), after.testPath(url, crawler.name)];
  return {
    url,
    allowed: current.allowed,
    before: getDecidingRule(before, old),
    after: getDecidingRule(after, current),
  };
}

export function getDecidingRule(
  { status }: Robots,
  { line, rule, dialect }: Omit<Verdict, 'allowed'>,
): DecidingRule {
  return getStatusOutcome(status, dialects[dialect]) ? { line, rule, status } : { line, rule };
}
