import { formatList } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';

export const ignoredCrawlDelay = defineCheck({
  id: 'ignored-crawl-delay',
  meta: {
    target: 'rules',
    severity: 'information',
    description: 'A Crawl-delay addresses a crawler that ignores it.',
  },
  *run({ robots, invalidLines }) {
    // In the Bing dialect, a delay applies to the names directly above it, as its author expects.
    for (const { agents, others } of robots.getView(dialects.bing).groups) {
      const line = others.find((other) => other.field === 'crawl-delay' && !invalidLines.has(other));
      if (!line || !agents.every((agent) => findCrawler(agent.value)?.crawlDelay === false)) continue;
      yield {
        span: getContentSpan(line),
        tag: 'unnecessary',
        message: t(
          'Crawl-delay has no effect on {0}.',
          formatList(agents.map((agent) => findCrawler(agent.value)?.name ?? '')),
        ),
      };
    }
  },
});
