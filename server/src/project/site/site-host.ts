import { getRelativePath } from '../../base/uri.ts';
import { findHost, findSiteHost } from '../../robots/origin.ts';
import type { Project, Site } from '../project.ts';
import type { SourceFile } from '../source-file.ts';
import type { PageLink, PageSummary } from './pages/page-summary.ts';
import { findDeclaredOrigin } from './site-origin.ts';
import type { SitemapSummary } from './sitemaps/sitemap-summary.ts';

const SERVER_NAMES =
  /(?:^|^[^#\r\n]{0,200}[{;])[ \t]*(?:server_name|ServerName|ServerAlias)[ \t]+([^;#\r\n]+)/gim;
const SERVER_BLOCK = /^[ \t]*(?:server\s*\{|<VirtualHost\b)/gim;
const SERVER_CONFIG = /\.(?:conf|nginx|vhost)\b[^/]*$|\/sites-\w+\/[^/]+$/i;
/** Such as `docker/dev/` or `.ddev/`. */
const DEVELOPMENT_DIRECTORY = /(?:^|\/)(?:dev|development|local|\.[^/]+)\//;
/** A registered domain or its `www`. Any other subdomain may be a staging server or a service. */
const MAIN_DOMAIN =
  /^(?:www\.)?[a-z\d-]+(?:\.(?:co|com|org|net))?\.(?!(?:test|local|localhost|internal|lan)$)[a-z]{2,}$/i;

/** The host of a site, from the most reliable source that names one. */
export async function inferSiteHost(
  project: Project,
  site: Site,
  evidence: {
    readonly pages: readonly PageSummary[];
    readonly filePaths: readonly string[];
    readonly robots: SourceFile | undefined;
    readonly sitemaps: readonly SitemapSummary[];
    readonly serverConfigs: readonly SourceFile[];
  },
): Promise<string | undefined> {
  const { pages, filePaths, robots, sitemaps, serverConfigs } = evidence;
  return (
    findHost(await findDeclaredOrigin(project, site)) ??
    findLinkHost(pages, ({ kind, path }, { paths }) => kind === 'canonical' && paths.includes(path)) ??
    (robots && findSiteHost(robots.robotsFile)) ??
    sitemaps
      .values()
      .flatMap(({ entries }) => entries)
      .next().value?.host ??
    findServerName(serverConfigs) ??
    findPreviewImageHost(pages, filePaths)
  );
}

/** The most frequent host among the first absolute link of each page that `isOwnLink` accepts. */
function findLinkHost(
  pages: readonly PageSummary[],
  isOwnLink: (link: PageLink, page: PageSummary) => boolean,
): string | undefined {
  const counts = new Map<string, number>();
  for (const page of pages) {
    const host = page.links.find((link) => link.host !== undefined && isOwnLink(link, page))?.host;
    if (host !== undefined) counts.set(host, (counts.get(host) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** The main domain from which the pages take a preview image that is a file of the site. */
function findPreviewImageHost(
  pages: readonly PageSummary[],
  filePaths: readonly string[],
): string | undefined {
  const localPaths = new Set(filePaths);
  return findLinkHost(
    pages,
    ({ kind, host = '', path }) => kind.endsWith(':image') && localPaths.has(path) && MAIN_DOMAIN.test(host),
  );
}

/** Whether the project configures one server in all, which is then that of its site, whatever its name. */
export async function hasSingleServer(project: Project, sources: readonly SourceFile[]): Promise<boolean> {
  const [source] = sources.filter(({ text }) => text.match(SERVER_BLOCK)?.length === 1);
  if (!source || DEVELOPMENT_DIRECTORY.test(getRelativePath(project.root, source.uri))) return false;
  const uris = await project.listFilesOfKind('headers', project.root);
  return uris.every((uri) => uri === source.uri || !SERVER_CONFIG.test(uri));
}

/** Undefined unless the configurations serve exactly one main domain. */
function findServerName(sources: readonly SourceFile[]): string | undefined {
  const names = sources
    .flatMap(({ text }) => [...text.matchAll(SERVER_NAMES)])
    .flatMap(([, list = '']) => list.trim().split(/\s+/))
    .filter((name) => MAIN_DOMAIN.test(name));
  return new Set(names.map((name) => name.replace(/^www\./i, ''))).size === 1
    ? names[0]?.toLowerCase()
    : undefined;
}
