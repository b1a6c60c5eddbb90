import { join } from 'node:path';
import { createConnection } from 'vscode-languageserver/node';
import { createNodeFileSystem, toFilePath, toFileUri } from './host/node-file-system.ts';
import { createDirectoryWatcher } from './host/node-watcher.ts';
import { serve } from './lsp/server.ts';

/** The transport comes from the process arguments: `--stdio`, or `--node-ipc` under VS Code. */
export function startLanguageServer(): void {
  serve((options) => createConnection(options), {
    disk: createNodeFileSystem(toFilePath),
    createDirectoryWatcher,
    checksUri: toFileUri(join(import.meta.dirname, '../../docs/checks.md')),
  });
}
