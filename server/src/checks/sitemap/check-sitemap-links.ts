import { getOrCreate } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { getParentUri } from '../../base/uri.ts';
import type { Project, Site } from '../../project/project.ts';
import { encodeFilePath } from '../../project/site/pages/page-paths.ts';
import { findDeclaredOrigin } from '../../project/site/site-origin.ts';
import {
  findLinkedFile,
  getSitemapLinks,
  listSitemapPaths,
  SitemapGeneration,
  type SitemapLink,
} from '../../project/site/sitemaps/sitemap-links.ts';
import {
  getSitemap,
  isSitemapTemplate,
  readSitemapSource,
} from '../../project/site/sitemaps/sitemap-source.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { findHost } from '../../robots/origin.ts';
import { runChecks } from '../check.ts';
import { isAtLeast, type Diagnostic } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';
import { applySeverityOverrides } from '../runner/reporting.ts';
import { checkSitemap } from './check-sitemap.ts';
import type { BrokenSitemapLink } from './sitemap-check.ts';

const STATIC_FILE = /\.(?:xml|gz|txt)$/i;
const STORAGE_HOST =
  /^(?:cdn|static|assets|storage|sitemaps?)\d*\.|\.(?:amazonaws\.com|cloudfront\.net|googleapis\.com)$/;

/** A Sitemap line leads to an index, and that to a sitemap. The protocol allows no further level. */
const MAX_LINK_DEPTH = 2;

/**
 * The checks of a robots.txt or a sitemap that need the other files of its site. None for other kinds.
 * @param depth The number of links that led to `source`.
 */
export async function checkSitemapLinks(
  project: Project,
  source: SourceFile,
  depth = 0,
): Promise<Diagnostic[]> {
  const isSitemap = source.kind === 'sitemap';
  if (isSitemap ? isSitemapTemplate(source) : source.kind !== 'robots') return [];
  const site: Site | undefined = isSitemap
    ? ((await project.findSite(source.uri)) ?? { robots: undefined, webRoot: getParentUri(source.uri) })
    : await project.findSiteByRobotsUri(source.uri);
  const links = getSitemapLinks(source);
  const declaredOrigin = site && (await findDeclaredOrigin(project, site));
  const guessedOrigins = site && isSitemap ? await findServingOrigins(project, site, source.uri) : [];
  const origins = declaredOrigin === undefined ? guessedOrigins : [declaredOrigin];
  return runChecks(getChecks('sitemap-links'), {
    sitemap: isSitemap ? { text: source.text, sitemap: getSitemap(source) } : undefined,
    origins,
    originSource: site?.origin === undefined ? 'guess' : 'config',
    brokenLinks:
      site && depth < MAX_LINK_DEPTH
        ? await findBrokenLinks(project, site, source, selectLocalLinks(links, origins), depth)
        : [],
  });
}

/** The origins of the Sitemap lines that name `uri`, else of those that name any local file. */
async function findServingOrigins(project: Project, site: Site, uri: string): Promise<string[]> {
  if (site.robots === undefined || project.findKind(site.robots) !== 'robots') return [];
  // The check of the robots.txt reports why it cannot be read.
  const robots = await project
    .readSource(site.robots)
    .catch((error: unknown) => void rethrowUnlessInputError(error));
  const links = robots ? getSitemapLinks(robots) : [];
  const uris = await Promise.all(links.map(({ url }) => findLinkedFile(project, site, url)));
  const directLinks = links.filter((_, index) => uris[index] === uri);
  const localLinks =
    directLinks.length > 0 ? directLinks : links.filter((_, index) => uris[index] !== undefined);
  return [...new Set(localLinks.map(({ url }) => url.origin))].filter(
    (origin) => !isStorageHost(findHost(origin)),
  );
}

/** A link to another host says nothing about the local files. */
function selectLocalLinks(links: readonly SitemapLink[], origins: readonly string[]): SitemapLink[] {
  const hosts = new Set(origins.length > 0 ? origins.map(findHost) : links.map(({ url }) => url.host));
  if (origins.length === 0 && hosts.size > 1) return [];
  return links.filter(({ url }) => hosts.has(url.host) && (origins.length > 0 || !isStorageHost(url.host)));
}

function isStorageHost(host = ''): boolean {
  return STORAGE_HOST.test(host);
}

async function findBrokenLinks(
  project: Project,
  site: Site,
  source: SourceFile,
  links: readonly SitemapLink[],
  depth: number,
): Promise<BrokenSitemapLink[]> {
  const brokenLinks: BrokenSitemapLink[] = [];
  const linkedPaths = new Set(links.map(({ url }) => url.pathname));
  for (const { span, url } of links) {
    if (!STATIC_FILE.test(url.pathname) || url.search !== '') continue;
    const uri = await findLinkedFile(project, site, url, source.uri);
    if (uri !== undefined) {
      const cause = await project.getCache(LinkedSitemapErrors).find(uri, url.origin, depth + 1);
      if (cause) brokenLinks.push({ span, url: url.href, cause });
    } else if (!(await project.getCache(SitemapGeneration).isPossible(site))) {
      const paths = (source.kind === 'robots' ? await listSitemapPaths(project, site) : []).filter(
        (other) => !linkedPaths.has(encodeFilePath(other)),
      );
      const [path, ...others] =
        paths.length > 1 ? paths.filter((other) => /index\.xml$/i.test(other)) : paths;
      const replacement = path && others.length === 0 ? url.origin + encodeFilePath(path) : undefined;
      const advice = replacement
        ? t('Did you mean {0}?', formatCodeSpan(replacement))
        : t('Add the file, or correct the URL.');
      const cause = joinMessages([t('The web root has no such file.'), advice]);
      brokenLinks.push({ span, url: url.href, cause, replacement });
    }
  }
  return brokenLinks;
}

/** A gzipped sitemap, or one with another name, is not checked by itself. Its first error is reported at the link. */
class LinkedSitemapErrors {
  private readonly errorsByKey = new Map<string, Promise<Message | undefined>>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  /** @param origin That of the link, on which the result depends. */
  find(uri: string, origin: string, depth: number): Promise<Message | undefined> {
    return getOrCreate(this.errorsByKey, `${depth} ${origin} ${uri}`, async () => {
      if (this.project.findKind(uri) === 'sitemap' || this.project.isExcluded(uri)) return undefined;
      try {
        const source = await readSitemapSource(this.project, uri);
        const diagnostics = applySeverityOverrides(
          [...checkSitemap(source), ...(await checkSitemapLinks(this.project, source, depth))],
          source,
          this.project.config,
        );
        const first = diagnostics.find(({ severity }) => isAtLeast(severity, 'warning'));
        return first && t('On its line {0}: {1}', source.getRange(first.span).start.line + 1, first.message);
      } catch (error) {
        return rethrowUnlessInputError(error).userMessage;
      }
    });
  }

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    if (isCreatedOrDeleted || this.errorsByKey.keys().some((key) => key.endsWith(` ${uri}`)))
      this.errorsByKey.clear();
  }
}
