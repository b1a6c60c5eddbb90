import { memoizeWeakly } from '../../base/collections.ts';
import { majorEngines, resolveCrawler, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { crawlers } from '../../catalog/crawlers/index.ts';
import { purposes } from '../../catalog/purposes.ts';
import type { Robots } from '../robots.ts';

/** The crawlers on a file's User-agent lines, in file order and each once. `*` is not among them. */
export const getNamedCrawlers = memoizeWeakly((robots: Robots): readonly ResolvedCrawler[] => {
  const values = robots.lines
    .filter((line) => line.lenientField === 'user-agent')
    .map((line) => line.value.trim());
  const named = values.filter(Boolean).map(resolveCrawler);
  return deduplicateCrawlers(named.filter(({ name }) => !name.startsWith('*')));
});

/** Search engines first. */
export const mainCrawlers: readonly ResolvedCrawler[] = deduplicateCrawlers([
  ...majorEngines,
  ...purposes.flatMap((purpose) => crawlers.filter((crawler) => crawler.main && crawler.purpose === purpose)),
]);

export function deduplicateCrawlers(candidates: Iterable<ResolvedCrawler>): ResolvedCrawler[] {
  const byName = new Map<string, ResolvedCrawler>();
  for (const crawler of candidates) {
    const name = crawler.name.toLowerCase();
    if (!byName.has(name)) byName.set(name, crawler);
  }
  return [...byName.values()];
}
