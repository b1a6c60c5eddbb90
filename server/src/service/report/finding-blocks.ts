import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, joinMessages, t, toEnglish, type Message } from '../../base/message.ts';
import { severities, type Severity } from '../../checks/diagnostic.ts';
import { getFindingTitle } from './finding-titles.ts';
import type { ReportBlock, Tone } from './report.ts';

export interface ReportedLocation {
  /** A path or a URL. */
  readonly file: string;
  readonly line: number | undefined;
}

export interface ReportedFinding extends ReportedLocation {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  /** The source text of `line`. */
  readonly excerpt: string | undefined;
  readonly related: readonly (ReportedLocation & { readonly message: string })[];
}

export interface FindingGroup {
  readonly title: Message;
  readonly badge: { readonly text: Message; readonly tone: Tone };
  readonly findings: readonly ReportedFinding[];
}

export const MAX_ROWS_PER_TABLE = 50;
const MAX_EXCERPT_LENGTH = 160;
export const SEVERITY_TONES: Readonly<Record<Severity, Tone>> = {
  error: 'bad',
  warning: 'warning',
  information: 'muted',
  hint: 'muted',
};

/** One group for each title and severity, the most severe first. */
export function groupFindings(findings: readonly ReportedFinding[]): FindingGroup[] {
  const labels: Record<Severity, Message> = {
    error: t('error'),
    warning: t('warning'),
    information: t('information'),
    hint: t('hint'),
  };
  const getRank = ([{ severity }]: readonly [ReportedFinding, ...unknown[]]): number =>
    severities.indexOf(severity);
  return [
    ...groupBy(findings, ({ code, severity }) => `${severity} ${toEnglish(getFindingTitle(code))}`).values(),
  ]
    .sort((a, b) => getRank(b) - getRank(a))
    .map((group) => {
      const [{ code, severity }] = group;
      const badge = { text: labels[severity], tone: SEVERITY_TONES[severity] };
      return { title: getFindingTitle(code), badge, findings: group };
    });
}

export function createFindingBlocks(groups: readonly FindingGroup[]): ReportBlock[] {
  const blocks = groups.flatMap(({ title, badge, findings }): ReportBlock[] => [
    { kind: 'heading', level: 3, text: title, badge },
    ...[...groupBy(findings.slice(0, MAX_ROWS_PER_TABLE), ({ message }) => message).values()].flatMap(
      createMessageBlocks,
    ),
    ...createOmissionBlocks(findings.length),
  ]);
  return blocks.length > 0 ? [{ kind: 'heading', text: t('Findings by cause') }, ...blocks] : [];
}

/** For findings with one message. */
function createMessageBlocks(findings: readonly [ReportedFinding, ...ReportedFinding[]]): ReportBlock[] {
  const [{ message, code, related }] = findings;
  const items = findings.map(({ file, line, excerpt = '' }) =>
    joinMessages(
      [
        formatLocation(file, [line]),
        excerpt.trim() !== '' && formatCodeSpan(excerpt.trim(), MAX_EXCERPT_LENGTH),
      ],
      ': ',
    ),
  );
  for (const group of groupBy(
    findings.length === 1 ? related : [],
    (other) => `${other.file} ${other.message}`,
  ).values())
    items.push(
      concat`${formatLocation(
        group[0].file,
        group.map(({ line }) => line),
      )}: ${group[0].message}`,
    );
  return [
    { kind: 'paragraph', text: message, label: code },
    { kind: 'list', tone: 'muted', items: items.slice(0, MAX_ROWS_PER_TABLE) },
    ...createOmissionBlocks(items.length),
  ];
}

function formatLocation(file: string, lines: readonly (number | undefined)[]): Message {
  const name = formatCodeSpan(file, Infinity);
  const numbers = [...new Set(lines)].filter((line) => line !== undefined).map(String);
  if (numbers.length === 0) return name;
  return numbers.length === 1
    ? t('{0} (line {1})', name, formatList(numbers))
    : t('{0} (lines {1})', name, formatList(numbers));
}

export function createOmissionBlocks(rowCount: number): ReportBlock[] {
  const omittedCount = rowCount - MAX_ROWS_PER_TABLE;
  return omittedCount > 0
    ? [{ kind: 'paragraph', tone: 'muted', text: t('Rows not shown: {0}.', omittedCount) }]
    : [];
}
