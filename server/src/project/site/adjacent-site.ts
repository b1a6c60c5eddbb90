import { joinUri } from '../../base/uri.ts';
import { PUBLISHED_DIRECTORY_NAMES } from '../../catalog/frameworks.ts';
import type { Project, Site } from '../project.ts';
import { isPublishedDirectory } from './published-directories.ts';

/** The child directory of `site` that a host deploys, or that is named like a web root and lacks a robots.txt. */
export async function findAdjacentSite(project: Project, site: Site): Promise<Site | undefined> {
  if (site.application) return undefined;
  for (const { name, isDirectory } of (await project.tree.list(site.webRoot)).values()) {
    const inner = isDirectory ? await project.findSite(joinUri(site.webRoot, name) + '/') : undefined;
    if (!inner || inner === site || inner.application) continue;
    const isPublished = await isPublishedDirectory(project, inner.webRoot);
    if (isPublished || (inner.robots === undefined && PUBLISHED_DIRECTORY_NAMES.includes(name))) return inner;
  }
  return undefined;
}
