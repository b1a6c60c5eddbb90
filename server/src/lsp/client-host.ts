import { fromBase64 } from '../../../common/base64.ts';
import type { FileError } from '../../../common/protocol.ts';
import { InputError } from '../base/input-error.ts';
import { MAX_SITEMAP_BYTES } from '../base/limits.ts';
import { t } from '../base/message.ts';
import type { Fetch, FileSystem } from '../project/host.ts';
import type { Messages } from './messages.ts';

/** `file:` URIs are read from `disk` if there is one. All others go to the client, if `messages` reaches one that serves them. */
export function createClientFileSystem(
  messages: Messages | undefined,
  disk: FileSystem | undefined,
): FileSystem {
  const client: FileSystem = {
    async read(uri, limit) {
      const file = unwrapResponse(await messages?.sendRequest('robotsTxt/readFile', { uri, limit }));
      if (file) return fromBase64(file.content);
      throw new InputError(t('{0} does not exist.', uri));
    },
    // VS Code's file system API has no streams.
    async *stream(uri) {
      yield await client.read(uri, MAX_SITEMAP_BYTES);
    },
    list: async (uri) =>
      unwrapResponse(await messages?.sendRequest('robotsTxt/listDirectory', { uri })) ?? [],
    stat: async (uri) => unwrapResponse(await messages?.sendRequest('robotsTxt/stat', { uri })),
  };
  const selectFileSystem = (uri: string): FileSystem => (disk && uri.startsWith('file:') ? disk : client);
  return {
    read: (uri, maxBytes) => selectFileSystem(uri).read(uri, maxBytes),
    stream: (uri) => selectFileSystem(uri).stream(uri),
    list: (uri) => selectFileSystem(uri).list(uri),
    stat: (uri) => selectFileSystem(uri).stat(uri),
  };
}

function unwrapResponse<Value extends object>(
  response: Value | FileError | null | undefined,
): Value | undefined {
  if (response && 'error' in response) throw new InputError(response.error);
  return response ?? undefined;
}

/** Only the extension host follows the user's proxy settings, so the server itself makes no request. */
export function createClientFetch(messages: Messages): Fetch {
  return async (request, signal) => {
    const response = await messages.sendRequest('robotsTxt/fetch', request, signal);
    return 'failure' in response ? response : { ...response, body: fromBase64(response.body) };
  };
}
