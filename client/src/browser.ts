import { Uri, workspace, type ExtensionContext } from 'vscode';
import type { MessageTransports } from 'vscode-languageclient';
import { fetchInBrowser } from '../../common/host/browser-request.ts';
import { activateWith } from './extension.ts';

export { deactivate } from './extension.ts';

export function activate(context: ExtensionContext): void {
  activateWith(context, {
    fetchOnce: fetchInBrowser,
    async createClient(id, name, options) {
      const { LanguageClient, BrowserMessageReader, BrowserMessageWriter } =
        await import('vscode-languageclient/browser');
      // A worker cannot be started from the extension's own URI on every host, but from a blob it can.
      const script = await workspace.fs.readFile(
        Uri.joinPath(context.extensionUri, 'dist', 'server.browser.js'),
      );
      const url = URL.createObjectURL(new Blob([script.slice()], { type: 'text/javascript' }));
      const connect = (): Promise<MessageTransports> => {
        const worker = new Worker(url);
        return Promise.resolve({
          reader: new BrowserMessageReader(worker),
          writer: new BrowserMessageWriter(worker),
        });
      };
      return new LanguageClient(id, name, connect, options);
    },
  });
}
