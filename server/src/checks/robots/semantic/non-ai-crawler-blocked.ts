import { t, type Message } from '../../../base/message.ts';
import { findCrawler, majorEngines } from '../../../catalog/crawler-lookup.ts';
import type { Crawler, Purpose } from '../../../catalog/crawler.ts';
import { blocksAllPaths } from '../../../robots/analysis/access.ts';
import { findAiPurpose } from '../../../robots/analysis/ai-policy-block.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { isAllowedBy } from '../../../robots/matching/rules.ts';
import { EVERY_PATH } from '../../../robots/matching/symbolic-path.ts';
import type { Group } from '../../../robots/syntax/groups.ts';
import { getValueSpan, type Line } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';
import type { Fix } from '../../diagnostic.ts';
import { blocksWholeSite, removeLine } from '../../fixes/line-fixes.ts';
import type { RulesCheckContext } from '../robots-check.ts';

const MIN_AI_CRAWLER_COUNT = 2;

const CONSEQUENCES: Partial<Record<Purpose, (name: string) => Message>> = {
  social: (name) =>
    t(
      '{0} is not an AI crawler: it fetches link previews, so shared links lose their title and image. Remove it from this list unless you intend that.',
      name,
    ),
  ads: (name) =>
    t(
      '{0} is not an AI crawler: it checks pages for advertising, so ads on or for this site may stop. Remove it from this list unless you intend that.',
      name,
    ),
  search: (name) =>
    t(
      '{0} is not only an AI crawler: it crawls for a search engine, from whose results this site will drop. Remove it from this list unless you intend that.',
      name,
    ),
};

export const nonAiCrawlerBlocked = defineCheck({
  id: 'non-ai-crawler-blocked',
  meta: {
    target: 'rules',
    severity: 'information',
    description: 'A block list of AI crawlers also names a link preview, advertising or search crawler.',
  },
  *run(context) {
    const { robots, invalidLines } = context;
    const view = robots.getView(dialects.rfc9309);
    // Where `*` blocks the site, removing a name from the list changes nothing.
    if (!isAllowedBy(view.getPolicyByName('*').findBestMatch(EVERY_PATH))) return;
    for (const list of findBlockLists(view.groups)) {
      if (!isAiBlockList(list)) continue;
      for (const agent of list) {
        const crawler = findCrawler(agent.value);
        const describe =
          crawler && isWidelyNeeded(crawler) ? CONSEQUENCES[crawler.purpose ?? 'other'] : undefined;
        if (!crawler || !describe || invalidLines.has(agent) || !blocksAllPaths(robots.getPolicy(crawler)))
          continue;
        yield {
          span: getValueSpan(agent),
          message: describe(crawler.name),
          fixes: () => createRemovalFixes(agent, context),
        };
      }
    }
  },
});

/** The User-agent lines of each group that blocks everything. Consecutive groups with one name each form one list. */
function findBlockLists(groups: readonly Group[]): Line[][] {
  const lists: Line[][] = [];
  let singleNames: Line[] | undefined;
  for (const { agents, rules } of groups) {
    const isBlocking = rules.some(({ field, value }) => blocksWholeSite(field, value));
    if (isBlocking && agents.length === 1) {
      if (!singleNames) lists.push((singleNames = []));
      singleNames.push(agents[0]);
      continue;
    }
    singleNames = undefined;
    if (isBlocking) lists.push(agents);
  }
  return lists;
}

/** A general list of unwanted crawlers names search engines on purpose. */
function isAiBlockList(agents: readonly Line[]): boolean {
  const aiCrawlerCount = agents.filter(({ value }) => findAiPurpose(findCrawler(value))).length;
  return aiCrawlerCount >= MIN_AI_CRAWLER_COUNT && aiCrawlerCount * 2 >= agents.length;
}

/** Minor search engines and ad networks are often blocked on purpose. `site-closed` reports the major engines. */
function isWidelyNeeded(crawler: Crawler): boolean {
  const { purpose, main, dialect, status } = crawler;
  if (status === 'retired' || majorEngines.includes(crawler)) return false;
  return purpose === 'social' || main === true || dialect !== undefined;
}

function createRemovalFixes(agent: Line, { robots, file }: RulesCheckContext): Fix[] {
  const group = robots.getView(dialects.rfc9309).findGroup(agent);
  const isAlone = group?.agents.length === 1;
  if (isAlone && group.others.length > 0) return [];
  const edits = [agent, ...(isAlone ? group.rules : [])].map((line) => removeLine(line, file));
  return [{ title: t('Remove {0} from the list', agent.value), edits, changes: 'crawling', manual: true }];
}
