import { t, type Localized } from '../../base/message.ts';
import { createNote } from '../../base/notice.ts';
import { runTaskAsync, type Task } from '../../base/task.ts';
import { BYTE_ORDER_MARK } from '../../base/utf8.ts';
import type { Workspace } from '../workspace.ts';
import { getCrawlerNotes } from './crawler-notes.ts';
import type { UrlListEvaluation } from './evaluate-list.ts';
import { MAX_EXAMPLE_COUNTS, renderUrlReport } from './url-report.ts';
import { formatCsvRows, formatCsvTable, VERDICT_COLUMNS } from './verdict-csv.ts';
import { VerdictTotals } from './verdict-totals.ts';

/** Holds the verdicts that are on screen, so that an export cannot differ from them. */
export interface ExportReportParams extends Localized<UrlListEvaluation> {
  readonly format: 'csv' | 'html';
  readonly robotsName: string;
  readonly listName: string;
  readonly urls: readonly string[];
  /** The indexes of the URLs to export. */
  readonly urlIndexes: readonly number[];
}

export async function exportReport(
  { host }: Workspace,
  params: ExportReportParams,
  signal?: AbortSignal,
): Promise<string> {
  const { format, robotsName, listName, urls, urlIndexes, outcomes, columns, notices } = params;
  const crawlers = columns.map(({ crawler }) => crawler);
  const crawlerNotes = getCrawlerNotes(crawlers);
  const csvColumns = [...VERDICT_COLUMNS, ...(crawlerNotes.size > 0 ? (['note'] as const) : [])];
  const totals = new VerdictTotals(MAX_EXAMPLE_COUNTS.html);
  // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
  let csv = BYTE_ORDER_MARK + formatCsvTable([csvColumns]);

  function* addRows(): Task<void> {
    for (const urlIndex of urlIndexes) {
      const rows = columns.flatMap((column) => {
        const outcome = outcomes[column.outcomes[urlIndex] ?? -1];
        const note = outcome?.allowed === false ? crawlerNotes.get(column.crawler) : undefined;
        const row = {
          url: urls[urlIndex] ?? '',
          crawler: column.crawler,
          note: note && host.translate(note),
        };
        return outcome ? { ...outcome, ...row } : [];
      });
      if (format === 'csv') csv += formatCsvRows(rows, csvColumns);
      else totals.add(rows);
      yield;
    }
  }
  await runTaskAsync(addRows(), signal);
  if (format === 'csv') return csv;
  const filterNote = createNote(
    t('A filter selected {0} of the {1} URLs of the list.', urlIndexes.length, urls.length),
  );
  const allNotices = urlIndexes.length < urls.length ? [filterNote, ...notices] : notices;
  return renderUrlReport(
    { robotsName, listNames: [listName], crawlers, totals, notices: allNotices },
    format,
    host,
  );
}
