import {
  EventEmitter,
  ProgressLocation,
  window,
  workspace,
  type CancellationToken,
  type ExtensionContext,
  type TextDocument,
} from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import type {
  ClientNotifications,
  InitializationOptions,
  ParamsOf,
  ProgressReport,
  ServerNotifications,
  ServerRequests,
} from '../../common/protocol.ts';
import type { FetchOnce } from '../../common/fetch-once.ts';
import type { Baselines, ResolveLinks } from './baselines.ts';
import { getChecksUri } from './check-links.ts';
import { CodeLenses } from './code-lenses.ts';
import { provideCompletionItem } from './completion.ts';
import { DiagnosticsFilter } from './diagnostics.ts';
import { ALL_DOCUMENTS, ROBOTS_LANGUAGE } from './documents.ts';
import { createRequestHandlers } from './host-requests.ts';
import { escapeNotificationText } from './ui.ts';

/** What differs between the desktop and the web. */
export interface Platform {
  readonly fetchOnce: FetchOnce;
  readonly resolveLinks?: ResolveLinks;
  readonly createClient: (
    id: string,
    name: string,
    options: LanguageClientOptions,
  ) => Promise<BaseLanguageClient>;
}

/** The language server, started on first use. The language client restarts it after a crash. */
export class Server {
  private client: Promise<BaseLanguageClient> | undefined;
  private nextProgressId = 0;
  private readonly progressListeners = new Map<number, (report: ProgressReport) => void>();
  private readonly started = new EventEmitter<void>();
  private readonly workspaceChanged = new EventEmitter<void>();

  /** Fires, debounced, after any change in a document or on disk, and after a start. */
  readonly onDidChangeWorkspace = this.workspaceChanged.event;
  /** Also fires after a restart, so that open views can repeat their requests. */
  readonly onDidStart = this.started.event;
  private readonly context: ExtensionContext;
  private readonly platform: Platform;
  private readonly baselines: Baselines;

  constructor(context: ExtensionContext, platform: Platform, baselines: Baselines) {
    this.context = context;
    this.platform = platform;
    this.baselines = baselines;
  }

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  start(): Promise<BaseLanguageClient> {
    return (this.client ??= this.launch());
  }

  async stop(): Promise<void> {
    await (await this.client)?.dispose();
  }

  async request<Method extends keyof ServerRequests>(
    method: Method,
    params: ParamsOf<ServerRequests[Method]>,
    token?: CancellationToken,
  ): Promise<ReturnType<ServerRequests[Method]>> {
    const client = await this.start();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  /** As `request`, behind a notification that shows the progress and can cancel the request. */
  async requestWithProgress<Method extends keyof ServerRequests>(
    title: string,
    method: Method,
    params: ParamsOf<ServerRequests[Method]>,
  ): Promise<ReturnType<ServerRequests[Method]>> {
    const progressId = this.nextProgressId++;
    const options = {
      location: ProgressLocation.Notification,
      title: escapeNotificationText(title),
      cancellable: true,
    };
    return window.withProgress(options, (progress, token) => {
      let reportedPercentage = 0;
      this.progressListeners.set(progressId, ({ doneCount, totalCount }) => {
        const percentage = Math.floor((100 * doneCount) / totalCount);
        progress.report({ increment: percentage - reportedPercentage, message: `${percentage}%` });
        reportedPercentage = percentage;
      });
      return this.request(method, { ...params, progressId }, token).finally(() =>
        this.progressListeners.delete(progressId),
      );
    });
  }

  private async launch(): Promise<BaseLanguageClient> {
    const client = await this.platform.createClient(
      'robotsTxt',
      'Robots.txt Tools',
      this.createClientOptions(),
    );
    for (const [method, handler] of Object.entries(
      createRequestHandlers(this.baselines, this.platform.fetchOnce),
    ))
      client.onRequest<unknown, unknown>(method, handler);
    client.onNotification('robotsTxt/progress', (report: ProgressReport) =>
      this.progressListeners.get(report.progressId)?.(report),
    );

    const notify = <Method extends keyof ServerNotifications>(
      method: Method,
      params: ServerNotifications[Method],
    ): void => {
      if (client.isRunning()) void client.sendNotification(method, params);
    };
    // LSP sends decoded text, so only the client knows that a file is UTF-16.
    let sentEncodings = new WeakMap<TextDocument, string>();
    const sendEncoding = (document: TextDocument): void => {
      const { languageId, encoding, uri } = document;
      if (
        languageId !== ROBOTS_LANGUAGE ||
        encoding === (sentEncodings.get(document) ?? 'utf8') ||
        !client.isRunning()
      )
        return;
      sentEncodings.set(document, encoding);
      notify('robotsTxt/didLearnEncoding', { uri: uri.toString(), encoding });
    };

    this.context.subscriptions.push(
      this.started,
      this.workspaceChanged,
      client.onNotification('robotsTxt/didChangeWorkspace' satisfies keyof ClientNotifications, () => {
        this.workspaceChanged.fire();
      }),
      client.onDidChangeState(() => {
        if (!client.isRunning()) return;
        // `start` resolves after the open documents have been sent.
        void client.start().then(() => {
          sentEncodings = new WeakMap();
          workspace.textDocuments.forEach(sendEncoding);
          this.started.fire();
        });
      }),
      workspace.onDidOpenTextDocument(sendEncoding),
      workspace.onDidCloseTextDocument((document) => sentEncodings.delete(document)),
      workspace.onDidSaveTextDocument(sendEncoding),
      workspace.onDidChangeTextDocument(({ document }) => {
        sendEncoding(document);
      }),
      workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('robotsTxt'))
          void client.sendNotification('workspace/didChangeConfiguration', { settings: null });
      }),
      this.baselines.onDidChange(() => {
        notify('robotsTxt/didChangeBaseline', {});
      }),
    );
    await client.start();
    return client;
  }

  private createClientOptions(): LanguageClientOptions {
    const initializationOptions: InitializationOptions = {
      isRobotsTxtClient: true,
      checksUri: getChecksUri(this.context).toString(),
    };
    const lenses = new CodeLenses();
    const diagnostics = new DiagnosticsFilter();
    this.context.subscriptions.push(lenses, diagnostics);
    return {
      documentSelector: ALL_DOCUMENTS as NonNullable<LanguageClientOptions['documentSelector']>,
      initializationOptions,
      middleware: {
        ...lenses.middleware,
        provideCompletionItem,
        handleDiagnostics: diagnostics.handleDiagnostics,
      },
    };
  }
}
