import type { Project } from '../../project.ts';
import { findDeclaredOrigin } from '../site-origin.ts';

/** The known parts of the URL of a site's main sitemap. */
export interface SitemapAddress {
  readonly origin?: string | undefined;
  readonly sitemapPath?: string | undefined;
}

const MAIN_SITEMAP_NAMES = ['sitemap-index.xml', 'sitemap_index.xml', 'sitemap.xml'];

export async function findSitemapAddress(project: Project, robotsUri: string): Promise<SitemapAddress> {
  const site = (await project.findSiteByRobotsUri(robotsUri)) ?? (await project.findSite(robotsUri));
  if (!site) return {};
  const entries = await project.tree.list(site.webRoot);
  const name = MAIN_SITEMAP_NAMES.find((candidate) => entries.has(candidate));
  return {
    origin: await findDeclaredOrigin(project, site),
    sitemapPath: name ? `/${name}` : site.application?.framework.sitemapPath,
  };
}
