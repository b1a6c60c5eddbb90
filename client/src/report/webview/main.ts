import { quoteCodeSpans } from '../../../../common/plain-text.ts';
import type { Labels, PanelMessage, ReportList, UrlListEvaluation, WebviewMessage } from '../messages.ts';
import { Breakdown } from './breakdown.ts';
import { createElement, formatTemplate, getElement } from './dom.ts';
import { Grid } from './grid.ts';

declare function acquireVsCodeApi(): { postMessage(message: WebviewMessage): void };

interface ReportData {
  readonly urls: readonly string[];
  readonly lowerCaseUrls: readonly string[];
  /** The common prefix of all URLs, which the table omits. */
  readonly origin: string;
  readonly evaluation: UrlListEvaluation;
  readonly labels: Labels;
}

class ReportView {
  private readonly api = acquireVsCodeApi();
  private readonly textFilter = getElement('filter') as HTMLInputElement;
  private readonly blockedOnly = getElement('blocked-only') as HTMLInputElement;
  /** Its value is a crawler's name, or empty for any crawler. */
  private readonly blockedCrawler = getElement('blocked-crawler') as HTMLSelectElement;
  private readonly breakdown = new Breakdown(() => this.applyFilters({ resetsScroll: true }));
  private readonly grid = new Grid((urlIndex, column) =>
    this.api.postMessage({ type: 'reveal', urlIndex, column }),
  );
  private data: ReportData | undefined;
  private urlIndexes: number[] = [];

  start(): void {
    window.addEventListener('message', ({ data }: MessageEvent<PanelMessage>) => this.handleMessage(data));
    this.blockedCrawler.addEventListener('input', () => (this.blockedOnly.checked = true));
    for (const input of [this.textFilter, this.blockedOnly, this.blockedCrawler])
      input.addEventListener('input', () => this.applyFilters({ resetsScroll: true }));
    const postOnClick = (id: string, createMessage: () => WebviewMessage): void =>
      getElement(id).addEventListener('click', () => this.api.postMessage(createMessage()));
    postOnClick('crawlers', () => ({ type: 'chooseCrawlers' }));
    postOnClick('reload', () => ({ type: 'reload' }));
    for (const format of ['csv', 'html'] as const)
      postOnClick(`export-${format}`, () => ({ type: 'export', format, urlIndexes: this.urlIndexes }));
    this.api.postMessage({ type: 'ready' });
  }

  private handleMessage(message: PanelMessage): void {
    const isError = message.type === 'error';
    Object.assign(getElement('error'), { hidden: !isError, textContent: isError ? message.message : '' });
    // After an error the verdicts are out of date.
    for (const id of ['export-csv', 'export-html']) getElement(id).toggleAttribute('disabled', isError);
    if (isError) return;
    const { list, evaluation, labels } = message;
    const listData = list ? indexList(list) : this.data;
    if (!listData) return;
    if (list) getElement('heading').textContent = list.heading;
    this.data = { ...listData, evaluation, labels };
    getElement('notes').replaceChildren(
      ...evaluation.notices.map((notice) => createElement('li', notice.kind, quoteCodeSpans(notice.message))),
    );
    const { value, length } = this.blockedCrawler;
    const createOption = (label: string, name: string): HTMLOptionElement =>
      new Option(label, name, false, length > 0 && name === value);
    this.blockedCrawler.replaceChildren(
      ...evaluation.columns.map(({ label, crawler }) => createOption(label, crawler)),
      createOption(labels.anyCrawler, ''),
    );
    this.breakdown.show(evaluation);
    this.applyFilters({ resetsScroll: false });
  }

  private applyFilters(options: { resetsScroll: boolean }): void {
    if (!this.data) return;
    const { urls, lowerCaseUrls, evaluation, labels } = this.data;
    const { columns, outcomes } = evaluation;
    const text = this.textFilter.value.trim().toLowerCase();
    const { selectedIndex } = this.breakdown;
    const { value } = this.blockedCrawler;
    const blockedColumns = columns.filter(({ crawler }) => value === '' || crawler === value);
    const isBlocked = (index: number): boolean =>
      blockedColumns.some((column) => outcomes[column.outcomes[index] ?? 0]?.allowed !== true);
    this.urlIndexes = [];
    for (const [index, url] of lowerCaseUrls.entries()) {
      const isShown =
        url.includes(text) &&
        (selectedIndex === undefined || columns.some((column) => column.outcomes[index] === selectedIndex)) &&
        (!this.blockedOnly.checked || isBlocked(index));
      if (isShown) this.urlIndexes.push(index);
    }
    getElement('count').textContent = formatTemplate(labels.shownCount, this.urlIndexes.length, urls.length);
    this.grid.show({ ...this.data, urlIndexes: this.urlIndexes }, options);
  }
}

function indexList({ urls }: ReportList): Omit<ReportData, 'evaluation' | 'labels'> {
  const [firstOrigin = ''] = /^https?:\/\/[^/]+(?=\/)/.exec(urls[0] ?? '') ?? [];
  const origin = urls.every((url) => url.startsWith(`${firstOrigin}/`)) ? firstOrigin : '';
  return { urls, origin, lowerCaseUrls: urls.map((url) => url.toLowerCase()) };
}

new ReportView().start();
