import { truncateText } from '../../../base/format-text.ts';
import { t, type Message } from '../../../base/message.ts';
import { resolveCrawler } from '../../../catalog/crawler-lookup.ts';
import { formatDirective } from '../../../robots/syntax/lines.ts';
import type { ReportBlock } from '../../report/report.ts';
import type { HitCounts } from '../hit-counts.ts';
import type { Replay, ReplayDetails } from '../replay.ts';
import {
  createCodeCell,
  createSection,
  formatOptionalDate,
  MAX_ROW_COUNT,
  type TableRow,
} from './log-table.ts';

const MIN_DIRECTORY_SHARE = 0.005;

export function createUrlSections(
  replay: Replay,
  { blockedUrls, directories, parameters }: ReplayDetails,
): ReportBlock[] {
  const createShareSection = (
    heading: Message,
    column: Message,
    entries: [string, HitCounts][],
    getPatterns: (key: string) => string[],
  ): ReportBlock[] =>
    createSection(
      heading,
      [column, t('Hits'), t('Would be blocked')],
      entries.map(([key, { hitCount, blockedHitCount }]) => ({
        cells: [createCodeCell(key), hitCount, blockedHitCount],
        proposal: blockedHitCount < hitCount && { allow: false, patterns: getPatterns(key) },
      })),
    );
  const urlRows = blockedUrls.getTop(MAX_ROW_COUNT).map(([key, counts]): TableRow => {
    const separator = key.indexOf(' ');
    const [path, crawler] = [key.slice(0, separator), key.slice(separator + 1)];
    const line = replay.findRule(resolveCrawler(crawler), path)?.line;
    return {
      cells: [
        createCodeCell(path),
        truncateText(crawler),
        line ? createCodeCell(formatDirective(line)) : '',
        counts.hitCount,
        formatOptionalDate(counts.lastTime),
      ],
      proposal: { allow: true, patterns: [`${path}$`], crawler },
    };
  });
  return [
    ...createSection(
      t('Most requested URLs that would be blocked'),
      [t('URL'), t('Crawler'), t('Rule'), t('Hits'), t('Last seen')],
      urlRows,
    ),
    ...createShareSection(
      t('Directories with most hits'),
      t('Directory'),
      directories
        .getTop(MAX_ROW_COUNT)
        .filter(([, { hitCount }]) => hitCount >= replay.total.hitCount * MIN_DIRECTORY_SHARE),
      (directory) => [directory],
    ),
    ...createShareSection(
      t('Query parameters with most hits'),
      t('Parameter'),
      parameters.getTop(MAX_ROW_COUNT),
      (name) => [`/*?${name}`, `/*&${name}`],
    ),
  ];
}
