import Papa from 'papaparse';

/** A spreadsheet would run a cell that starts with one of these. */
const FORMULA = /^[=+\-@\t\r]/;

/** The columns are part of the public contract, so they are not translated. */
export const VERDICT_COLUMNS = ['url', 'crawler', 'allowed', 'line', 'rule'] as const;

export function formatCsvRows<Row>(rows: readonly Row[], columns: readonly (keyof Row)[]): string {
  return formatCsvTable(rows.map((row) => columns.map((column) => row[column])));
}

export function formatCsvTable(cells: unknown[][]): string {
  return cells.length === 0 ? '' : `${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
}
