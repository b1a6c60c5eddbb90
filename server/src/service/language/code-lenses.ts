import type { CodeLens, Command } from 'vscode-languageserver-types';
import { joinMessages, t, type Message, type Translate } from '../../base/message.ts';
import { runTaskAsync } from '../../base/task.ts';
import { truncateText } from '../../base/format-text.ts';
import { getDisplayName, resolveCrawler } from '../../catalog/crawler-lookup.ts';
import { compareRobots } from '../../robots/analysis/compare.ts';
import { summarizeComparison } from '../../robots/explain/describe-comparison.ts';
import type { Group } from '../../robots/syntax/groups.ts';
import { formatAccessSummary } from '../../robots/explain/describe-access.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Baseline } from '../../../../common/protocol.ts';
import { Robots } from '../../robots/robots.ts';
import type { LogSession } from '../logs/editor/log-session.ts';
import { getGroups } from './outline.ts';

/** An expensive lens is sent without a command, and resolved when it becomes visible. */
export interface LensData {
  readonly uri: string;
  readonly kind: 'summary' | 'changes';
}

export interface ParsedBaseline {
  readonly kind: Baseline['kind'];
  readonly isNewFile?: boolean;
  readonly robots: Robots;
}

export function parseBaseline({ kind, text, isNewFile }: Baseline): ParsedBaseline {
  return { kind, isNewFile, robots: new Robots(text) };
}

const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export function getCodeLenses(source: SourceFile, hasBaseline: boolean, translate: Translate): CodeLens[] {
  const { uri } = source;
  const createTestCommand = (title: Message, ...crawlers: string[]): Command => ({
    title: translate(title),
    command: 'robotsTxt.testUrl',
    arguments: [uri, { crawlers }],
  });
  const top: CodeLens[] = [{ range: TOP, command: createTestCommand(t('Test URL')) }];
  if (source.robotsFile.isUtf16) return top;
  top.push({ range: TOP, data: { uri, kind: 'summary' } satisfies LensData });
  if (hasBaseline) top.push({ range: TOP, data: { uri, kind: 'changes' } satisfies LensData });

  return top.concat(
    mergeEqualAdjacentGroups(getGroups(source)).flatMap((run) => {
      const agents = run.flatMap((group) => group.agents).filter(({ value }) => value.trim() !== '');
      const [first] = agents;
      if (!first) return [];
      const { name } = resolveCrawler(first.value);
      // A lens title draws `$(name)` as an icon.
      const who = translate(getDisplayName(truncateText(name, 40))).replaceAll('$(', '$ (');
      const title =
        agents.length === 1 ? t('Test URL as {0}', who) : t('Test URL as {0} (+{1})', who, agents.length - 1);
      return { range: source.getRange(run[0].agents[0]), command: createTestCommand(title, name) };
    }),
  );
}

/** A block list gives each of a thousand crawlers a group of its own, all with the same rule. */
function mergeEqualAdjacentGroups(groups: readonly Group[]): [Group, ...Group[]][] {
  const runs: [Group, ...Group[]][] = [];
  for (const group of groups) {
    const run = runs.at(-1);
    const isAlike =
      run?.[0].rules.length === group.rules.length &&
      run[0].rules.every(
        ({ lenientField, value }, index) =>
          group.rules[index]?.value === value && group.rules[index].lenientField === lenientField,
      );
    if (isAlike) run.push(group);
    else runs.push([group]);
  }
  return runs;
}

/** @param summary The default is the access under the text of `source` itself. */
export function createSummaryCommand(
  { uri, robotsFile }: SourceFile,
  translate: Translate,
  summary = formatAccessSummary(robotsFile.robots),
): Command {
  return {
    title: translate(summary),
    command: 'robotsTxt.showCrawlers',
    arguments: [uri],
  };
}

export async function createChangesCommand(
  { uri, robotsFile }: SourceFile,
  baseline: ParsedBaseline,
  translate: Translate,
  signal: AbortSignal,
  logSession?: LogSession,
): Promise<Command> {
  const { robots } = baseline;
  const summary =
    robots.text === robotsFile.text
      ? t('no change for any crawler')
      : joinMessages(
          [
            summarizeComparison(await runTaskAsync(compareRobots(robots, robotsFile.robots), signal)),
            await logSession?.describeImpact([[robots, robotsFile.robots]], signal),
          ],
          ' · ',
        );
  return formatChangesCommand(uri, baseline, summary, translate);
}

export function formatChangesCommand(
  uri: string,
  { kind, isNewFile }: ParsedBaseline,
  summary: Message,
  translate: Translate,
): Command {
  const title = kind === 'head' ? t('Since HEAD: {0}', summary) : t('Since last save: {0}', summary);
  return {
    title: translate(isNewFile ? t('{0} (new file)', title) : title),
    command: 'robotsTxt.compare',
    arguments: [uri, { base: kind }],
  };
}
