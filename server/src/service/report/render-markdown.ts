import { formatCodeSpan, replaceControlCharacters } from '../../base/format-text.ts';
import type { Message, Translate } from '../../base/message.ts';
import {
  isNumericColumn,
  splitCodeSpans,
  type Report,
  type ReportBlock,
  type ReportCell,
  type ReportTable,
} from './report.ts';

export function renderMarkdown({ title, subtitle, blocks }: Report, translate: Translate): string {
  const paragraphs = [
    `# ${formatInline(title, translate)}`,
    subtitle === undefined ? '' : formatInline(subtitle, translate),
    ...blocks.map((block) => renderBlock(block, translate)),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

/** Keeps code spans, and escapes whatever else could become markup or a link. */
export function formatInline(message: Message, translate: Translate): string {
  return splitCodeSpans(replaceControlCharacters(translate(message)))
    .map((part, index) =>
      index % 2 === 1
        ? formatCodeSpan(part, Infinity)
        : part.replace(/[\\`*_[\]<>&~$@#]|:(?=\/\/)|(?<=www)\./gi, '\\$&'),
    )
    .join('');
}

function renderBlock(block: ReportBlock, translate: Translate): string {
  const formatMessage = (message: Message): string => formatInline(message, translate);
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level ?? 2)} ${formatMessage(block.text)}${block.badge ? ` (${formatMessage(block.badge.text)})` : ''}`;
    case 'paragraph': {
      const text = `${formatMessage(block.text)}${block.label === undefined ? '' : ` (${formatMessage(block.label)})`}`;
      return block.tone === 'bad' || block.tone === 'warning' ? `> ${text}` : text;
    }
    case 'list':
      return block.items.map((item) => `- ${formatMessage(item)}`).join('\n');
    case 'figures':
      return renderTable(
        {
          kind: 'table',
          columns: block.items.map(({ label }) => label),
          rows: [block.items.map(({ value }) => value)],
        },
        translate,
      );
    case 'table':
      return renderTable(block, translate);
    case 'chart': {
      const { legend, bars } = block;
      const rows = bars.map(({ label, total, part }) => [label, total, part]);
      return renderTable(
        { kind: 'table', columns: [legend.label, legend.total, legend.part], rows },
        translate,
      );
    }
  }
}

function renderTable(table: ReportTable, translate: Translate): string {
  const formatCell = (cell: ReportCell): string => {
    if (typeof cell === 'number') return String(cell);
    if (typeof cell === 'object' && 'code' in cell) return formatCodeSpan(cell.code, Infinity);
    return formatInline(typeof cell === 'object' && 'tone' in cell ? cell.text : cell, translate);
  };
  // A pipe ends a cell even inside a code span.
  const formatRow = (cells: readonly ReportCell[]): string =>
    `| ${cells.map((cell) => formatCell(cell).replace(/(\\*)\|/g, '$1$1\\|')).join(' | ')} |`;
  const alignments = table.columns.map((_, index) => (isNumericColumn(table, index) ? '--:' : '---'));
  return [formatRow(table.columns), `|${alignments.join('|')}|`, ...table.rows.map(formatRow)].join('\n');
}
