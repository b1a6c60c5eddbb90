import { WILDCARD_CRAWLER, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { activeCrawlers, getPurpose } from '../../catalog/crawler-selection.ts';
import type { Purpose } from '../../catalog/crawler.ts';
import { purposes } from '../../catalog/purposes.ts';
import type { RobotsFile } from '../robots-file.ts';
import type { Robots } from '../robots.ts';
import { blocksAllPaths, summarizeAccess } from './access.ts';
import { getHoles } from './holes.ts';
import { deduplicateCrawlers, getNamedCrawlers, mainCrawlers } from './named-crawlers.ts';

/** What one crawler may fetch. */
export interface SummaryRow {
  /** `*` stands for any crawler that has no row. */
  readonly crawler: string;
  readonly purpose: Purpose;
  readonly access: 'allowed' | 'partial' | 'blocked';
  /** The verdict for a path that only a catch-all rule, or no rule, matches. */
  readonly allowedByDefault: boolean;
  /** The number of rules that give the opposite verdict for some path. */
  readonly exceptionCount: number;
  /** Whether it obeys robots.txt, or null if that is not known. */
  readonly obeys: 'yes' | 'partly' | 'no' | null;
}

/** Every active crawler and every name in `files`, by purpose. The main and the named crawlers come first. */
export function listSummaryCrawlers(...files: readonly Robots[]): ResolvedCrawler[] {
  return deduplicateCrawlers([
    ...mainCrawlers,
    ...files.flatMap(getNamedCrawlers),
    ...activeCrawlers,
    WILDCARD_CRAWLER,
  ]).sort((a, b) => purposes.indexOf(getPurpose(a)) - purposes.indexOf(getPurpose(b)));
}

export function createSummaryRow(robots: Robots, crawler: ResolvedCrawler): SummaryRow {
  const { isAllowedByDefault, exceptionCount } = summarizeAccess(robots.getPolicy(crawler));
  return {
    crawler: crawler.name,
    purpose: getPurpose(crawler),
    access: exceptionCount > 0 ? 'partial' : isAllowedByDefault ? 'allowed' : 'blocked',
    allowedByDefault: isAllowedByDefault,
    exceptionCount,
    obeys: crawler.obeys ?? null,
  };
}

/** Whether a hole of generated text could change what `crawler` may fetch. */
export function isAccessUnknown(file: RobotsFile, crawler: ResolvedCrawler): boolean {
  const view = file.robots.getCrawlerView(crawler);
  const policy = view.getPolicy(crawler);
  return getHoles(file).some(({ kind, line }) => {
    if (kind === 'lines' || kind === 'user-agent') return true;
    return (
      policy.groups.some((group) => group === view.findGroup(line)) &&
      (kind === 'allow' || !blocksAllPaths(policy))
    );
  });
}
