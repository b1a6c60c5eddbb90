import { getOrCreate } from '../../base/collections.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { isRuleField } from '../../catalog/fields.ts';
import type { HoleSegment } from '../../generators/mapped-text.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';
import { getNamedCrawlers } from '../../robots/analysis/named-crawlers.ts';
import { isAllowedBy, type Rule } from '../../robots/matching/rules.ts';
import type { Robots } from '../../robots/robots.ts';
import type { Line } from '../../robots/syntax/lines.ts';
import { isRobotsTxtPath, MS_PER_DAY, type BotRequest } from './bot-request.ts';
import { createHitCounts, HitCounts, TopCounter } from './hit-counts.ts';
import { createCrawlerResolver, type CrawlerResolver } from './user-agent.ts';

const MAX_DIRECTORY_DEPTH = 2;
const MAX_PARAMETER_COUNT = 50;

export type RuleFinder = (crawler: ResolvedCrawler, path: string) => Rule | undefined;

/** Finds the rule that decides a hit. */
export function createRuleFinder(robots: Robots): RuleFinder {
  return (crawler, path) =>
    isRobotsTxtPath(path) ? undefined : robots.getPolicy(crawler).findDecidingRule(path);
}

/** What only the report shows. */
export class ReplayDetails {
  /** By days since the epoch. */
  readonly days = new Map<number, HitCounts>();
  /** By path, a space and the crawler's name. */
  readonly blockedUrls = new TopCounter();
  readonly directories = new TopCounter();
  readonly parameters = new TopCounter();

  add(request: BotRequest, crawler: ResolvedCrawler, isBlocked: boolean): void {
    const { path, time } = request;
    if (time > 0)
      getOrCreate(this.days, Math.floor(time / MS_PER_DAY), createHitCounts).add(request, isBlocked);
    if (isBlocked) this.blockedUrls.add(`${path} ${crawler.name}`, request, true);
    const queryStart = path.indexOf('?');
    for (let depth = 0, end = 0; depth < MAX_DIRECTORY_DEPTH; depth++) {
      end = path.indexOf('/', end + 1);
      if (end === -1 || (queryStart !== -1 && end > queryStart)) break;
      this.directories.add(path.slice(0, end + 1), request, isBlocked);
    }
    if (queryStart === -1) return;
    const pairs = path.slice(queryStart + 1).split('&', MAX_PARAMETER_COUNT);
    for (const name of new Set(pairs.map((pair) => pair.slice(0, pair.indexOf('=') + 1))))
      if (name.length > 1) this.parameters.add(name, request, isBlocked);
  }
}

/** The hits of a log, counted by their verdicts under one robots.txt. Its memory does not grow with the log. */
export class Replay {
  /** It may be replaced by a variant with the same text. */
  variant: RobotsVariant;
  readonly resolveCrawler: CrawlerResolver;
  readonly findRule: RuleFinder;
  readonly total = new HitCounts();
  readonly crawlers = new Map<ResolvedCrawler, HitCounts>();
  /** Requests by bots that are neither in the catalogue nor in the file. They are not hits. */
  readonly unknownBots = new TopCounter();
  readonly details: ReplayDetails | undefined;
  /** The holes of a generator that could change the verdict of a hit. */
  readonly holes = new Set<HoleSegment>();
  private readonly hasHoles: boolean;
  private readonly countsByLine = new Map<number, HitCounts>();

  constructor(variant: RobotsVariant, { isDetailed }: { isDetailed: boolean }) {
    const { robots } = variant.robotsFile;
    this.variant = variant;
    this.hasHoles = !variant.isComplete;
    this.resolveCrawler = createCrawlerResolver(getNamedCrawlers(robots));
    this.findRule = createRuleFinder(robots);
    this.details = isDetailed ? new ReplayDetails() : undefined;
  }

  /** Every Allow and Disallow, with the hits that it decides. */
  get rules(): [Line, HitCounts][] {
    return this.variant.robotsFile.robots.lines
      .filter((line) => isRuleField(line.lenientField))
      .map((line) => [line, this.countsByLine.get(line.number) ?? new HitCounts()]);
  }

  add(request: BotRequest): void {
    const crawler = this.resolveCrawler(request.agent);
    if (!crawler) {
      if (request.agent.botName !== undefined) this.unknownBots.add(request.agent.botName, request, false);
      return;
    }
    const isUndecided = this.isUndecided(crawler, request.path);
    const rule = isUndecided ? undefined : this.findRule(crawler, request.path);
    const isBlocked = !isAllowedBy(rule);
    const crawlerCounts = getOrCreate(this.crawlers, crawler, createHitCounts);
    crawlerCounts.add(request, isBlocked);
    this.total.add(request, isBlocked);
    if (isUndecided)
      for (const counts of [crawlerCounts, this.total]) counts.unknownHitCount += request.count;
    if (rule?.line) getOrCreate(this.countsByLine, rule.line.number, createHitCounts).add(request, isBlocked);
    this.details?.add(request, crawler, isBlocked);
  }

  /** Whether a hole could change the verdict. Records that hole. */
  isUndecided(crawler: ResolvedCrawler, path: string): boolean {
    if (!this.hasHoles || isRobotsTxtPath(path)) return false;
    const { allowed, hole } = this.variant.testPath(path, crawler.name);
    if (hole) this.holes.add(hole);
    return allowed === null;
  }
}
