import { groupBy } from '../../../base/collections.ts';
import { formatList } from '../../../base/format-text.ts';
import { t, type Message } from '../../../base/message.ts';
import { createReplacement } from '../../../base/span.ts';
import {
  GOOGLEBOT,
  WILDCARD_CRAWLER,
  majorEngines,
  type ResolvedCrawler,
} from '../../../catalog/crawler-lookup.ts';
import { blocksAllPaths } from '../../../robots/analysis/access.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import type { Policy } from '../../../robots/matching/policy.ts';
import { isAllowedBy } from '../../../robots/matching/rules.ts';
import { EVERY_PATH } from '../../../robots/matching/symbolic-path.ts';
import { getContentSpan, type Line } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';
import type { CheckResult } from '../../diagnostic.ts';
import { blocksWholeSite } from '../../fixes/line-fixes.ts';
import { createPrivateSiteFixes, isNonProductionFile } from '../../fixes/private-site.ts';
import type { RulesCheckContext } from '../robots-check.ts';
import { getMissingTerminators } from './fused-groups.ts';

const ID = 'site-closed';

/** An Allow rule for one of these keeps no page in search results. */
const NON_PAGE_PATTERN =
  /^\/\.well-known\b|^\/sitemap|^\/wp-admin\/admin-ajax|\.(?:txt|xml|ico|css|js)[$*]?$/;

export const siteClosed = defineCheck({
  id: ID,
  meta: {
    target: 'rules',
    severity: 'error',
    description: 'A search engine is blocked from the whole site or from its home page.',
  },
  *run(context) {
    const { robots, file, invalidLines } = context;
    const crawlersByLine = groupBy([...majorEngines, WILDCARD_CRAWLER], (crawler) =>
      findBlockingLine(robots.getPolicy(crawler)),
    );
    for (const [line, crawlers] of crawlersByLine) {
      if (!line || invalidLines.has(line)) continue;
      const engines = crawlers.filter((crawler) => crawler !== WILDCARD_CRAWLER);
      if (engines.length === 0) {
        if (isAllowedBy(robots.getPolicy(WILDCARD_CRAWLER).findBestMatch(EVERY_PATH))) continue;
        const message = t(
          'This blocks every crawler that the file does not name, including smaller search engines.',
        );
        yield { span: getContentSpan(line), severity: 'information', message };
      } else if (!engines.every((engine) => hasOtherCause(engine, line, context))) {
        const result = createResult(engines, line, context);
        yield isNonProductionFile(file.path) ? { ...result, severity: 'information' } : result;
      }
    }
  },
});

/** The rule that blocks paths by default, or else the rule that blocks the home page. */
function findBlockingLine(policy: Policy): Line | undefined {
  return [policy.findBestMatch(EVERY_PATH), policy.findDecidingRule('/')].find((rule) => !isAllowedBy(rule))
    ?.line;
}

/** Whether `engine` obeys `line` only because of an invalid name or fused groups, which have their own findings. */
function hasOtherCause(engine: ResolvedCrawler, line: Line, context: RulesCheckContext): boolean {
  const { robots, invalidLines } = context;
  const agents = robots.getCrawlerView(engine).getAgentLines(engine);
  const group = robots.getView(dialects.google).findGroup(line);
  const boundary = (group && getMissingTerminators(context).get(group.agents[0])?.at(-1)?.span.end) ?? 0;
  return agents.every(
    (agent) => invalidLines.has(agent) || (group?.agents.includes(agent) === true && agent.start < boundary),
  );
}

function blocksAllPages(policy: Policy): boolean {
  return (
    blocksAllPaths(policy) ||
    policy.rules.every(({ allow, line, source }) => !allow || !line || NON_PAGE_PATTERN.test(source))
  );
}

/** A script may have no `Disallow:` line to edit. */
function describeSiteBlock(names: Message, path: string): Message {
  return /\.[cm]?[jt]sx?$/.test(path)
    ? t(
        'This blocks {0} from the whole site, which will drop out of search results. Remove it, or limit it to previews.',
        names,
      )
    : t(
        'This blocks {0} from the whole site, which will drop out of search results. To block nothing, write `Disallow:` with no path.',
        names,
      );
}

function createResult(
  engines: readonly ResolvedCrawler[],
  line: Line,
  { robots, file }: RulesCheckContext,
): CheckResult {
  const span = getContentSpan(line);
  const formatNames = (crawlers: readonly ResolvedCrawler[]): Message =>
    formatList(crawlers.map(({ name }) => name));
  const blockedFromHome = engines.filter(
    (engine) => !isAllowedBy(robots.getPolicy(engine).findDecidingRule('/')),
  );
  if (blockedFromHome.length === 0) {
    const message = t('This blocks {0} from every path that no Allow rule matches.', formatNames(engines));
    return { span, severity: 'information', message };
  }
  if (!blocksWholeSite('disallow', line.value)) {
    const message = t(
      'This blocks {0} from the home page, from which most other pages are found.',
      formatNames(blockedFromHome),
    );
    return { span, severity: 'warning', message };
  }
  const blockedFromSite = engines.filter((engine) => blocksAllPages(robots.getPolicy(engine)));
  return {
    span,
    severity: blockedFromSite.includes(GOOGLEBOT) ? 'error' : 'warning',
    message:
      blockedFromSite.length > 0
        ? describeSiteBlock(formatNames(blockedFromSite), file.path)
        : t(
            'This blocks {0} from the home page, and from every other path that no Allow rule matches.',
            formatNames(blockedFromHome),
          ),
    fixes: () => [
      {
        title: t('Allow crawling of the site'),
        edits: [createReplacement(span, 'Disallow:')],
        changes: 'crawling',
        manual: true,
      },
      ...createPrivateSiteFixes(ID, { path: 'robots.txt', text: file.text }),
    ],
  };
}
