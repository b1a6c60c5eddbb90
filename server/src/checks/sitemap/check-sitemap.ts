import { getBaseName } from '../../project/file-kinds.ts';
import { getSitemap, isSitemapTemplate } from '../../project/site/sitemaps/sitemap-source.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { runChecks } from '../check.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';
import type { BrokenSitemapLink } from './sitemap-check.ts';

const CONVENTIONAL_NAME = /^sitemap(?:[-_]?(?:index|\d+))?\.xml$/i;

/** The checks of a local sitemap that need no other file. A template has no findings. */
export function checkSitemap(source: SourceFile): Diagnostic[] {
  if (isSitemapTemplate(source)) return [];
  const name = getBaseName(source.options.path);
  // A file without the word in its name is checked only if the user or a link names it.
  const isDeclared = CONVENTIONAL_NAME.test(name) || !/sitemap.*\.xml$/i.test(name);
  return runChecks(getChecks('sitemap'), { text: source.text, sitemap: getSitemap(source), isDeclared });
}

/** All checks of a sitemap that was fetched, and may list URLs on `origins`. Template syntax in it is literal text. */
export function checkFetchedSitemap(
  source: SourceFile,
  origins: readonly string[],
  brokenLinks: readonly BrokenSitemapLink[] = [],
): Diagnostic[] {
  const sitemap = { text: source.text, sitemap: getSitemap(source), isDeclared: true, isFetched: true };
  return [
    ...runChecks(getChecks('sitemap'), sitemap),
    ...runChecks(getChecks('sitemap-links'), { sitemap, origins, originSource: 'fetch', brokenLinks }),
  ];
}
