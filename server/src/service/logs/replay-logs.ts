import { joinMessages, t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { GOOGLEBOT, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';
import { getNamedCrawlers } from '../../robots/analysis/named-crawlers.ts';
import { explainGroup } from '../../robots/explain/explain-verdict.ts';
import { getConfiguredOrigins } from '../configured-origins.ts';
import { loadRobotsForEvaluation, type Input, type RobotsOptions } from '../input.ts';
import type { Workspace } from '../workspace.ts';
import { RequestReader, type LogParams, type LogSite } from './read-requests.ts';
import { Replay } from './replay.ts';
import { createCrawlerResolver } from './user-agent.ts';

const MAX_LISTED_HOLE_COUNT = 5;

export interface ReplayParams extends LogParams, RobotsOptions {
  readonly robots: Input;
  /** Also count by day, URL, directory and query parameter. */
  readonly isDetailed?: boolean;
}

export interface ReplayResult extends WithNotices {
  /** One for each variant of the robots.txt. */
  readonly replays: readonly Replay[];
  readonly logNames: readonly string[];
  /** Of all clients and methods. */
  readonly requestCount: number;
  readonly isVerified: boolean;
}

/** Streams access logs through a robots.txt. */
export async function replayLogs(
  workspace: Workspace,
  params: ReplayParams,
  signal?: AbortSignal,
): Promise<ReplayResult> {
  const robots = await loadRobotsForEvaluation(workspace, params.robots, params, signal);
  const { variants, notices } = robots;
  const replays = variants.map((variant) => new Replay(variant, { isDetailed: params.isDetailed ?? false }));
  const reader = new RequestReader(
    workspace,
    params,
    createLogSite(variants, getConfiguredOrigins(robots, params)),
  );
  for await (const batch of reader.read(signal))
    for (const replay of replays) for (const request of batch) replay.add(request);
  return {
    replays,
    logNames: reader.names,
    requestCount: reader.requestCount,
    isVerified: params.verify ?? false,
    notices: [...notices, ...reader.notices, ...replays.flatMap(describeReplayLimits)],
  };
}

/** @param namedCrawlers Crawlers to recognize although neither the catalogue nor a variant has them. */
export function createLogSite(
  variants: readonly RobotsVariant[],
  configuredOrigins: readonly string[],
  namedCrawlers: readonly ResolvedCrawler[] = [],
): LogSite {
  const files = variants.map(({ robotsFile }) => robotsFile);
  return {
    origins: [
      ...new Set([files.find(({ origin }) => origin !== undefined)?.origin ?? [], configuredOrigins].flat()),
    ],
    resolveCrawler: createCrawlerResolver([
      ...files.flatMap(({ robots }) => getNamedCrawlers(robots)),
      ...namedCrawlers,
    ]),
  };
}

export function describeReplayLimits({ variant, holes, total, unknownBots, details }: Replay): Notice[] {
  const { robots } = variant.robotsFile;
  const counters = [unknownBots, details?.blockedUrls, details?.directories, details?.parameters];
  const messages = [
    robots.status !== 200 && explainGroup(robots, robots.getCrawlerView(GOOGLEBOT), GOOGLEBOT),
    counters.some((counter) => counter?.isApproximate) &&
      t(
        'The log has too many distinct values to rank exactly, so the counts of single URLs, directories, parameters and unknown bots are lower bounds.',
      ),
  ];
  const causes = joinMessages(
    [...holes].slice(0, MAX_LISTED_HOLE_COUNT).map((hole) => variant.describeHole(hole)),
  );
  return [
    ...messages.flatMap((message) => (message ? createNote(message) : [])),
    ...(total.unknownHitCount > 0
      ? [
          createUnreadNotice(
            t('Hits whose verdict is unknown: {0}. {1}', total.unknownHitCount, causes),
            variant.uri,
          ),
        ]
      : []),
  ];
}
