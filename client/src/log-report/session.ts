import { l10n, type Disposable, type Uri } from 'vscode';
import type { Services } from '../services.ts';

/** Logs that the server holds in memory for one robots.txt. */
export class LogSession implements Disposable {
  readonly id = crypto.randomUUID();
  readonly robots: Uri;

  private readonly services: Services;
  private readonly logs: readonly Uri[];
  private isDisposed = false;

  constructor(services: Services, robots: Uri, logs: readonly Uri[]) {
    this.services = services;
    this.robots = robots;
    this.logs = logs;
  }

  get name(): string {
    return (this.logs[0]?.path.split('/').at(-1) ?? '') + (this.logs.length > 1 ? ', …' : '');
  }

  /** Verification reads the logs again, because the server keeps no client address. */
  async load({ verify }: { verify: boolean }): Promise<void> {
    const { server, baselines } = this.services;

    const title = verify ? l10n.t('Verifying the crawlers…') : l10n.t('Reading the log…');
    const logUris = this.logs.map((log) => log.toString());
    await server.requestWithProgress(title, 'robotsTxt/loadLogs', {
      sessionId: this.id,
      uri: this.robots.toString(),
      logUris,
      verify,
    });
    if (this.isDisposed) return this.dispose();

    baselines.refresh();
  }

  dispose(): void {
    const { server, baselines } = this.services;
    this.isDisposed = true;

    // A server that has stopped holds no log.
    server.request('robotsTxt/closeLogs', { sessionId: this.id }).then(
      () => baselines.refresh(),
      () => undefined,
    );
  }
}
