import { getOrCreate } from '../../../base/collections.ts';
import { InputError, rethrowUnlessInputError } from '../../../base/input-error.ts';
import { createUnreadNotice, type Notice, type WithNotices } from '../../../base/notice.ts';
import { getSitemapLines } from '../../../robots/analysis/compare-fields.ts';
import { findHost } from '../../../robots/origin.ts';
import { encodePath, parseWebUrl } from '../../../robots/url.ts';
import type { Project, Site } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { SiteIndex } from '../pages/site-index.ts';
import { readSitemap, type SitemapSummary } from './sitemap-summary.ts';

const SITEMAP_NAME = /sitemap[^/]*\.xml$/i;

/** Reads the sitemaps of each site once, and again only those that change. */
export class SiteSitemaps {
  private readonly summariesByUri = new Map<string, Promise<SitemapSummary>>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  /** The files in the web root that are named like a sitemap, or that `robots` or a sitemap index names. */
  async load(
    site: Site,
    robots: SourceFile | undefined,
  ): Promise<WithNotices & { sitemaps: SitemapSummary[] }> {
    const files = await this.project.getCache(SiteIndex).listFiles(site);
    const uris = new Set(files.uris.filter((uri) => SITEMAP_NAME.test(uri)));
    const addPaths = (paths: readonly string[]): void => {
      const named = new Set(paths.map(encodePath));
      if (named.size > 0)
        for (const uri of files.uris.filter((_, index) => named.has(files.paths[index] ?? ''))) uris.add(uri);
    };
    if (robots)
      addPaths(
        getSitemapLines(robots.robotsFile.maskedRobots).flatMap(
          ({ value }) => parseWebUrl(value)?.pathname ?? [],
        ),
      );
    const sitemaps: SitemapSummary[] = [];
    const notices: Notice[] = [];
    // The iteration includes the children that are added during it.
    for (const uri of uris) {
      const summary = await getOrCreate(this.summariesByUri, uri, () =>
        readSitemap(this.project, uri, findHost(site.origin)),
      ).catch(rethrowUnlessInputError);
      if (summary instanceof InputError) {
        notices.push(createUnreadNotice(summary.userMessage, uri));
        continue;
      }
      sitemaps.push(summary);
      notices.push(...summary.notices);
      addPaths(summary.children);
    }
    return { sitemaps, notices };
  }

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    for (const key of this.summariesByUri.keys())
      if (key === uri || (isCreatedOrDeleted && key.startsWith(`${uri}/`))) this.summariesByUri.delete(key);
  }
}
