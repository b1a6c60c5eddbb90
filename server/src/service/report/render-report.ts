import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Notice } from '../../base/notice.ts';
import type { Host } from '../../project/host.ts';
import { renderHtml } from './render-html.ts';
import { renderMarkdown } from './render-markdown.ts';
import type { Report, ReportBlock, ReportFormat } from './report.ts';

const MAX_NOTICE_COUNT = 50;

export function renderReport(
  report: Report,
  format: ReportFormat,
  { translate }: Pick<Host, 'translate'>,
): string {
  return format === 'html' ? renderHtml(report, translate) : renderMarkdown(report, translate);
}

/** "Robots.txt Tools, 2027-01-06". */
export function describeCreation({ now }: Pick<Host, 'now'>): Message {
  return t('Created by Robots.txt Tools on {0}.', new Date(now()).toISOString().slice(0, 10));
}

/** A report is read without standard error, so its summary must include these. */
export function createNoticeBlocks(
  notices: readonly Notice[],
  { formatUri, translate }: Pick<Host, 'formatUri' | 'translate'>,
): ReportBlock[] {
  const listNotices = (kind: Notice['kind']): Message[] => {
    const texts = notices
      .filter((notice) => notice.kind === kind)
      .map(({ message, uri }) =>
        translate(
          uri === undefined ? message : concat`${formatCodeSpan(formatUri(uri), Infinity)}: ${message}`,
        ),
      );
    const items = [...new Set(texts)];
    return items.length > MAX_NOTICE_COUNT
      ? [...items.slice(0, MAX_NOTICE_COUNT), t('{0} more', items.length - MAX_NOTICE_COUNT)]
      : items;
  };
  const [unread, notes] = [listNotices('unread'), listNotices('note')];
  const blocks: ReportBlock[] = [];
  if (unread.length > 0) {
    blocks.push(
      {
        kind: 'paragraph',
        tone: 'bad',
        text: t('This result is incomplete, because some input was not read:'),
      },
      { kind: 'list', items: unread },
    );
  }
  if (notes.length > 0) blocks.push({ kind: 'list', tone: 'muted', items: notes });
  return blocks;
}
