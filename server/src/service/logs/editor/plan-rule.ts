import { getOrCreate } from '../../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../../base/format-text.ts';
import { t, type Message } from '../../../base/message.ts';
import { applyEdits, createInsertion, type Range, type TextEdit } from '../../../base/span.ts';
import { resolveCrawler, WILDCARD_CRAWLER, type ResolvedCrawler } from '../../../catalog/crawler-lookup.ts';
import { blocksAllPaths } from '../../../robots/analysis/access.ts';
import { allDialects } from '../../../robots/matching/dialects.ts';
import type { RobotsFile } from '../../../robots/robots-file.ts';
import { Robots } from '../../../robots/robots.ts';
import type { Group } from '../../../robots/syntax/groups.ts';
import type { Workspace } from '../../workspace.ts';
import { sortByHitCount } from '../hit-counts.ts';
import type { RuleProposal } from '../report/log-table.ts';
import { requireSession, type SessionParams } from './sessions.ts';

export interface RulePlan {
  /** The rules, one to a line. */
  readonly text: string;
  readonly choices: readonly RuleChoice[];
}

/** One way to add the rules. */
export interface RuleChoice {
  readonly label: Message;
  readonly impact: Message;
  /** Null for a generator, whose source the user has to edit. */
  readonly edits: readonly { readonly range: Range; readonly newText: string }[] | null;
}

interface Insertion {
  readonly label: Message;
  readonly edits: readonly TextEdit[];
}

const MAX_CHOICE_COUNT = 5;

/** Lists the groups that the rules of a report row could be added to, each with its effect on the log. */
export async function planLogRule(
  workspace: Workspace,
  { proposal, ...params }: SessionParams & { readonly proposal: RuleProposal },
  signal?: AbortSignal,
): Promise<RulePlan> {
  const session = requireSession(workspace, params);
  const [replay] = (await session.getResult(signal)).replays;
  const rules = proposal.patterns.map((pattern) => `${proposal.allow ? 'Allow' : 'Disallow'}: ${pattern}`);
  const choices: RuleChoice[] = [];
  if (!replay) return { text: rules.join('\n'), choices };
  const { variant } = replay;
  const file = variant.robotsFile;
  const insertions =
    proposal.crawler === undefined
      ? planForAllCrawlers(
          file,
          rules,
          sortByHitCount(replay.crawlers).map(([crawler]) => crawler),
        )
      : [planForCrawler(file, rules, resolveCrawler(proposal.crawler), proposal.allow)];
  for (const { label, edits } of insertions.slice(0, MAX_CHOICE_COUNT)) {
    const impact = await session.describeImpact(
      [[file.robots, new Robots(applyEdits(file.text, edits))]],
      signal,
      [variant],
    );
    choices.push({
      label,
      impact,
      edits: variant.generated
        ? null
        : edits.map((edit) => ({ range: variant.getRange(edit), newText: edit.text })),
    });
  }
  return { text: rules.join('\n'), choices };
}

/** A crawler with its own group ignores the `*` group, so the rules go into each group that is in use. */
function planForAllCrawlers(
  file: RobotsFile,
  rules: readonly string[],
  crawlers: readonly ResolvedCrawler[],
): Insertion[] {
  const insertionsByOffset = new Map<number, Insertion>();
  for (const crawler of [WILDCARD_CRAWLER, ...crawlers]) {
    const policy = file.robots.getPolicy(crawler);
    const group = policy.groups.at(-1);
    if (group && !blocksAllPaths(policy))
      getOrCreate(insertionsByOffset, getGroupEnd(group), () => addToGroup(file, rules, group));
    else if (!group && crawler === WILDCARD_CRAWLER)
      insertionsByOffset.set(-1, addGroup(file, rules, crawler));
  }
  const insertions = [...insertionsByOffset.values()];
  if (insertions.length < 2) return insertions;
  // A new group comes last, since its offset may equal the end of the last group.
  const edits = insertions.toReversed().flatMap((insertion) => insertion.edits);
  return [{ label: t('Add for all crawlers, in {0} groups', insertions.length), edits }, ...insertions];
}

/** A new group would release the crawler from the rules of its current one, which matters unless it is blocked entirely. */
function planForCrawler(
  file: RobotsFile,
  rules: readonly string[],
  crawler: ResolvedCrawler,
  allow: boolean,
): Insertion {
  const group = file.robots.getPolicy(crawler).groups.at(-1);
  const isOwnGroup = group?.agents.every(({ value }) => resolveCrawler(value || '*').name === crawler.name);
  return group && (allow || isOwnGroup) ? addToGroup(file, rules, group) : addGroup(file, rules, crawler);
}

function addToGroup({ lineEnd }: RobotsFile, rules: readonly string[], group: Group): Insertion {
  return {
    label: t(
      'Add to the group of {0}',
      formatList(
        group.agents.map(({ value }) => formatCodeSpan(value, 40)),
        2,
      ),
    ),
    edits: [createInsertion(getGroupEnd(group), lineEnd + rules.join(lineEnd))],
  };
}

function addGroup(
  { robots, text, lineEnd }: RobotsFile,
  rules: readonly string[],
  { name }: ResolvedCrawler,
): Insertion {
  // A last group without rules would merge with the new one.
  const needsTerminator = allDialects.some(
    (dialect) => robots.getView(dialect).groups.at(-1)?.rules.length === 0,
  );
  const end = text.trimEnd().length;
  const lines = [
    ...(needsTerminator ? ['', 'Disallow:', ''] : end > 0 ? ['', ''] : []),
    `User-agent: ${name}`,
    ...rules,
  ];
  return {
    label: t('Add a group for {0}', formatCodeSpan(name)),
    edits: [
      createInsertion(
        end === 0 ? text.length : (robots.lines.find((line) => line.end >= end)?.end ?? end),
        lines.join(lineEnd),
      ),
    ],
  };
}

function getGroupEnd({ agents, rules }: Group): number {
  return (rules.at(-1) ?? agents.at(-1) ?? agents[0]).end;
}
