import { groupBy } from '../../base/collections.ts';
import { t } from '../../base/message.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { getNoindexKey, type Noindex } from '../../project/site/pages/noindex.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult } from '../diagnostic.ts';
import {
  findBlockingLine,
  findNoindex,
  formatPaths,
  formatSitemapNames,
  MAX_ITEMIZED_COUNT,
  MAX_RELATED_COUNT,
  relateToEntries,
  type ListedUrl,
} from './site-check.ts';
import { createSiteWidePredicate } from './site-noindex.ts';

interface Conflict extends ListedUrl {
  readonly noindex: Noindex;
}

export const sitemapListsNoindex = defineCheck({
  id: 'sitemap-lists-noindex',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'A sitemap lists a page with noindex.',
  },
  *run(site) {
    const conflicts = listConflicts(site);
    const groups = [...groupBy(conflicts, ({ noindex }) => getNoindexKey(noindex)).values()];
    if (groups.length <= MAX_ITEMIZED_COUNT) {
      for (const group of groups) {
        yield {
          ...createDirectiveResult(group),
          uri: group[0].noindex.location.uri,
          detailUris: group.length <= MAX_ITEMIZED_COUNT ? group.map(({ sitemap }) => sitemap.uri) : [],
          getDetails: (uri: string) =>
            group.filter(({ sitemap }) => sitemap.uri === uri).map(createEntryResult),
        };
      }
      return;
    }
    // With many pages, the cause is the program that writes the sitemap.
    for (const [sitemap, listed] of groupBy(conflicts, (conflict) => conflict.sitemap)) {
      const [first, ...others] = listed;
      const byUri = groupBy(listed, ({ noindex }) => noindex.location.uri);
      yield {
        uri: sitemap.uri,
        span: createEntryResult(first).span,
        message: t(
          'This sitemap lists {0}, whose pages say noindex. Remove the entries, or the noindex.',
          formatPaths(listed.map(({ entry }) => entry.path)),
        ),
        related: listed
          .slice(0, MAX_RELATED_COUNT)
          .map(({ noindex }) => ({ location: noindex.location, message: t('The noindex of the page') })),
        getDetails: (uri: string) =>
          uri === sitemap.uri
            ? others.map(createEntryResult)
            : [...groupBy(byUri.get(uri) ?? [], ({ noindex }) => noindex.span.start).values()].map(
                createDirectiveResult,
              ),
      };
    }
  },
});

function listConflicts(site: SiteData): Conflict[] {
  const conflicts: Conflict[] = [];
  if (!site.headers && !site.pages.some(({ noindex }) => noindex)) return conflicts;
  const isSiteWide = createSiteWidePredicate(site);
  for (const sitemap of site.sitemaps) {
    for (const entry of sitemap.entries) {
      const noindex = findNoindex(site, GOOGLEBOT, entry.path);
      // A blocked noindex has no effect, which two other checks report.
      if (noindex && !isSiteWide(noindex) && !findBlockingLine(site.robots, GOOGLEBOT, entry.path))
        conflicts.push({ sitemap, entry, noindex });
    }
  }
  return conflicts;
}

function createDirectiveResult(conflicts: readonly [Conflict, ...Conflict[]]): CheckResult {
  return {
    span: conflicts[0].noindex.span,
    message: t(
      'This keeps {0} out of search results, but {1} asks for it to be listed. Change one of the two.',
      formatPaths(conflicts.map(({ entry }) => entry.path)),
      formatSitemapNames(conflicts),
    ),
    related: relateToEntries(conflicts),
  };
}

function createEntryResult({ entry, noindex }: Conflict): CheckResult {
  return {
    span: entry.span,
    message: t('Search engines will not list this URL: its page says noindex. Remove the entry, or the tag.'),
    related: [{ location: noindex.location, message: t('The noindex of the page') }],
  };
}
