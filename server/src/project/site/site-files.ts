import { t } from '../../base/message.ts';
import { createNote, type Notice, type WithNotices } from '../../base/notice.ts';
import { createTimeSlicer } from '../../base/task.ts';
import { getParentUri } from '../../base/uri.ts';
import type { Project, Site } from '../project.ts';
import { getFileUrlPath } from './pages/page-paths.ts';

export interface SiteFiles extends WithNotices {
  /** The files in the web root, without those of nested sites and excluded ones. */
  readonly uris: readonly string[];
  /** The URL path of each of `uris`. */
  readonly paths: readonly string[];
}

/** Follows each link to a directory that lies elsewhere in the project, once. */
export async function listSiteFiles(project: Project, { webRoot, application }: Site): Promise<SiteFiles> {
  const { tree } = project;
  const { files } = project.environment.host;
  // The static directory of an application is optional.
  if (application && (await tree.list(webRoot)).size === 0 && !(await files.stat(webRoot)))
    return { uris: [], paths: [], notices: [] };
  const uris: string[] = [];
  const paths: string[] = [];
  const notices: Notice[] = [];
  const yieldIfDue = createTimeSlicer();
  const directories = [webRoot];
  const visitedTargets: string[] = [];
  // The iteration includes the linked directories that are added during it.
  for (const directory of directories) {
    const scan = await tree.scan(directory);
    notices.push(...scan.notices);
    for (const [parent, children] of Map.groupBy(scan.files, getParentUri)) {
      await yieldIfDue();
      if ((await project.findSite(parent))?.webRoot !== webRoot) continue;
      for (const uri of children.filter((child) => !project.isExcluded(child))) {
        uris.push(uri);
        paths.push(getFileUrlPath(webRoot, uri));
      }
    }
    for (const link of scan.links) {
      const target = project.isExcluded(link) ? undefined : await tree.resolveDirectory(link);
      if (target === undefined) continue;
      const knownTargets = [(await tree.resolveDirectory(webRoot)) ?? webRoot, ...visitedTargets];
      if (knownTargets.some((known) => target.startsWith(known) || known.startsWith(target))) continue;
      visitedTargets.push(target);
      if (target.startsWith((await tree.resolveDirectory(project.scanRoot)) ?? project.scanRoot))
        directories.push(`${link}/`);
      else notices.push(createNote(t('The site checks do not follow this link to a directory.'), link));
    }
  }
  return {
    uris,
    paths,
    notices: notices.filter(({ uri }) => uri === undefined || !project.isExcluded(uri)),
  };
}
