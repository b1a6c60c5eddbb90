import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { WithNotices } from '../../base/notice.ts';
import { createTimeSlicer } from '../../base/task.ts';
import { normalizeUri } from '../../base/uri.ts';
import { UrlCollector } from '../../url-sources/collect-urls.ts';
import type { ListOptions } from '../../url-sources/list-item.ts';
import type { ListSource } from '../../url-sources/list-source.ts';
import { getConfiguredOrigins } from '../configured-origins.ts';
import type { Workspace } from '../workspace.ts';
import { createFileSource, createStreamSource } from './list-sources.ts';
import { createListSource } from './read-urls.ts';
import { loadReportRobots, type ReportRobotsParams } from './report-robots.ts';
import { getSiteScope } from './site-router.ts';

export type UrlSource =
  /** `uri` is set for the unsaved text of a file, beside which the children of an index are found. */
  | { readonly kind: 'text'; readonly name: string; readonly text: string; readonly uri?: string | undefined }
  | { readonly kind: 'file'; readonly uri: string }
  | { readonly kind: 'web'; readonly url: string }
  | { readonly kind: 'site' };

export interface LoadedUrls extends WithNotices {
  readonly urls: readonly string[];
  /** The values for `column`, if it was not given and a table has URLs in several. */
  readonly ambiguousColumns: readonly string[];
  /** Some URLs are not valid in the encoding that was used. */
  readonly hasUndecodableUrls: boolean;
}

/** The report holds all rows in memory. The command line streams, and has no such limit. */
export const MAX_REPORT_URL_COUNT = 500_000;

export async function loadUrls(
  workspace: Workspace,
  params: ReportRobotsParams & ListOptions & { readonly source: UrlSource },
  signal?: AbortSignal,
): Promise<LoadedUrls> {
  const robots = await loadReportRobots(workspace, params);
  const list = await createSource(workspace, params.uri, params.source, signal);
  const collector = new UrlCollector(
    getSiteScope(robots.variants[0].robotsFile, getConfiguredOrigins(robots)),
    params,
  );
  const urls: string[] = [];
  const yieldIfDue = createTimeSlicer();
  try {
    for await (const batch of collector.collect([list])) {
      for (const { url } of batch) urls.push(url);
      if (urls.length > MAX_REPORT_URL_COUNT) break;
      await yieldIfDue();
      signal?.throwIfAborted();
    }
  } catch (error) {
    // Another column or encoding may yield URLs.
    if (!collector.hasUndecodableUrls && collector.ambiguousColumns.length === 0) throw error;
    rethrowUnlessInputError(error);
  }
  if (urls.length > MAX_REPORT_URL_COUNT) {
    throw new InputError(
      t(
        'The list has more URLs than the limit of {0} for a report. `robots-txt test --urls` takes any number.',
        MAX_REPORT_URL_COUNT,
      ),
    );
  }
  const { notices, ambiguousColumns, hasUndecodableUrls } = collector;
  return { urls, notices, ambiguousColumns, hasUndecodableUrls };
}

async function createSource(
  workspace: Workspace,
  robotsUri: string,
  source: UrlSource,
  signal?: AbortSignal,
): Promise<ListSource> {
  if (source.kind === 'text') {
    const stream = createStreamSource(source.name, [new TextEncoder().encode(source.text)]);
    if (source.uri === undefined || source.uri.startsWith('untitled:')) return stream;
    return { ...createFileSource(normalizeUri(source.uri), workspace.host), read: () => stream.read() };
  }
  if (source.kind !== 'site') return createListSource(workspace, source, signal);
  const project = await workspace.findProject(robotsUri);
  if (!project) throw new InputError(t('This robots.txt is in no directory, so it has no local files.'));
  return createListSource(workspace, {
    kind: 'file',
    uri: await project.findWebRoot(normalizeUri(robotsUri)),
  });
}
