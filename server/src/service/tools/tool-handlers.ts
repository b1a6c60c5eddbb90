import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import { createNote, createUnreadNotice, isComplete, type WithNotices } from '../../base/notice.ts';
import { AI_PURPOSES, purposeLabels } from '../../catalog/purposes.ts';
import { severities } from '../../checks/diagnostic.ts';
import { planAiPolicy } from '../ai-policy.ts';
import { checkFiles } from '../check/check-files.ts';
import {
  describeCrawlers,
  describeFieldChange,
  describeForVariant,
  describeRule,
  diffRobots,
  flattenChanges,
  summarizeComparison,
} from '../comparison/diff-robots.ts';
import { findCrawlers } from '../find-crawlers.ts';
import type { Input } from '../input.ts';
import { summarizeRobots } from '../summarize-robots.ts';
import { testUrls, type TestRow } from '../verdicts/test-urls.ts';
import type { Workspace } from '../workspace.ts';
import { compactFinding, compactVerdicts, omitNulls } from './compact-rows.ts';
import { resolveToolPath } from './confined-workspace.ts';
import type { ToolInput, ToolName } from './definitions.ts';

export interface ToolResult extends WithNotices {
  /** About all rows, also those that the answer omits. */
  readonly summary: Message;
  /** The JSON rows of the matching command. */
  readonly rows: readonly object[];
  /** Replaces `rows` in the text of the answer, with only the keys that a model needs. */
  readonly compactRows?: readonly object[];
  /** Replaces `rows` in the text of the answer, with one sentence for many rows. */
  readonly digest?: readonly Message[];
  readonly robotsFiles?: readonly string[];
}

type ToolHandlers = {
  readonly [Name in ToolName]: (
    workspace: Workspace,
    input: ToolInput<Name>,
    signal?: AbortSignal,
  ) => Promise<ToolResult>;
};

const MAX_LISTED_NAME_COUNT = 6;
const MAX_ROBOTS_FILE_COUNT = 50;

async function resolveInput(workspace: Workspace, path: string): Promise<Input> {
  return { kind: 'file', uri: await resolveToolPath(workspace, path) };
}

export const toolHandlers: ToolHandlers = {
  async test_urls(workspace, { robots, urls, crawlers }, signal) {
    const { batches, notices } = await testUrls(
      workspace,
      { robots: await resolveInput(workspace, robots), urls, crawlers },
      signal,
    );
    const rows: TestRow[] = [];
    for await (const batch of batches) for (const row of batch) rows.push(row);
    const countRows = (allowed: boolean | null): number =>
      rows.filter((row) => row.allowed === allowed).length;
    const noindexUrlCount = new Set(rows.filter(({ page }) => page?.tag).map(({ url }) => url)).size;
    return {
      rows,
      compactRows: compactVerdicts(rows),
      notices,
      summary: joinMessages([
        t(
          'Verdicts: {0} allowed, {1} blocked, {2} unknown.',
          countRows(true),
          countRows(false),
          countRows(null),
        ),
        noindexUrlCount > 0 && t('URLs with a noindex in page.tag: {0}.', noindexUrlCount),
      ]),
    };
  },

  async check_files(workspace, { paths = [] }, signal) {
    const inputs =
      paths.length > 0
        ? await Promise.all(paths.map((path) => resolveInput(workspace, path)))
        : workspace.folders.map((uri): Input => ({ kind: 'file', uri }));
    const { rows, fileCount, robotsSources, notices } = await checkFiles(workspace, { inputs }, signal);
    const errorCount = rows.filter(({ severity }) => severity === 'error').length;
    const sortedRows = rows.toSorted(
      (a, b) => severities.indexOf(b.severity) - severities.indexOf(a.severity),
    );
    return {
      rows: sortedRows.map(({ excerpt: _excerpt, ...row }) => row),
      compactRows: sortedRows.map(compactFinding),
      robotsFiles: robotsSources
        .slice(0, MAX_ROBOTS_FILE_COUNT)
        .map(({ uri }) => workspace.host.formatUri(uri)),
      summary: t(
        'Findings: {0}, of which errors: {1}. Files checked: {2}.',
        rows.length,
        errorCount,
        fileCount,
      ),
      notices,
    };
  },

  async diff_robots(workspace, input, signal) {
    const [before, after] = [
      await resolveInput(workspace, input.before),
      await resolveInput(workspace, input.after),
    ];
    const result = await diffRobots(workspace, { before, after }, signal);
    const { comparison } = result;
    const { changes, complete } = flattenChanges(comparison);
    const notices = [
      ...result.notices,
      ...comparison.fields.map((change) => createNote(describeFieldChange(change))),
    ];
    if (comparison.complete && !complete)
      notices.push(createUnreadNotice(t('More changes exist than the limit of {0} rows.', changes.length)));
    return {
      rows: changes,
      notices,
      summary: summarizeComparison({ ...comparison, complete: isComplete(result) }),
      digest: comparison.groups.flatMap((group) =>
        group.changes.map(
          (change) =>
            concat`${change.allowed ? t('newly allowed') : t('newly blocked')} ${formatCodeSpan(change.url)}: ${describeForVariant(
              describeCrawlers(group.crawlers, (name) => formatCodeSpan(name)),
              change.variant,
            )}; ${describeRule(change.before)} → ${describeRule(change.after)}`,
        ),
      ),
    };
  },

  async get_summary(workspace, { robots }, signal) {
    const { rows, sections, notices } = await summarizeRobots(
      workspace,
      { robots: await resolveInput(workspace, robots) },
      signal,
    );
    const digest = sections.flatMap(({ title, groups }) =>
      groups.map(
        ({ label, names }) => concat`${title}, ${label}: ${formatList(names, MAX_LISTED_NAME_COUNT)}`,
      ),
    );
    return {
      rows,
      digest,
      notices,
      summary: joinMessages(
        (['search', ...AI_PURPOSES] as const).map((purpose) => {
          const countRows = (access: string | null): number =>
            rows.filter((row) => row.purpose === purpose && row.access === access).length;
          return t(
            '{0}: {1} allowed, {2} partial, {3} blocked, {4} unknown.',
            purposeLabels[purpose](),
            countRows('allowed'),
            countRows('partial'),
            countRows('blocked'),
            countRows(null),
          );
        }),
      ),
    };
  },

  async get_crawler(workspace, input) {
    const { rows, notices } = await findCrawlers(workspace, input);
    return {
      rows,
      compactRows: rows.map(omitNulls),
      notices,
      summary: t('Crawlers found: {0}.', rows.length),
    };
  },

  async plan_ai_policy(workspace, { robots, block }, signal) {
    const uri = await resolveToolPath(workspace, robots);
    const plan = await planAiPolicy(workspace, { robots: { kind: 'file', uri }, block }, signal);
    const { edit, snippet, newlyBlocked, newlyAllowed, stillAllowed, effect, notices } = plan;
    const { text } = await workspace.readSource(uri, 'robots');
    const row = {
      file: robots,
      edit: edit ? toLineEdit(text, plan.text) : null,
      snippet,
      newlyAllowed,
      stillAllowed,
    };
    return {
      rows: [{ ...row, newlyBlocked }],
      // The edit names the newly blocked crawlers already.
      compactRows: [row],
      notices,
      summary: edit ? t('Nothing was written. After you apply the edit: {0}', effect) : effect,
    };
  },
};

/** Whole lines, which a client can replace by number, or by searching for `oldText`, which is unique. `line` counts from 1. */
function toLineEdit(
  before: string,
  after: string,
): { line: number; deletedLineCount: number; oldText: string; newText: string } {
  const splitLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const maxCommonCount = Math.min(oldLines.length, newLines.length);
  let [headCount, tailCount] = [0, 0];
  while (headCount < maxCommonCount && oldLines[headCount] === newLines[headCount]) headCount++;
  while (
    headCount + tailCount < maxCommonCount &&
    oldLines.at(-1 - tailCount) === newLines.at(-1 - tailCount)
  )
    tailCount++;
  const sliceChanged = (lines: readonly string[]): string[] =>
    lines.slice(headCount, lines.length - tailCount);
  const isUnique = (text: string): boolean => before.indexOf(text) === before.lastIndexOf(text);
  // Doubling the context bounds the number of searches in a repetitive file.
  for (let step = 1; !isUnique(sliceChanged(oldLines).join('')); step *= 2) {
    if (headCount > 0) headCount = Math.max(0, headCount - step);
    else tailCount = Math.max(0, tailCount - step);
  }
  return {
    line: headCount + 1,
    deletedLineCount: sliceChanged(oldLines).length,
    oldText: sliceChanged(oldLines).join(''),
    newText: sliceChanged(newLines).join(''),
  };
}
