import { formatCodeSpan, truncateText } from '../base/format-text.ts';
import { joinMessages, t, toEnglish, type Message } from '../base/message.ts';
import type { Range } from '../base/span.ts';
import { findCrawler, getDisplayName, type ResolvedCrawler } from '../catalog/crawler-lookup.ts';
import { getPurpose } from '../catalog/crawler-selection.ts';
import { purposeLabels } from '../catalog/purposes.ts';
import type { RobotsVariant, RobotsVariants } from '../project/generated/robots-variant.ts';
import { createSummaryRow, isAccessUnknown, listSummaryCrawlers } from '../robots/analysis/crawler-access.ts';
import { describeAccess, formatAccessSummary } from '../robots/explain/describe-access.ts';
import { formatLineNumber } from '../robots/syntax/lines.ts';
import { getHoleNotices, loadRobotsForEvaluation, type DocumentParams } from './input.ts';
import type { Workspace } from './workspace.ts';

export interface CrawlerOverview {
  readonly headline: Message;
  readonly notes: readonly Message[];
  readonly purposes: readonly { readonly label: Message; readonly crawlers: readonly CrawlerAccess[] }[];
}

export interface CrawlerAccess {
  readonly name: string;
  readonly label: Message;
  readonly operator: string | undefined;
  /** It is unknown too where the variants of a generator disagree. */
  readonly access: 'allowed' | 'partial' | 'blocked' | 'unknown';
  /** Its access, and the group that it obeys. */
  readonly description: Message;
  readonly range: Range | undefined;
}

export async function getCrawlerOverview(
  workspace: Workspace,
  { uri }: DocumentParams,
): Promise<CrawlerOverview> {
  const { variants, notices } = await loadRobotsForEvaluation(workspace, { kind: 'file', uri });
  const files = variants.map(({ robotsFile }) => robotsFile.robots);
  const hasOneSummary = variants.length === 1 && variants[0].isComplete;
  return {
    headline: hasOneSummary ? formatAccessSummary(variants[0].robotsFile.robots) : variants[0].name,
    notes: [...notices, ...getHoleNotices(variants)].map(({ message }) => message),
    purposes: Array.from(Map.groupBy(listSummaryCrawlers(...files), getPurpose), ([purpose, crawlers]) => ({
      label: purposeLabels[purpose](),
      crawlers: crawlers.map((crawler) => describeCrawler(crawler, variants)),
    })),
  };
}

function describeCrawler(crawler: ResolvedCrawler, variants: RobotsVariants): CrawlerAccess {
  const [variant] = variants;
  const view = variant.robotsFile.robots.getCrawlerView(crawler);
  const [line] = view.getAgentLines(crawler);
  const groupName = findCrawler(view.findObeyedName(crawler) ?? '')?.name ?? line?.value ?? '';
  const group = line
    ? t('group {0}, line {1}', truncateText(groupName, 40), formatLineNumber(line))
    : t('no group');
  const location = variant.findLineLocation(line?.number ?? null);

  const { access, text } = getAccess(crawler, variant);
  const results = variants.map((other) => ({ ...getAccess(crawler, other), label: other.label }));
  const isUnanimous = results.every((result) => toEnglish(result.text) === toEnglish(text));
  return {
    name: crawler.name,
    label: getDisplayName(truncateText(crawler.name, 60)),
    operator: crawler.operator,
    access: isUnanimous ? access : 'unknown',
    description: joinMessages(
      [
        ...(isUnanimous
          ? [text, group]
          : results.map((result) => t('{0} if {1}', result.text, formatCodeSpan(result.label)))),
        crawler.obeys === 'no' && t('does not obey robots.txt'),
      ],
      ' · ',
    ),
    range: location?.uri === variant.uri ? location.range : undefined,
  };
}

function getAccess(
  crawler: ResolvedCrawler,
  { robotsFile, isComplete }: RobotsVariant,
): { access: CrawlerAccess['access']; text: Message } {
  if (!isComplete && isAccessUnknown(robotsFile, crawler)) return { access: 'unknown', text: t('unknown') };
  const { access, allowedByDefault, exceptionCount } = createSummaryRow(robotsFile.robots, crawler);
  return { access, text: describeAccess({ isAllowedByDefault: allowedByDefault, exceptionCount }) };
}
