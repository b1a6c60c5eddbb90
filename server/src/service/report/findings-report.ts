import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { t, type Message } from '../../base/message.ts';
import { isComplete, type WithNotices } from '../../base/notice.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { purposeLabels, purposes } from '../../catalog/purposes.ts';
import { severities, type Severity } from '../../checks/diagnostic.ts';
import type { Host } from '../../project/host.ts';
import { summarizeAccess } from '../../robots/analysis/access.ts';
import { groupCrawlersByPurpose } from '../../robots/explain/describe-access.ts';
import type { Robots } from '../../robots/robots.ts';
import { formatDirective } from '../../robots/syntax/lines.ts';
import {
  createFindingBlocks,
  createOmissionBlocks,
  groupFindings,
  MAX_ROWS_PER_TABLE,
  SEVERITY_TONES,
  type ReportedFinding,
} from './finding-blocks.ts';
import { createNoticeBlocks, describeCreation } from './render-report.ts';
import type { Report, ReportBlock, ReportCell } from './report.ts';

export interface ReportedSite {
  readonly name: string;
  readonly robots: Robots;
  /** The known URL paths of the site, which are totalled by the rule that decides them. */
  readonly paths: Iterable<string>;
}

export interface FindingsReportInput extends WithNotices {
  readonly title: Message;
  /** What was read, such as "Files checked: 12." */
  readonly scope: Message;
  readonly findings: readonly ReportedFinding[];
  readonly sites: readonly ReportedSite[];
}

/** The summary, access by crawler purpose, findings by cause, and totals by rule. */
export function createFindingsReport(input: FindingsReportInput, host: Host): Report {
  const { title, scope, findings, sites, notices } = input;
  const labels: Record<Severity, Message> = {
    error: t('Errors'),
    warning: t('Warnings'),
    information: t('Information'),
    hint: t('Hints'),
  };
  const figures = severities.toReversed().map((severity) => {
    const value = findings.filter((finding) => finding.severity === severity).length;
    return { label: labels[severity], value, tone: value > 0 ? SEVERITY_TONES[severity] : 'muted' };
  });
  const groups = groupFindings(findings);
  const overview: ReportBlock = {
    kind: 'table',
    columns: [t('Finding'), t('Severity'), t('Count')],
    rows: groups.map((group) => [group.title, group.badge, group.findings.length]),
  };
  const createSiteSection = (
    heading: Message,
    createBlocks: (site: ReportedSite) => ReportBlock[],
  ): ReportBlock[] => {
    const blocks = sites.flatMap((site): ReportBlock[] => {
      const content = createBlocks(site);
      return content.length > 0 && sites.length > 1
        ? [{ kind: 'heading', level: 3, text: formatCodeSpan(site.name, 300) }, ...content]
        : content;
    });
    return blocks.length > 0 ? [{ kind: 'heading', text: heading }, ...blocks] : [];
  };
  return {
    title,
    subtitle: describeCreation(host),
    blocks: [
      { kind: 'heading', text: t('Summary') },
      createConclusion(input),
      { kind: 'figures', items: figures },
      ...(groups.length > 0 ? [overview] : []),
      { kind: 'paragraph', text: scope },
      ...createNoticeBlocks(notices, host),
      ...createSiteSection(t('Access by crawler purpose'), ({ robots }) => createAccessBlocks(robots)),
      ...createFindingBlocks(groups),
      ...createSiteSection(t('Totals by rule'), createRuleTotalBlocks),
    ],
  };
}

function createConclusion(input: FindingsReportInput): ReportBlock {
  const hasSeverity = (severity: Severity): boolean =>
    input.findings.some((finding) => finding.severity === severity);
  if (hasSeverity('error'))
    return {
      kind: 'paragraph',
      tone: 'bad',
      text: t('Some settings have no effect, or keep pages out of search results. Fix the errors first.'),
    };
  if (hasSeverity('warning'))
    return {
      kind: 'paragraph',
      tone: 'warning',
      text: t('Some settings probably have an unwanted effect. See the warnings.'),
    };
  return isComplete(input)
    ? { kind: 'paragraph', tone: 'good', text: t('No error or warning was found in what was checked.') }
    : { kind: 'paragraph', tone: 'warning', text: t('It is unknown whether this site has errors.') };
}

export function createAccessBlocks(robots: Robots): ReportBlock[] {
  const byPurpose = groupCrawlersByPurpose(robots);
  const rows = purposes.map((purpose): ReportCell[] => {
    const byAccess = groupBy(byPurpose.get(purpose) ?? [], (crawler) => {
      const { exceptionCount, isAllowedByDefault } = summarizeAccess(robots.getPolicy(crawler));
      return exceptionCount > 0 ? 'partial' : isAllowedByDefault ? 'allowed' : 'blocked';
    });
    const blockedNames = (byAccess.get('blocked') ?? []).map(({ name }) => formatCodeSpan(name, 40));
    return [
      purposeLabels[purpose](),
      byAccess.get('allowed')?.length ?? 0,
      byAccess.get('partial')?.length ?? 0,
      blockedNames.length,
      formatList(blockedNames, 3),
    ];
  });
  return [
    {
      kind: 'paragraph',
      tone: 'muted',
      text: t(
        'How many known crawlers robots.txt lets fetch all, some or none of the site. Not every crawler obeys it.',
      ),
    },
    {
      kind: 'table',
      columns: [t('Purpose'), t('Full access'), t('Partial access'), t('No access'), t('Blocked crawlers')],
      rows,
    },
  ];
}

function createRuleTotalBlocks({ robots, paths }: ReportedSite): ReportBlock[] {
  const policy = robots.getPolicy(GOOGLEBOT);
  const totals = new Map<ReturnType<typeof policy.findDecidingRule>, { count: number; example: string }>();
  for (const path of paths) {
    const rule = policy.findDecidingRule(path);
    const total = totals.get(rule);
    if (total) total.count++;
    else totals.set(rule, { count: 1, example: path });
  }
  const rows = [...totals]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, MAX_ROWS_PER_TABLE)
    .map(([rule, { count, example }]): ReportCell[] => [
      rule?.line
        ? { code: formatDirective(rule.line) }
        : rule
          ? t('status {0}', robots.status)
          : t('no rule'),
      rule?.allow === false ? { text: t('blocked'), tone: 'bad' } : { text: t('allowed'), tone: 'good' },
      count,
      { code: example },
    ]);
  if (rows.length === 0) return [];
  return [
    {
      kind: 'paragraph',
      tone: 'muted',
      text: t('The known URLs of the site, by the rule that decides for Googlebot.'),
    },
    { kind: 'table', columns: [t('Rule'), t('Verdict'), t('URLs'), t('Example')], rows },
    ...createOmissionBlocks(totals.size),
  ];
}
