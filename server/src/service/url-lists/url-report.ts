import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import { isComplete, type WithNotices } from '../../base/notice.ts';
import { getDisplayName, resolveCrawler } from '../../catalog/crawler-lookup.ts';
import { purposeLabels } from '../../catalog/purposes.ts';
import type { Host } from '../../project/host.ts';
import { createNoticeBlocks, describeCreation, renderReport } from '../report/render-report.ts';
import type { ReportBlock, ReportCell, ReportFormat, ReportTable } from '../report/report.ts';
import type { RuleTotal, VerdictTotals } from './verdict-totals.ts';

/** URLs listed for each rule. Markdown often becomes a comment, whose length is limited. */
export const MAX_EXAMPLE_COUNTS: Readonly<Record<ReportFormat, number>> = { html: 1000, markdown: 50 };

const MAX_URL_LENGTH = 2048;

export interface UrlReportParams extends WithNotices {
  readonly robotsName: string;
  readonly listNames: readonly string[];
  /** In the order in which the user named them. */
  readonly crawlers: readonly string[];
  readonly totals: VerdictTotals;
  /** Leaves out the list of allowed URLs, but not their totals. */
  readonly isBlockedOnly?: boolean | undefined;
}

/** The total of one rule, for all crawlers for which it is the same. */
interface MergedTotal extends Omit<RuleTotal, 'crawler'> {
  readonly crawlers: Message;
  readonly examples: readonly string[];
}

export function renderUrlReport(params: UrlReportParams, format: ReportFormat, host: Host): string {
  const { robotsName, listNames, totals, notices, isBlockedOnly } = params;
  const merged = mergeTotals(totals);
  const subject = t(
    '{0}, tested against {1}.',
    listNames.length > 0 ? formatList(listNames.map((name) => formatCodeSpan(name))) : t('URLs'),
    formatCodeSpan(robotsName),
  );
  const blocks: ReportBlock[] = [
    ...createSummary(params),
    ...createNoticeBlocks(notices, host),
    { kind: 'heading', text: t('By crawler') },
    createCrawlerTable(params),
    { kind: 'heading', text: t('By deciding rule') },
    createRuleTable(totals),
    ...createUrlSections(t('Blocked URLs'), merged, false),
    ...createUrlSections(t('URLs with an unknown verdict'), merged, null),
    ...createNoindexSection(totals),
    ...(isBlockedOnly ? [] : createUrlSections(t('Allowed URLs'), merged, true)),
  ];
  const subtitle = joinMessages([subject, describeCreation(host)]);
  return renderReport({ title: t('URL report'), subtitle, blocks }, format, host);
}

export function createRuleTable(totals: VerdictTotals, isBlockedOnly = false): ReportTable {
  const rows = mergeTotals(totals)
    .filter(({ allowed }) => !isBlockedOnly || allowed !== true)
    .map((total): ReportCell[] => [
      total.urlCount,
      getVerdictCell(total.allowed),
      total.rule === null ? t('no rule') : { code: total.rule },
      describeLocation(total),
      total.crawlers,
    ]);
  return { kind: 'table', columns: [t('URLs'), t('Verdict'), t('Rule'), t('Location'), t('Crawlers')], rows };
}

function countUrls(totals: VerdictTotals, crawler: string, verdict: boolean | null): number {
  return totals
    .getTotals()
    .filter(({ total }) => total.crawler === crawler && total.allowed === verdict)
    .reduce((sum, { total }) => sum + total.urlCount, 0);
}

function createSummary(params: UrlReportParams): ReportBlock[] {
  const { totals, crawlers } = params;
  const { urlCount } = totals;
  const blockedFigures = crawlers.slice(0, 3).map((crawler) => {
    const value = countUrls(totals, crawler, false);
    const tone = value > 0 ? 'bad' : isComplete(params) ? 'good' : 'muted';
    return { label: t('blocked for {0}', getDisplayName(crawler)), value, tone } as const;
  });
  const noindexFigure = { label: t('with noindex'), value: totals.noindex.count, tone: 'warning' } as const;
  const items = [{ label: t('URLs tested'), value: urlCount }, ...blockedFigures];
  return [{ kind: 'figures', items: totals.noindex.count > 0 ? [...items, noindexFigure] : items }];
}

function createCrawlerTable({ totals, crawlers }: UrlReportParams): ReportTable {
  const hasUnknown = totals.getTotals().some(({ total }) => total.allowed === null);
  const verdicts = hasUnknown ? [true, false, null] : [true, false];
  const rows = crawlers.map((crawler) => {
    const { purpose } = resolveCrawler(crawler);
    const counts = verdicts.map((verdict) => countUrls(totals, crawler, verdict));
    return [getDisplayName(crawler), purpose ? purposeLabels[purpose]() : '', ...counts];
  });
  return { kind: 'table', columns: [t('Crawler'), t('Purpose'), ...verdicts.map(describeVerdict)], rows };
}

function createUrlSections(
  title: Message,
  merged: readonly MergedTotal[],
  verdict: boolean | null,
): ReportBlock[] {
  const sections = merged
    .filter(({ allowed }) => allowed === verdict)
    .flatMap((total): ReportBlock[] => {
      const { rule, crawlers, urlCount, examples } = total;
      const text =
        rule === null ? t('No rule applies') : concat`${formatCodeSpan(rule)} (${describeLocation(total)})`;
      const truncation =
        examples.length < urlCount && t('The first {0} are listed; the CSV format has all.', examples.length);
      return [
        { kind: 'heading', level: 3, text },
        {
          kind: 'paragraph',
          tone: 'muted',
          text: joinMessages([t('URLs for {0}: {1}.', crawlers, urlCount), truncation]),
        },
        { kind: 'list', items: examples.map((url) => formatCodeSpan(url, MAX_URL_LENGTH)) },
      ];
    });
  return sections.length === 0 ? [] : [{ kind: 'heading', text: title }, ...sections];
}

function createNoindexSection({ noindex: { count, examples } }: VerdictTotals): ReportBlock[] {
  if (count === 0) return [];
  const items: Message[] = examples.map((url) => formatCodeSpan(url, MAX_URL_LENGTH));
  if (count > examples.length) items.push(t('{0} more', count - examples.length));
  return [
    { kind: 'heading', text: t('URLs whose page says noindex') },
    { kind: 'list', items },
  ];
}

function mergeTotals(totals: VerdictTotals): MergedTotal[] {
  const groups = groupBy(totals.getTotals(), ({ total, examples }) =>
    JSON.stringify([{ ...total, crawler: '' }, examples.slice(0, 3)]),
  );
  return [...groups.values()].map((group) => ({
    ...group[0].total,
    examples: group[0].examples,
    crawlers: formatList(group.map(({ total }) => getDisplayName(total.crawler))),
  }));
}

function describeLocation({ robots, ruleFile, line, variant }: MergedTotal): Message {
  return joinMessages([ruleFile ?? robots, line !== null && t('line {0}', line), variant], ', ');
}

function describeVerdict(allowed: boolean | null): Message {
  return allowed === null ? t('unknown') : allowed ? t('allowed') : t('blocked');
}

function getVerdictCell(allowed: boolean | null): ReportCell {
  return { text: describeVerdict(allowed), tone: allowed === null ? 'warning' : allowed ? 'good' : 'bad' };
}
