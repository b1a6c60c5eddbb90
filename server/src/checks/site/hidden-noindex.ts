import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { majorEngines, WILDCARD_CRAWLER, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getNoindexKey, type Noindex } from '../../project/site/pages/noindex.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { formatDirective, type Line } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import type { CheckResult, Fix } from '../diagnostic.ts';
import { blocksWholeSite } from '../fixes/line-fixes.ts';
import {
  findBlockingLine,
  findPageAtPath,
  formatPath,
  formatPaths,
  MAX_ITEMIZED_COUNT,
  MAX_RELATED_COUNT,
  relateToRule,
  locateRule,
} from './site-check.ts';
import { isDeclaredPrivate } from './site-noindex.ts';
import { planExceptions, planRemoval } from './unblock-fixes.ts';

/** The URLs of one page or header rule that say noindex. */
interface NoindexTarget {
  readonly noindex: Noindex;
  readonly paths: readonly string[];
}

interface BlockedNoindex extends NoindexTarget {
  readonly line: Line;
  /** The first engine and the first of `paths` that `line` blocks. */
  readonly engine: ResolvedCrawler;
  readonly path: string;
}

/** Search engines list these, and only a header can keep them out. */
const DOCUMENT = /\.(?:pdf|docx?|xlsx?|pptx?)$/i;

/** With more exceptions than this, removing the rule is the first suggestion. */
const MAX_PREFERRED_EXCEPTION_COUNT = 10;

export const hiddenNoindex = defineCheck({
  id: 'hidden-noindex',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'robots.txt blocks a page with noindex, so crawlers never read the noindex.',
  },
  *run(site) {
    const { robots } = site;
    if (!robots) return;
    const allBlocked = [...listBlockedTags(site, robots), ...listBlockedHeaders(site, robots)];
    const firstByNoindex = new Map(
      allBlocked.toReversed().map((blocked) => [getNoindexKey(blocked.noindex), blocked]),
    );
    for (const [line, blocked] of groupBy(allBlocked, (item) => item.line)) {
      const directives = [...groupBy(blocked, ({ noindex }) => getNoindexKey(noindex))];
      const directivesByUri = groupBy(directives, ([, [first]]) => first.noindex.location.uri);
      const isItemized =
        directivesByUri.size <= MAX_ITEMIZED_COUNT && !isReportedAsSiteClosed(robots, blocked[0]);
      yield {
        ...locateRule(robots, line),
        message: t(
          'This rule hides the noindex of {0}: crawlers never fetch the page, so its URL can stay in search results. To get it out, let them crawl it.',
          formatPaths(blocked.map(({ path }) => path)),
        ),
        related: directives.slice(0, MAX_RELATED_COUNT).map(([, [{ noindex }]]) => ({
          location: noindex.location,
          message: t('The noindex that is never seen'),
        })),
        fixes: () => createFixes(robots, blocked),
        detailUris: isItemized ? [...directivesByUri.keys()] : [],
        getDetails: (uri) =>
          (directivesByUri.get(uri) ?? [])
            .filter(([key]) => firstByNoindex.get(key)?.line === line)
            .map(([, items]) => createDetail(robots, items)),
      };
    }
  },
});

/** On a site that is declared private, the block is intended, and the hidden noindex is the only finding. */
function isReportedAsSiteClosed(robots: SourceFile, { line, engine }: BlockedNoindex): boolean {
  return (
    blocksWholeSite('disallow', line.value) &&
    findBlockingLine(robots, engine, '/') === line &&
    !isDeclaredPrivate(robots)
  );
}

function createDetail(
  robots: SourceFile,
  items: readonly [BlockedNoindex, ...BlockedNoindex[]],
): CheckResult {
  const [{ noindex, engine, line, path }] = items;
  return {
    span: noindex.span,
    message: t(
      '{0} never sees this noindex, because {1} in robots.txt blocks {2}. The URL can stay in search results. To get it out, allow crawling.',
      engine.name,
      formatCodeSpan(formatDirective(line)),
      formatPath(path),
    ),
    related: relateToRule(robots, line),
    fixes: () => createFixes(robots, items).map((fix) => ({ ...fix, target: robots })),
  };
}

/** One item for each rule that blocks `target`: the groups of two engines may have a rule each. */
function findBlockingRules(robots: SourceFile, target: NoindexTarget): BlockedNoindex[] {
  const blocked: BlockedNoindex[] = [];
  const [usualPath] = target.paths;
  // A path that differs only by a final slash redirects to the usual one, so blocking it alone hides nothing.
  const servingPaths = target.paths.filter((path) => `${path}/` !== usualPath && path !== `${usualPath}/`);
  for (const engine of target.noindex.engines) {
    for (const path of servingPaths) {
      const line = findBlockingLine(robots, engine, path);
      if (!line) continue;
      if (!blocked.some((item) => item.line === line)) blocked.push({ ...target, line, engine, path });
      break;
    }
  }
  return blocked;
}

function listBlockedTags(site: SiteData, robots: SourceFile): BlockedNoindex[] {
  return site.pages.flatMap((page) => {
    // A redirect leaves search results without its noindex, which generators add to every redirect page.
    if (!page.noindex || page.isRedirect) return [];
    const paths = page.paths.filter((path, index) => index === 0 || findPageAtPath(site, path) === page);
    return findBlockingRules(robots, { noindex: page.noindex, paths });
  });
}

/** A header rule whose paths are all blocked counts once. Otherwise, each page and document that gets it counts. */
function* listBlockedHeaders(
  { headers, pages, filePaths }: SiteData,
  robots: SourceFile,
): Generator<BlockedNoindex> {
  if (!headers) return;
  const completedKeys = new Set<string>();
  const seenPaths = new Set<string>();
  const pathLists = [
    ...headers.symbolicPaths.map((path) => [path]),
    ...pages.map(({ paths }) => paths),
    ...filePaths.filter((path) => DOCUMENT.test(path)).map((path) => [path]),
  ];
  for (const allPaths of pathLists) {
    if (!allPaths.some((path) => majorEngines.some((engine) => findBlockingLine(robots, engine, path))))
      continue;
    const paths = allPaths.filter((path) => !seenPaths.has(path) && headers.findNoindex(path));
    const noindex = paths[0] === undefined ? undefined : headers.findNoindex(paths[0]);
    if (!noindex || completedKeys.has(getNoindexKey(noindex))) continue;
    for (const path of paths) seenPaths.add(path);
    if (paths[0]?.includes(WILDCARD_SENTINEL)) completedKeys.add(getNoindexKey(noindex));
    yield* findBlockingRules(robots, { noindex, paths });
  }
}

/** Each fix covers every URL of the pages, in the groups of all engines that obey the noindex. */
function createFixes(robots: SourceFile, blocked: readonly NoindexTarget[]): Fix[] {
  const targets = blocked.flatMap(({ noindex: { engines }, paths }) =>
    (engines.length === majorEngines.length ? [...engines, WILDCARD_CRAWLER] : engines).flatMap((crawler) =>
      paths.map((path) => ({ crawler, path })),
    ),
  );
  const traits = { changes: 'crawling', manual: true } as const;
  const exceptions = planExceptions(robots, targets);
  const removal = planRemoval(robots, targets);
  const fixes: Fix[] = exceptions
    ? [{ title: t('Let crawlers see the noindex'), edits: exceptions, ...traits }]
    : [];
  if (removal && JSON.stringify(removal.edits) !== JSON.stringify(exceptions)) {
    const rules = [...new Set(removal.lines.map((line) => formatCodeSpan(formatDirective(line))))];
    fixes.push({
      title: t('Remove {0} from robots.txt', formatList(rules, 2)),
      edits: removal.edits,
      ...traits,
    });
  }
  return blocked.length > MAX_PREFERRED_EXCEPTION_COUNT ? fixes.reverse() : fixes;
}
