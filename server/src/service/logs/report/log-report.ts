import { formatCodeSpan, formatList, truncateText } from '../../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../../base/message.ts';
import type { ResolvedCrawler } from '../../../catalog/crawler-lookup.ts';
import { purposeLabels, purposes } from '../../../catalog/purposes.ts';
import type { Host } from '../../../project/host.ts';
import { blocksAllPaths } from '../../../robots/analysis/access.ts';
import { createNoticeBlocks, describeCreation } from '../../report/render-report.ts';
import type { Report, ReportBlock, ReportFigure } from '../../report/report.ts';
import { formatDate, MS_PER_DAY } from '../bot-request.ts';
import { sortByHitCount, type HitCounts } from '../hit-counts.ts';
import { selectReplays, type LogGrouping } from '../log-rows.ts';
import type { ReplayResult } from '../replay-logs.ts';
import type { Replay, ReplayDetails } from '../replay.ts';
import { createSection, formatOptionalDate, MAX_ROW_COUNT } from './log-table.ts';
import { createRuleSections, createRuleTable, describeUnusedRules } from './rule-sections.ts';
import { createUrlSections } from './url-sections.ts';

const MAX_CHART_DAY_COUNT = 366;

export function createLogReport(result: ReplayResult, host: Host): Report {
  const { replays, logNames, notices } = result;
  const getSections = (replay: Replay): ReportBlock[] => [
    { kind: 'figures', items: getFigures(replay, result) },
    ...describeCaveats(result).map((text): ReportBlock => ({ kind: 'paragraph', tone: 'muted', text })),
    ...(replay.details ? createChartSection(replay.details) : []),
    ...createCrawlerSections(replay, result),
    ...(replay.details ? createUrlSections(replay, replay.details) : []),
    ...createRuleSections(replay),
    ...createUnknownBotSection(replay),
  ];
  return {
    title: t(
      'Crawler hits in {0}',
      formatList(
        logNames.map((name) => formatCodeSpan(name)),
        2,
      ),
    ),
    subtitle: joinMessages([
      t('Replayed against {0}.', formatCodeSpan(host.formatUri(replays[0]?.variant.uri ?? ''), Infinity)),
      describeCreation(host),
    ]),
    blocks: [
      ...createNoticeBlocks(notices, host),
      ...createVariantBlocks(result, ['crawler', 'rule'], getSections),
    ],
  };
}

/** The tables of the text format. */
export function createLogTables(result: ReplayResult, grouping: LogGrouping): ReportBlock[] {
  return createVariantBlocks(result, [grouping], (replay) =>
    grouping === 'crawler'
      ? [...createCrawlerSections(replay, result), ...createUnknownBotSection(replay)]
      : [createRuleTable(replay, replay.rules), { kind: 'paragraph', text: describeUnusedRules() }],
  );
}

function createVariantBlocks(
  result: ReplayResult,
  groupings: readonly LogGrouping[],
  getBlocks: (replay: Replay) => ReportBlock[],
): ReportBlock[] {
  return selectReplays(result, groupings).flatMap(({ replay, label }): ReportBlock[] =>
    label === undefined
      ? getBlocks(replay)
      : [{ kind: 'heading', text: t('Variant: {0}', formatCodeSpan(label, Infinity)) }, ...getBlocks(replay)],
  );
}

export function describeCaveats({ isVerified }: Pick<ReplayResult, 'isVerified'>): Message[] {
  return [
    t('A hit that would be blocked may predate the rule, and crawlers cache robots.txt for about a day.'),
    isVerified
      ? t("A User-Agent is only a claim. A false hit came from outside the operator's published IP ranges.")
      : t('A User-Agent is only a claim: these hits were not verified by IP address.'),
  ];
}

function getFigures({ total }: Replay, { requestCount, isVerified }: ReplayResult): ReportFigure[] {
  return [
    { label: t('All requests'), value: requestCount },
    { label: t('Crawler hits'), value: total.hitCount },
    {
      label: t('Would be blocked'),
      value: total.blockedHitCount,
      ...(total.blockedHitCount > 0 && { tone: 'bad' }),
    },
    ...(isVerified
      ? getVerificationColumns().map((label, index) => ({
          label,
          value: getVerificationCells(total)[index] ?? 0,
        }))
      : []),
  ];
}

function getVerificationColumns(): Message[] {
  return [t('Verified'), t('False'), t('Unverifiable')];
}

function getVerificationCells(counts: HitCounts): number[] {
  return [counts.verifiedHitCount, counts.falseHitCount, counts.unverifiableHitCount];
}

function createChartSection({ days }: ReplayDetails): ReportBlock[] {
  if (days.size === 0) return [];
  const lastDay = days.keys().reduce((a, b) => Math.max(a, b));
  const dayCount = lastDay - days.keys().reduce((a, b) => Math.min(a, b)) + 1;
  const length = Math.min(dayCount, MAX_CHART_DAY_COUNT);
  const bars = Array.from({ length }, (_, index) => {
    const day = lastDay - length + 1 + index;
    return {
      label: formatDate(day * MS_PER_DAY),
      total: days.get(day)?.hitCount ?? 0,
      part: days.get(day)?.blockedHitCount ?? 0,
    };
  });
  return [
    {
      kind: 'heading',
      text: length < dayCount ? t('Hits per day, for the last {0} days', length) : t('Hits per day'),
    },
    { kind: 'chart', legend: { label: t('Day'), total: t('Hits'), part: t('Would be blocked') }, bars },
  ];
}

function createCrawlerSections(
  { crawlers, total, variant }: Replay,
  { isVerified }: ReplayResult,
): ReportBlock[] {
  if (crawlers.size === 0)
    return [{ kind: 'paragraph', text: t('No request names a crawler of the catalogue or of the file.') }];
  const getPurposeIndex = ({ purpose = 'other' }: ResolvedCrawler): number => purposes.indexOf(purpose);
  const sorted = sortByHitCount(crawlers).sort(([a], [b]) => getPurposeIndex(a) - getPurposeIndex(b));
  const createCrawlerSection = (
    heading: Message,
    isUserTriggered: boolean,
    explanation?: Message,
  ): ReportBlock[] =>
    createSection(
      heading,
      [
        ...(isUserTriggered ? [] : [t('Purpose')]),
        t('Crawler'),
        t('Hits'),
        t('Would be blocked'),
        ...(total.unknownHitCount > 0 ? [t('Unknown')] : []),
        ...(isVerified ? getVerificationColumns() : []),
        t('Last seen'),
        t('Last blocked hit'),
      ],
      sorted
        .filter(([{ purpose }]) => (purpose === 'user-triggered') === isUserTriggered)
        .map(([crawler, counts]) => ({
          cells: [
            ...(isUserTriggered ? [] : [purposeLabels[crawler.purpose ?? 'other']()]),
            truncateText(crawler.name),
            counts.hitCount,
            counts.blockedHitCount,
            ...(total.unknownHitCount > 0 ? [counts.unknownHitCount] : []),
            ...(isVerified ? getVerificationCells(counts) : []),
            formatOptionalDate(counts.lastTime),
            formatOptionalDate(counts.lastBlockedTime),
          ],
          proposal: !blocksAllPaths(variant.robotsFile.robots.getPolicy(crawler)) && {
            allow: false,
            patterns: ['/'],
            crawler: crawler.name,
          },
        })),
      explanation,
    );
  return [
    ...createCrawlerSection(t('Crawlers'), false),
    ...createCrawlerSection(
      purposeLabels['user-triggered'](),
      true,
      t('These fetch a page because a person asked for it, and many ignore robots.txt by design.'),
    ),
  ];
}

function createUnknownBotSection({ unknownBots }: Replay): ReportBlock[] {
  return createSection(
    t('Frequent bots that the catalogue does not know'),
    [t('Name'), t('Requests'), t('Last seen')],
    unknownBots.getTop(MAX_ROW_COUNT).map(([name, { hitCount, lastTime }]) => ({
      cells: [name, hitCount, formatOptionalDate(lastTime)],
      proposal: { allow: false, patterns: ['/'], crawler: name },
    })),
    t('Their requests count as hits once the file names them.'),
  );
}
