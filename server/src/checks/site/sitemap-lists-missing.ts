import { t } from '../../base/message.ts';
import { decodeSegment } from '../../project/site/pages/page-paths.ts';
import type { SitemapEntry } from '../../project/site/sitemaps/sitemap-summary.ts';
import { defineCheck } from '../check.ts';
import { findPageAtPath, formatPaths } from './site-check.ts';

export const sitemapListsMissing = defineCheck({
  id: 'sitemap-lists-missing',
  meta: {
    target: 'site',
    severity: 'information',
    description: 'The sitemap of a static site lists a URL that has no file.',
  },
  *run(site) {
    if (!site.isStatic) return;
    let fileKeys: Set<string> | undefined;
    const isMissing = ({ host, path }: SitemapEntry): boolean =>
      host === site.host &&
      !findPageAtPath(site, path) &&
      !(fileKeys ??= new Set(site.filePaths.map(getPathKey))).has(getPathKey(path));
    for (const { uri, entries } of site.sitemaps) {
      const missing = Iterator.from(entries).filter(isMissing).toArray();
      if (!missing[0]) continue;
      yield {
        uri,
        span: missing[0].span,
        message: t(
          'The site has no file for {0}, so crawlers probably get status 404. Correct or remove the entries.',
          formatPaths(missing.map(({ path }) => path)),
        ),
      };
    }
  },
});

/** Equal for the paths that a static host may answer with one file, such as `/a`, `/a/` and `/a.html`. */
function getPathKey(pathAndQuery: string): string {
  const [path = ''] = pathAndQuery.split('?', 1);
  return decodeSegment(path)
    .normalize()
    .replace(/(?:\/index)?\.(?:html?|md)$|\/$/, '');
}
