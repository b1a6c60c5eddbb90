import type { Notice } from '../../base/notice.ts';
import { normalizeUri, toDirectoryUri } from '../../base/uri.ts';
import { requireWebUrl } from '../../project/live/fetch.ts';
import { UrlCollector } from '../../url-sources/collect-urls.ts';
import type { ListOptions } from '../../url-sources/list-item.ts';
import type { ListSource } from '../../url-sources/list-source.ts';
import type { ListedUrl, SiteScope } from '../../url-sources/site-filter.ts';
import type { Input } from '../input.ts';
import type { Workspace } from '../workspace.ts';
import {
  createDirectorySource,
  createFileSource,
  createRemoteSource,
  createStreamSource,
} from './list-sources.ts';

export interface ListParams extends ListOptions {
  readonly lists?: readonly Input[] | undefined;
}

/** Streams the URLs of the lists that are in `scope`. When the stream ends, `notices` accounts for every other row. */
export async function* readUrls(
  workspace: Workspace,
  params: ListParams,
  scope: SiteScope,
  notices: Notice[],
  signal?: AbortSignal,
): AsyncGenerator<ListedUrl[]> {
  const collector = new UrlCollector(scope, params);
  const lists = await Promise.all(
    (params.lists ?? []).map((list) => createListSource(workspace, list, signal)),
  );
  yield* collector.collect(lists);
  notices.push(...collector.notices);
}

export async function createListSource(
  workspace: Workspace,
  list: Input,
  signal?: AbortSignal,
): Promise<ListSource> {
  const { host } = workspace;
  if (list.kind === 'stream') return createStreamSource(list.name, list.bytes);
  if (list.kind === 'web') return createRemoteSource(requireWebUrl(list.url), host.fetch, signal);
  const uri = normalizeUri(list.uri);
  if (!(await host.files.stat(uri))?.isDirectory) return createFileSource(uri, host);
  const directory = toDirectoryUri(uri);
  return createDirectorySource(await workspace.getProject(directory), directory, host.formatUri(uri));
}
