import { getOrCreate } from '../../base/collections.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { Fetch, Host } from '../../project/host.ts';
import { fetchSitemap, requireWebUrl } from '../../project/live/fetch.ts';
import { mayBeServed, getFileUrlPath } from '../../project/site/pages/page-paths.ts';
import type { Project } from '../../project/project.ts';
import { getParentUri, getUriPath, resolveUri } from '../../base/uri.ts';
import type { ByteStream } from '../../base/byte-stream.ts';
import { getCandidatePaths } from '../../sitemap/local-paths.ts';
import type { ListSource } from '../../url-sources/list-source.ts';

export function createStreamSource(name: string, bytes: ByteStream): ListSource {
  return {
    name,
    read: () => Promise.resolve(bytes),
    resolveChild: () => Promise.reject(new InputError(t('give the URL or the path of the index'))),
  };
}

/** @param indexHost The host of the index that lists it, if one does. */
export function createRemoteSource(
  url: URL,
  fetch: Fetch,
  signal?: AbortSignal,
  indexHost?: string,
): ListSource {
  let finalHost = url.host;
  return {
    name: url.href,
    async read() {
      const response = await fetchSitemap(url, fetch, signal, indexHost);
      finalHost = response.url.host;
      return [response.body];
    },
    resolveChild(address) {
      const child = requireWebUrl(URL.parse(address, url)?.href ?? address);
      return child.host === finalHost || child.host === url.host
        ? Promise.resolve(createRemoteSource(child, fetch, signal, child.host))
        : Promise.reject(new InputError(t('it is on another host, so give its URL as a list of its own')));
    },
  };
}

/**
 * The children of a local index are local files: the user asked for no request.
 * @param addresses The address for which each file was read. A file cannot stand for two.
 */
export function createFileSource(uri: string, host: Host, addresses = new Map<string, string>()): ListSource {
  return {
    name: host.formatUri(uri),
    read: () => Promise.resolve(host.files.stream(uri)),
    async resolveChild(address) {
      const url = URL.parse(address, 'https://site.invalid');
      for (const path of getCandidatePaths(url?.pathname ?? '')) {
        const candidate = resolveUri(getParentUri(uri), `./${path}`);
        if ((await host.files.stat(candidate))?.isDirectory !== false) continue;
        const isIndex = candidate === uri && (url?.search !== '' || !getUriPath(uri).endsWith(url.pathname));
        if (isIndex || getOrCreate(addresses, candidate, () => address) !== address) break;
        return createFileSource(candidate, host, addresses);
      }
      throw new InputError(t('it is not beside the index, so give the URL of the index to fetch it'));
    },
  };
}

/** The paths at which the files of a web root are served. */
export async function createDirectorySource(
  project: Project,
  webRoot: string,
  name: string,
): Promise<ListSource> {
  const isPublished = (uri: string): boolean =>
    mayBeServed(uri) || !/\/(?:\.(?!well-known\/)|_headers$|_redirects$)/.test(uri.slice(webRoot.length - 1));
  const paths = (await project.tree.walk(webRoot))
    .filter(isPublished)
    .map((uri) => `"${getFileUrlPath(webRoot, uri)}"\n`);
  return createStreamSource(name, [new TextEncoder().encode(paths.join(''))]);
}
