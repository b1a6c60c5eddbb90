import { findScriptGeneratorId } from '../../../common/generator-files.ts';
import { formatList } from '../base/format-text.ts';
import { t, type Message } from '../base/message.ts';
import { applyEdits, type TextEdit } from '../base/span.ts';
import { runTaskAsync } from '../base/task.ts';
import { GOOGLEBOT, WILDCARD_CRAWLER, findCrawler, resolveCrawler } from '../catalog/crawler-lookup.ts';
import { AI_PURPOSES, type AiPurpose } from '../catalog/purposes.ts';
import {
  findPolicyEntries,
  findRuleLists,
  formatPolicyEntry,
  planPolicyEntry,
} from '../generators/frameworks/policy-entry.ts';
import { loadEditedVariants } from '../project/generated/load-edited-variants.ts';
import { loadVariants } from '../project/generated/load-variants.ts';
import type { RobotsVariant } from '../project/generated/robots-variant.ts';
import type { Project } from '../project/project.ts';
import type { SourceFile } from '../project/source-file.ts';
import { blocksAllPaths } from '../robots/analysis/access.ts';
import {
  BEGIN_MARKER,
  END_MARKER,
  findAiPurpose,
  formatPolicyBlock,
  getAiCrawlers,
} from '../robots/analysis/ai-policy-block.ts';
import type { AiPolicyPlan } from '../robots/analysis/ai-policy.ts';
import { compareVariants, pairVariants } from './comparison/compare-variants.ts';

const MARKERS = { begin: BEGIN_MARKER.slice(2), end: END_MARKER.slice(2) };

const getAgents = (purposes: readonly AiPurpose[]): string[] =>
  purposes.flatMap(getAiCrawlers).map(({ name }) => name);

/** What an earlier run blocked in the source code of a generator. */
export function getScriptPolicyPurposes({ text }: SourceFile): AiPurpose[] {
  const agents = findPolicyEntries(text, MARKERS).flatMap((entry) => entry.agents);
  return AI_PURPOSES.filter((purpose) =>
    agents.some((agent) => findAiPurpose(findCrawler(agent)) === purpose),
  );
}

/** What to paste where the source cannot be edited: an element of the rules, or else lines of robots.txt. */
export function formatPolicySnippet(source: SourceFile, purposes: readonly AiPurpose[]): string {
  const id = findScriptGeneratorId(source.options.path, source.text);
  return `${((id && formatPolicyEntry(id, getAgents(purposes), MARKERS)) ?? formatPolicyBlock(purposes)).join('\n')}\n`;
}

/**
 * Adds, updates or removes the policy's entry in each literal list of rules that takes effect in production.
 * Undefined if there is no such list, or if the evaluation cannot prove that only AI crawlers are affected.
 */
export async function planScriptPolicy(
  source: SourceFile,
  project: Project | undefined,
  purposes: readonly AiPurpose[],
  signal?: AbortSignal,
): Promise<Omit<AiPolicyPlan, 'robots'> | undefined> {
  const id = findScriptGeneratorId(source.options.path, source.text);
  const entries = findPolicyEntries(source.text, MARKERS);
  const before = await loadVariants(project, source, 'all');
  if (!id || entries.some(({ isModified }) => isModified)) return undefined;
  const evaluateEdits = (edits: readonly TextEdit[]): Promise<RobotsVariant[]> =>
    loadEditedVariants(project, source, ({ uri, text }) =>
      uri === source.uri ? applyEdits(text, edits) : undefined,
    );

  const edits: TextEdit[] = [];
  let hasEffectiveList = false;
  for (const list of findRuleLists(id, source)) {
    const existing = entries.find(
      ({ span }) => (list.start ?? 0) < span.start && span.start < (list.end ?? 0),
    );
    // Whatever else the user added to the entry stays.
    const addedAgents = existing?.agents.filter((agent) => !findAiPurpose(findCrawler(agent))) ?? [];
    const listEdits = planPolicyEntry(
      id,
      source.text,
      list,
      [...getAgents(purposes), ...addedAgents],
      MARKERS,
      existing,
    );
    if (!existing && !isEffective(before, await evaluateEdits(listEdits))) continue;
    hasEffectiveList = true;
    edits.push(...listEdits);
  }
  if (!hasEffectiveList) return undefined;
  const after = await evaluateEdits(edits);
  if (!(await affectsOnlyAiCrawlers(before, after, purposes, signal))) return undefined;
  const [blockedBefore, blockedAfter] = [getBlockedAgents(before), getBlockedAgents(after)];
  return {
    text: applyEdits(source.text, edits),
    newlyBlocked: [...blockedAfter.difference(blockedBefore)],
    newlyAllowed: [...blockedBefore.difference(blockedAfter)],
    disabledRules: [],
  };
}

/** Why `planScriptPolicy` gave no plan, and what to do about the crawlers in `allowedNames`. */
export function describeUneditableScript(
  variants: readonly RobotsVariant[],
  allowedNames: readonly string[],
): Message {
  return variants.every(({ isComplete }) => isComplete) && selectPublicVariants(variants).length === 0
    ? t(
        'This generator blocks the whole site in production. Limit that block to previews, and then set the policy.',
      )
    : t(
        'This generator cannot be edited automatically. Add a group with `Disallow: /` for {0}.',
        formatList(allowedNames, Infinity),
      );
}

/** The variants in which the site is public. The others have no use for a policy. */
function selectPublicVariants(variants: readonly RobotsVariant[]): RobotsVariant[] {
  return variants.filter(
    ({ generated, robotsFile }) =>
      generated?.mayBeProduction &&
      [WILDCARD_CRAWLER, GOOGLEBOT].some((crawler) => !blocksAllPaths(robotsFile.robots.getPolicy(crawler))),
  );
}

function isEffective(before: readonly RobotsVariant[], after: readonly RobotsVariant[]): boolean {
  const texts = new Set(before.map(({ text }) => text));
  return selectPublicVariants(after).some(({ text }) => !texts.has(text));
}

function getBlockedAgents(variants: readonly RobotsVariant[]): Set<string> {
  const publicVariants = selectPublicVariants(variants);
  return new Set(
    getAgents(AI_PURPOSES).filter((name) =>
      publicVariants.every(({ robotsFile }) =>
        blocksAllPaths(robotsFile.robots.getPolicy(resolveCrawler(name))),
      ),
    ),
  );
}

async function affectsOnlyAiCrawlers(
  [before, ...otherBefore]: readonly RobotsVariant[],
  [after, ...otherAfter]: readonly RobotsVariant[],
  purposes: readonly AiPurpose[],
  signal: AbortSignal | undefined,
): Promise<boolean> {
  // A rule that is unknown may be empty, and its crawlers would then join the policy's group.
  if (!before || !after || ![after, ...otherAfter].every(({ isComplete }) => isComplete)) return false;
  const pairs = pairVariants([before, ...otherBefore], [after, ...otherAfter]);
  const { complete, groups } = await runTaskAsync(compareVariants(pairs), signal);
  return (
    complete &&
    groups.every(({ crawlers, changes }) =>
      crawlers.every((name) => {
        const purpose = findAiPurpose(resolveCrawler(name));
        return purpose && !(purposes.includes(purpose) && changes.some(({ allowed }) => allowed));
      }),
    )
  );
}
