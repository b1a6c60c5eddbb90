import Papa from 'papaparse';
import { formatCodeSpan, formatList } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { createNote } from '../base/notice.ts';
import { looksLikeUrl, resemblesUrl, type ListContext, type ListItem, type ListParser } from './list-item.ts';
import { findTableLayout, selectColumn, splitIgnoringQuotes, type TableLayout } from './table-layout.ts';

const MAX_ROW_LENGTH = 1024 * 1024;

/** Without one of these, a line that starts like a URL is exactly one, as nearly all are. */
const SEPARATORS = [' ', '\t', ',', ';', '\u00A0'];

/** Appends the items of the complete rows of `text`, and returns the rest. */
type RowParser = (text: string, isLast: boolean, state: { line: number; items: ListItem[] }) => string;

export function normalizeLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Parses a CSV or TSV file or a plain list, as detected from `sample`. */
export function createTextListParser(sample: string, name: string, context: ListContext): ListParser {
  const layout =
    context.column === undefined
      ? detectLayout(sample, name, context)
      : selectColumn(sample, context.column, name);
  const parseRows = layout ? createTableRowParser(layout, name) : createLineParser();
  let pending = '';
  let line = 1;

  const parseChunk = (text: string, isLast: boolean): ListItem[] => {
    // A final CR is kept for the next chunk, which may start with LF.
    const carriageReturn = !isLast && text.endsWith('\r') ? '\r' : '';
    const state = { line, items: [] };
    pending =
      parseRows(normalizeLineEnds(carriageReturn ? text.slice(0, -1) : text), isLast, state) + carriageReturn;
    ({ line } = state);
    if (pending.length > MAX_ROW_LENGTH)
      throw new InputError(t('Line {0} of {1} is longer than the limit of 1 MB.', line, name));
    return state.items;
  };
  return { write: (text) => parseChunk(pending + text, false), end: () => parseChunk(pending, true) };
}

function detectLayout(sample: string, name: string, context: ListContext): TableLayout | undefined {
  const layout = findTableLayout(sample, context.siteHost);
  if (!layout) return undefined;
  const delimiter = formatCodeSpan(layout.delimiter);
  if (layout.guess === 'list') {
    const message = t(
      'Each line of {0} is read as one URL, {1} included. If it is a table, give it a header row.',
      name,
      delimiter,
    );
    context.addNotice(createNote(message));
    return undefined;
  }
  if (layout.guess === 'table') {
    const message = t(
      '{0} has no header, and is read as a table with {1} between columns. If its URLs hold that character, put them in quotes.',
      name,
      delimiter,
    );
    context.addNotice(createNote(message));
  }
  if (layout.urlColumns.length > 1) {
    const columns = layout.urlColumns.map((index) => {
      const title = layout.header[index] ?? '';
      return title.trim() !== '' && layout.header.indexOf(title) === index ? title.trim() : String(index + 1);
    });
    const [tested = '', ...others] = columns.map((column) => formatCodeSpan(column));
    const message = t(
      'The URLs in column {0} of {1} are tested. Select {2} with `--column`.',
      tested,
      name,
      formatList(others),
    );
    context.addNotice(createNote(message));
    context.onAmbiguousColumn?.(columns);
  }
  return layout;
}

function hasSeparator(text: string): boolean {
  return SEPARATORS.some((separator) => text.includes(separator));
}

function createLineParser(): RowParser {
  let hasSeenUrl = false;
  const headers = new Set<string>();
  // After the first URL, a word in lower case is probably a path that lacks its slash.
  const classifyRow = (text: string): ListItem['kind'] => {
    if (looksLikeUrl(text)) return 'url';
    if (!hasSeenUrl && headers.size < 100) headers.add(text);
    return resemblesUrl(text) || (hasSeenUrl && /^[\p{Ll}\d_%-]+$/u.test(text) && !headers.has(text))
      ? 'malformed'
      : 'label';
  };
  return (text, isLast, state) => {
    const lines = text.split('\n');
    const rest = isLast ? '' : (lines.pop() ?? '');
    const mayHaveSeparator = hasSeparator(text);
    for (const content of lines) {
      const line = state.line++;
      if (looksLikeUrl(content) && !(mayHaveSeparator && hasSeparator(content)))
        state.items.push({ kind: 'url', text: content, line });
      else
        for (const part of splitLine(content))
          state.items.push({ kind: classifyRow(part), text: part, line });
      hasSeenUrl ||= state.items.at(-1)?.kind === 'url';
    }
    return rest;
  };
}

/** A path may contain a space, so only the start of another absolute URL ends one. A single column may be quoted. */
function splitLine(line: string): string[] {
  const text = line.trim();
  if (text === '') return [];
  if (text.startsWith('#')) return [text];
  if (/^".*"$/.test(text)) return splitLine(text.slice(1, -1).replaceAll('""', '"').replace(/^"|"$/g, ''));
  const parts = text.split(/(?:[,;]?\s|[,;])(?=https?:\/\/)/).map((part) => part.trim());
  return parts.some(looksLikeUrl) ? parts.filter((part) => looksLikeUrl(part) || resemblesUrl(part)) : [text];
}

function createTableRowParser(layout: TableLayout, name: string): RowParser {
  const { delimiter, column, headerRowCount, urlColumns } = layout;
  let rowCount = 0;
  const classifyRow = (row: readonly string[], cell: string): ListItem['kind'] => {
    if (rowCount <= headerRowCount) return 'label';
    if (looksLikeUrl(cell)) return 'url';
    // An unquoted delimiter in an earlier cell shifts the URL to a later one.
    const isShifted =
      layout.header.length > 0 && row.length !== layout.header.length && row.some(looksLikeUrl);
    const isRepeatedHeader = urlColumns.every((index) => row[index] === layout.header[index]);
    return isShifted || (resemblesUrl(cell) && !isRepeatedHeader) ? 'malformed' : 'label';
  };
  return (text, isLast, state) => {
    // Papa's own streaming needs Node or browser streams; its core parser takes plain text.
    const { data, meta, errors } = new Papa.Parser({ delimiter, newline: '\n' }).parse(
      text,
      0,
      !isLast,
    ) as Papa.ParseResult<string[]>;
    const malformedRows = new Set(errors.map(({ row = 0 }) => data[row]));
    for (const parsedRow of data) {
      const rows = splitMergedRows(parsedRow, malformedRows.has(parsedRow), layout);
      if (!rows) {
        throw new InputError(
          t('{0} has a stray quote that runs over several rows, on or after line {1}.', name, state.line),
        );
      }
      for (const row of rows) {
        rowCount++;
        const cell = row[column]?.trim() ?? '';
        if (row.some((other) => other.trim() !== ''))
          state.items.push({ kind: classifyRow(row, cell), text: cell, line: state.line });
        state.line++;
        for (const other of row) if (other.includes('\n')) state.line += other.split('\n').length - 1;
      }
    }
    return text.slice(meta.cursor);
  };
}

/** A stray quote merges the rows after it into one. Undefined if they cannot be separated again. */
function splitMergedRows(
  row: string[],
  isMalformed: boolean,
  { delimiter, column }: TableLayout,
): string[][] | undefined {
  const isTsv = delimiter === '\t';
  if (!(isTsv && isMalformed) && !row.some((cell) => cell.trim().includes('\n'))) return [row];
  const lines = splitIgnoringQuotes(row.join(delimiter), delimiter);
  const urlRowCount = lines.filter((cells) => cells.length > 1 && looksLikeUrl(cells[column] ?? '')).length;
  if (urlRowCount <= 1 && !isMalformed) return [row];
  // No URL contains a tab, so the rows of a TSV file can be separated without quotes.
  return isTsv ? lines : undefined;
}
