import { truncateText } from '../../../base/format-text.ts';
import type { Message } from '../../../base/message.ts';
import type { ReportBlock, ReportCell, ReportTable } from '../../report/report.ts';
import { formatDate } from '../bot-request.ts';

/** Rules that the user can add from a row. */
export interface RuleProposal {
  readonly allow: boolean;
  readonly patterns: readonly string[];
  /** The rules are meant for this crawler. */
  readonly crawler?: string;
}

export interface LogTable extends ReportTable {
  /** One for each row. */
  readonly proposals: readonly (RuleProposal | null)[];
}

export interface TableRow {
  readonly cells: readonly ReportCell[];
  readonly proposal?: RuleProposal | false;
}

export const MAX_ROW_COUNT = 20;
const MAX_CELL_LENGTH = 200;

/** Empty if there are no rows. */
export function createSection(
  heading: Message,
  columns: Message[],
  rows: readonly TableRow[],
  explanation?: Message,
): ReportBlock[] {
  if (rows.length === 0) return [];
  const table: LogTable = {
    kind: 'table',
    columns,
    rows: rows.map(({ cells }) => cells),
    proposals: rows.map(({ proposal }) => (proposal === false ? null : (proposal ?? null))),
  };
  return [
    { kind: 'heading', text: heading },
    ...(explanation === undefined ? [] : [{ kind: 'paragraph', tone: 'muted', text: explanation } as const]),
    table,
  ];
}

export function createCodeCell(text: string): ReportCell {
  return { code: truncateText(text, MAX_CELL_LENGTH) };
}

export function formatOptionalDate(time: number): string {
  return time === 0 ? '' : formatDate(time);
}
