import { RAL, type Connection, type Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import { getOrCreate } from '../base/collections.ts';
import { getErrorMessage, InputError, rethrowUnlessInputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { createUnreadNotice } from '../base/notice.ts';
import { normalizeUri } from '../base/uri.ts';
import type { Diagnostic } from '../checks/diagnostic.ts';
import type { ScanProgress } from '../project/site/pages/site-index.ts';
import type { SourceFile } from '../project/source-file.ts';
import { checkDocument, type DocumentCheck } from '../service/check/check-document.ts';
import { checkEditedLines } from '../service/language/check-edited-lines.ts';
import type { ClientFeatures } from '../service/language/client-features.ts';
import { toLspDiagnostic, toNoticeDiagnostics } from '../service/language/lsp-diagnostic.ts';
import type { Workspace } from '../service/workspace.ts';
import type { Messages } from './messages.ts';
import { createScanProgress } from './scan-progress.ts';
import { ShownDiagnostics, type RangeChange } from './shown-diagnostics.ts';
import { includeImportedDiagnostics } from '../service/language/imported-diagnostics.ts';

/** If the checks across files take longer, the file's local diagnostics are published first. */
const CROSS_FILE_TIMEOUT_MS = 100;

/** The delay before all files are checked again after a change. */
const DEBOUNCE_DELAY_MS = 150;

/** A longer document, like one that is slow to check, is checked in full only after the debounce delay, so that typing never waits for a check. */
const MAX_IMMEDIATE_CHECK_LENGTH = 32_000;

/** Whether `uri` is a read-only copy: a preview, or an earlier version as on the left of a diff. */
export function isHistoryUri(uri: string): boolean {
  return /^(?:git|gitlens|vscode-local-history|robots-txt-(?:base|preview)):/.test(uri);
}

/** Keeps the diagnostics of open files current, and those of the configuration and saved tests even when closed. */
export class Diagnostics {
  private readonly checks = new WeakMap<SourceFile, DocumentCheck>();
  private readonly results = new WeakMap<SourceFile, Diagnostic[]>();
  private readonly shownByUri = new Map<string, ShownDiagnostics>();
  /** The token of the latest run for each file. An earlier run discards its result. */
  private readonly runs = new Map<string, object>();
  private readonly onScanProgress: ScanProgress;
  private debounceTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly connection: Connection;
  private readonly messages: Messages;
  private readonly workspace: Workspace;
  private readonly features: ClientFeatures;

  constructor(connection: Connection, messages: Messages, workspace: Workspace, features: ClientFeatures) {
    this.connection = connection;
    this.messages = messages;
    this.workspace = workspace;
    this.features = features;
    this.onScanProgress = createScanProgress(connection, features.translate);
  }

  /** Call it for each change of a document, in order, before `didChange`. */
  moveDiagnostics(clientUri: string, change: RangeChange): void {
    this.shownByUri.get(normalizeUri(clientUri))?.applyChange(change);
  }

  didOpen(clientUri: string): void {
    const uri = normalizeUri(clientUri);
    // Those of the file on disk may not fit the editor's text.
    if (this.shownByUri.get(uri)?.clientUri !== clientUri) this.clear(uri);
    this.shownByUri.delete(uri);
  }

  didChange(clientUri: string): void {
    const uri = normalizeUri(clientUri);
    const isCurrent = this.startRun(uri);
    const isLarge = (this.workspace.findDocument(uri)?.getText().length ?? 0) > MAX_IMMEDIATE_CHECK_LENGTH;
    const shown = this.shownByUri.get(uri);
    RAL().timer.setImmediate(() => {
      if (!shown || !(isLarge || shown.isSlowToCheck)) void this.update(uri, isCurrent);
      else this.updateEditedLines(uri, shown, isCurrent).catch(this.messages.logError);
    });
    this.scheduleWorkspaceUpdate({ restartsDelay: true });
  }

  didClose(clientUri: string): void {
    const uri = normalizeUri(clientUri);
    this.runs.delete(uri);
    this.shownByUri.delete(uri);
    void this.connection.sendDiagnostics({ uri: clientUri, diagnostics: [] });
    this.scheduleWorkspaceUpdate();
  }

  /** Only typing restarts the delay. A build that keeps writing files must not postpone the update. */
  scheduleWorkspaceUpdate({ restartsDelay = false } = {}): void {
    if (this.debounceTimer !== undefined && !restartsDelay) return;
    clearTimeout(this.debounceTimer);
    this.debounceTimer = setTimeout(
      () => void this.updateAll().catch(this.messages.logError),
      DEBOUNCE_DELAY_MS,
    );
  }

  /** The diagnostics of this version of a file, as far as they are known. */
  async getDiagnostics(source: SourceFile): Promise<Diagnostic[]> {
    return this.results.get(source) ?? (await this.getCheck(source)).getLocalDiagnostics();
  }

  private startRun(uri: string): () => boolean {
    const token = {};
    this.runs.set(uri, token);
    return () => this.runs.get(uri) === token;
  }

  private async updateAll(): Promise<void> {
    this.debounceTimer = undefined;
    const isSuperseded = (): boolean => this.debounceTimer !== undefined;
    for (const uri of this.workspace.openUris) {
      if (this.workspace.findDocument(uri)) await this.update(uri, this.startRun(uri));
      if (isSuperseded()) return;
    }
    const projectFiles = await this.listProjectFiles();
    for (const uri of new Set([...this.shownByUri.keys(), ...projectFiles])) {
      if (this.workspace.findDocument(uri)) continue;
      if (projectFiles.has(uri)) await this.update(uri, this.startRun(uri));
      else this.clear(uri);
    }
    if (this.features.isExtensionClient) this.messages.sendNotification('robotsTxt/didChangeWorkspace', {});
  }

  private async listProjectFiles(): Promise<Set<string>> {
    const lists: (readonly string[])[] = [];
    for (const project of await this.workspace.getProjects()) {
      try {
        lists.push(await project.listFilesOfKind('config'), await project.listFilesOfKind('tests'));
      } catch (error) {
        const { userMessage } = rethrowUnlessInputError(error);
        this.messages.showWarningOnce(t('Saved tests in closed files do not run. {0}', userMessage));
      }
    }
    return new Set(lists.flat());
  }

  private async updateEditedLines(
    uri: string,
    shown: ShownDiagnostics,
    isCurrent: () => boolean,
  ): Promise<void> {
    const project = await this.workspace.findProject(uri);
    const source = isCurrent() ? this.workspace.findOpenSource(uri) : undefined;
    const edited = source && shown.takeEditedRange();
    // The line checks of a template run on its output.
    if (edited && source.kind === 'robots' && !source.robotsFile.template)
      this.publish(uri, checkEditedLines(source, shown.items, edited, project?.config, this.features));
  }

  private async update(uri: string, isCurrent: () => boolean): Promise<void> {
    let crossFileTimer: ReturnType<typeof setTimeout> | undefined;
    try {
      const source = isCurrent() ? await this.findSource(uri) : undefined;
      if (!isCurrent()) return;
      if (!source) {
        this.clear(uri);
        return;
      }
      const check = await this.getCheck(source);
      const local = check.getLocalDiagnostics();
      const convert = (diagnostics: readonly Diagnostic[]): LspDiagnostic[] =>
        diagnostics.map((diagnostic) => toLspDiagnostic(diagnostic, source, this.features));
      const [isNewVersion, startTime] = [!this.results.has(source), performance.now()];
      if (isNewVersion)
        crossFileTimer = setTimeout(() => {
          const items = convert(local);
          if (isCurrent()) this.publish(uri, this.shownByUri.get(uri)?.mergeLocal(items) ?? items);
        }, CROSS_FILE_TIMEOUT_MS);
      const { diagnostics: own, notices } = await check.getAllDiagnostics(this.onScanProgress);
      const diagnostics = await includeImportedDiagnostics(this.workspace, source, own);
      if (!isCurrent()) return;
      this.results.set(source, diagnostics);
      const items = [...toNoticeDiagnostics(notices, uri, this.features), ...convert(diagnostics)];
      const shown = this.publish(uri, items);
      shown.recordLocalCodes(local.map(({ code }) => code));
      if (isNewVersion) shown.isSlowToCheck = performance.now() - startTime > CROSS_FILE_TIMEOUT_MS;
    } catch (error) {
      if (!(error instanceof InputError)) this.messages.logError(error);
      const cause =
        error instanceof InputError ? error.userMessage : t('Internal error: {0}', getErrorMessage(error));
      if (isCurrent())
        this.publish(uri, toNoticeDiagnostics([createUnreadNotice(cause)], uri, this.features));
    } finally {
      clearTimeout(crossFileTimer);
      if (isCurrent()) this.runs.delete(uri);
    }
  }

  private async findSource(uri: string): Promise<SourceFile | undefined> {
    if (isHistoryUri(uri) || (await this.workspace.findProject(uri))?.isExcluded(uri)) return undefined;
    return this.workspace.findDocument(uri)
      ? this.workspace.findOpenSource(uri)
      : this.workspace.readSource(uri);
  }

  private async getCheck(source: SourceFile): Promise<DocumentCheck> {
    // Outside the workspace folders, other files are read only where a file names them.
    const hasProject =
      this.workspace.isInWorkspaceFolder(source.uri) || source.kind === 'tests' || source.kind === 'config';
    const project = hasProject ? await this.workspace.findProject(source.uri) : undefined;
    return getOrCreate(this.checks, source, () => checkDocument(source, project, this.workspace.host.now()));
  }

  private publish(uri: string, diagnostics: LspDiagnostic[]): ShownDiagnostics {
    const document = this.workspace.findDocument(uri);
    const shown = getOrCreate(this.shownByUri, uri, () => new ShownDiagnostics(document?.uri ?? uri, uri));
    const params = { uri: shown.clientUri, version: document?.version, diagnostics };
    const json = JSON.stringify(params);
    if (json !== shown.sentJson) void this.connection.sendDiagnostics(params);
    shown.takeEditedRange();
    return Object.assign(shown, { items: diagnostics, sentJson: json });
  }

  private clear(uri: string): void {
    const shown = this.shownByUri.get(uri);
    if (shown) void this.connection.sendDiagnostics({ uri: shown.clientUri, diagnostics: [] });
    this.shownByUri.delete(uri);
  }
}
