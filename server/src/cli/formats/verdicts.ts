import { replaceControlCharacters } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { TestRow } from '../../service/verdicts/test-urls.ts';
import type { RowWriter, Terminal } from '../terminal.ts';

export type RowFormat = 'text' | 'json' | 'csv';

/** @param optionalColumns The keys beyond the fixed CSV columns that rows of this run may have. */
export async function createVerdictWriter(
  terminal: Terminal,
  format: RowFormat,
  optionalColumns: readonly (keyof TestRow)[],
): Promise<RowWriter<TestRow>> {
  if (format === 'json') return terminal.createJsonWriter();
  if (format === 'text') {
    const formatRows = createTextFormatter(terminal);
    return { add: (rows) => terminal.write(formatRows(rows)), end: () => Promise.resolve() };
  }
  const { VERDICT_COLUMNS, formatCsvRows, formatCsvTable } =
    await import('../../service/url-lists/verdict-csv.ts');
  const columns = [...VERDICT_COLUMNS, ...optionalColumns];
  // The header waits for the first row, so that a list that is refused prints nothing.
  let pendingHeader = formatCsvTable([columns]);
  return {
    async add(rows) {
      if (rows.length === 0) return;
      await terminal.write(replaceEscapes(pendingHeader + formatCsvRows(rows, columns)));
      pendingHeader = '';
    },
    end: () => terminal.write(pendingHeader),
  };
}

/** CSV is also printed to terminals. Its line ends stay. */
export function replaceEscapes(csv: string): string {
  return csv.replace(/(?!\r\n)[^\P{Cc}\t\n]/gu, '\uFFFD');
}

function createTextFormatter({ colorizeText, translate }: Terminal): (rows: readonly TestRow[]) => string {
  const allowed = `${colorizeText('green', translate(t('allowed')))}  `;
  const blocked = `${colorizeText('red', translate(t('blocked')))}  `;
  const unknown = `${colorizeText('yellow', translate(t('unknown')))}  `;
  // Few distinct rules decide a list of any length, so the text after the path is formatted once for each.
  const suffixesByLine = new Map<number | null, { row: TestRow; note?: string; text: string }[]>();
  const getSuffix = (row: TestRow): string => {
    const { crawler, rule, line, robots, ruleFile, variant } = row;
    const file = ruleFile ?? robots;
    const note = row.explanation ? undefined : row.note;
    const suffixes = suffixesByLine.get(line) ?? [];
    for (const { row: other, note: otherNote, text } of suffixes)
      if (
        other.crawler === crawler &&
        other.rule === rule &&
        (other.ruleFile ?? other.robots) === file &&
        other.variant === variant &&
        otherNote === note
      )
        return text;
    const location = file === undefined ? t('line {0}', line ?? 0) : t('line {0} of {1}', line ?? 0, file);
    const reason = rule === null ? '' : `  ${rule} (${translate(location)})`;
    const condition = variant ? `  ${translate(t('if {0}', variant))}` : '';
    const text = replaceControlCharacters(
      `  ${crawler}${reason}${condition}${note === undefined ? '' : `  ${note}`}`,
    );
    suffixesByLine.set(line, [...suffixes, { row, note, text }]);
    return text;
  };
  return (rows) => {
    let text = '';
    for (const row of rows) {
      const { explanation, page, path, robots, url } = row;
      const lineEnd = page?.tag && !explanation ? '  noindex\n' : '\n';
      // With several sites, a path alone is ambiguous.
      const target = robots === undefined ? path : replaceControlCharacters(url);
      text +=
        (row.allowed ? allowed : row.allowed === null ? unknown : blocked) +
        target +
        getSuffix(row) +
        lineEnd;
      if (explanation) for (const sentence of explanation) text += `  ${colorizeText('dim', sentence)}\n`;
    }
    return text;
  };
}
