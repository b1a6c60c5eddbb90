import { replaceControlCharacters } from '../../base/format-text.ts';
import {
  isNumericColumn,
  type ReportBlock,
  type ReportCell,
  type ReportTable,
} from '../../service/report/report.ts';
import type { Terminal } from '../terminal.ts';

/** A longer cell overflows, so that it does not widen its whole column. */
const MAX_COLUMN_WIDTH = 60;

/** Renders the headings, paragraphs and tables among `blocks` for a terminal. */
export function formatBlocksAsText(blocks: readonly ReportBlock[], terminal: Terminal): string {
  const formatBlock = (block: ReportBlock, index: number): string => {
    if (block.kind === 'table') return formatTable(block, terminal);
    if (block.kind === 'paragraph')
      return `${terminal.colorizeText('dim', formatCell(block.text, terminal))}\n`;
    if (block.kind !== 'heading') return '';
    return `${index > 0 ? '\n' : ''}${terminal.colorizeText('bold', formatCell(block.text, terminal))}\n`;
  };
  return blocks.map(formatBlock).join('');
}

function formatCell(cell: ReportCell, { translate }: Terminal): string {
  if (typeof cell === 'number') return String(cell);
  if (typeof cell === 'object' && 'code' in cell) return replaceControlCharacters(cell.code);
  return replaceControlCharacters(translate(typeof cell === 'object' && 'tone' in cell ? cell.text : cell));
}

function formatTable(table: ReportTable, terminal: Terminal): string {
  const rows = [table.columns, ...table.rows].map((cells) => cells.map((cell) => formatCell(cell, terminal)));
  const columns = table.columns.map((_, index) => ({
    width: Math.min(
      MAX_COLUMN_WIDTH,
      rows.reduce((width, cells) => Math.max(width, cells[index]?.length ?? 0), 0),
    ),
    isNumeric: isNumericColumn(table, index),
  }));
  const formatRow = (cells: readonly string[]): string =>
    columns
      .map(({ width, isNumeric }, index) => (cells[index] ?? '')[isNumeric ? 'padStart' : 'padEnd'](width))
      .join('  ')
      .trimEnd();
  return `${rows.map(formatRow).join('\n')}\n`;
}
