import { copyString } from '../../base/copy-string.ts';
import { t, type Message } from '../../base/message.ts';
import { createNote, type WithNotices } from '../../base/notice.ts';
import { resolveCrawler } from '../../catalog/crawler-lookup.ts';
import { findPathChanges } from '../comparison/compare-variants.ts';
import { compareInputs, type DiffParams, type ListedUrlChange } from '../comparison/diff-robots.ts';
import type { Workspace } from '../workspace.ts';
import { createHitComparer, HitImpact } from './hit-changes.ts';
import { RequestReader, type LogParams } from './read-requests.ts';
import { createLogSite } from './replay-logs.ts';

export interface DiffLogsResult extends WithNotices {
  /** Each change has `hitCount`. The most requested URLs come first. */
  readonly batches: AsyncIterable<readonly ListedUrlChange[]>;
  /** "would block 1,204 Googlebot hits". Final when `batches` ends. */
  readonly describeImpact: () => Message;
}

/** About 200,000 changes. More are passed on before their counts are final, so that memory stays bounded. */
const MAX_PENDING_BYTES = 24 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 80;
const MAX_BATCH_LENGTH = 1000;

/** Streams the crawlers and URLs of access logs whose verdict differs. */
export async function diffLogs(
  workspace: Workspace,
  params: DiffParams & LogParams,
  signal?: AbortSignal,
): Promise<DiffLogsResult> {
  const { pairs, configuredOrigins, crawlers, notices } = await compareInputs(workspace, params, signal);
  const site = createLogSite(
    [...new Set(pairs.flatMap(({ before, after }) => [after, before]))],
    configuredOrigins,
    crawlers?.map(resolveCrawler),
  );
  const selectedNames = crawlers && new Set(crawlers.map((name) => name.toLowerCase()));
  const compareHit = createHitComparer(
    pairs.map(({ before, after }) => [before.robotsFile.robots, after.robotsFile.robots]),
    site.resolveCrawler,
  );
  const reader = new RequestReader(workspace, params, site);
  const impact = new HitImpact();
  let urlIndex = 0;

  /** @param hitCounts By path, a space and the crawler's name. */
  function* listChanges(hitCounts: ReadonlyMap<string, number>): Generator<ListedUrlChange[]> {
    let batch: ListedUrlChange[] = [];
    let previousPath = '';
    for (const { path, crawler, hitCount } of sortByUrl(hitCounts)) {
      if (path !== previousPath) urlIndex++;
      previousPath = path;
      const changes = findPathChanges(pairs, path, crawler);
      if (changes[0]) impact.add(crawler, changes[0].allowed, hitCount);
      batch.push(
        ...changes.map((change) => ({ urlIndex, crawlers: [crawler], change: { ...change, hitCount } })),
      );
      if (batch.length < MAX_BATCH_LENGTH) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }

  async function* generateBatches(): AsyncGenerator<ListedUrlChange[]> {
    const hitCounts = new Map<string, number>();
    let [byteCount, isSplit] = [0, false];
    for await (const requests of reader.read(signal)) {
      for (const request of requests) {
        const name = compareHit(request)?.crawler.name;
        if (
          name === undefined ||
          (selectedNames && !selectedNames.has(name.toLowerCase()) && !selectedNames.has('*'))
        )
          continue;
        const key = `${request.path} ${name}`;
        const count = hitCounts.get(key);
        if (count === undefined) byteCount += key.length + ENTRY_OVERHEAD_BYTES;
        hitCounts.set(count === undefined ? copyString(key) : key, (count ?? 0) + 1);
      }
      if (byteCount <= MAX_PENDING_BYTES) continue;
      yield* listChanges(hitCounts);
      hitCounts.clear();
      [byteCount, isSplit] = [0, true];
    }
    notices.push(...reader.notices);
    if (isSplit)
      notices.push(
        createNote(
          t(
            'There are too many changes to merge in memory, so a URL can have several rows. Their hit counts add up.',
          ),
        ),
      );
    yield* listChanges(hitCounts);
  }

  return { batches: generateBatches(), notices, describeImpact: () => impact.describe(String) };
}

/** The entries of one URL are consecutive. */
function sortByUrl(
  hitCounts: ReadonlyMap<string, number>,
): { path: string; crawler: string; hitCount: number }[] {
  const totals = new Map<string, number>();
  const entries = Array.from(hitCounts, ([key, hitCount]) => {
    const path = key.slice(0, key.indexOf(' '));
    totals.set(path, (totals.get(path) ?? 0) + hitCount);
    return { path, crawler: key.slice(path.length + 1), hitCount, total: 0 };
  });
  for (const entry of entries) entry.total = totals.get(entry.path) ?? 0;
  return entries.sort(
    (a, b) => b.total - a.total || (a.path === b.path ? b.hitCount - a.hitCount : a.path < b.path ? -1 : 1),
  );
}
