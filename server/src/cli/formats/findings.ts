import { groupBy } from '../../base/collections.ts';
import { replaceControlCharacters } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import type { Notice } from '../../base/notice.ts';
import type { Severity } from '../../checks/diagnostic.ts';
import type { TextStyle } from '../../host/node-process.ts';
import type { FindingRow } from '../../service/check/finding-row.ts';
import type { Terminal } from '../terminal.ts';

export type CheckFormat = 'text' | 'json' | 'github' | 'sarif';

const STYLES: Readonly<Record<Severity, TextStyle>> = {
  error: 'red',
  warning: 'yellow',
  information: 'blue',
  hint: 'dim',
};

export async function writeFindings(
  terminal: Terminal,
  rows: readonly FindingRow[],
  format: CheckFormat,
  notices: readonly Notice[],
): Promise<void> {
  const unreadNotices = terminal.formatNotices(notices.filter(({ kind }) => kind === 'unread'));
  if (format === 'json') return terminal.writeJson(rows.map((row) => ({ ...row, excerpt: undefined })));
  if (format === 'sarif') {
    const { createSarifLog } = await import('./sarif.ts');
    return terminal.write(`${JSON.stringify(createSarifLog(rows, unreadNotices), undefined, 2)}\n`);
  }
  if (format === 'github')
    for (const notice of unreadNotices) await terminal.write(`::error::${escapeAnnotationText(notice)}\n`);
  for (const row of rows)
    await terminal.write(format === 'github' ? formatAsAnnotation(row) : formatFindingAsText(row, terminal));
}

export function formatFindingAsText(
  {
    file,
    line,
    column,
    severity,
    code,
    message,
    excerpt,
    related,
  }: Omit<FindingRow, 'fix' | 'excerpt'> & Partial<FindingRow>,
  { colorizeText }: Terminal,
): string {
  const gutter = ' '.repeat(String(line).length);
  const excerptLines = excerpt
    ? [
        `  ${line} | ${replaceControlCharacters(excerpt.text).replaceAll('\t', ' ')}`,
        `  ${gutter} | ${' '.repeat(excerpt.start)}${colorizeText(STYLES[severity], '^'.repeat(Math.max(1, excerpt.end - excerpt.start)))}`,
      ]
    : [];
  return [
    `${colorizeText('bold', replaceControlCharacters(`${file}:${line}:${column}`))} ${colorizeText(STYLES[severity], severity)} ${colorizeText('dim', code)}`,
    `  ${replaceControlCharacters(message)}`,
    ...excerptLines,
    ...related.map((other) =>
      colorizeText(
        'dim',
        replaceControlCharacters(`  ${other.file}:${other.line}:${other.column} ${other.message}`),
      ),
    ),
    '\n',
  ].join('\n');
}

/** A workflow command of GitHub Actions. */
function formatAsAnnotation({
  file,
  line,
  column,
  endLine,
  endColumn,
  severity,
  code,
  message,
}: FindingRow): string {
  const level = severity === 'error' || severity === 'warning' ? severity : 'notice';
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file, line, endLine, ...columns, title: code })
    .map(
      ([name, value]) =>
        `${name}=${replaceControlCharacters(String(value)).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
    )
    .join(',');
  return `::${level} ${properties}::${escapeAnnotationText(message)}\n`;
}

function escapeAnnotationText(text: string): string {
  return replaceControlCharacters(text).replaceAll('%', '%25');
}

export function summarizeFindings(rows: readonly FindingRow[], fileCount: number): Message[] {
  if (rows.length === 0) return [t('No findings. Files checked: {0}.', fileCount)];
  const [safe = 0, unsafe = 0] = ['safe', 'unsafe'].map(
    (bulk) => rows.filter(({ fix }) => fix?.bulk === bulk).length,
  );
  return [
    joinMessages([countFindings(rows), t('Files checked: {0}.', fileCount)]),
    safe > 0 && t('Fixable with --fix, which changes no verdict: {0}.', safe),
    unsafe > 0 && t('Also fixable with --fix --unsafe, which changes what crawlers do: {0}.', unsafe),
  ].filter((message) => message !== false);
}

export function countFindings(rows: readonly Pick<FindingRow, 'severity'>[]): Message {
  const bySeverity = groupBy(rows, (row) => row.severity);
  const count = (severity: Severity): number => bySeverity.get(severity)?.length ?? 0;
  return t(
    'Errors: {0}, warnings: {1}, information: {2}, hints: {3}.',
    count('error'),
    count('warning'),
    count('information'),
    count('hint'),
  );
}
