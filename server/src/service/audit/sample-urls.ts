import type { ListedUrl } from '../../checks/site/site-check.ts';
import type { SitemapSummary } from '../../project/site/sitemaps/sitemap-summary.ts';

/** Picks up to `maxCount` entries: equally many from each sitemap where possible, evenly spaced within it. */
export function sampleListedUrls(
  sitemaps: readonly SitemapSummary[],
  maxCount: number,
  isEligible: (path: string) => boolean,
): ListedUrl[] {
  const listEntries = ({ entries }: SitemapSummary): IteratorObject<ListedUrl['entry']> =>
    Iterator.from(entries).filter(({ path }) => isEligible(path));
  // The smallest come first, so that their unused share passes to the others.
  const bySize = sitemaps
    .map((sitemap) => ({ sitemap, entryCount: listEntries(sitemap).reduce((count) => count + 1, 0) }))
    .sort((a, b) => a.entryCount - b.entryCount);
  const sample = new Map<string, ListedUrl>();
  for (const [sitemapIndex, { sitemap, entryCount }] of bySize.entries()) {
    const quota = Math.min(entryCount, Math.round((maxCount - sample.size) / (bySize.length - sitemapIndex)));
    let [index, takenCount] = [0, 0];
    for (const entry of listEntries(sitemap)) {
      if (takenCount * entryCount > index++ * quota || takenCount === quota || sample.has(entry.path))
        continue;
      sample.set(entry.path, { sitemap, entry });
      takenCount++;
    }
  }
  return [...sample.values()];
}
