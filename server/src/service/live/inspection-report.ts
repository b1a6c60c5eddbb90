import { formatCodeSpan } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { getDisplayName } from '../../catalog/crawler-lookup.ts';
import type { Host } from '../../project/host.ts';
import { createNoticeBlocks, describeCreation } from '../report/render-report.ts';
import type { Report, ReportBlock, Tone } from '../report/report.ts';
import type { InspectionRow, InspectResult } from './inspect-urls.ts';

interface Label {
  readonly text: Message;
  readonly tone: Tone;
}

export function labelCrawling(allowed: boolean | null): Label {
  if (allowed === null) return { text: t('unknown'), tone: 'warning' };
  return allowed ? { text: t('allowed'), tone: 'good' } : { text: t('blocked'), tone: 'bad' };
}

export function labelIndexing(indexable: boolean | null): Label {
  if (indexable === null) return { text: t('indexing unknown'), tone: 'warning' };
  return indexable ? { text: t('may be indexed'), tone: 'good' } : { text: t('not indexable'), tone: 'bad' };
}

/** For the rows of one URL. */
export function createInspectionReport({ rows, notices }: InspectResult, host: Host): Report {
  const [first] = rows;
  const describeRow = (row: InspectionRow): ReportBlock[] => [
    {
      kind: 'heading',
      level: 3,
      text: getDisplayName(row.crawler),
      badge: row.allowed === false ? labelCrawling(false) : labelIndexing(row.indexable),
    },
    { kind: 'list', items: row.explanation },
  ];
  const requestRows = (first?.hops ?? []).map(({ url, status }, index) => [
    { code: url },
    status ?? '',
    ...rows.map(({ hops }) => labelCrawling(hops[index]?.allowed ?? null)),
  ]);
  return {
    title: t('Inspection of {0}', formatCodeSpan(first?.url ?? '', 300)),
    subtitle: joinMessages([
      t('What crawlers are told. Only a search engine knows whether a page is in its index.'),
      describeCreation(host),
    ]),
    blocks: [
      {
        kind: 'table',
        columns: [t('Crawler'), t('Crawling'), t('Indexing')],
        rows: rows.map((row) => [
          getDisplayName(row.crawler),
          labelCrawling(row.allowed),
          labelIndexing(row.indexable),
        ]),
      },
      ...createNoticeBlocks(notices, host),
      { kind: 'heading', text: t('Requests') },
      {
        kind: 'table',
        columns: [t('URL'), t('Status'), ...rows.map(({ crawler }) => getDisplayName(crawler))],
        rows: requestRows,
      },
      { kind: 'heading', text: t('Reasons') },
      ...rows.flatMap(describeRow),
    ],
  };
}
