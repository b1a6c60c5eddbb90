import { formatDirective, type Line } from '../../robots/syntax/lines.ts';
import { formatCsvTable } from '../url-lists/verdict-csv.ts';
import { sortByHitCount, type HitCounts } from './hit-counts.ts';
import type { ReplayResult } from './replay-logs.ts';
import type { Replay } from './replay.ts';

export type LogGrouping = 'crawler' | 'rule';

/** The rows of JSON and CSV. Their keys are part of the public contract. */
export type LogRow = Readonly<Record<string, string | number | null>>;

const COLUMNS = {
  crawler: ['crawler', 'purpose', 'hitCount', 'blockedHitCount', 'lastSeen', 'lastBlocked'],
  rule: ['line', 'rule', 'hitCount', 'lastSeen'],
};

export interface LabeledReplay {
  readonly replay: Replay;
  /** The conditions of its variant. Undefined if all variants agree. */
  readonly label: string | undefined;
}

/** The first replay if all give the same rows, else each with its label. */
export function selectReplays({ replays }: ReplayResult, groupings: readonly LogGrouping[]): LabeledReplay[] {
  const getKey = (replay: Replay): string =>
    JSON.stringify(groupings.map((grouping) => getReplayRows(replay, grouping)));
  const isUnanimous = replays.length === 1 || new Set(replays.map(getKey)).size === 1;
  return replays
    .slice(0, isUnanimous ? 1 : undefined)
    .map((replay) => ({ replay, label: isUnanimous ? undefined : replay.variant.label }));
}

export function getLogRows(result: ReplayResult, grouping: LogGrouping): LogRow[] {
  const hasUnknownHits = result.replays.some(({ total }) => total.unknownHitCount > 0);
  return selectReplays(result, [grouping]).flatMap(({ replay, label }) =>
    getReplayRows(replay, grouping, (counts) => ({
      ...(hasUnknownHits && grouping === 'crawler' && { unknownHitCount: counts.unknownHitCount }),
      ...(result.isVerified && {
        verifiedHitCount: counts.verifiedHitCount,
        falseHitCount: counts.falseHitCount,
        unverifiableHitCount: counts.unverifiableHitCount,
        verifiedBlockedHitCount: counts.verifiedBlockedHitCount,
      }),
      ...(label !== undefined && { variant: label }),
    })),
  );
}

function getReplayRows(
  replay: Replay,
  grouping: LogGrouping,
  getOtherColumns = ({ unknownHitCount }: HitCounts): LogRow => ({ unknownHitCount }),
): LogRow[] {
  if (grouping === 'rule') {
    return replay.rules.map(([line, counts]) => ({
      line: getSourceLineNumber(replay, line),
      rule: formatDirective(line),
      hitCount: counts.hitCount,
      lastSeen: formatTimestamp(counts.lastTime),
      ...getOtherColumns(counts),
    }));
  }
  return sortByHitCount(replay.crawlers).map(([{ name, purpose }, counts]) => ({
    crawler: name,
    purpose: purpose ?? null,
    hitCount: counts.hitCount,
    blockedHitCount: counts.blockedHitCount,
    lastSeen: formatTimestamp(counts.lastTime),
    lastBlocked: formatTimestamp(counts.lastBlockedTime),
    ...getOtherColumns(counts),
  }));
}

export function formatLogCsv(result: ReplayResult, grouping: LogGrouping): string {
  const rows = getLogRows(result, grouping);
  const columns = rows[0] ? Object.keys(rows[0]) : COLUMNS[grouping];
  return formatCsvTable([columns, ...rows.map((row) => columns.map((column) => row[column]))]);
}

/** From 1. For a generator, it is the line of the source code. */
export function getSourceLineNumber({ variant }: Replay, line: Line): number {
  return (variant.findLineLocation(line.number)?.range.start.line ?? 0) + 1;
}

function formatTimestamp(time: number): string | null {
  return time === 0 ? null : new Date(time).toISOString();
}
