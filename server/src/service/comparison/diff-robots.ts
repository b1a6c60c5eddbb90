import { getOrCreate, groupBy } from '../../base/collections.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { runTaskAsync } from '../../base/task.ts';
import { GOOGLEBOT, resolveCrawler, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import type { Comparison, PathChange } from '../../robots/analysis/compare.ts';
import { deduplicateCrawlers, getNamedCrawlers, mainCrawlers } from '../../robots/analysis/named-crawlers.ts';
import { describeIncompleteComparison } from '../../robots/explain/describe-comparison.ts';
import { explainGroup } from '../../robots/explain/explain-verdict.ts';
import type { Policy } from '../../robots/matching/policy.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import { getConfiguredOrigins } from '../configured-origins.ts';
import {
  getHoleNotices,
  loadRobots,
  resolveCrawlerArguments,
  type Input,
  type RobotsOptions,
} from '../input.ts';
import type { ListParams } from '../url-lists/read-urls.ts';
import { getSiteScope } from '../url-lists/site-router.ts';
import type { Workspace } from '../workspace.ts';
import { compareVariants, findPathChanges, pairVariants, type VariantPair } from './compare-variants.ts';
import { evaluateComparedInput } from './load-version.ts';

export { flattenChanges, hasChanges, MAX_CHANGE_COUNT } from '../../robots/analysis/compare.ts';
export {
  describeCrawlers,
  describeFieldChange,
  describeForVariant,
  describeRule,
  summarizeComparison,
} from '../../robots/explain/describe-comparison.ts';

export interface DiffParams extends RobotsOptions {
  readonly before: Input;
  readonly after: Input;
  /** The default is every crawler. */
  readonly crawlers?: readonly string[] | undefined;
}

export interface DiffResult extends WithNotices {
  readonly comparison: Comparison;
}

/** A URL of a list whose verdict differs, for crawlers that obey the same rules in both files. */
export interface ListedUrlChange {
  /** The changes of one URL are consecutive and have the same index. A URL that is listed twice has two. */
  readonly urlIndex: number;
  readonly crawlers: readonly string[];
  readonly change: PathChange;
}

export interface DiffUrlsResult extends DiffResult {
  readonly batches: AsyncIterable<readonly ListedUrlChange[]>;
}

export interface ComparedFiles {
  readonly pairs: readonly VariantPair[];
  /** The first variant of each, for what they say about their site. */
  readonly before: RobotsFile;
  readonly after: RobotsFile;
  readonly configuredOrigins: readonly string[];
  readonly crawlers: readonly string[] | undefined;
  readonly comparison: Comparison;
  readonly notices: Notice[];
}

/** Finds an example path for each changed rule that changes a verdict. */
export async function diffRobots(
  workspace: Workspace,
  params: DiffParams,
  signal?: AbortSignal,
): Promise<DiffResult> {
  const { comparison, notices } = await compareInputs(workspace, params, signal);
  if (!comparison.complete) notices.push(createUnreadNotice(describeIncompleteComparison()));
  return { comparison, notices };
}

/** Streams the URLs of `lists` whose verdict differs. Only the crawlers that the comparison reports are evaluated. */
export async function diffUrls(
  workspace: Workspace,
  params: DiffParams & ListParams,
  signal?: AbortSignal,
): Promise<DiffUrlsResult> {
  const compared = await compareInputs(workspace, params, signal);
  const { before, after, pairs, comparison, notices } = compared;
  const crawlerGroups = groupAffectedCrawlers(compared);
  const siteFile = after.origin === undefined && before.origin !== undefined ? before : after;
  const scope = getSiteScope(siteFile, compared.configuredOrigins);
  const { readUrls } = await import('../url-lists/read-urls.ts');

  async function* generateBatches(): AsyncGenerator<ListedUrlChange[]> {
    let urlIndex = 0;
    for await (const urls of readUrls(workspace, params, scope, notices, signal)) {
      const batch: ListedUrlChange[] = [];
      for (const { url, path } of urls) {
        for (const crawlers of crawlerGroups) {
          for (const change of findPathChanges(pairs, path, crawlers[0]))
            batch.push({ urlIndex, crawlers, change: { ...change, url } });
        }
        urlIndex++;
      }
      yield batch;
    }
  }
  return { comparison, batches: generateBatches(), notices };
}

/** Compares every variant that `--env` leaves. */
export async function compareInputs(
  workspace: Workspace,
  params: DiffParams,
  signal?: AbortSignal,
): Promise<ComparedFiles> {
  const [oldInput, newInput] = [
    await loadRobots(workspace, params.before, params, signal),
    await loadRobots(workspace, params.after, params, signal),
  ];
  const [before, after] = [
    await evaluateComparedInput(workspace, oldInput, newInput),
    await evaluateComparedInput(workspace, newInput, oldInput),
  ];
  const notices = [before, after].flatMap(({ source, variants, notices: loadNotices }) => {
    const { robots } = variants[0].robotsFile;
    const statusNotes =
      robots.status === 200
        ? []
        : [createNote(explainGroup(robots, robots.getCrawlerView(GOOGLEBOT), GOOGLEBOT), source.uri)];
    return [...loadNotices, ...statusNotes, ...getHoleNotices(variants)];
  });
  const crawlers = params.crawlers && resolveCrawlerArguments(params.crawlers, notices);
  const [oldOrigins, newOrigins] = [
    getConfiguredOrigins(before, params),
    getConfiguredOrigins(after, params),
  ];
  const pairs = pairVariants(before.variants, after.variants);
  const comparison = await runTaskAsync(compareVariants(pairs, crawlers), signal);
  return {
    before: before.variants[0].robotsFile,
    after: after.variants[0].robotsFile,
    configuredOrigins: newOrigins.length > 0 ? newOrigins : oldOrigins,
    pairs,
    crawlers,
    comparison,
    notices,
  };
}

/** Groups crawler names by the policies that they obey. */
function groupAffectedCrawlers({ pairs, crawlers, comparison }: ComparedFiles): [string, ...string[]][] {
  const variants = [...new Set(pairs.flatMap(({ before, after }) => [before, after]))];
  const affected = (crawlers ?? comparison.groups.flatMap((group) => group.crawlers)).map(resolveCrawler);
  const unproven =
    comparison.complete || crawlers
      ? []
      : [...mainCrawlers, ...variants.flatMap(({ robotsFile }) => getNamedCrawlers(robotsFile.robots))];
  const policyIds = new Map<Policy, number>();
  const getKey = (crawler: ResolvedCrawler): string =>
    variants
      .map(({ robotsFile }) =>
        getOrCreate(policyIds, robotsFile.robots.getPolicy(crawler), () => policyIds.size),
      )
      .join();
  return [...groupBy(deduplicateCrawlers([...affected, ...unproven]), getKey).values()].map(
    ([first, ...others]) => [first.name, ...others.map(({ name }) => name)],
  );
}
