import { formatList } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { applyEdits, createInsertion, createReplacement, type TextEdit } from '../../base/span.ts';
import type { Task } from '../../base/task.ts';
import { resolveCrawler } from '../../catalog/crawler-lookup.ts';
import type { Crawler } from '../../catalog/crawler.ts';
import { AI_PURPOSES, type AiPurpose } from '../../catalog/purposes.ts';
import { allDialects } from '../matching/dialects.ts';
import type { RobotsFile } from '../robots-file.ts';
import { Robots } from '../robots.ts';
import { assertRewritable } from '../syntax/formatter.ts';
import { hasComment, hasContent, type Line } from '../syntax/lines.ts';
import { summarizeAccess } from './access.ts';
import {
  END_MARKER,
  findAiPurpose,
  formatAgentLine,
  formatPolicyBlock,
  getAddedRules,
  getAiCrawlers,
  getPolicyBlocks,
  type GeneratedGroup,
  type PolicyBlock,
} from './ai-policy-block.ts';
import { compareRobots, type Comparison } from './compare.ts';

export interface AiPolicyPlan {
  readonly text: string;
  readonly robots: Robots;
  /** Names of crawlers whose default verdict changes. */
  readonly newlyBlocked: readonly string[];
  readonly newlyAllowed: readonly string[];
  /** The user's rules in a removed group. They become comments, or they would join the group above. */
  readonly disabledRules: readonly Line[];
}

/** Writes, updates or removes the policy block. Throws an InputError unless only AI crawlers are affected. */
export function* planAiPolicy(file: RobotsFile, purposes: readonly AiPurpose[]): Task<AiPolicyPlan> {
  if (file.nonRobotsContent)
    throw new InputError(t('This file holds something other than robots.txt rules, so it is left as it is.'));
  const blocks = getPolicyBlocks(file.robots);
  const listedNames = new Set(
    blocks.flatMap(({ generated }) => generated?.group.agents.map(({ value }) => value.toLowerCase()) ?? []),
  );
  const missing = purposes.flatMap(getAiCrawlers).filter(({ name }) => !listedNames.has(name.toLowerCase()));
  const target = blocks.find(({ generated }) => generated);
  const disabledRules: Line[] = [];
  const edits = blocks.flatMap((block) => {
    const { generated } = block;
    const deleteLines = (lines: readonly (Line | undefined)[]): TextEdit[] =>
      lines.flatMap((line) => (line ? deleteLine(line, file) : []));
    if (!generated) return deleteLines([block.begin, block.end]);
    const added = block === target ? missing : [];
    const removed = [...generated.agentsByPurpose].flatMap(([purpose, lines]) =>
      purposes.includes(purpose) ? [] : lines,
    );
    const edits = [...addAgents(generated, added, file), ...deleteLines(removed)];
    if (added.length > 0 || purposes.some((purpose) => generated.agentsByPurpose.has(purpose)))
      return block.end ? edits : [...edits, restoreEndMarker(generated, file)];
    edits.push(...deleteLines([block.begin, block.end]));
    // The rule stays for the names that the user added.
    if (removed.length < generated.group.agents.length) return edits;
    const addedRules = getAddedRules(generated).filter(({ number }) => number < (block.end?.number ?? 0));
    for (const line of addedRules) disabledRules.push(line);
    return [
      ...edits,
      ...deleteLines([generated.rule, findSeparatorLine(block, generated, file)]),
      ...addedRules.map(({ nameStart }) => createInsertion(nameStart, '# ')),
    ];
  });
  if (!target && purposes.length > 0) edits.push(appendBlock(purposes, file));

  const text = applyEdits(file.text, edits);
  assertRewritable(file.text, text);
  const robots = new Robots(text);
  assertOnlyAiCrawlersChanged(yield* compareRobots(file.robots, robots));
  return {
    text,
    robots,
    newlyBlocked: getNewlyBlockedNames(file.robots, robots),
    newlyAllowed: getNewlyBlockedNames(robots, file.robots),
    disabledRules,
  };
}

function getNewlyBlockedNames(before: Robots, after: Robots): string[] {
  const isAllowed = (robots: Robots, crawler: Crawler): boolean =>
    summarizeAccess(robots.getPolicy(crawler)).isAllowedByDefault;
  return AI_PURPOSES.flatMap(getAiCrawlers)
    .filter((crawler) => isAllowed(before, crawler) && !isAllowed(after, crawler))
    .map(({ name }) => name);
}

function appendBlock(purposes: readonly AiPurpose[], { robots, text, lineEnd }: RobotsFile): TextEdit {
  // A last group without a rule would merge with the new one.
  const needsTerminator = allDialects.some(
    (dialect) => robots.getView(dialect).groups.at(-1)?.rules.length === 0,
  );
  const hasBlankLine = !needsTerminator && (text.trim() === '' || text.endsWith(lineEnd + lineEnd));
  const lines = [
    ...(needsTerminator ? ['Disallow:'] : []),
    ...(hasBlankLine ? [] : ['']),
    ...formatPolicyBlock(purposes),
    '',
  ];
  return createInsertion(text.length, (/[^\r\n\uFEFF]$/.test(text) ? lineEnd : '') + lines.join(lineEnd));
}

function addAgents(
  { group }: GeneratedGroup,
  crawlers: readonly Crawler[],
  { robots, lineEnd }: RobotsFile,
): TextEdit[] {
  const nextLine = robots.lines[group.agents.at(-1)?.number ?? 0];
  return nextLine
    ? [
        createInsertion(
          nextLine.start,
          crawlers.map((crawler) => formatAgentLine(crawler) + lineEnd).join(''),
        ),
      ]
    : [];
}

function restoreEndMarker({ rule }: GeneratedGroup, { lineEnd }: RobotsFile): TextEdit {
  return createInsertion(rule.end, lineEnd + END_MARKER);
}

/** The blank line that `appendBlock` wrote, if deleting the block leaves nothing below it. */
function findSeparatorLine(
  { begin, end }: PolicyBlock,
  { group }: GeneratedGroup,
  { robots: { lines } }: RobotsFile,
): Line | undefined {
  const above = lines[begin.number - 2];
  const isLast =
    end && end.number - begin.number === group.agents.length + 2 && end.number >= lines.length - 1;
  return isLast && above?.start === above?.end ? above : undefined;
}

/** Keeps a comment that the user added to a directive. */
function deleteLine(line: Line, { robots }: RobotsFile): TextEdit {
  const end =
    hasContent(line) && hasComment(line) ? line.commentStart : (robots.lines[line.number]?.start ?? line.end);
  return createReplacement({ start: line.start, end }, '');
}

function assertOnlyAiCrawlersChanged({ complete, groups }: Comparison): void {
  if (!complete)
    throw new InputError(
      t('The file is left as it is: it is too complex to prove that search engines are not affected.'),
    );
  // `User-agent: Linguee Bot` also addresses `Linguee`, which block lists use for the same crawler.
  const firstWords = new Set(
    AI_PURPOSES.flatMap(getAiCrawlers).map(({ name }) => name.toLowerCase().replace(/ .*/, '')),
  );
  const affected = groups
    .flatMap(({ crawlers }) => crawlers)
    .filter((name) => !findAiPurpose(resolveCrawler(name)) && !firstWords.has(name.toLowerCase()));
  if (affected.length === 0) return;
  throw new InputError(
    t(
      'The file is left as it is: because of rules in or right after the policy group, this would also affect {0}. Move those rules to a group of their own.',
      formatList(affected),
    ),
  );
}
