import { realpath } from 'node:fs/promises';
import { Uri, type ExtensionContext } from 'vscode';
import { activateWith } from './extension.ts';

export { deactivate } from './extension.ts';

export function activate(context: ExtensionContext): void {
  activateWith(context, {
    fetchOnce: async (request, signal) =>
      (await import('../../common/host/node-request.ts')).fetchInNode(request, signal),
    // A file that was deleted while it is open is no link.
    resolveLinks: (uri) =>
      realpath(uri.fsPath).then(
        (path) => Uri.file(path),
        () => uri,
      ),
    async createClient(id, name, options) {
      const { LanguageClient, TransportKind } = await import('vscode-languageclient/node');
      return new LanguageClient(
        id,
        name,
        { module: context.asAbsolutePath('dist/server/main.js'), transport: TransportKind.ipc },
        options,
      );
    },
  });
}
