import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList, truncateText } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import {
  WILDCARD_CRAWLER,
  getDisplayName,
  GOOGLEBOT,
  resolveCrawler,
  type ResolvedCrawler,
} from '../../catalog/crawler-lookup.ts';
import { describeCrawlers } from '../../robots/explain/describe-comparison.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import {
  findDecidingLine,
  explainGroup,
  explainOtherDialects,
} from '../../robots/explain/explain-verdict.ts';
import { getContentSpan, getNameSpan } from '../../robots/syntax/lines.ts';
import { deduplicateCrawlers, mainCrawlers, getNamedCrawlers } from '../../robots/analysis/named-crawlers.ts';
import type { Robots } from '../../robots/robots.ts';
import { parseUrl } from '../../robots/url.ts';
import type { Indexing } from '../../project/site/pages/indexing.ts';
import { findCrossHostWarning, findSiteHost } from '../../robots/origin.ts';
import {
  testVariants,
  type SourceVerdict,
  type VariantVerdict,
} from '../../project/generated/robots-variant.ts';
import { joinParagraphs } from '../language/catalog-docs.ts';
import {
  loadRobotsForEvaluation,
  resolveCrawlerArguments,
  type EvaluatedRobots,
  type UrlQuery,
} from '../input.ts';
import type { Workspace } from '../workspace.ts';
import type { Location, Range } from '../../base/span.ts';
import { getIndexingRows, type IndexingRow } from './indexing-rows.ts';
import { UrlEvaluator } from './url-evaluator.ts';

export interface UrlTest {
  readonly path: string;
  readonly notes: readonly Message[];
  readonly rows: readonly VerdictRow[];
  /** For a URL that maps to a local page. */
  readonly indexing: readonly IndexingRow[];
}

export interface VerdictRow {
  readonly crawlers: readonly string[];
  readonly label: Message;
  /** Null where a part of a generator that was not evaluated could change it. */
  readonly allowed: boolean | null;
  /** The conditions of a generator's variant. Set only where the variants disagree. */
  readonly variant: string | undefined;
  /** The deciding rule and its line, or why none decides. */
  readonly reason: Message;
  readonly detail: Message | undefined;
  /** Undefined if the deciding line is in another file, or there is none. */
  readonly range: Range | undefined;
}

export interface ExplainUrlParams extends UrlQuery {
  readonly crawler: string;
  /** That of a `VerdictRow`. */
  readonly variant?: string | undefined;
}

const LABEL_NAME_COUNT = 2;
const DETAIL_NAME_COUNT = 30;

export async function testUrl(
  workspace: Workspace,
  { uri, url, crawlers }: UrlQuery & { readonly crawlers: readonly string[] },
): Promise<UrlTest> {
  const loaded = await loadRobotsForEvaluation(workspace, { kind: 'file', uri });
  const { variants } = loaded;
  const notices = [...loaded.notices];
  const [{ robotsFile }] = variants;
  const { path, host } = parseUrl(url, findSiteHost(robotsFile));
  const requested = deduplicateCrawlers([
    ...resolveCrawlerArguments(crawlers, notices).map(resolveCrawler),
    GOOGLEBOT,
  ]);
  const others = deduplicateCrawlers([
    ...requested,
    ...mainCrawlers,
    ...variants.flatMap((variant) => getNamedCrawlers(variant.robotsFile.robots)),
    WILDCARD_CRAWLER,
  ]).slice(requested.length);
  const evaluate = ({ name }: ResolvedCrawler): VariantVerdict[] => testVariants(variants, path, name);

  // By the rule's text, not its line: a block list repeats `Disallow: /` for each name.
  const groups = groupBy(others.flatMap(evaluate), ({ verdict, label }) =>
    JSON.stringify([verdict.allowed, verdict.rule, label]),
  );
  return {
    path,
    notes: [findCrossHostWarning(robotsFile, host) ?? [], notices.map(({ message }) => message)].flat(),
    rows: [
      ...requested.flatMap(evaluate).map((result) => createVerdictRow([result])),
      ...Array.from(groups.values(), createVerdictRow),
    ],
    indexing: await getIndexingRows((crawler) => findIndexing(loaded, path, crawler)),
  };
}

function createVerdictRow(results: readonly [VariantVerdict, ...VariantVerdict[]]): VerdictRow {
  const [{ variant, verdict, label }] = results;
  const { robots } = variant.robotsFile;
  const crawlers = results.map((result) => result.verdict.crawler);
  const truncateName = (crawler: string): string => truncateText(crawler, 40);
  const lines = [...new Set(results.flatMap((result) => result.verdict.line ?? []))];
  const location = verdict.hole
    ? variant.getSourceFile(verdict.hole.source.uri).getLocation(verdict.hole.source)
    : (verdict.location ?? variant.findLineLocation(verdict.line));
  const isImported = location !== undefined && location.uri !== variant.uri;
  const reason = verdict.hole
    ? variant.describeHole(verdict.hole)
    : formatVerdictReason(robots, verdict, lines);
  return {
    crawlers,
    label: formatList(
      crawlers.map((crawler) => getDisplayName(truncateName(crawler))),
      LABEL_NAME_COUNT,
    ),
    allowed: verdict.allowed,
    variant: label,
    reason: joinMessages(
      [reason, isImported && !verdict.hole && variant.getSourceFile(location.uri).name],
      ' · ',
    ),
    detail: label
      ? t('This applies if {0}.', formatCodeSpan(label))
      : crawlers.length === 1 && !verdict.hole
        ? formatBriefExplanation(robots, verdict)
        : crawlers.length > LABEL_NAME_COUNT + 1
          ? describeCrawlers(crawlers, truncateName, DETAIL_NAME_COUNT)
          : undefined,
    range: isImported ? undefined : location?.range,
  };
}

/** A row has room for one sentence beside the deciding rule. One that casts doubt on the verdict comes first. */
function formatBriefExplanation(robots: Robots, verdict: SourceVerdict): Message {
  const crawler = resolveCrawler(verdict.crawler);
  if (!verdict.allowed && crawler.obeys === 'no')
    return t('{0} does not obey robots.txt, so it may fetch the URL anyway.', crawler.name);
  const view = robots.getCrawlerView(crawler);
  return (
    explainOtherDialects(robots, verdict.path, crawler, view.dialect) ?? explainGroup(robots, view, crawler)
  );
}

/** "Disallow: /a (line 2)", or why no line decides. */
export function formatVerdictReason(
  robots: Robots,
  { rule, line, path, dialect }: SourceVerdict,
  lines = line === null ? [] : [line],
): Message {
  if (rule !== null) {
    const numbers = formatList(lines.toSorted((a, b) => a - b).map(String), 2);
    return concat`${truncateText(rule)} (${lines.length === 1 ? t('line {0}', numbers) : t('lines {0}', numbers)})`;
  }
  if (robots.getView(dialects[dialect]).outcome)
    return robots.status === 200 ? t('file too large') : t('status {0}', robots.status);
  return path === '/robots.txt' && dialect !== 'google' ? t('always allowed') : t('no rule matches');
}

/** The location is where to show `markdown`. It may be in a file that a generator imports. */
export async function explainUrl(
  workspace: Workspace,
  params: ExplainUrlParams,
): Promise<Location & { readonly markdown: Message }> {
  const loaded = await loadRobotsForEvaluation(workspace, { kind: 'file', uri: params.uri });
  const variant = loaded.variants.find(({ label }) => label === params.variant) ?? loaded.variants[0];
  const { robotsFile } = variant;
  const { path, host } = parseUrl(params.url, findSiteHost(robotsFile));
  const { allowed, crawler, hole } = variant.testPath(path, params.crawler);
  const who = crawler === WILDCARD_CRAWLER.name ? getDisplayName(crawler) : formatCodeSpan(crawler);
  const heading =
    allowed === null
      ? t('The verdict is unknown.')
      : allowed
        ? t('{0} is allowed for {1}', formatCodeSpan(path), who)
        : t('{0} is blocked for {1}', formatCodeSpan(path), who);
  const sentences = [
    testVariants(loaded.variants, path, crawler).length > 1 &&
      t('This applies if {0}.', formatCodeSpan(variant.label)),
    ...variant.explainPath(path, params.crawler),
    (await findIndexing(loaded, path, params.crawler))?.explanation,
    ...loaded.notices.map(({ message }) => message),
  ];
  const line = findDecidingLine(robotsFile.robots, robotsFile.robots.testPath(path, params.crawler));
  // At the colon of a static file no other hover competes with this one.
  const offset = line?.separator === 'colon' ? getNameSpan(line).end : (line?.start ?? 0);
  const span = variant.generated && line ? getContentSpan(line) : { start: offset, end: offset };
  return {
    ...(hole ? variant.getSourceFile(hole.source.uri).getLocation(hole.source) : variant.getLocation(span)),
    markdown: joinParagraphs(
      concat`**${heading}**`,
      joinMessages(
        sentences.map((sentence) => sentence && concat`- ${sentence}`),
        '\n',
      ),
      findCrossHostWarning(robotsFile, host),
    ),
  };
}

async function findIndexing(
  loaded: EvaluatedRobots,
  path: string,
  crawler: string,
): Promise<Indexing | undefined> {
  return (await new UrlEvaluator(loaded, [crawler]).evaluate([{ url: path, path }]))[0]?.indexing;
}
