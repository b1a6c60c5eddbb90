import { concat } from '../../base/message.ts';
import { getOrCreate } from '../../base/collections.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import type { DialectId } from '../../catalog/crawler.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import type { Host } from '../../project/host.ts';
import { findSiteHost } from '../../robots/origin.ts';
import { parseUrl } from '../../robots/url.ts';
import {
  loadRobotsForEvaluation,
  resolveCrawlerArguments,
  type Input,
  type EvaluatedRobots,
  type RobotsOptions,
} from '../input.ts';
import { getCrawlerNotes } from '../url-lists/crawler-notes.ts';
import type { ListParams } from '../url-lists/read-urls.ts';
import { SiteRouter } from '../url-lists/site-router.ts';
import type { ListedUrl } from '../../url-sources/site-filter.ts';
import type { Workspace } from '../workspace.ts';
import { UrlEvaluator, type UrlVerdict } from './url-evaluator.ts';

export interface TestUrlsParams extends RobotsOptions, ListParams {
  readonly robots: Input;
  /** These get an explanation. The URLs of `lists` get none, for speed. */
  readonly urls: readonly string[];
  readonly crawlers?: readonly string[] | undefined;
  readonly dialect?: DialectId | undefined;
}

/** A row of the public JSON format. */
export interface TestRow extends Omit<UrlVerdict, 'indexing' | 'explanation'> {
  readonly explanation?: string[] | undefined;
  /** The robots.txt that decided, if several sites are configured. */
  readonly robots?: string | undefined;
  /** For a URL that is blocked for a crawler that may fetch it anyway. */
  readonly note?: string | undefined;
  readonly page?:
    | {
        readonly file: string;
        readonly indexable: boolean | null;
        readonly line: number | null;
        readonly tag: string | null;
        readonly tagFile: string | null;
      }
    | undefined;
}

export interface TestUrlsResult extends WithNotices {
  readonly crawlers: readonly string[];
  /** The keys without a fixed CSV column that rows of this run may have. */
  readonly optionalColumns: readonly (keyof TestRow)[];
  readonly batches: AsyncIterable<readonly TestRow[]>;
}

export async function testUrls(
  workspace: Workspace,
  params: TestUrlsParams,
  signal?: AbortSignal,
): Promise<TestUrlsResult> {
  const notices: Notice[] = [];
  const crawlers = resolveCrawlerArguments(params.crawlers ?? [GOOGLEBOT.name], notices);
  const input = await loadRobotsForEvaluation(workspace, params.robots, params, signal);
  const file = input.variants[0].robotsFile;
  const router = new SiteRouter(workspace, input, params, signal);
  const evaluators = new Map<EvaluatedRobots, UrlEvaluator>();
  const indexingNotices = new Map<string, Notice>();
  const crawlerNotes = getCrawlerNotes(crawlers);
  // Every URL is parsed before any is evaluated, so that an invalid one leaves no partial result.
  const namedUrls = params.urls.map((url) => ({ url, ...parseUrl(url, findSiteHost(file)) }));
  router.noteForeignUrls(namedUrls);
  notices.push(...input.notices);

  async function evaluate(urls: readonly ListedUrl[], isExplained: boolean): Promise<TestRow[]> {
    const { host } = workspace;
    const rows: TestRow[] = [];
    for (const run of await router.route(urls)) {
      const evaluator = getOrCreate(
        evaluators,
        run.robots,
        () => new UrlEvaluator(run.robots, crawlers, params.dialect),
      );
      const robots = router.hasOtherSites ? router.getName(run.robots) : undefined;
      for (const verdict of await evaluator.evaluate(run.urls, { isExplained })) {
        const { indexing, path } = verdict;
        if (indexing?.indexable === null) {
          const createNotice = isExplained && indexing.isUnread ? createUnreadNotice : createNote;
          // A list may have any number of URLs with one cause.
          const key = JSON.stringify([isExplained && path, indexing.location]);
          getOrCreate(indexingNotices, key, () => createNotice(concat`${path}: ${indexing.explanation}`));
        }
        const row = toTestRow(verdict, host);
        const note = row.allowed === false ? crawlerNotes.get(row.crawler) : undefined;
        rows.push(
          robots === undefined && !note ? row : { ...row, robots, note: note && host.translate(note) },
        );
      }
    }
    return rows;
  }

  async function* generateBatches(): AsyncGenerator<TestRow[]> {
    yield await evaluate(namedUrls, true);
    if (params.lists?.length) {
      notices.push(...crawlerNotes.values().map((note) => createNote(note)));
      const { readUrls } = await import('../url-lists/read-urls.ts');
      try {
        for await (const urls of readUrls(workspace, params, router.scope, notices, signal))
          yield await evaluate(urls, false);
      } catch (error) {
        // The rows of the named URLs are printed already, and their output must be completed.
        if (namedUrls.length === 0) throw error;
        notices.push(createUnreadNotice(rethrowUnlessInputError(error).userMessage));
      }
      for (const evaluator of evaluators.values())
        notices.push(...evaluator.getStatusNotes().map((note) => createNote(note)));
    }
    for (const evaluator of evaluators.values()) notices.push(...evaluator.holeNotices.toArray());
    notices.push(...indexingNotices.values(), ...router.notices);
  }
  const optionalColumns = [
    ...(input.variants.length > 1 ? (['variant'] as const) : []),
    ...(input.variants[0].dependencyUris.length > 0 ? (['ruleFile'] as const) : []),
    ...(router.hasOtherSites ? (['robots'] as const) : []),
    ...(crawlerNotes.size > 0 ? (['note'] as const) : []),
  ];
  return { crawlers, optionalColumns, batches: generateBatches(), notices };
}

function toTestRow(verdict: UrlVerdict, { translate, formatUri }: Host): TestRow {
  if (!verdict.indexing && !verdict.explanation) return verdict as TestRow;
  const { indexing, explanation, ...row } = verdict;
  const noindex = indexing?.noindex;
  return {
    ...row,
    explanation: explanation?.map(translate),
    page: indexing && {
      file: formatUri(indexing.uri),
      indexable: indexing.indexable,
      line: noindex ? noindex.range.start.line + 1 : null,
      tag: noindex?.text ?? null,
      tagFile: noindex ? formatUri(noindex.uri) : null,
    },
  };
}
