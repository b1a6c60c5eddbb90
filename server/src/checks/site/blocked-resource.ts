import { getOrCreate, groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { GOOGLEBOT, resolveCrawler, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getLinkSpan, type LinkKind, type PageSummary } from '../../project/site/pages/page-summary.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { blocksAllPaths } from '../../robots/analysis/access.ts';
import { formatDirective, type Line } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult, Fix } from '../diagnostic.ts';
import {
  findBlockingLine,
  findNoindex,
  findPageByUri,
  formatPath,
  formatPaths,
  isOnSiteHost,
  relateToRule,
  type SiteCheckResult,
  locateRule,
} from './site-check.ts';
import { planExceptions, type CrawlTarget } from './unblock-fixes.ts';

type Purpose = Exclude<LinkKind, 'og:image' | 'twitter:image'> | 'preview' | 'ads' | 'app-links';

/** A request that a crawler makes for a page, or by convention, and that `line` blocks. */
interface BlockedRequest extends CrawlTarget {
  readonly purpose: Purpose;
  readonly line: Line;
  /** The index in the page's `links`. */
  readonly linkIndex?: number;
}

/** The requests that one rule blocks. A large site has millions of requests, and few distinct ones. */
interface RuleEffects {
  readonly requests: Map<string, BlockedRequest>;
  readonly pagesByPurpose: Map<Purpose, Set<PageSummary>>;
}

const GOOGLEBOT_IMAGE = resolveCrawler('Googlebot-Image');
const TWITTERBOT = resolveCrawler('Twitterbot');
/** Slack's crawler ignores robots.txt. */
const OPEN_GRAPH_CRAWLERS = [resolveCrawler('facebookexternalhit'), resolveCrawler('LinkedInBot')];

const CONVENTIONAL_FILES = new Map<string, [Purpose, ResolvedCrawler]>([
  ['/ads.txt', ['ads', GOOGLEBOT]],
  ['/app-ads.txt', ['ads', GOOGLEBOT]],
  ['/.well-known/assetlinks.json', ['app-links', GOOGLEBOT]],
  ['/.well-known/apple-app-site-association', ['app-links', resolveCrawler('AASA-Bot')]],
]);

const CONSEQUENCES: Record<Purpose, () => Message> = {
  resource: () => t('Pages are rendered and ranked without these styles and scripts.'),
  preview: () => t('Link previews will have no image.'),
  icon: () => t('Search results will show no icon for the site.'),
  canonical: () => t('A canonical URL that cannot be crawled is listed without content, or not at all.'),
  hreflang: () => t('A language version that cannot be crawled is ignored.'),
  ads: () => t('Ad sellers cannot be verified, which can stop ad revenue.'),
  'app-links': () => t('The link between the site and its app may fail verification.'),
};

export const blockedResource = defineCheck({
  id: 'blocked-resource',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'robots.txt blocks a file or URL that a crawler needs for a page or for the site.',
  },
  *run(site) {
    const { robots } = site;
    if (!robots) return;
    const effectsByLine = new Map<Line, RuleEffects>();
    const addRequest = (request: BlockedRequest, page?: PageSummary): void => {
      const { requests, pagesByPurpose } = getOrCreate(effectsByLine, request.line, () => ({
        requests: new Map(),
        pagesByPurpose: new Map(),
      }));
      getOrCreate(requests, `${request.purpose} ${request.crawler.name} ${request.path}`, () => request);
      if (page) getOrCreate(pagesByPurpose, request.purpose, () => new Set()).add(page);
    };
    for (const page of site.pages)
      for (const request of listPageRequests(site, page)) addRequest(request, page);
    for (const request of listConventionalRequests(site)) addRequest(request);
    for (const [line, effects] of effectsByLine) yield createResult(site, robots, line, effects);
  },
});

/** The blocked requests that crawlers would make after fetching `page`. */
function listPageRequests(site: SiteData, page: PageSummary): BlockedRequest[] {
  const { robots } = site;
  const [pagePath] = page.paths;
  const requests: BlockedRequest[] = [];
  if (page.isRedirect) return requests;
  const hasTwitterImage = page.links.some(({ kind }) => kind === 'twitter:image');
  const add = (purpose: Purpose, crawler: ResolvedCrawler, path: string, linkIndex: number): void => {
    const line = findBlockingLine(robots, crawler, path);
    const pageCrawler = purpose === 'preview' ? crawler : GOOGLEBOT;
    // What a page needs does not matter to a crawler that never fetches it, or never indexes it.
    if (!line || findBlockingLine(robots, pageCrawler, pagePath)) return;
    if (purpose === 'preview' || !findNoindex(site, GOOGLEBOT, pagePath))
      requests.push({ purpose, crawler, path, line, linkIndex });
  };
  for (const [index, link] of page.links.entries()) {
    const { kind, path } = link;
    if (!isOnSiteHost(link, site)) continue;
    if (kind === 'og:image' || kind === 'twitter:image') {
      const crawlers = kind === 'og:image' ? OPEN_GRAPH_CRAWLERS : [];
      for (const crawler of kind === 'og:image' && hasTwitterImage ? crawlers : [TWITTERBOT, ...crawlers])
        add('preview', crawler, path, index);
    } else if (kind !== 'icon') add(kind, GOOGLEBOT, path, index);
    else if (pagePath === '/' && !hasCrawlableIcon(site, page)) add(kind, GOOGLEBOT_IMAGE, path, index);
  }
  return requests;
}

/** Google needs only one of the home page's icons. */
function hasCrawlableIcon(site: SiteData, { links }: PageSummary): boolean {
  return links.some(
    (link) =>
      link.kind === 'icon' &&
      (!isOnSiteHost(link, site) || !findBlockingLine(site.robots, GOOGLEBOT_IMAGE, link.path)),
  );
}

function listConventionalRequests({ robots, filePaths }: SiteData): BlockedRequest[] {
  return filePaths.flatMap((path) => {
    const [purpose, crawler] = CONVENTIONAL_FILES.get(path) ?? [];
    const line = crawler && findBlockingLine(robots, crawler, path);
    // A block of the whole site is reported as `site-closed`.
    return purpose && line && !findBlockingLine(robots, crawler, '/') ? { purpose, crawler, path, line } : [];
  });
}

function createResult(site: SiteData, robots: SourceFile, line: Line, effects: RuleEffects): SiteCheckResult {
  const requests = [...effects.requests.values()];
  const sentences = [...groupBy(requests, ({ purpose }) => purpose)].flatMap(([purpose, group]) => {
    const [crawlers, paths] = [formatCrawlers(group), formatPaths(group.map(({ path }) => path))];
    const pages = [...(effects.pagesByPurpose.get(purpose) ?? [])];
    const pagePaths = pages.map(({ paths: [path] }) => path);
    const example = formatPath(pagePaths.includes('/') ? '/' : (pagePaths[0] ?? ''));
    return [
      pages.length === 0
        ? t('This rule blocks {0} from {1}.', crawlers, paths)
        : pages.length === 1
          ? t('This rule blocks {0} from {1}, which {2} refers to.', crawlers, paths, example)
          : t(
              'This rule blocks {0} from {1}, which {2} pages refer to, such as {3}.',
              crawlers,
              paths,
              pages.length,
              example,
            ),
      CONSEQUENCES[purpose](),
    ];
  });
  // Keeping all images out of image search is a common decision, and the missing icon is its side effect.
  const isDeliberate = requests.every(
    ({ purpose, crawler }) =>
      purpose === 'icon' && blocksAllPaths(robots.robotsFile.maskedRobots.getPolicy(crawler)),
  );
  const severity = isDeliberate ? 'information' : 'warning';
  const fixes = (): Fix[] => createFixes(robots, requests);
  return {
    ...locateRule(robots, line),
    severity,
    message: joinMessages([...sentences, t('Add Allow rules for them, or narrow this rule.')]),
    fixes,
    getDetails(uri) {
      const page = findPageByUri(site, uri);
      if (!page) return [];
      const pageRequests = listPageRequests(site, page).filter((request) => request.line === line);
      return [...groupBy(pageRequests, ({ linkIndex = 0 }) => linkIndex)].map(
        ([linkIndex, group]): CheckResult => ({
          span: getLinkSpan(page, linkIndex),
          severity,
          message: joinMessages([
            t(
              '{0} in robots.txt blocks {1} from this URL.',
              formatCodeSpan(formatDirective(line)),
              formatCrawlers(group),
            ),
            CONSEQUENCES[group[0].purpose](),
          ]),
          related: relateToRule(robots, line),
          fixes: () => fixes().map((fix) => ({ ...fix, target: robots })),
        }),
      );
    },
  };
}

function formatCrawlers(requests: readonly BlockedRequest[]): Message {
  return formatList([...new Set(requests.map(({ crawler }) => crawler.name))]);
}

function createFixes(robots: SourceFile, requests: readonly BlockedRequest[]): Fix[] {
  const edits = planExceptions(
    robots,
    requests.map((request) => ({ ...request, pattern: getStablePattern(request) })),
  );
  return edits
    ? [{ title: t('Allow these URLs in robots.txt'), edits, changes: 'crawling', manual: true }]
    : [];
}

/** The names of built assets and the queries of generated images change, so an exception must not depend on them. */
function getStablePattern({ purpose, path, line }: BlockedRequest): string | undefined {
  const [file = path] = path.split('?', 1);
  const extension = /\.\w+$/.exec(file)?.[0];
  if (purpose === 'canonical' || purpose === 'hreflang') return undefined;
  if (purpose === 'resource' && extension && line.value.endsWith('/') && file.startsWith(line.value))
    return `${line.value}*${extension}${file === path ? '$' : '?'}`;
  return file === path ? undefined : `${file}?`;
}
