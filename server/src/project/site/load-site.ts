import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createNote, type Notice, type WithNotices } from '../../base/notice.ts';
import type { Project, Site } from '../project.ts';
import type { SourceFile } from '../source-file.ts';
import { loadHostHeaders } from './headers/host-headers.ts';
import { inferBasePath, prependBasePath } from './pages/base-path.ts';
import type { PageSummary } from './pages/page-summary.ts';
import { summarizeNoindex } from './pages/noindex.ts';
import { loadRoutePages } from './routes/route-pages.ts';
import type { SiteData } from './site-data.ts';
import { hasSingleServer, inferSiteHost } from './site-host.ts';
import { SiteIndex, type ScanProgress } from './pages/site-index.ts';
import { listOriginNotices } from './site-origin.ts';
import { loadSiteRobots } from './site-robots.ts';
import { SiteSitemaps } from './sitemaps/site-sitemaps.ts';
import type { SitemapSummary } from './sitemaps/sitemap-summary.ts';
import { isStaticSite } from './static-site.ts';
import { listUnbuiltPageNotices } from './unbuilt-pages.ts';

export interface LoadSiteOptions {
  readonly now: number;
  readonly onProgress?: ScanProgress | undefined;
}

/** `notices` names each file and directory that is missing from it. */
export interface LocalSiteData extends SiteData, WithNotices {
  /** The other texts that the site may serve as its robots.txt. */
  readonly otherRobots: readonly SourceFile[];
}

export async function loadSite(
  project: Project,
  site: Site,
  options: LoadSiteOptions,
): Promise<LocalSiteData> {
  const index = project.getCache(SiteIndex);
  const { variants, notices } = await loadSiteRobots(project, site);
  const [source] = variants;
  const files = await index.listFiles(site);
  const { pages, notices: pageNotices } = await index.loadPages(site, options.onProgress);
  const { sitemaps, notices: sitemapNotices } = await project.getCache(SiteSitemaps).load(site, source);
  const routes = await loadRoutePages(project, site, options.now);
  const headers = await loadHostHeaders(project, site);
  const host = await inferSiteHost(project, site, {
    pages,
    filePaths: files.paths,
    robots: source,
    sitemaps,
    serverConfigs: headers.sources,
  });
  const isOnlyServer =
    pages.length + routes.pages.length > 0 && (await hasSingleServer(project, headers.sources));
  // The pages of an application are sources, and a configured web root is served at `/`.
  const isInferred =
    !site.application && !project.configuredSites.some(({ webRoot }) => webRoot === site.webRoot);
  const basePath = isInferred ? inferBasePath(pages) : undefined;
  const servedPages = basePath ? pages.map((page) => prependBasePath(page, basePath)) : pages;
  return {
    robots: !basePath && source?.robotsFile.hasKnownRules ? source : undefined,
    otherRobots: basePath ? [] : variants.slice(1).filter(({ robotsFile }) => robotsFile.hasKnownRules),
    host,
    pages: [...servedPages, ...routes.pages].map((page) =>
      page.noindex && page.noindex.since > options.now ? { ...page, noindex: undefined } : page,
    ),
    sitemaps,
    headers: headers.isEmpty
      ? undefined
      : {
          symbolicPaths: headers.symbolicPaths,
          findNoindex: (path) => summarizeNoindex(headers.getTags(path, { host, isOnlyServer }), options.now),
        },
    hostConfiguration: headers.configuration,
    droppedValues: [...routes.droppedValues, ...headers.configuration.droppedValues],
    basePath: basePath ?? routes.basePath,
    localePrefixes: site.application?.localePrefixes,
    filePaths: basePath ? files.paths.map((path) => basePath + path) : files.paths,
    isStatic:
      sitemaps.length > 0 &&
      // Below an unknown base path, no listed URL matches a file.
      (basePath !== undefined || listsHomePage(sitemaps, pages)) &&
      files.notices.length === 0 &&
      (await isStaticSite(project, site, pages)),
    notices: notices.concat(
      basePath && source ? [createBasePathNote(basePath, source.uri)] : [],
      await listUnbuiltPageNotices(project, site),
      site.application?.notices ?? [],
      await listOriginNotices(project, site),
      files.notices,
      pageNotices,
      sitemapNotices,
      routes.notices,
      headers.notices,
    ),
  };
}

/** Whether a sitemap lists `/`, or the page of the site that `/` redirects to. */
function listsHomePage(sitemaps: readonly SitemapSummary[], pages: readonly PageSummary[]): boolean {
  const findPage = (path?: string): PageSummary | undefined => pages.find(({ paths }) => paths[0] === path);
  const homePath = findPage(findPage('/')?.redirectTarget?.path)?.paths[0] ?? '/';
  return sitemaps.some(({ entries }) => Iterator.from(entries).some(({ path }) => path === homePath));
}

function createBasePathNote(basePath: string, robotsUri: string): Notice {
  const message = t(
    'According to the canonical links, this file is served as {0}. Crawlers request only `/robots.txt`, so its rules were not applied to the pages. Publish them at the root of the host.',
    formatCodeSpan(`${basePath}/robots.txt`),
  );
  return createNote(message, robotsUri);
}
