import type { WithNotices } from '../../../base/notice.ts';
import { WILDCARD_SENTINEL } from '../../../robots/matching/symbolic-path.ts';
import { getUnreadNotices } from '../headers/host-files.ts';
import type { Project } from '../../project.ts';
import { getNoindexKey, summarizeNoindex } from '../pages/noindex.ts';
import { getPathAliases } from '../pages/page-paths.ts';
import { PageSummarizer, type PageSummary } from '../pages/page-summary.ts';
import { loadReferences } from './route-links.ts';
import { loadRouteTable } from './route-table.ts';
import { loadRoutes } from './routes.ts';
import type { LocatedDroppedValue } from '../pages/source-tags.ts';
import type { Site } from '../site-finder.ts';

/** The pages of the framework of `site`, for the site checks. */
export async function loadRoutePages(
  project: Project,
  site: Site,
  now: number,
): Promise<WithNotices & { pages: PageSummary[]; basePath: string; droppedValues: LocatedDroppedValue[] }> {
  const routes = await loadRoutes(project, site);
  const { basePath } = await loadRouteTable(project, site);
  const homePaths = getRoutePaths(site, basePath || '/');
  const summarizer = new PageSummarizer();
  const pages: PageSummary[] = [];
  // A span refers to one file, so a layout or a component with links is added as a copy of its first route.
  const componentPages: PageSummary[] = [];
  const seenUris = new Set<string>();
  for (const { uri, path, tags, isRedirect, componentUris } of routes.toSorted(
    (a, b) => a.path.length - b.path.length,
  )) {
    const route = { paths: getRoutePaths(site, path), noindex: summarizeNoindex(tags, now), isRedirect };
    const summarize = async (fileUri: string): Promise<PageSummary> => ({
      ...route,
      uri: fileUri,
      ...summarizer.resolveLinks(await loadReferences(project, fileUri), path),
    });
    pages.push(await summarize(uri));
    // The site index has the HTML shell.
    for (const componentUri of isRedirect ? [] : componentUris.filter((other) => !other.endsWith('.html'))) {
      if (seenUris.has(componentUri)) continue;
      seenUris.add(componentUri);
      const page = await summarize(componentUri);
      if (page.links.length > 0) componentPages.push(page);
    }
  }
  // Without a home page, a noindex that a layout gives to every page stands for it.
  const noindexKeys = new Set(pages.map(({ noindex }) => noindex && getNoindexKey(noindex)));
  const [first] = pages;
  if (
    first?.noindex &&
    pages.length > 1 &&
    noindexKeys.size === 1 &&
    !pages.some(({ uri, paths }) => homePaths.includes(paths[0]) || uri === first.noindex?.location.uri)
  )
    pages.push({
      ...first,
      uri: first.noindex.location.uri,
      paths: basePath ? homePaths : ['/'],
      links: [],
      linkOffsets: [],
    });
  // A value in a layout occurs in each of its routes.
  const values = routes.flatMap(({ droppedValues }) => droppedValues);
  return {
    pages: [...pages, ...componentPages],
    basePath,
    notices: getUnreadNotices(routes.flatMap(({ tags }) => tags)),
    droppedValues: [...new Map(values.map((value) => [`${value.span.start} ${value.uri}`, value])).values()],
  };
}

function getRoutePaths({ application }: Site, path: string): PageSummary['paths'] {
  if (application?.hasDirectoryUrls && !/\.\w+$/.test(path) && !path.includes(WILDCARD_SENTINEL))
    return getPathAliases(path.replace(/\/?$/, '/'), 'index.html');
  if (path === '/') return [path];
  return [path, path.endsWith('/') ? path.slice(0, -1) : `${path}/`];
}
