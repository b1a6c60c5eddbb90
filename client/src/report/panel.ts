import {
  CancellationTokenSource,
  Disposable,
  l10n,
  Uri,
  ViewColumn,
  workspace,
  type TextDocument,
  type WebviewPanel,
} from 'vscode';
import { quoteCodeSpans } from '../../../common/plain-text.ts';
import { pickCrawlers } from '../commands/pick-crawlers.ts';
import { openAsRobots, ROBOTS_LANGUAGE } from '../documents.ts';
import { saveExport } from '../save-export.ts';
import type { Services } from '../services.ts';
import { getErrorMessage, isCancellation, showError, toRange } from '../ui.ts';
import { createWebviewPanel } from '../webview-panel.ts';
import type { ExportFormat, Labels, PanelMessage, UrlListEvaluation, WebviewMessage } from './messages.ts';
import { createReportBody } from './page.ts';
import { watchFile, type LoadedUrls, type UrlList } from './url-list.ts';

const DEBOUNCE_DELAY_MS = 200;

/** More columns are unreadable, and each costs one verdict per URL at every edit. */
const MAX_CRAWLER_COUNT = 20;

/** The report on a list of URLs. It follows changes to its robots.txt and to its list. */
export class ReportPanel {
  private readonly services: Services;
  private readonly robots: TextDocument;
  private readonly list: UrlList;
  private readonly panel: WebviewPanel;
  private crawlers: readonly string[];
  /** Undefined if the list must be loaded again. */
  private loadedUrls: LoadedUrls | undefined;
  /** What the webview shows. Indexes in its messages refer to this, and an export is made from it. */
  private shown: { readonly urls: readonly string[]; readonly evaluation: UrlListEvaluation } | undefined;
  private cancellation: CancellationTokenSource | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    services: Services,
    robots: TextDocument,
    list: UrlList,
    loadedUrls: LoadedUrls,
    crawlers: readonly string[],
  ) {
    this.services = services;
    this.robots = robots;
    this.list = list;
    this.loadedUrls = loadedUrls;
    this.crawlers = crawlers;
    const { extensionUri } = services.context;
    const title = l10n.t('URL report: {0}', list.name.split('/').findLast(Boolean) ?? '');
    this.panel = createWebviewPanel(
      extensionUri,
      'report',
      title,
      createReportBody(list.source.kind === 'web'),
    );
  }

  show(): void {
    const { webview } = this.panel;
    const subscription = Disposable.from(
      watchFile(this.robots.uri, () => this.scheduleUpdate()),
      this.list.watch(this.robots.uri, () => this.reloadList()),
      // A generator may import any file.
      this.robots.languageId === ROBOTS_LANGUAGE
        ? this.services.server.onDidStart(() => this.scheduleUpdate())
        : this.services.server.onDidChangeWorkspace(() => this.scheduleUpdate()),
      webview.onDidReceiveMessage(
        (message: WebviewMessage) => void this.handleMessage(message).catch(showError),
      ),
    );
    this.panel.onDidDispose(() => {
      clearTimeout(this.timer);
      this.cancellation?.cancel();
      subscription.dispose();
    });
  }

  private get robotsName(): string {
    const { uri } = this.robots;
    return this.isStored ? workspace.asRelativePath(uri) : uri.path.replace(/^\//, '');
  }

  /** False for a fetched or an untitled document. */
  private get isStored(): boolean {
    return workspace.fs.isWritableFileSystem(this.robots.uri.scheme) !== undefined;
  }

  private async handleMessage(message: WebviewMessage): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.shown = undefined;
        return this.update();
      case 'reload':
        return this.reloadList();
      case 'chooseCrawlers':
        return this.chooseCrawlers();
      case 'reveal':
        return this.revealRule(message.urlIndex, message.column);
      case 'export':
        return this.exportReport(message.format, message.urlIndexes);
    }
  }

  private reloadList(): void {
    this.loadedUrls = undefined;
    this.scheduleUpdate();
  }

  private scheduleUpdate(): void {
    this.cancellation?.cancel();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), DEBOUNCE_DELAY_MS);
  }

  private async update(): Promise<void> {
    this.cancellation?.cancel();
    const { token } = (this.cancellation = new CancellationTokenSource());
    try {
      await this.assertRobotsExists();
      // A closed document keeps its last text.
      const robots = {
        uri: this.robots.uri.toString(),
        lastText: this.isStored ? undefined : this.robots.getText(),
      };
      const loadedUrls = this.loadedUrls ?? (await this.list.load(robots, token));
      const { urls } = loadedUrls;
      const params = { ...robots, urls, crawlers: this.crawlers };
      const result = await this.services.server.request('robotsTxt/evaluateUrls', params, token);
      if (token.isCancellationRequested) return;
      const evaluation = { ...result, notices: [...loadedUrls.notices, ...result.notices] };
      const heading = l10n.t('{0}, tested against {1}.', this.list.name, this.robotsName);
      const list = urls === this.shown?.urls ? undefined : { heading, urls };
      this.loadedUrls = loadedUrls;
      this.shown = { urls, evaluation };
      this.postMessage({ type: 'update', list, evaluation, labels: createLabels() });
    } catch (error) {
      if (!isCancellation(error) && !token.isCancellationRequested)
        this.postMessage({ type: 'error', message: quoteCodeSpans(getErrorMessage(error)) });
    }
  }

  /** VS Code keeps the document of a deleted file open, with its old text, even if no tab shows it. */
  private async assertRobotsExists(): Promise<void> {
    const { uri } = this.robots;
    const isDirty = workspace.textDocuments.some(
      (other) => other.isDirty && other.uri.toString() === uri.toString(),
    );
    if (!this.isStored || isDirty) return;
    await workspace.fs.stat(uri).then(undefined, () => {
      throw new Error(l10n.t('{0} does not exist.', this.robotsName));
    });
  }

  private async chooseCrawlers(): Promise<void> {
    const crawlers = await pickCrawlers(this.services.server, this.robots.uri.toString(), this.crawlers);
    if (!crawlers?.length) return;
    if (crawlers.length > MAX_CRAWLER_COUNT)
      throw new Error(
        l10n.t(
          'A report takes at most {0} crawlers, but {1} are selected.',
          MAX_CRAWLER_COUNT,
          crawlers.length,
        ),
      );
    this.crawlers = crawlers;
    await this.update();
  }

  private async revealRule(urlIndex: number, column: number): Promise<void> {
    const [url, crawler] = [this.shown?.urls[urlIndex], this.shown?.evaluation.columns[column]?.crawler];
    if (url === undefined || crawler === undefined) return;
    const { uri } = this.robots;
    if (!this.isStored) await openAsRobots(uri);
    const params = { uri: uri.toString(), url, crawler };
    const {
      markdown,
      range,
      uri: ruleUri,
    } = await this.services.server.request('robotsTxt/explainUrl', params);
    const viewColumn = this.panel.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
    await this.services.highlighter.explain(Uri.parse(ruleUri), toRange(range), markdown, viewColumn);
  }

  private async exportReport(format: ExportFormat, urlIndexes: readonly number[]): Promise<void> {
    if (!this.shown) return;
    const { urls, evaluation } = this.shown;
    const names = { robotsName: this.robotsName, listName: this.list.name };
    const params = { ...evaluation, ...names, format, urls, urlIndexes };
    await saveExport(`robots-report.${format}`, this.robots.uri, async () => ({
      text: await this.services.server.request('robotsTxt/exportReport', params),
      formatConfirmation: (path) => l10n.t('Saved {0}. URLs in it: {1}.', path, urlIndexes.length),
    }));
  }

  private postMessage(message: PanelMessage): void {
    void this.panel.webview.postMessage(message);
  }
}

function createLabels(): Labels {
  return {
    url: l10n.t('URL'),
    allowed: l10n.t('allowed'),
    blocked: l10n.t('blocked'),
    unknown: l10n.t('unknown'),
    blockedCount: l10n.t('{0} blocked'),
    shownCount: l10n.t('{0} of {1} URLs'),
    line: l10n.t('line {0}'),
    anyCrawler: l10n.t('any crawler'),
  };
}
