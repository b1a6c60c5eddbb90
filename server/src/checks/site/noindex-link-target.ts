import { getOrCreate, groupBy } from '../../base/collections.ts';
import { joinMessages, t } from '../../base/message.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { getNoindexKey, type Noindex } from '../../project/site/pages/noindex.ts';
import { getLinkSpan, type PageLink, type PageSummary } from '../../project/site/pages/page-summary.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult } from '../diagnostic.ts';
import {
  findBlockingLine,
  findNoindex,
  findPageAtPath,
  formatPath,
  formatPaths,
  isOnSiteHost,
  MAX_ITEMIZED_COUNT,
} from './site-check.ts';
import { createSiteWidePredicate } from './site-noindex.ts';

interface Reference {
  readonly page: PageSummary;
  readonly link: PageLink;
  readonly linkIndex: number;
  readonly noindex: Noindex;
}

export const noindexLinkTarget = defineCheck({
  id: 'noindex-link-target',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'A canonical or hreflang link names a page that says noindex.',
  },
  *run(site) {
    const isSiteWide = createSiteWidePredicate(site);
    const references = site.pages
      .flatMap((page) => listReferences(site, page))
      .filter(({ noindex }) => !isSiteWide(noindex));
    for (const ofKind of groupBy(references, ({ link }) => link.kind).values()) {
      const byTarget = [...groupBy(ofKind, ({ noindex }) => getNoindexKey(noindex)).values()];
      // Many targets have a common cause, such as a language that is not published yet.
      for (const group of byTarget.length > MAX_ITEMIZED_COUNT ? [ofKind] : byTarget) {
        const [first, ...others] = group;
        const result = createResult(first);
        const byUri = groupBy(others, ({ page }) => page.uri);
        yield {
          ...result,
          uri: first.page.uri,
          message: joinMessages([
            result.message,
            others.length > 0 &&
              t(
                'Further links of this kind: {0}, on {1}.',
                others.length,
                formatPaths(others.map(({ page }) => page.paths[0])),
              ),
          ]),
          getDetails: (uri) => byUri.get(uri)?.map(createResult) ?? [],
        };
      }
    }
  },
});

/** The links of an indexable page to other pages that Googlebot fetches and must not index. */
function listReferences(site: SiteData, page: PageSummary): Reference[] {
  // `x-default` repeats the link of one language.
  const referencesByTarget = new Map<string, Reference>();
  for (const [linkIndex, link] of page.links.entries()) {
    if ((link.kind !== 'canonical' && link.kind !== 'hreflang') || !isOnSiteHost(link, site)) continue;
    const noindex = findNoindex(site, GOOGLEBOT, link.path);
    // A blocked target is reported as `blocked-resource`. A redirect is followed, as `x-default` often requires.
    if (
      noindex &&
      !findBlockingLine(site.robots, GOOGLEBOT, link.path) &&
      !findPageAtPath(site, link.path)?.isRedirect
    )
      getOrCreate(referencesByTarget, `${link.kind} ${link.path}`, () => ({
        page,
        link,
        linkIndex,
        noindex,
      }));
  }
  const references = [...referencesByTarget.values()];
  const [path] = page.paths;
  const isListed =
    references.length > 0 &&
    !page.isRedirect &&
    !findNoindex(site, GOOGLEBOT, path) &&
    !findBlockingLine(site.robots, GOOGLEBOT, path);
  return isListed ? references : [];
}

function createResult({ page, link, linkIndex, noindex }: Reference): CheckResult {
  const isCanonical = link.kind === 'canonical';
  return {
    span: getLinkSpan(page, linkIndex),
    severity: isCanonical ? 'warning' : 'information',
    message: isCanonical
      ? t(
          'The canonical URL {0} says noindex, so this page may drop out of search results with it. Name an indexable URL, or remove the noindex.',
          formatPath(link.path),
        )
      : t(
          'The language version {0} says noindex, so search engines ignore this link. Remove the link, or the noindex.',
          formatPath(link.path),
        ),
    related: [{ location: noindex.location, message: t('The noindex of the page') }],
  };
}
