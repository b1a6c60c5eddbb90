import { FileSystemError, FileType, l10n, Uri, workspace, type CancellationToken } from 'vscode';
import { toBase64 } from '../../common/base64.ts';
import type { FetchOnce } from '../../common/fetch-once.ts';
import type { ClientRequests, FileError, ParamsOf } from '../../common/protocol.ts';
import type { Baselines } from './baselines.ts';
import { getErrorMessage } from './ui.ts';

type Handlers = {
  [Method in keyof ClientRequests]: (
    params: ParamsOf<ClientRequests[Method]>,
    token: CancellationToken,
  ) => Promise<ReturnType<ClientRequests[Method]>>;
};

/** What only the extension host can do for the server: virtual files, git, and requests through the user's proxy. */
export function createRequestHandlers(baselines: Baselines, fetchOnce: FetchOnce): Handlers {
  return {
    async 'robotsTxt/readFile'({ uri, limit }) {
      const file = Uri.parse(uri);
      try {
        if ((await workspace.fs.stat(file)).size <= limit)
          return { content: toBase64(await workspace.fs.readFile(file)) };
        return {
          error: l10n.t('{0} is larger than the limit of {1} MB.', file.path, Math.round(limit / 2 ** 20)),
        };
      } catch (error) {
        return toErrorResponse(uri, error);
      }
    },

    async 'robotsTxt/listDirectory'({ uri }) {
      try {
        const entries = await workspace.fs.readDirectory(Uri.parse(uri));
        return entries.map(([name, type]) => ({ name, isDirectory: type === FileType.Directory }));
      } catch (error) {
        return toErrorResponse(uri, error);
      }
    },

    async 'robotsTxt/stat'({ uri }) {
      try {
        const { type, size } = await workspace.fs.stat(Uri.parse(uri));
        return { isDirectory: (type & FileType.Directory) !== 0, byteCount: size };
      } catch (error) {
        return error instanceof FileSystemError && error.code === 'FileNotFound'
          ? null
          : toErrorResponse(uri, error);
      }
    },

    async 'robotsTxt/fetch'(request, token) {
      const controller = new AbortController();
      token.onCancellationRequested(() => {
        controller.abort();
      });
      const response = await fetchOnce(request, controller.signal);
      return 'failure' in response ? response : { ...response, body: toBase64(response.body) };
    },

    'robotsTxt/baseline': async ({ uri }) =>
      (await baselines.findCommitted(Uri.parse(uri))) ?? (await baselines.findSaved(Uri.parse(uri))) ?? null,
  };
}

function toErrorResponse(uri: string, error: unknown): FileError {
  return { error: l10n.t('{0} cannot be accessed: {1}', Uri.parse(uri).path, getErrorMessage(error)) };
}
