import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { GOOGLEBOT } from '../../../catalog/crawler-lookup.ts';
import { blocksAllPaths } from '../../../robots/analysis/access.ts';
import { getSitemapLines } from '../../../robots/analysis/compare-fields.ts';
import {
  formatLineNumber,
  getContentSpan,
  formatDirective,
  getValueSpan,
} from '../../../robots/syntax/lines.ts';
import { parseWebUrl, getRequestPath } from '../../../robots/url.ts';
import { findHost } from '../../../robots/origin.ts';
import { insertAfter } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const blockedSitemap = defineCheck({
  id: 'blocked-sitemap',
  meta: {
    target: 'rules',
    severity: 'warning',
    description: 'A rule blocks a sitemap that the file lists.',
  },
  *run({ robots, file, invalidLines }) {
    const policy = robots.getPolicy(GOOGLEBOT);
    const siteHost = findHost(file.origin);
    for (const line of getSitemapLines(robots)) {
      const url =
        invalidLines.has(line) || file.hasTemplateSyntax(line) ? undefined : parseWebUrl(line.value);
      if (!url) continue;
      if (siteHost !== undefined && url.host !== siteHost) continue;
      const path = getRequestPath(url);
      const decidingRule = policy.findDecidingRule(path);
      const rule = decidingRule?.line;
      if (!rule || decidingRule.allow || invalidLines.has(rule) || blocksAllPaths(policy)) continue;
      const exception = `Allow: ${path}$`;
      yield {
        span: getValueSpan(line),
        message: t(
          'Googlebot cannot fetch this sitemap: {0} on line {1} blocks it. Add an Allow rule for it.',
          formatCodeSpan(formatDirective(rule)),
          formatLineNumber(rule),
        ),
        related: [{ span: getContentSpan(rule), message: t('The rule that blocks it') }],
        fixes: () =>
          path.length + 1 < decidingRule.length
            ? []
            : [
                {
                  title: t('Add {0}', formatCodeSpan(exception)),
                  edits: [insertAfter(rule, [exception], file)],
                  changes: 'crawling',
                },
              ],
      };
    }
  },
});
