import { CancellationTokenSource, Disposable, EventEmitter, l10n, type WebviewPanel } from 'vscode';
import type { Services } from '../services.ts';
import { getErrorMessage, isCancellation, showError } from '../ui.ts';
import { createWebviewPanel, escapeHtml } from '../webview-panel.ts';
import { addRule } from './add-rule.ts';
import { exportReport } from './export.ts';
import { registerRuleHints } from './hints.ts';
import type { PanelMessage, WebviewMessage } from './messages.ts';
import type { LogSession } from './session.ts';

/** The report on a replayed log. The inlay hints and the log's memory last as long as it is open. */
export class LogReportPanel {
  private readonly services: Services;
  private readonly session: LogSession;
  private readonly countsChanged = new EventEmitter<void>();
  private panel: WebviewPanel | undefined;
  private pendingUpdate: CancellationTokenSource | undefined;

  constructor(services: Services, session: LogSession) {
    this.services = services;
    this.session = session;
  }

  show(): void {
    const { session, countsChanged } = this;
    const { server, baselines, context } = this.services;
    const title = l10n.t('Crawler hits: {0}', session.name);
    const panel = (this.panel = createWebviewPanel(context.extensionUri, 'log-report', title, createBody()));
    const subscription = Disposable.from(
      session,
      countsChanged,
      registerRuleHints(server, session.id, countsChanged.event),
      // This also fires after verification.
      baselines.onDidChange(() => void this.update()),
      server.onDidChangeWorkspace(() => void this.update()),
      panel.webview.onDidReceiveMessage((message: WebviewMessage) => {
        this.handleMessage(message).catch((error: unknown) => {
          if (!isCancellation(error)) showError(error);
        });
      }),
    );
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.pendingUpdate?.cancel();
      subscription.dispose();
    });
  }

  private handleMessage(message: WebviewMessage): Promise<void> {
    const { server } = this.services;
    switch (message.type) {
      case 'ready':
        return this.update();
      case 'verify':
        return this.session.load({ verify: true });
      case 'exportCsv':
        return exportReport(server, this.session, 'csv');
      case 'exportHtml':
        return exportReport(server, this.session, 'html');
      case 'addRule':
        return addRule(server, this.session, message.proposal);
    }
  }

  private async update(): Promise<void> {
    this.pendingUpdate?.cancel();
    const { token } = (this.pendingUpdate = new CancellationTokenSource());
    const { server, baselines } = this.services;
    const { id: sessionId, robots } = this.session;
    this.countsChanged.fire();
    try {
      const baseline = (await baselines.findCommitted(robots)) ?? (await baselines.findSaved(robots));
      const view = await server.request('robotsTxt/getLogReport', { sessionId, baseline }, token);
      const labels = { allow: l10n.t('Allow…'), block: l10n.t('Block…') };
      if (!token.isCancellationRequested) this.postMessage({ type: 'report', view, labels });
    } catch (error) {
      if (!isCancellation(error)) this.postMessage({ type: 'error', message: getErrorMessage(error) });
    }
  }

  private postMessage(message: PanelMessage): void {
    void this.panel?.webview.postMessage(message);
  }
}

function createBody(): string {
  const verifyHint = l10n.t("Downloads the operators' published IP ranges, and reads the log again.");
  return `<div class="toolbar">
<button id="verify" title="${escapeHtml(verifyHint)}">${escapeHtml(l10n.t('Verify Crawlers'))}</button>
<button id="exportCsv">${escapeHtml(l10n.t('Export CSV…'))}</button>
<button id="exportHtml">${escapeHtml(l10n.t('Export HTML…'))}</button>
</div>
<p id="error" role="alert" hidden></p>
<main id="report"></main>`;
}
