import { groupBy, memoizeWeakly } from '../../base/collections.ts';
import { findCrawler, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { activeCrawlers } from '../../catalog/crawler-selection.ts';
import type { Crawler } from '../../catalog/crawler.ts';
import { AI_PURPOSES, type AiPurpose } from '../../catalog/purposes.ts';
import { dialects } from '../matching/dialects.ts';
import type { Robots } from '../robots.ts';
import type { Group } from '../syntax/groups.ts';
import { hasContent, type Line } from '../syntax/lines.ts';

/** A stored format: a later run finds its block by these lines, so they are not translated. */
export const BEGIN_MARKER = '# BEGIN AI crawler policy (Robots.txt Tools)';
export const END_MARKER = '# END AI crawler policy';

/** The policy writes at least twice as many names for each purpose. Fewer were added by the user. */
const MIN_GENERATED_AGENT_COUNT = 8;

export interface PolicyBlock {
  readonly begin: Line;
  /** Undefined if the user deleted it. */
  readonly end: Line | undefined;
  /** Undefined if the user deleted it, or changed its `Disallow: /`. */
  readonly generated: GeneratedGroup | undefined;
}

/** The group that the policy wrote. The user may have added names and rules to it. */
export interface GeneratedGroup {
  readonly group: Group;
  readonly agentsByPurpose: ReadonlyMap<AiPurpose, readonly Line[]>;
  readonly rule: Line;
}

/** A feed reader also fetches for a user, but is no AI crawler. */
export function findAiPurpose(crawler: ResolvedCrawler | undefined): AiPurpose | undefined {
  const purpose = AI_PURPOSES.find((candidate) => candidate === crawler?.purpose);
  return purpose === 'user-triggered' && !crawler?.assistant ? undefined : purpose;
}

export function getAiCrawlers(purpose: AiPurpose): Crawler[] {
  return activeCrawlers.filter((crawler) => findAiPurpose(crawler) === purpose);
}

export function formatPolicyBlock(purposes: readonly AiPurpose[]): string[] {
  return [BEGIN_MARKER, ...purposes.flatMap(getAiCrawlers).map(formatAgentLine), 'Disallow: /', END_MARKER];
}

export function formatAgentLine({ name }: Crawler): string {
  return `User-agent: ${name}`;
}

/** There are several after a block was pasted, or after an end marker was deleted. */
export const getPolicyBlocks = memoizeWeakly((robots: Robots): readonly PolicyBlock[] => {
  const { lines, text } = robots;
  if (!text.includes(BEGIN_MARKER)) return [];
  const isMarker = (line: Line, marker: string): boolean =>
    !hasContent(line) && text.startsWith(marker, line.commentStart);
  const markers = lines.filter((line) => isMarker(line, BEGIN_MARKER) || isMarker(line, END_MARKER));
  const claimedGroups = new Set<Group>();
  return markers.flatMap((begin, index) => {
    if (!isMarker(begin, BEGIN_MARKER)) return [];
    const next = markers[index + 1];
    const end = next && isMarker(next, END_MARKER) ? next : undefined;
    const agents = lines.slice(begin.number, next?.number).filter(({ field }) => field === 'user-agent');
    const view = robots.getView(dialects.rfc9309);
    const candidates = [...groupBy(agents, (agent) => view.findGroup(agent))]
      // Without an end marker, the later groups are the user's.
      .slice(0, end ? undefined : 1)
      .sort(([, a], [, b]) => b.length - a.length);
    const [group, groupAgents = []] = candidates[0] ?? [];
    if (!group || claimedGroups.has(group)) return { begin, end, generated: undefined };
    claimedGroups.add(group);
    return { begin, end, generated: findGeneratedLines(group, groupAgents) };
  });
});

function findGeneratedLines(group: Group, agents: readonly Line[]): GeneratedGroup | undefined {
  const rule = group.rules.find(({ field, value }) => field === 'disallow' && value === '/');
  const entries = [...groupBy(agents, findGeneratedPurpose)].flatMap(([purpose, lines]) =>
    purpose ? [[purpose, lines] as const] : [],
  );
  const generated = entries.filter(([, lines]) => lines.length >= MIN_GENERATED_AGENT_COUNT);
  const agentsByPurpose = new Map(generated.length > 0 ? generated : entries);
  return rule && agentsByPurpose.size > 0 ? { group, agentsByPurpose, rule } : undefined;
}

/** The policy writes only active crawlers, in the spelling of the catalogue. */
function findGeneratedPurpose({ value }: Line): AiPurpose | undefined {
  const crawler = findCrawler(value);
  return crawler?.name === value && crawler.status !== 'retired' ? findAiPurpose(crawler) : undefined;
}

/** The purposes that an earlier run blocked. */
export function getBlockedPurposes(robots: Robots): AiPurpose[] {
  const blocks = getPolicyBlocks(robots);
  return AI_PURPOSES.filter((purpose) =>
    blocks.some(({ generated }) => generated?.agentsByPurpose.has(purpose)),
  );
}

/** The lines that the user added to the generated group, and that apply to its crawlers only. */
export function getAddedRules({ group, rule }: GeneratedGroup): Line[] {
  return [...group.rules, ...group.others.filter(({ field }) => field === 'crawl-delay')]
    .filter((line) => line !== rule)
    .sort((a, b) => a.number - b.number);
}

/** The rules below an end marker that still belong to the generated group, as a list for each block. */
export function getTrailingRules(robots: Robots): Line[][] {
  return getPolicyBlocks(robots).map(({ end, generated }) =>
    end && generated ? getAddedRules(generated).filter(({ number }) => number > end.number) : [],
  );
}
