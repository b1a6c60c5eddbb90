import { groupBy } from '../base/collections.ts';
import { truncateText } from '../base/format-text.ts';
import { concat, t, type Message } from '../base/message.ts';
import { createUnreadNotice, type Notice, type WithNotices } from '../base/notice.ts';
import { getDisplayName, resolveCrawler, type ResolvedCrawler } from '../catalog/crawler-lookup.ts';
import { purposeLabels } from '../catalog/purposes.ts';
import type { RobotsVariant, RobotsVariants } from '../project/generated/robots-variant.ts';
import {
  createSummaryRow,
  isAccessUnknown,
  listSummaryCrawlers,
  type SummaryRow,
} from '../robots/analysis/crawler-access.ts';
import { describeAccess } from '../robots/explain/describe-access.ts';
import { loadRobotsForEvaluation, resolveCrawlerArguments, type Input } from './input.ts';
import type { Workspace } from './workspace.ts';

export interface SummaryParams {
  readonly robots: Input;
  /** The default is every active crawler, and every name in the file. */
  readonly crawlers?: readonly string[] | undefined;
}

export interface VariantSummaryRow extends Omit<SummaryRow, 'access' | 'allowedByDefault'> {
  /** Null where a part of a generator that was not evaluated could change it. */
  readonly access: SummaryRow['access'] | null;
  readonly allowedByDefault: boolean | null;
  /** Set only where the variants of a generator disagree. */
  readonly variant?: string;
}

export interface Summary extends WithNotices {
  readonly rows: readonly VariantSummaryRow[];
  /** The same rows for people: by purpose, and then by access. */
  readonly sections: readonly SummarySection[];
}

export interface SummarySection {
  readonly title: Message;
  readonly groups: readonly { readonly label: Message; readonly names: readonly Message[] }[];
}

export async function summarizeRobots(
  workspace: Workspace,
  params: SummaryParams,
  signal?: AbortSignal,
): Promise<Summary> {
  const { variants, ...loaded } = await loadRobotsForEvaluation(workspace, params.robots, {}, signal);
  const notices = [...loaded.notices];
  const crawlers = params.crawlers
    ? resolveCrawlerArguments(params.crawlers, notices).map(resolveCrawler)
    : listSummaryCrawlers(...variants.map(({ robotsFile }) => robotsFile.robots));
  const rows = summarizeVariants(variants, crawlers, notices);
  return { rows, sections: createSections(rows), notices };
}

/** One row for each crawler, or one for each variant where they disagree. */
export function summarizeVariants(
  variants: RobotsVariants,
  crawlers: readonly ResolvedCrawler[],
  notices: Notice[],
): VariantSummaryRow[] {
  const incompleteVariants = new Set<RobotsVariant>();
  const allRows = crawlers.flatMap((crawler) => {
    const rows = variants.map((variant): VariantSummaryRow => {
      const row = createSummaryRow(variant.robotsFile.robots, crawler);
      if (variant.isComplete || !isAccessUnknown(variant.robotsFile, crawler)) return row;
      incompleteVariants.add(variant);
      return { ...row, access: null, allowedByDefault: null };
    });
    const isUnanimous = rows.every(
      ({ access, allowedByDefault, exceptionCount }) =>
        access === rows[0]?.access &&
        allowedByDefault === rows[0].allowedByDefault &&
        (access === null || exceptionCount === rows[0].exceptionCount),
    );
    return isUnanimous
      ? rows.slice(0, 1)
      : rows.map((row, index) => ({ ...row, variant: variants[index]?.label }));
  });
  for (const variant of incompleteVariants)
    for (const hole of variant.holes)
      notices.push(createUnreadNotice(variant.describeHole(hole), variant.uri));
  return allRows;
}

function createSections(rows: readonly VariantSummaryRow[]): SummarySection[] {
  const getAccessKey = (row: VariantSummaryRow): string =>
    [row.variant, row.allowedByDefault, row.access && row.exceptionCount].join();
  return Array.from(
    groupBy(rows, ({ purpose }) => purpose),
    ([purpose, purposeRows]) => ({
      title: purposeLabels[purpose](),
      groups: Array.from(groupBy(purposeRows, getAccessKey).values(), (group) => ({
        label: describeRowAccess(group[0]),
        names: group.map(({ crawler, obeys }) => {
          const name = getDisplayName(truncateText(crawler, 60));
          return obeys === 'no' ? concat`${name} (${t('does not obey robots.txt')})` : name;
        }),
      })),
    }),
  );
}

function describeRowAccess({ allowedByDefault, exceptionCount, variant }: VariantSummaryRow): Message {
  const access =
    allowedByDefault === null
      ? t('unknown')
      : describeAccess({ isAllowedByDefault: allowedByDefault, exceptionCount });
  return variant === undefined ? access : concat`${access} [${truncateText(variant)}]`;
}
