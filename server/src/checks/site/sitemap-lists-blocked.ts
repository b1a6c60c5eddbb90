import { appendToMultimap } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { blocksAllPaths } from '../../robots/analysis/access.ts';
import { formatDirective, type Line } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import {
  findBlockingLine,
  formatPaths,
  formatSitemapNames,
  MAX_ITEMIZED_COUNT,
  relateToEntries,
  relateToRule,
  type ListedUrl,
  locateRule,
} from './site-check.ts';

export const sitemapListsBlocked = defineCheck({
  id: 'sitemap-lists-blocked',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'A sitemap lists a URL that robots.txt blocks.',
  },
  *run({ robots, sitemaps }) {
    // A block of the whole site is reported as `site-closed`.
    if (!robots || blocksAllPaths(robots.robotsFile.maskedRobots.getPolicy(GOOGLEBOT))) return;
    const urlsByLine = new Map<Line, ListedUrl[]>();
    for (const sitemap of sitemaps) {
      for (const entry of sitemap.entries) {
        const line = findBlockingLine(robots, GOOGLEBOT, entry.path);
        if (line) appendToMultimap(urlsByLine, line, { sitemap, entry });
      }
    }
    for (const [line, urls] of urlsByLine) {
      const message = t(
        'Googlebot cannot crawl this URL, because {0} in robots.txt blocks it. Remove the entry, or allow the URL.',
        formatCodeSpan(formatDirective(line)),
      );
      const related = relateToRule(robots, line);
      yield {
        ...locateRule(robots, line),
        message: t(
          'This rule blocks {0}, which {1} asks Googlebot to crawl. Change one of the two.',
          formatPaths(urls.map(({ entry }) => entry.path)),
          formatSitemapNames(urls),
        ),
        related: relateToEntries(urls),
        detailUris: urls.length <= MAX_ITEMIZED_COUNT ? urls.map(({ sitemap }) => sitemap.uri) : [],
        getDetails: (uri) =>
          urls.flatMap(({ sitemap, entry: { span } }) =>
            sitemap.uri === uri ? { span, message, related } : [],
          ),
      };
    }
  },
});
