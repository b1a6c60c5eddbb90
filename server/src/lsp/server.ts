import {
  BulkRegistration,
  CodeActionKind,
  CodeLensRequest,
  DocumentFormattingRequest,
  DocumentLinkRequest,
  DocumentSymbolRequest,
  FoldingRangeRequest,
  TextDocumentSyncKind,
  type Connection,
  type ConnectionOptions,
  type InitializeParams,
  type ServerCapabilities,
} from 'vscode-languageserver';
import manifest from '../../../package.json' with { type: 'json' };
import { loadTranslator } from '../base/locale.ts';
import { t } from '../base/message.ts';
import type { createDirectoryWatcher } from '../host/node-watcher.ts';
import type { FileSystem } from '../project/host.ts';
import { createClientFetch, createClientFileSystem } from './client-host.ts';
import { getClientFeatures, type ClientFeatures } from '../service/language/client-features.ts';
import { Baselines } from './baselines.ts';
import { APPLY_EDIT_COMMAND } from '../service/language/code-actions.ts';
import { FIX_ALL } from '../service/language/fix-all-actions.ts';
import { TRIGGER_CHARACTERS } from '../service/language/completion.ts';
import { Diagnostics } from './diagnostics.ts';
import { connectWithLifecycle } from './lifecycle.ts';
import { Messages } from './messages.ts';
import { ReadTracker } from './read-tracker.ts';
import { registerFeatures, type Session } from './register-features.ts';
import { ChangeTracker } from './track-changes.ts';
import { getRelativePath, getUriPath } from '../base/uri.ts';
import { createService, type Service } from '../service/index.ts';

/** What only the Node entry can supply. */
export interface Platform {
  readonly disk?: FileSystem;
  readonly createDirectoryWatcher?: typeof createDirectoryWatcher;
  readonly checksUri?: string;
}

export function serve(connect: (options: ConnectionOptions) => Connection, platform: Platform = {}): void {
  const connection = connectWithLifecycle(connect);

  connection.onInitialize(async (params) => {
    const translate = await loadTranslator(params.locale);
    const features = getClientFeatures(params, platform.checksUri, translate);
    const messages = new Messages(connection, translate);
    // Neovim on Linux reports no changes on disk, and Helix only its own.
    const watchDirectory = features.isExtensionClient
      ? undefined
      : platform.createDirectoryWatcher?.({
          onChange(uri, isCreatedOrDeleted) {
            tracker.didChangeOnDisk(uri, isCreatedOrDeleted);
          },
          onError({ code = '' }) {
            messages.showWarningOnce(
              t(
                'A directory cannot be watched ({0}), so findings may not follow changes on disk. Raise the limit on file watchers.',
                code,
              ),
            );
          },
        });
    const reads = new ReadTracker(
      createClientFileSystem(features.isExtensionClient ? messages : undefined, platform.disk),
      watchDirectory,
    );
    const service: Service = createService({
      files: reads.files,
      fetch: createClientFetch(messages),
      translate,
      now: Date.now,
      formatUri: (uri) => formatWorkspacePath(uri, service.workspace.folders),
    });
    const { workspace } = service;
    workspace.setFolders(getWorkspaceFolders(params));
    const session: Session = {
      messages,
      connection,
      features,
      workspace,
      diagnostics: new Diagnostics(connection, messages, workspace, features),
      baselines: new Baselines(messages),
    };

    const tracker = new ChangeTracker(session, reads);
    registerFeatures(session);
    messages.registerUseCases(service);
    connection.onInitialized(() => {
      tracker.start();
      if (features.isExtensionClient) registerForRobotsOnly(session);
    });
    return {
      capabilities: getCapabilities(features),
      serverInfo: { name: 'robots-txt-tools', version: manifest.version },
    };
  });

  connection.listen();
}

function formatWorkspacePath(uri: string, folders: readonly string[]): string {
  const folder = folders.find((candidate) => uri.startsWith(candidate));
  return folder === undefined ? getUriPath(uri) : getRelativePath(folder, uri) || '.';
}

function getWorkspaceFolders(params: InitializeParams): string[] {
  // oxlint-disable-next-line typescript/no-deprecated -- many clients still send only this
  const { workspaceFolders, rootUri } = params;
  return workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : rootUri ? [rootUri] : [];
}

function getCapabilities({ isExtensionClient, hasCodeActionLiterals }: ClientFeatures): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    completionProvider: { triggerCharacters: TRIGGER_CHARACTERS, resolveProvider: true },
    ...(hasCodeActionLiterals
      ? { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] } }
      : { codeActionProvider: true, executeCommandProvider: { commands: [APPLY_EDIT_COMMAND] } }),
    ...(!isExtensionClient && {
      documentFormattingProvider: true,
      documentSymbolProvider: true,
      foldingRangeProvider: true,
      documentLinkProvider: {},
    }),
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

/** Our client also sends pages. Announced for all documents, our formatter would compete with the one for HTML. */
function registerForRobotsOnly({ connection, messages }: Session): void {
  const documentSelector = [{ language: 'robots-txt' }];
  const registrations = BulkRegistration.create();
  // A generator has lenses too, whatever its language.
  registrations.add(CodeLensRequest.type, { documentSelector: null, resolveProvider: true });
  registrations.add(DocumentFormattingRequest.type, { documentSelector });
  registrations.add(DocumentSymbolRequest.type, { documentSelector });
  registrations.add(FoldingRangeRequest.type, { documentSelector });
  registrations.add(DocumentLinkRequest.type, { documentSelector });
  connection.client.register(registrations).catch(messages.logError);
}
