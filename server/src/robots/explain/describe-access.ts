import { groupBy } from '../../base/collections.ts';
import { concat, joinMessages, t, toEnglish, type Message } from '../../base/message.ts';
import type { Purpose } from '../../catalog/crawler.ts';
import { GOOGLEBOT, majorEngines, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getCrawlersByPurpose, getPurpose } from '../../catalog/crawler-selection.ts';
import { purposeLabels } from '../../catalog/purposes.ts';
import { summarizeAccess, type AccessSummary } from '../analysis/access.ts';
import { listSummaryCrawlers } from '../analysis/crawler-access.ts';
import type { Robots } from '../robots.ts';

/** "Search engines: open except 4 paths · AI training: 3 of 14 blocked" */
export function formatAccessSummary(robots: Robots): Message {
  const describeEngineAccess = (engine: ResolvedCrawler): Message =>
    describeAccess(summarizeAccess(robots.getPolicy(engine)));
  const search = majorEngines.every(
    (engine) => toEnglish(describeEngineAccess(engine)) === toEnglish(describeEngineAccess(GOOGLEBOT)),
  )
    ? concat`${purposeLabels.search()}: ${describeEngineAccess(GOOGLEBOT)}`
    : joinMessages(
        majorEngines.map((engine) => concat`${engine.name}: ${describeEngineAccess(engine)}`),
        ' · ',
      );

  return concat`${search} · ${purposeLabels['ai-training']()}: ${describeTrainingAccess(robots)}`;
}

function describeTrainingAccess(robots: Robots): Message {
  const crawlers = getCrawlersByPurpose('ai-training');
  const getAccess = (crawler: ResolvedCrawler): AccessSummary => summarizeAccess(robots.getPolicy(crawler));
  const blocked = crawlers.map(getAccess).filter(({ isAllowedByDefault }) => !isAllowedByDefault);
  const [first] = blocked;
  if (!first) return t('none blocked');
  // A usage token that `*` does not address fetches nothing itself.
  const isAll = crawlers.every((crawler) => crawler.skipsWildcard ?? !getAccess(crawler).isAllowedByDefault);
  const share = isAll ? t('all blocked') : t('{0} of {1} blocked', blocked.length, crawlers.length);
  const partialCount = blocked.filter(({ exceptionCount }) => exceptionCount > 0).length;
  if (partialCount === 0) return share;
  if (blocked.some(({ exceptionCount }) => exceptionCount !== first.exceptionCount))
    return t('{0}, {1} with exceptions', share, partialCount);
  return isAll
    ? describeAccess(first)
    : t('{0} of {1} {2}', blocked.length, crawlers.length, describeAccess(first));
}

export function describeAccess({ isAllowedByDefault, exceptionCount }: AccessSummary): Message {
  if (exceptionCount === 0) return isAllowedByDefault ? t('open') : t('blocked');
  if (exceptionCount === 1) return isAllowedByDefault ? t('open except 1 path') : t('blocked except 1 path');
  return isAllowedByDefault
    ? t('open except {0} paths', exceptionCount)
    : t('blocked except {0} paths', exceptionCount);
}

/** Every crawler of the catalogue and of the file. The well-known and the named come first within a purpose. */
export function groupCrawlersByPurpose(robots: Robots): Map<Purpose, ResolvedCrawler[]> {
  return groupBy(listSummaryCrawlers(robots), getPurpose);
}
