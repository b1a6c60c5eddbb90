import { getOrCreate } from '../../base/collections.ts';
import { joinMessages, t, toEnglish, type Message } from '../../base/message.ts';
import { createNote, type WithNotices } from '../../base/notice.ts';
import { runTaskAsync, type Task } from '../../base/task.ts';
import { getDisplayName, resolveCrawler } from '../../catalog/crawler-lookup.ts';
import { testVariants, type VariantVerdict } from '../../project/generated/robots-variant.ts';
import { parseUrl } from '../../robots/url.ts';
import { HoleNotices } from '../verdicts/hole-notices.ts';
import { formatVerdictReason } from '../verdicts/test-url.ts';
import type { Workspace } from '../workspace.ts';
import { getCrawlerNotes } from './crawler-notes.ts';
import { loadReportRobots, type ReportRobotsParams } from './report-robots.ts';

export interface UrlListEvaluation extends WithNotices {
  /** The distinct outcomes. */
  readonly outcomes: readonly Outcome[];
  readonly columns: readonly CrawlerColumn[];
}

export interface CrawlerColumn {
  readonly crawler: string;
  readonly label: Message;
  /** The index of each URL's outcome. */
  readonly outcomes: readonly number[];
}

export interface Outcome {
  /** Null where the variants of a generator disagree, or a value cannot be evaluated. */
  readonly allowed: boolean | null;
  readonly reason: Message;
  readonly rule: string | null;
  /** From 1. */
  readonly line: number | null;
}

const URLS_PER_STEP = 1000;

export async function evaluateUrls(
  workspace: Workspace,
  params: ReportRobotsParams & { readonly urls: readonly string[]; readonly crawlers: readonly string[] },
  signal?: AbortSignal,
): Promise<UrlListEvaluation> {
  const { variants, notices } = await loadReportRobots(workspace, params);
  const holeNotices = new HoleNotices();
  const outcomes: Outcome[] = [];
  const outcomeIndexes = new Map<string, number>();
  const columns = params.crawlers.map((name) => ({
    crawler: resolveCrawler(name).name,
    label: getDisplayName(name),
    outcomes: [] as number[],
  }));

  const findOutcomeIndex = (results: readonly VariantVerdict[]): number => {
    const outcome = createOutcome(results);
    const key = `${outcome.allowed} ${outcome.rule} ${toEnglish(outcome.reason)}`;
    return getOrCreate(outcomeIndexes, key, () => outcomes.push(outcome) - 1);
  };
  /** Formatting the reason of every verdict would take most of the time. */
  const indexesByVerdict = new Map<string, number>();

  function* evaluateAll(): Task<void> {
    for (const [index, url] of params.urls.entries()) {
      const { path } = parseUrl(url);
      for (const column of columns) {
        const results = testVariants(variants, path, column.crawler);
        for (const { variant, verdict } of results) if (verdict.hole) holeNotices.add(variant, verdict.hole);
        const verdict = results.length === 1 && path !== '/robots.txt' ? results[0]?.verdict : undefined;
        const key = verdict && `${verdict.allowed} ${verdict.dialect} ${verdict.line} ${verdict.rule}`;
        column.outcomes.push(
          key
            ? getOrCreate(indexesByVerdict, key, () => findOutcomeIndex(results))
            : findOutcomeIndex(results),
        );
      }
      if (index % URLS_PER_STEP === 0) yield;
    }
  }
  await runTaskAsync(evaluateAll(), signal);
  const notes = [...getCrawlerNotes(params.crawlers).values()].map((note) => createNote(note));
  return { notices: [...holeNotices.toArray(), ...notices, ...notes], outcomes, columns };
}

function createOutcome(results: readonly VariantVerdict[]): Outcome {
  const [first] = results;
  if (first && results.length === 1 && first.verdict.allowed !== null) {
    const { allowed, line, rule } = first.verdict;
    const reason = formatVerdictReason(first.variant.robotsFile.robots, { ...first.verdict, allowed });
    return { allowed, line, rule, reason };
  }
  const conditions = results.flatMap(({ verdict, label }) =>
    verdict.allowed === false ? (label ?? []) : [],
  );
  const reason =
    conditions.length > 0 ? t('blocked if {0}', joinMessages(conditions, '; ')) : t('not evaluated');
  return { allowed: null, line: null, rule: null, reason };
}
