import { escapeUTF8 } from 'entities/escape';
import { replaceControlCharacters } from '../../base/format-text.ts';
import { t, type Message, type Translate } from '../../base/message.ts';
import { REPORT_STYLE } from './report-style.ts';
import {
  isNumericColumn,
  splitCodeSpans,
  type Report,
  type ReportBlock,
  type ReportCell,
  type ReportChart,
  type ReportTable,
  type Tone,
} from './report.ts';

/** One self-contained file. Its content security policy forbids scripts and requests. */
export function renderHtml(report: Report, translate: Translate): string {
  return [
    '<!doctype html>',
    `<html lang="${new HtmlWriter(translate).language}">`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${escapeText(splitCodeSpans(translate(report.title)).join(''))}</title>`,
    `<style>${REPORT_STYLE}</style>`,
    renderHtmlBody(report, translate),
    '</html>\n',
  ].join('\n');
}

export function renderHtmlBody({ title, subtitle, blocks }: Report, translate: Translate): string {
  const writer = new HtmlWriter(translate);
  return [
    `<h1>${writer.formatInline(title)}</h1>`,
    subtitle === undefined ? '' : `<p class="muted">${writer.formatInline(subtitle)}</p>`,
    ...blocks.map((block) => writer.renderBlock(block)),
  ].join('\n');
}

function escapeText(text: string): string {
  return escapeUTF8(replaceControlCharacters(text));
}

function formatClass(tone: Tone | undefined): string {
  return tone ? ` class="${tone}"` : '';
}

class HtmlWriter {
  readonly language: string;
  private readonly translate: Translate;
  private readonly numberFormat: Intl.NumberFormat;

  constructor(translate: Translate) {
    this.translate = translate;
    // Each translation bundle states its own language tag.
    this.language = translate(t('en-US'));
    this.numberFormat = new Intl.NumberFormat(this.language);
  }

  formatInline(message: Message): string {
    return splitCodeSpans(this.translate(message))
      .map((part, index) => (index % 2 === 1 ? `<code>${escapeText(part)}</code>` : escapeText(part)))
      .join('');
  }

  renderBlock(block: ReportBlock): string {
    switch (block.kind) {
      case 'heading': {
        const { level = 2, text, badge } = block;
        return `<h${level}>${this.formatInline(text)}${badge ? ` ${this.formatCell(badge)}` : ''}</h${level}>`;
      }
      case 'paragraph':
        return `<p${formatClass(block.tone)}>${this.formatInline(block.text)}${block.label === undefined ? '' : ` <small>${escapeText(block.label)}</small>`}</p>`;
      case 'list':
        return `<ul${formatClass(block.tone)}>${block.items.map((item) => `<li>${this.formatInline(item)}</li>`).join('\n')}</ul>`;
      case 'figures': {
        const items = block.items.map(
          ({ label, value, tone }) =>
            `<div${formatClass(tone)}><dt>${this.formatInline(label)}</dt><dd>${this.formatCell(value)}</dd></div>`,
        );
        return `<dl>${items.join('\n')}</dl>`;
      }
      case 'table':
        return this.renderTable(block);
      case 'chart':
        return this.renderChart(block);
    }
  }

  private formatCell(cell: ReportCell): string {
    if (typeof cell === 'number') return this.numberFormat.format(cell);
    if (typeof cell === 'object' && 'code' in cell) return `<code>${escapeText(cell.code)}</code>`;
    if (typeof cell === 'object' && 'tone' in cell)
      return `<span class="badge ${cell.tone}">${this.formatInline(cell.text)}</span>`;
    return this.formatInline(cell);
  }

  private renderTable(table: ReportTable): string {
    const classes = table.columns.map((_, index) => (isNumericColumn(table, index) ? ' class="number"' : ''));
    const formatRow = (cells: readonly ReportCell[], tag: 'th' | 'td'): string =>
      `<tr>${cells.map((cell, index) => `<${tag}${classes[index] ?? ''}>${this.formatCell(cell)}</${tag}>`).join('')}</tr>`;
    return `<table><thead>${formatRow(table.columns, 'th')}</thead><tbody>\n${table.rows.map((row) => formatRow(row, 'td')).join('\n')}\n</tbody></table>`;
  }

  private renderChart({ legend, bars }: ReportChart): string {
    const maxTotal = bars.reduce((max, { total }) => Math.max(max, total), 1);
    const [totalLabel, partLabel] = [this.formatInline(legend.total), this.formatInline(legend.part)];
    const shapes = bars.map(({ label, total, part }, index) => {
      const formatRect = (value: number, className: string): string =>
        `<rect class="${className}" x="${index + 0.1}" y="${maxTotal - value}" width="0.8" height="${value}"/>`;
      const tooltip = `${escapeText(label)} · ${totalLabel}: ${this.formatCell(total)} · ${partLabel}: ${this.formatCell(part)}`;
      return `<g><title>${tooltip}</title>${formatRect(total, 'total')}${formatRect(part, 'part')}</g>`;
    });
    const [firstLabel, lastLabel] = [escapeText(bars[0]?.label ?? ''), escapeText(bars.at(-1)?.label ?? '')];
    return [
      `<figure><div class="muted">${this.formatCell(maxTotal)}</div>`,
      `<svg role="img" aria-label="${totalLabel}" viewBox="0 0 ${bars.length} ${maxTotal}" preserveAspectRatio="none">${shapes.join('\n')}</svg>`,
      `<figcaption><span>${firstLabel}</span><span><i class="total"></i> ${totalLabel} <i class="part"></i> ${partLabel}</span><span>${lastLabel}</span></figcaption></figure>`,
    ].join('\n');
  }
}
