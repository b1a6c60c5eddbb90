import {
  CodeLensRefreshRequest,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  TextDocuments,
  type Connection,
  type TextDocumentContentChangeEvent,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { computeMinimalEdit } from '../base/span.ts';
import { runTaskAsync, type Task } from '../base/task.ts';
import { normalizeUri, toDirectoryUri } from '../base/uri.ts';
import { isGeneratorDependency } from '../service/language/generator-features.ts';
import { CONFIG_NAME } from '../service/option-values.ts';
import type { ReadTracker } from './read-tracker.ts';
import type { Session } from './register-features.ts';
import type { RangeChange } from './shown-diagnostics.ts';

const UNTRACKED_PATH = /\/(?:\.git|node_modules)\//;

/** A reload reads every page again, so it is debounced while the configuration is edited. */
const RELOAD_DELAY_MS = 300;

/** Passes every change to the workspace and the diagnostics: in the editor, on disk, and in git. */
export class ChangeTracker {
  private readonly reloadTimers = new Map<string, ReturnType<typeof setTimeout>>();
  /** By URI, whether the file was created or deleted. */
  private readonly pendingChanges = new Map<string, boolean>();
  private readonly session: Session;
  private readonly reads: ReadTracker;

  constructor(session: Session, reads: ReadTracker) {
    this.session = session;
    this.reads = reads;
    const { connection, messages, workspace, diagnostics } = session;
    this.trackDocuments(connection);
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri, type } of changes) this.didChangeOnDisk(uri, type !== FileChangeType.Changed);
    });
    connection.onDidChangeConfiguration(() => {
      this.refreshLenses();
    });
    messages.onNotification('robotsTxt/didChangeBaseline', () => {
      this.refreshLenses();
    });
    messages.onNotification('robotsTxt/didLearnEncoding', ({ uri, encoding }) => {
      workspace.didLearnEncoding(uri, encoding);
      diagnostics.didChange(uri);
    });
  }

  /** The protocol allows these registrations only after `initialized`. */
  start(): void {
    const { connection, messages, features, workspace, diagnostics } = this.session;
    // No narrower pattern matches directories.
    if (features.watchesFiles)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch(messages.logError);
    if (features.reportsWorkspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const removedUris = new Set(removed.map(({ uri }) => toDirectoryUri(normalizeUri(uri))));
        workspace.setFolders([
          ...workspace.folders.filter((uri) => !removedUris.has(uri)),
          ...added.map(({ uri }) => uri),
        ]);
        diagnostics.scheduleWorkspaceUpdate();
      });
    }
    diagnostics.scheduleWorkspaceUpdate();
  }

  /** A build reports thousands of files, so they are applied as one batch, in time slices. */
  didChangeOnDisk(uri: string, isCreatedOrDeleted: boolean): void {
    if (UNTRACKED_PATH.test(uri)) return;
    if (this.pendingChanges.size === 0)
      queueMicrotask(
        () => void runTaskAsync(this.applyPendingChanges()).catch(this.session.messages.logError),
      );
    this.pendingChanges.set(uri, isCreatedOrDeleted || this.pendingChanges.get(uri) === true);
  }

  private *applyPendingChanges(): Task<void> {
    const { workspace, diagnostics } = this.session;
    let hasChanges = false;
    for (const [clientUri, isCreatedOrDeleted] of this.pendingChanges) {
      this.pendingChanges.delete(clientUri);
      const uri = normalizeUri(clientUri);
      const isOpen = workspace.findDocument(uri) !== undefined;
      if (isOpen || this.reads.isRelevant(uri, isCreatedOrDeleted)) {
        hasChanges = true;
        workspace.didChangeOnDisk(uri, isCreatedOrDeleted);
        this.reloadIfConfig(uri);
        if (isOpen) this.refreshLenses();
      }
      if (this.pendingChanges.size > 0) yield;
    }
    if (hasChanges) diagnostics.scheduleWorkspaceUpdate();
  }

  private trackDocuments(connection: Connection): void {
    const { workspace, diagnostics, baselines } = this.session;
    const documents = new TextDocuments<TextDocument>({
      create: TextDocument.create,
      update(document, changes, version) {
        for (const change of changes) {
          diagnostics.moveDiagnostics(document.uri, toRangeChange(document, change));
          TextDocument.update(document, [change], version);
        }
        return document;
      },
    });
    documents.onDidOpen(({ document }) => {
      diagnostics.didOpen(document.uri);
    });
    documents.onDidChangeContent(({ document }) => {
      workspace.didChange(document);
      this.reloadIfConfig(document.uri);
      diagnostics.didChange(document.uri);
      this.refreshDependentLenses(document.uri).catch(this.session.messages.logError);
    });
    documents.onDidSave(() => {
      this.refreshLenses();
    });
    documents.onDidClose(({ document }) => {
      workspace.didClose(document.uri);
      baselines.invalidate();
      this.reloadIfConfig(document.uri);
      diagnostics.didClose(document.uri);
    });
    documents.listen(connection);
  }

  private reloadIfConfig(uri: string): void {
    if (!uri.endsWith(`/${CONFIG_NAME}`)) return;
    const { workspace, diagnostics, messages } = this.session;
    const reload = async (): Promise<void> => {
      this.reloadTimers.delete(uri);
      await workspace.reloadChangedConfig(uri);
      diagnostics.scheduleWorkspaceUpdate();
    };
    clearTimeout(this.reloadTimers.get(uri));
    this.reloadTimers.set(
      uri,
      setTimeout(() => void reload().catch(messages.logError), RELOAD_DELAY_MS),
    );
  }

  /** The editor refreshes only the lenses of the edited document, and not those of a generator that imports it. */
  private async refreshDependentLenses(uri: string): Promise<void> {
    const { connection, features, workspace } = this.session;
    if (features.isExtensionClient && (await isGeneratorDependency(workspace, uri)))
      await connection.sendRequest(CodeLensRefreshRequest.type);
  }

  private refreshLenses(): void {
    const { connection, messages, features, baselines } = this.session;
    baselines.invalidate();
    if (features.isExtensionClient)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(messages.logError);
  }
}

/** Some clients send the whole text. */
function toRangeChange(document: TextDocument, change: TextDocumentContentChangeEvent): RangeChange {
  if ('range' in change) return change;
  const { start, end, text } = computeMinimalEdit(document.getText(), change.text);
  return { range: { start: document.positionAt(start), end: document.positionAt(end) }, text };
}
