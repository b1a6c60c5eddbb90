import { truncateText } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { GOOGLEBOT, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getNamedCrawlers } from '../../robots/analysis/named-crawlers.ts';
import { isAllowedBy } from '../../robots/matching/rules.ts';
import type { Robots } from '../../robots/robots.ts';
import type { BotRequest } from './bot-request.ts';
import { createRuleFinder } from './replay.ts';
import { createCrawlerResolver } from './user-agent.ts';

export type RobotsPair = readonly [before: Robots, after: Robots];

export interface HitChange {
  readonly crawler: ResolvedCrawler;
  /** The verdict afterwards. */
  readonly allowed: boolean;
}

/** Tells whether the verdict of a request differs in any of `pairs`. A crawler that one file names counts in all. */
export function createHitComparer(
  pairs: readonly RobotsPair[],
  resolveCrawler = createCrawlerResolver(pairs.flat().flatMap((robots) => getNamedCrawlers(robots))),
): (request: BotRequest) => HitChange | undefined {
  const finders = pairs.map(
    ([before, after]) => [createRuleFinder(before), createRuleFinder(after)] as const,
  );
  return ({ agent, path }) => {
    const crawler = resolveCrawler(agent);
    if (!crawler) return undefined;
    for (const [findOldRule, findNewRule] of finders) {
      const allowed = isAllowedBy(findNewRule(crawler, path));
      if (allowed !== isAllowedBy(findOldRule(crawler, path))) return { crawler, allowed };
    }
    return undefined;
  };
}

/** The hits whose verdict an edit changes, by crawler name. */
export class HitImpact {
  private readonly blocked = new Map<string, number>();
  private readonly allowed = new Map<string, number>();

  add(crawler: string, isAllowed: boolean, hitCount: number): void {
    const counts = isAllowed ? this.allowed : this.blocked;
    counts.set(crawler, (counts.get(crawler) ?? 0) + hitCount);
  }

  /** "would block 1,204 Googlebot hits". */
  describe(formatCount: (count: number) => string, noChange = t('would change no hit in the log')): Message {
    const parts = [
      this.blocked.size > 0 && t('would block {0}', describeHits(this.blocked, formatCount)),
      this.allowed.size > 0 && t('would allow {0}', describeHits(this.allowed, formatCount)),
    ];
    return joinMessages(parts, ', ') || noChange;
  }
}

/** Names Googlebot if it is affected, else the crawler with most hits. */
function describeHits(counts: ReadonlyMap<string, number>, formatCount: (count: number) => string): Message {
  const crawler = counts.has(GOOGLEBOT.name)
    ? GOOGLEBOT.name
    : counts.entries().reduce((a, b) => (b[1] > a[1] ? b : a))[0];
  const count = counts.get(crawler) ?? 0;
  const otherCount = counts.values().reduce((sum, value) => sum + value) - count;
  const name = truncateText(crawler, 40);
  const hits = count === 1 ? t('1 {0} hit', name) : t('{0} {1} hits', formatCount(count), name);
  return otherCount === 0 ? hits : t('{0} and {1} of other crawlers', hits, formatCount(otherCount));
}
