import { formatList } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { getUriPath } from '../../base/uri.ts';
import { GOOGLEBOT, majorEngines, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getNoindexKey, type Noindex } from '../../project/site/pages/noindex.ts';
import type { PageSummary } from '../../project/site/pages/page-summary.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { getContentSpan } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import type { Fix } from '../diagnostic.ts';
import { createPrivateSiteFixes, isNonProductionFile } from '../fixes/private-site.ts';
import { isAmbiguousPrefix, splitLocalePrefix } from './locales.ts';
import {
  findBlockingLine,
  findNoindex,
  findPageAtPath,
  isIgnoredInRobots,
  isOnSiteHost,
} from './site-check.ts';

const ID = 'site-noindex';

export const siteNoindex = defineCheck({
  id: ID,
  meta: {
    target: 'site',
    severity: 'error',
    description: 'The home page, or every page, says noindex.',
  },
  *run(site) {
    const { robots } = site;
    const engines = majorEngines.filter((engine) => findHomeNoindex(site, engine));
    const [engine] = engines;
    const noindex = engine && findHomeNoindex(site, engine);
    if (!noindex || (robots && isDeclaredPrivate(robots))) return;
    const { uri } = noindex.location;
    const names = formatList(engines.map(({ name }) => name));
    yield {
      uri,
      affectedUri: findPageAtPath(site, getHomePath(site))?.uri,
      span: noindex.span,
      severity: isNonProductionFile(getUriPath(uri))
        ? 'information'
        : engine === GOOGLEBOT
          ? 'error'
          : 'warning',
      message: isEveryPageNoindex(site, engine)
        ? t(
            'This tells {0} not to index the home page, and no other page may be indexed either. The site will drop out of search results. Remove the noindex, or limit it to previews.',
            names,
          )
        : t(
            'This tells {0} not to index the home page, which will drop out of search results. Remove the noindex, or limit it to previews.',
            names,
          ),
      createFixes: (source) => createFixes(source, robots),
    };
  },
});

/** Whether `site-noindex` explains `noindex`, so that its further effects need no findings of their own. */
export function createSiteWidePredicate(site: SiteData): (noindex: Noindex) => boolean {
  const home = findHomeNoindex(site, GOOGLEBOT);
  const isEveryPage = home !== undefined && isEveryPageNoindex(site, GOOGLEBOT);
  return (noindex) => isEveryPage || (home !== undefined && getNoindexKey(home) === getNoindexKey(noindex));
}

/** "This site is private" is one decision, whichever of the two checks it was recorded for. */
export function isDeclaredPrivate(robots: SourceFile): boolean {
  const line = findBlockingLine(robots, GOOGLEBOT, '/');
  return (
    isIgnoredInRobots(robots, ID, { start: 0, end: 0 }) ||
    (line !== undefined && isIgnoredInRobots(robots, 'site-closed', getContentSpan(line)))
  );
}

function getHomePath(site: SiteData): string {
  return site.basePath ? (findPageAtPath(site, site.basePath)?.paths[0] ?? site.basePath) : '/';
}

/** The home pages of the languages. None if their directories are more probably sections of the site. */
function listLocaleHomes({ pages, basePath = '' }: SiteData): PageSummary[] {
  const splitPath = ({ paths: [path], uri }: PageSummary): ReturnType<typeof splitLocalePrefix> =>
    path.startsWith(basePath) ? splitLocalePrefix(path.slice(basePath.length), uri) : undefined;
  const homes = pages.filter((page) => splitPath(page)?.rest === '/');
  return homes.some((page) => !isAmbiguousPrefix(splitPath(page)?.prefix ?? '')) ? homes : [];
}

/** Whether a site without a home page starts at `localeHomes`, as opposed to a home page that was not read. */
function startsAtLocaleHomes({ pages, filePaths }: SiteData, localeHomes: readonly PageSummary[]): boolean {
  const [first] = localeHomes;
  if (!first || filePaths.some((path) => /^\/index\.\w+$/.test(path))) return false;
  const [prefix] = first.paths;
  if (localeHomes.length > 1 || prefix.includes(WILDCARD_SENTINEL)) return true;
  const otherPages = pages.filter((page) => page !== first && page.paths[0] !== '/404.html');
  return otherPages.length > 0 && otherPages.every(({ paths: [path] }) => path.startsWith(prefix));
}

/** The other page of the site that `page` redirects to, or names as its canonical URL. */
function findForwardTarget(site: SiteData, page: PageSummary): PageSummary | undefined {
  const { redirectTarget, links } = page;
  const link =
    redirectTarget && isOnSiteHost(redirectTarget, site)
      ? redirectTarget
      : links.find(({ kind }) => kind === 'canonical');
  return link && !page.paths.includes(link.path) ? findPageAtPath(site, link.path) : undefined;
}

function findHomeNoindex(site: SiteData, engine: ResolvedCrawler): Noindex | undefined {
  const homePath = getHomePath(site);
  const home = findPageAtPath(site, homePath);
  const target = home && findForwardTarget(site, home);
  const forwards = home?.isRedirect === true || target !== undefined;
  const noindex = forwards ? undefined : findNoindex(site, engine, homePath);
  if (noindex || (home && !forwards)) return noindex;
  // The home page forwards to those of the languages, or to another page. Its own noindex is then correct.
  if (target && !target.isRedirect && !findForwardTarget(site, target))
    return findNoindex(site, engine, target.paths[0]);
  const localeHomes = listLocaleHomes(site);
  if (!home && !startsAtLocaleHomes(site, localeHomes)) return undefined;
  const entryPages =
    localeHomes.length > 0 ? localeHomes : site.pages.filter((page) => page !== home && !page.isRedirect);
  const directives = entryPages.map(({ paths }) => findNoindex(site, engine, paths[0]));
  return directives.includes(undefined) ? undefined : directives[0];
}

function isEveryPageNoindex(site: SiteData, engine: ResolvedCrawler): boolean {
  const pages = site.pages.filter(({ isRedirect }) => !isRedirect);
  return pages.length > 1 && pages.every(({ paths }) => findNoindex(site, engine, paths[0]));
}

/** JSON has no comments, so for such a file the decision is recorded in robots.txt. */
function createFixes(source: SourceFile, robots: SourceFile | undefined): Fix[] {
  const fixes = createPrivateSiteFixes(ID, { path: source.options.path, text: source.text });
  if (fixes.length > 0 || !robots) return fixes;
  return createPrivateSiteFixes(ID, { path: 'robots.txt', text: robots.text }).map((fix) => ({
    ...fix,
    target: robots,
  }));
}
