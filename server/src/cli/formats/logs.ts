import { t, type Message } from '../../base/message.ts';
import { createLogReport, createLogTables, describeCaveats } from '../../service/logs/report/log-report.ts';
import { formatLogCsv, getLogRows, selectReplays, type LogGrouping } from '../../service/logs/log-rows.ts';
import type { ReplayResult } from '../../service/logs/replay-logs.ts';
import { renderReport } from '../../service/report/render-report.ts';
import type { CommandContext } from '../context.ts';
import { formatBlocksAsText } from './text-blocks.ts';

export type LogFormat = 'text' | 'json' | 'csv' | 'html';

/** Returns the closing lines for standard error. */
export async function writeReplay(
  { terminal, service: { host } }: CommandContext,
  result: ReplayResult,
  format: LogFormat,
  grouping: LogGrouping,
): Promise<Message[]> {
  switch (format) {
    case 'html':
      await terminal.write(renderReport(createLogReport(result, host), 'html', host));
      return [];
    case 'json':
      await terminal.writeJson(getLogRows(result, grouping));
      return describeCaveats(result);
    case 'csv':
      await terminal.write(formatLogCsv(result, grouping));
      return describeCaveats(result);
    case 'text':
      await terminal.write(formatBlocksAsText(createLogTables(result, grouping), terminal));
      return [
        ...selectReplays(result, [grouping]).map(({ replay: { total } }) =>
          t(
            'Requests read: {0}. Crawler hits: {1}, of which {2} would be blocked.',
            result.requestCount,
            total.hitCount,
            total.blockedHitCount,
          ),
        ),
        ...describeCaveats(result),
      ];
  }
}
