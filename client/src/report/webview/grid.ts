import type { Labels, UrlListEvaluation } from '../messages.ts';
import { createElement, formatTemplate, getElement, getVerdictName } from './dom.ts';

/** As in report.css. */
const ROW_HEIGHT = 24;
const OVERSCAN_ROW_COUNT = 10;

export interface GridData {
  readonly urls: readonly string[];
  /** The common prefix of all URLs, which the table omits. */
  readonly origin: string;
  readonly evaluation: UrlListEvaluation;
  /** The indexes of the URLs to show. */
  readonly urlIndexes: readonly number[];
  readonly labels: Labels;
}

/** The table. Only the rows in view exist as elements, which keeps it smooth at any length. */
export class Grid {
  private readonly grid = getElement('grid');
  private readonly head = getElement('head');
  private readonly body = getElement('rows');
  private data: GridData | undefined;
  /** The cell that the keyboard is on. The row counts shown rows, and the column counts crawlers. */
  private cursor = { row: 0, column: 0 };
  private readonly onActivate: (urlIndex: number, column: number) => void;

  constructor(onActivate: (urlIndex: number, column: number) => void) {
    this.onActivate = onActivate;
    this.grid.addEventListener('scroll', () => {
      this.renderRows();
    });
    new ResizeObserver(() => {
      this.renderRows();
    }).observe(this.grid);
    this.grid.addEventListener('keydown', (event) => {
      this.handleKey(event);
    });
    this.body.addEventListener('click', ({ target }) => {
      const { row, column } = (target as HTMLElement).closest<HTMLElement>('[data-row]')?.dataset ?? {};
      // Dragging over a URL to copy it must not count as a click.
      if (row === undefined || getSelection()?.isCollapsed === false) return;
      this.moveCursor(Number(row), Number(column));
      this.activateCell();
    });
  }

  show(data: GridData, { resetsScroll }: { resetsScroll: boolean }): void {
    this.data = data;
    const { evaluation, origin, urlIndexes, labels } = data;
    const headers = evaluation.columns.map(({ label, outcomes }) => {
      const blockedCount = outcomes.reduce(
        (sum, outcome) => sum + Number(evaluation.outcomes[outcome]?.allowed === false),
        0,
      );
      return createElement(
        'div',
        'cell',
        label,
        createElement('small', '', formatTemplate(labels.blockedCount, blockedCount)),
      );
    });
    this.head.replaceChildren(
      ...[createElement('div', 'cell url', labels.url, createElement('small', '', origin)), ...headers].map(
        (cell) => Object.assign(cell, { role: 'columnheader' }),
      ),
    );
    this.grid.style.setProperty('--columns', String(headers.length));
    this.grid.ariaRowCount = String(urlIndexes.length + 1);
    this.body.style.height = `${urlIndexes.length * ROW_HEIGHT}px`;
    if (resetsScroll) [this.grid.scrollTop, this.cursor.row] = [0, 0];
    this.renderRows();
  }

  private renderRows(): void {
    const { data } = this;
    if (!data) return;
    const first = Math.max(0, Math.floor(this.grid.scrollTop / ROW_HEIGHT) - OVERSCAN_ROW_COUNT);
    const visibleIndexes = data.urlIndexes.slice(first, first + this.rowsPerPage + 2 * OVERSCAN_ROW_COUNT);
    this.body.replaceChildren(
      ...visibleIndexes.map((urlIndex, offset) => this.createRow(data, urlIndex, first + offset)),
    );
    this.grid.setAttribute('aria-activedescendant', `cell-${this.cursor.row}-${this.cursor.column}`);
  }

  private createRow(
    { urls, origin, evaluation, labels }: GridData,
    urlIndex: number,
    row: number,
  ): HTMLElement {
    const url = urls[urlIndex] ?? '';
    const header = Object.assign(createElement('div', 'cell url', url.slice(origin.length)), {
      role: 'rowheader',
      title: url,
    });
    Object.assign(header.dataset, { row, column: 0 });
    const cells = evaluation.columns.map(({ outcomes }, column) => {
      const { allowed = null, line = null, reason = '' } = evaluation.outcomes[outcomes[urlIndex] ?? 0] ?? {};
      const cell = createElement('div', `cell ${getVerdictName(allowed)}`, labels[getVerdictName(allowed)]);
      if (line !== null) cell.append(createElement('small', '', formatTemplate(labels.line, line)));
      cell.classList.toggle('cursor', row === this.cursor.row && column === this.cursor.column);
      Object.assign(cell.dataset, { row, column });
      return Object.assign(cell, { role: 'gridcell', id: `cell-${row}-${column}`, title: reason });
    });
    const element = Object.assign(createElement('div', 'row', header, ...cells), {
      role: 'row',
      ariaRowIndex: String(row + 2),
    });
    element.style.top = `${row * ROW_HEIGHT}px`;
    return element;
  }

  private get rowsPerPage(): number {
    return Math.max(1, Math.floor((this.grid.clientHeight - this.head.offsetHeight) / ROW_HEIGHT));
  }

  private handleKey(event: KeyboardEvent): void {
    const { row, column } = this.cursor;
    const moves: Record<string, [number, number] | undefined> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - this.rowsPerPage, column],
      PageDown: [row + this.rowsPerPage, column],
      Home: [0, column],
      End: [Infinity, column],
    };
    const move = moves[event.key];
    if (move) this.moveCursor(...move);
    else if (event.key === 'Enter' || event.key === ' ') this.activateCell();
    else return;
    event.preventDefault();
  }

  private moveCursor(row: number, column: number): void {
    const clampIndex = (value: number, count = 0): number => Math.max(0, Math.min(value, count - 1));
    this.cursor = {
      row: clampIndex(row, this.data?.urlIndexes.length),
      column: clampIndex(column, this.data?.evaluation.columns.length),
    };
    const top = this.cursor.row * ROW_HEIGHT;
    this.grid.scrollTop = Math.min(
      top,
      Math.max(this.grid.scrollTop, top - (this.rowsPerPage - 1) * ROW_HEIGHT),
    );
    this.renderRows();
    this.body.querySelector('.cursor')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  private activateCell(): void {
    const urlIndex = this.data?.urlIndexes[this.cursor.row];
    if (urlIndex !== undefined) this.onActivate(urlIndex, this.cursor.column);
  }
}
