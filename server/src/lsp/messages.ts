import {
  CancellationTokenSource,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import { InputError } from '../base/input-error.ts';
import { escapeNotificationText, quoteCodeSpans } from '../../../common/plain-text.ts';
import type {
  ClientNotifications,
  ClientRequests,
  ParamsOf,
  ProgressParams,
  ProgressReport,
  ServerNotifications,
} from '../../../common/protocol.ts';
import { localize, type Message, type Translate } from '../base/message.ts';
import type { ScanProgress } from '../project/site/pages/site-index.ts';
import type { Service } from '../service/index.ts';

const PROGRESS_INTERVAL_MS = 100;

/** The custom messages, with their types. */
export class Messages {
  private readonly shownWarnings = new Set<string>();
  private readonly connection: Connection;
  private readonly translate: Translate;

  constructor(connection: Connection, translate: Translate) {
    this.translate = translate;
    this.connection = connection;
  }

  /** Exposes each use case of `service.editor` as a request. */
  registerUseCases({ editor }: Service): void {
    for (const [name, useCase] of Object.entries(editor)) {
      this.connection.onRequest(`robotsTxt/${name}`, (params: ProgressParams, token: CancellationToken) =>
        this.runCancellableHandler(token, async (signal): Promise<unknown> =>
          localize(
            await useCase({ ...params, onProgress: this.createProgressReporter(params) } as never, signal),
            this.translate,
          ),
        ),
      );
    }
  }

  private createProgressReporter({ progressId }: ProgressParams): ScanProgress | undefined {
    if (progressId === undefined) return undefined;
    let lastReportTime = 0;
    return (doneCount, totalCount) => {
      if (performance.now() - lastReportTime < PROGRESS_INTERVAL_MS) return;
      lastReportTime = performance.now();
      void this.connection.sendNotification('robotsTxt/progress', {
        progressId,
        doneCount,
        totalCount,
      } satisfies ProgressReport);
    };
  }

  onNotification<Method extends keyof ServerNotifications>(
    method: Method,
    handler: (params: ServerNotifications[Method]) => void,
  ): void {
    this.connection.onNotification(method, handler);
  }

  sendNotification<Method extends keyof ClientNotifications>(
    method: Method,
    params: ClientNotifications[Method],
  ): void {
    this.connection.sendNotification(method, params).catch(this.logError);
  }

  showWarning(message: Message): void {
    const params = {
      type: MessageType.Warning,
      message: escapeNotificationText(this.translate(message)),
    } as const;
    this.connection.sendNotification(ShowMessageNotification.type, params).catch(this.logError);
  }

  /** For a condition that each update finds again. */
  showWarningOnce(message: Message): void {
    const text = this.translate(message);
    if (!this.shownWarnings.has(text)) this.showWarning(message);
    this.shownWarnings.add(text);
  }

  readonly logError = (error: unknown): void => {
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  };

  sendRequest<Method extends keyof ClientRequests>(
    method: Method,
    params: ParamsOf<ClientRequests[Method]>,
    signal?: AbortSignal,
  ): Promise<ReturnType<ClientRequests[Method]>> {
    const cancellation = new CancellationTokenSource();
    signal?.addEventListener(
      'abort',
      () => {
        cancellation.cancel();
      },
      { once: true },
    );
    return this.connection.sendRequest(method, params, cancellation.token);
  }

  /** Runs a handler that can be cancelled, and turns what it throws into the protocol's errors. */
  async runCancellableHandler<Result>(
    token: CancellationToken,
    handler: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const controller = new AbortController();
    if (token.isCancellationRequested) controller.abort();
    const subscription = token.onCancellationRequested(() => {
      controller.abort();
    });
    try {
      controller.signal.throwIfAborted();
      return await handler(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled');
      throw error instanceof InputError
        ? new ResponseError(LSPErrorCodes.RequestFailed, quoteCodeSpans(this.translate(error.userMessage)))
        : error;
    } finally {
      subscription.dispose();
    }
  }
}
