import { replaceControlCharacters } from '../base/format-text.ts';
import { type Message, type Translate } from '../base/message.ts';
import type { Notice } from '../base/notice.ts';
import type { ProcessIo } from '../host/node-process.ts';
import type { Host } from '../project/host.ts';
import type { Report, ReportFormat } from '../service/report/report.ts';

export interface RowWriter<Row> {
  add(rows: readonly Row[]): Promise<void>;
  end(): Promise<void>;
}

const PROGRESS_INTERVAL_MS = 100;
const JSON_BATCH_SIZE = 1000;

/** Results go to standard output. Notes and progress go to standard error, so that JSON and CSV stay valid. */
export class Terminal {
  readonly translate: Translate;
  readonly write: ProcessIo['writeStdout'];
  readonly colorizeText: ProcessIo['colorizeText'];
  private readonly io: ProcessIo;
  private readonly formatUri: Host['formatUri'];
  private lastProgressTime = performance.now();
  private isProgressVisible = false;

  constructor(io: ProcessIo, { translate, formatUri }: Host) {
    this.io = io;
    this.translate = translate;
    this.formatUri = formatUri;
    this.colorizeText = io.colorizeText;
    this.write = (text) => {
      if (io.isStdoutTerminal) this.clearProgress();
      return io.writeStdout(text);
    };
  }

  writeNote(message: Message): void {
    this.clearProgress();
    this.io.writeStderr(`${replaceControlCharacters(this.translate(message))}\n`);
  }

  /** Each distinct notice once, with the name of its file. */
  formatNotices(notices: readonly Notice[]): string[] {
    const lines = notices.map(({ message, uri }) => {
      const text = this.translate(message);
      const name = uri === undefined ? '' : this.formatUri(uri);
      return text.startsWith(name) ? text : `${name}: ${text}`;
    });
    return [...new Set(lines)];
  }

  /** For a text result, which may be saved without standard error. On a terminal they would appear twice. */
  formatResultNotices(notices: readonly Notice[]): string[] {
    return this.io.isStdoutTerminal ? [] : this.formatNotices(notices).map(replaceControlCharacters);
  }

  /** Writes one JSON array incrementally. */
  createJsonWriter(): RowWriter<object> {
    let isOpen = false;
    return {
      add: async (rows) => {
        if (rows.length === 0) return;
        const prefix = isOpen ? ',\n' : '[\n';
        isOpen = true;
        await this.write(prefix + rows.map((row) => JSON.stringify(row)).join(',\n'));
      },
      end: () => this.write(isOpen ? '\n]\n' : '[]\n'),
    };
  }

  async writeJson(rows: readonly object[]): Promise<void> {
    const writer = this.createJsonWriter();
    for (let start = 0; start < rows.length; start += JSON_BATCH_SIZE)
      await writer.add(rows.slice(start, start + JSON_BATCH_SIZE));
    await writer.end();
  }

  async writeReport(report: Report, format: ReportFormat): Promise<void> {
    const { renderReport } = await import('../service/report/render-report.ts');
    await this.write(renderReport(report, format, this));
  }

  /** Rewrites one line, if standard error is a terminal. */
  showProgress(message: Message): void {
    if (!this.io.isStderrTerminal || performance.now() - this.lastProgressTime < PROGRESS_INTERVAL_MS) return;
    this.io.writeStderr(`\r${replaceControlCharacters(this.translate(message))}\x1b[K`);
    this.lastProgressTime = performance.now();
    this.isProgressVisible = true;
  }

  clearProgress(): void {
    if (this.isProgressVisible) this.io.writeStderr('\r\x1b[K');
    this.isProgressVisible = false;
  }
}
