import { memoizeWeakly } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { t, type Message } from '../../base/message.ts';
import type { Location, Span } from '../../base/span.ts';
import { getUriPath } from '../../base/uri.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getBaseName } from '../../project/file-kinds.ts';
import { RobotsVariant } from '../../project/generated/robots-variant.ts';
import type { Site } from '../../project/project.ts';
import type { Noindex } from '../../project/site/pages/noindex.ts';
import type { PageSummary } from '../../project/site/pages/page-summary.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SitemapEntry, SitemapSummary } from '../../project/site/sitemaps/sitemap-summary.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { getContentSpan, type Line } from '../../robots/syntax/lines.ts';
import type { RequestTarget } from '../../robots/url.ts';
import type { CheckResult, Fix, RelatedLocation } from '../diagnostic.ts';
import { isIgnoredAt } from '../runner/ignore-comments.ts';

export interface RobotsLocationContext {
  /** A robots.txt or a generator. */
  readonly source: SourceFile;
  /** The site that the directory of `source` belongs to. */
  readonly site: Site | undefined;
  /** The site that `source` is probably meant for, if its web root is a sibling of `source`. */
  readonly adjacentSite: Site | undefined;
}

/** One cause, reported in one file of the site. */
export interface SiteCheckResult extends CheckResult {
  /** The file that `span` and `fixes` refer to. */
  readonly uri: string;
  /** A batch run that includes this page also reports the finding, even if it does not include `uri`. */
  readonly affectedUri?: string | undefined;
  /** `span` and `fixes` refer to the served text of robots.txt, which for a generator is not the text of `uri`. */
  readonly isOnRule?: true;
  /** Replaces `fixes` where they depend on the text of that file, which the site's data does not retain. */
  readonly createFixes?: (source: SourceFile) => readonly Fix[];
  /** The effects of the cause in another file. They are shown while that file is open, or checked without `uri`. */
  readonly getDetails?: (uri: string) => readonly CheckResult[];
  /** The files in which the details are always shown. */
  readonly detailUris?: readonly string[];
}

/** How many other locations a finding points to. */
export const MAX_RELATED_COUNT = 10;

/** Up to this many effects of one cause are reported individually, also in files that are not open. */
export const MAX_ITEMIZED_COUNT = 3;

export function findBlockingLine(
  robots: SourceFile | undefined,
  crawler: ResolvedCrawler,
  path: string,
): Line | undefined {
  const rule = robots?.robotsFile.maskedRobots.getPolicy(crawler).findDecidingRule(path);
  return rule?.allow === false ? rule.line : undefined;
}

export function locateRule(
  robots: SourceFile,
  line: Line,
): Pick<SiteCheckResult, 'uri' | 'span' | 'isOnRule'> {
  return { uri: robots.uri, span: getContentSpan(line), isOnRule: true };
}

/** @param span In the served text. The comment may be in a generator, or in a file that it imports. */
export function isIgnoredInRobots(robots: SourceFile, checkId: string, span: Span): boolean {
  if (!(robots instanceof RobotsVariant)) return isIgnoredAt(robots, checkId, span);
  const sourceSpan = robots.getSourceSpan(span);
  return (
    isIgnoredAt(robots.getSourceFile(sourceSpan.uri), checkId, sourceSpan) ||
    isIgnoredAt(robots.source, checkId, { start: Infinity, end: Infinity })
  );
}

export function isOnSiteHost({ host }: RequestTarget, site: SiteData): boolean {
  return host === undefined || host === site.host;
}

/** A page's usual path takes precedence over an alias of another, and a root layout's noindex over its page. */
const indexPagesByPath = memoizeWeakly((pages: SiteData['pages']) => {
  const pagesByPath = new Map<string, PageSummary>();
  for (const page of pages)
    for (const path of page.paths) if (!pagesByPath.has(path)) pagesByPath.set(path, page);
  for (const page of pages) {
    const other = pagesByPath.get(page.paths[0]);
    if (other?.paths[0] !== page.paths[0] || !other.noindex) pagesByPath.set(page.paths[0], page);
  }
  return pagesByPath;
});

/** A local page is served whatever the query. A fetched page stands only for the URL that was requested. */
export function findPageAtPath({ pages }: SiteData, path: string): PageSummary | undefined {
  const pagesByPath = indexPagesByPath(pages);
  const page = pagesByPath.get(path);
  if (page || !path.includes('?')) return page;
  const pageWithoutQuery = pagesByPath.get(path.slice(0, path.indexOf('?')));
  return pageWithoutQuery && /^https?:/.test(pageWithoutQuery.uri) ? undefined : pageWithoutQuery;
}

const indexPagesByUri = memoizeWeakly(
  (pages: SiteData['pages']) => new Map(pages.map((page) => [page.uri, page])),
);

export function findPageByUri({ pages }: SiteData, uri: string): PageSummary | undefined {
  return indexPagesByUri(pages).get(uri);
}

/** The tag or header that tells `engine` not to index `path`. */
export function findNoindex(site: SiteData, engine: ResolvedCrawler, path: string): Noindex | undefined {
  const tag = findPageAtPath(site, path)?.noindex;
  if (tag?.engines.includes(engine)) return tag;
  const header = site.headers?.findNoindex(path);
  return header?.engines.includes(engine) ? header : undefined;
}

export function formatPath(path: string): string {
  return formatCodeSpan(path.replaceAll(WILDCARD_SENTINEL, '*'));
}

/** Two examples, and the count of the others. */
export function formatPaths(paths: Iterable<string>): Message {
  return formatList([...new Set(paths)].map(formatPath), 2);
}

export function relateToRule(robots: SourceFile, line: Line): RelatedLocation[] {
  return [{ location: robots.getLocation(getContentSpan(line)), message: t('The rule that blocks it') }];
}

export interface ListedUrl {
  readonly sitemap: SitemapSummary;
  readonly entry: SitemapEntry;
}

export function formatSitemapNames(urls: readonly ListedUrl[]): Message {
  const sitemaps = new Set(urls.map(({ sitemap }) => sitemap));
  return formatList(
    [...sitemaps].map(({ uri }) => formatCodeSpan(getBaseName(getUriPath(uri)))),
    2,
  );
}

/** The text of a sitemap is not retained, so each points at the start of a line, which may hold many entries. */
export function relateToEntries(urls: readonly ListedUrl[]): RelatedLocation[] {
  const locations = urls
    .slice(0, MAX_RELATED_COUNT)
    .map(({ sitemap: { uri }, entry: { line } }): [string, Location] => {
      const position = { line: line - 1, character: 0 };
      return [`${line} ${uri}`, { uri, range: { start: position, end: position } }];
    });
  return [...new Map(locations).values()].map((location) => ({
    location,
    message: t('The entry in the sitemap'),
  }));
}
