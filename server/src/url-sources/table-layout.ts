import Papa from 'papaparse';
import { groupBy } from '../base/collections.ts';
import { formatCodeSpan, formatList } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { joinMessages, t } from '../base/message.ts';
import { looksLikeUrl, resemblesUrl } from './list-item.ts';

/** The position of the URLs in a CSV or TSV file. */
export interface TableLayout {
  readonly delimiter: string;
  /** From 0. */
  readonly column: number;
  /** With no header row, each line could also be one URL that holds the delimiter. Then this says which is likelier. */
  readonly guess: 'table' | 'list' | undefined;
  /** The columns in which many rows have a URL, `column` first. */
  readonly urlColumns: readonly number[];
  /** The cells of the header row. Empty if there is none. */
  readonly header: readonly string[];
  /** The number of rows up to and including the header. */
  readonly headerRowCount: number;
}

/** Ordered by the probability that a URL contains each, lowest first. */
const DELIMITERS = ['\t', ';', '|', ','];

const MAX_TITLE_ROW_COUNT = 10;
const MAX_LISTED_COLUMN_COUNT = 12;

/**
 * Detects a table from the structure of `sample`, since its header may be in any language.
 * Undefined for a plain list, whose URLs may contain commas.
 */
export function findTableLayout(sample: string, siteHost?: string): TableLayout | undefined {
  const candidates = DELIMITERS.filter((delimiter) => sample.includes(delimiter)).flatMap(
    (delimiter) => scoreDelimiter(sample, delimiter, siteHost) ?? [],
  );
  return candidates.sort((a, b) => b.score - a.score)[0]?.layout;
}

/** Rows and cells, where a quote does not protect a delimiter or a line end. */
export function splitIgnoringQuotes(text: string, delimiter: string): string[][] {
  return text.split('\n').map((line) => line.split(delimiter).map((cell) => cell.replace(/^"(.*)"$/, '$1')));
}

/** The number of rows above the header. They may name the site, as in `Property,https://example.com/`. */
function countTitleRows(rows: readonly string[][]): number {
  const startsWithUrl = rows.findIndex((row) => row.length > 1 && looksLikeUrl(row[0] ?? ''));
  const lastWithUrl = rows.findLastIndex((row) => row.some(looksLikeUrl));
  const top = rows.slice(
    0,
    Math.min(MAX_TITLE_ROW_COUNT, startsWithUrl === -1 ? lastWithUrl : startsWithUrl),
  );
  return Math.max(
    0,
    top.findLastIndex((row) => row.length > 1 && !row.some(looksLikeUrl)),
  );
}

function isHeaderCell(cell: string): boolean {
  return cell.trim() !== '' && !resemblesUrl(cell.trim());
}

function scoreDelimiter(
  sample: string,
  delimiter: string,
  siteHost: string | undefined,
): { layout: TableLayout; score: number } | undefined {
  // No URL holds a tab, so there a stray quote need not hide the rows after it.
  const rows =
    delimiter === '\t'
      ? splitIgnoringQuotes(sample, delimiter)
      : Papa.parse<string[]>(sample, { delimiter, newline: '\n' }).data;
  const urlRows = rows.slice(countTitleRows(rows)).filter((row) => row.some(looksLikeUrl));
  const counts = new Map<number, number>();
  for (const row of urlRows) {
    for (const [index, cell] of row.entries())
      if (looksLikeUrl(cell)) counts.set(index, (counts.get(index) ?? 0) + 1);
  }
  // In an export of backlinks, the site's own URLs stand beside those of others.
  const isSiteColumn = (index: number): number =>
    Number(
      urlRows.filter((row) => row[index]?.includes(`//${siteHost ?? '?'}/`)).length * 2 > urlRows.length,
    );
  const [column, count = 0] =
    [...counts].sort((a, b) => isSiteColumn(b[0]) - isSiteColumn(a[0]) || b[1] - a[1] || a[0] - b[0])[0] ??
    [];
  const [width = 0, typicalRows = []] =
    [...groupBy(urlRows, (row) => row.length)].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (column === undefined || width < 2) return undefined;

  const above = rows.slice(0, rows.indexOf(urlRows[0] ?? []));
  const headerIndex = above.findLastIndex(
    (row) => row.length >= 2 && Math.abs(row.length - width) <= 1 && isHeaderCell(row[column] ?? ''),
  );
  const hasHeader = above.some((row) => row.length >= 2 && Math.abs(row.length - width) <= 1);
  const isUnambiguous =
    delimiter === '\t' ||
    column > 0 ||
    sample.includes(`"${delimiter}`) ||
    typicalRows.every((row) => row.at(-1)?.trim() === '' || row[1]?.startsWith(' '));
  const isRegular = urlRows.length > 1 && typicalRows.length === urlRows.length;
  if (!hasHeader && !isUnambiguous && !isRegular) return undefined;

  const otherColumns = [...counts].filter(([index, urlCount]) => index !== column && urlCount * 2 > count);
  const urlColumns = [column, ...otherColumns.map(([index]) => index)];
  // Numbers, dates and words with spaces are what tables hold. After a query, even numbers may belong to the URL.
  const holdsData =
    urlRows.every((row) => row.slice(1).some((cell) => /^[\d.:%T-]+$|\s/.test(cell))) &&
    !urlRows.every(([url]) => url?.includes('?'));
  const guess = hasHeader || isUnambiguous ? undefined : holdsData ? 'table' : 'list';
  const layout: TableLayout = {
    delimiter,
    column,
    guess,
    urlColumns,
    header: above[headerIndex] ?? [],
    headerRowCount: headerIndex + 1,
  };
  const hasExactHeader = above.some((row) => row.length === width);
  return {
    layout,
    score: guess === 'list' ? 0 : count * (1 + Number(hasExactHeader) + typicalRows.length / urlRows.length),
  };
}

/**
 * The layout for the column with the header or the number `name`. Undefined for a single column.
 * Throws an InputError if there is no such column.
 */
export function selectColumn(sample: string, name: string, listName: string): TableLayout | undefined {
  const detected = findTableLayout(sample);
  const normalizeCell = (cell: string): string => cell.trim().normalize().toLowerCase();
  for (const delimiter of detected
    ? [detected.delimiter]
    : DELIMITERS.filter((mark) => sample.includes(mark))) {
    const rows = Papa.parse<string[]>(sample, {
      delimiter,
      newline: '\n',
      preview: 2 * MAX_TITLE_ROW_COUNT,
    }).data;
    const findColumn = (row: readonly string[]): number =>
      row.map(normalizeCell).indexOf(normalizeCell(name));
    const detectedIndex = (detected?.headerRowCount ?? 0) - 1;
    const headerIndex =
      findColumn(rows[detectedIndex] ?? []) !== -1
        ? detectedIndex
        : rows.findIndex((row) => row.length > 1 && findColumn(row) !== -1);
    const header = rows[headerIndex];
    if (header && !(/^\d+$/.test(name) && header.some(looksLikeUrl))) {
      const column = findColumn(header);
      return {
        delimiter,
        column,
        guess: undefined,
        urlColumns: [column],
        header,
        headerRowCount: headerIndex + 1,
      };
    }
    const column = Number(name) - 1;
    if (detected && rows.some((row) => row[column] !== undefined))
      return { ...detected, column, guess: undefined, urlColumns: [column] };
  }
  const lines = sample
    .split('\n', MAX_TITLE_ROW_COUNT)
    .map((line) => normalizeCell(line.replaceAll('"', '')));
  if (!detected && (name === '1' || lines.includes(normalizeCell(name)))) return undefined;
  const columns = (detected?.header ?? []).map((cell) => formatCodeSpan(cell));
  throw new InputError(
    joinMessages([
      t('{0} has no column {1}.', listName, formatCodeSpan(name)),
      columns.length > 0 && t('Its columns are {0}.', formatList(columns, MAX_LISTED_COLUMN_COUNT)),
    ]),
  );
}
