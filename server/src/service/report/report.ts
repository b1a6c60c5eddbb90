import type { Message } from '../../base/message.ts';

/** A document that is rendered as HTML or Markdown. Code spans are the only markup: all other text is escaped. */
export interface Report {
  readonly title: Message;
  /** What was examined, and when. */
  readonly subtitle?: Message;
  readonly blocks: readonly ReportBlock[];
}

export type Tone = 'good' | 'warning' | 'bad' | 'muted';

/** `code` is user text that is shown verbatim, such as a URL or a rule. */
export type ReportCell =
  Message | number | { readonly code: string } | { readonly text: Message; readonly tone: Tone };

export type ReportBlock =
  | {
      readonly kind: 'heading';
      readonly text: Message;
      readonly level?: 2 | 3;
      readonly badge?: { readonly text: Message; readonly tone: Tone };
    }
  | {
      readonly kind: 'paragraph';
      readonly text: Message;
      readonly tone?: Tone;
      /** An identifier for developers, in small print after the text. */
      readonly label?: string;
    }
  | { readonly kind: 'list'; readonly items: readonly Message[]; readonly tone?: Tone }
  | { readonly kind: 'figures'; readonly items: readonly ReportFigure[] }
  | ReportTable
  | ReportChart;

export interface ReportFigure {
  readonly label: Message;
  readonly value: number;
  readonly tone?: Tone;
}

export interface ReportTable {
  readonly kind: 'table';
  readonly columns: readonly Message[];
  readonly rows: readonly (readonly ReportCell[])[];
}

/** One column for each bar. `part` is the highlighted share of `total`. */
export interface ReportChart {
  readonly kind: 'chart';
  readonly legend: { readonly label: Message; readonly total: Message; readonly part: Message };
  readonly bars: readonly { readonly label: string; readonly total: number; readonly part: number }[];
}

export type ReportFormat = 'html' | 'markdown';

/** Splits `text` into alternating plain text and code span content, and starts with plain text. */
export function splitCodeSpans(text: string): string[] {
  const parts: string[] = [];
  let offset = 0;
  for (const { 0: span, 1: fence = '', 2: content = '', index } of text.matchAll(
    /(?<!`)(`+)(?!`)(.*?[^`])\1(?!`)/g,
  )) {
    parts.push(text.slice(offset, index), fence.length > 1 ? content.replace(/^ (.*) $/, '$1') : content);
    offset = index + span.length;
  }
  return [...parts, text.slice(offset)];
}

/** Whether the column at `index` holds numbers, which are aligned to the right. */
export function isNumericColumn({ rows }: ReportTable, index: number): boolean {
  return rows.some((row) => typeof row[index] === 'number');
}
