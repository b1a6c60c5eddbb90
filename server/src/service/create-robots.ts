import { getParentUri, getRelativePath } from '../base/uri.ts';
import { OUTPUT_DIRECTORY_NAMES, WEB_ROOT_NAMES } from '../catalog/frameworks.ts';
import type { Project, Site } from '../project/project.ts';
import type { Workspace } from './workspace.ts';

/** Where the robots.txt of one site is, or belongs. */
export interface RobotsTarget {
  /** The static file or the generator that the site serves. */
  readonly existingUri: string | undefined;
  readonly proposedUri: string;
  /** The framework serves `proposedUri` only once the application has a route for it. */
  readonly needsRoute: boolean;
  readonly frameworkName: string | undefined;
}

const MANIFEST = /\/(?:package|composer)\.json$/;

/** One target for each site in the workspace. */
export async function listRobotsTargets(workspace: Workspace, _params: object): Promise<RobotsTarget[]> {
  const sites = await Promise.all((await workspace.getProjects()).map(listSourceSites));
  return [...new Map(sites.flat().map((site) => [site.webRoot, toTarget(site)])).values()];
}

function toTarget({ robots, webRoot, application }: Site): RobotsTarget {
  const needsRoute = application !== undefined && application.staticDirectory === undefined;
  return {
    existingUri: robots,
    proposedUri: needsRoute ? `${application.root}templates/robots.txt` : `${webRoot}robots.txt`,
    needsRoute,
    frameworkName: application?.framework.name,
  };
}

/** Omits build output, where a new file would be deleted by the next build. Never empty. */
async function listSourceSites(project: Project): Promise<Site[]> {
  const { root } = project;
  const files = (await project.tree.walk(root)).filter((uri) => !project.isExcluded(uri));
  const directories = new Set([root, ...files.map(getParentUri)]);
  const sites = new Set<Site | undefined>();
  for (const directory of directories) sites.add(await project.findSite(directory));
  for (const directory of new Set([root, ...files.filter((uri) => MANIFEST.test(uri)).map(getParentUri)])) {
    const entries = await project.tree.list(directory);
    const name = WEB_ROOT_NAMES.find((candidate) => entries.get(candidate)?.isDirectory);
    const site = await project.findSite(`${directory}${name}/`);
    // A directory that the framework does not serve, or `static/` of a site that is served from its root, is none.
    if (name !== undefined && !site) sites.add({ robots: undefined, webRoot: `${directory}${name}/` });
  }
  const allSites = [...sites].filter((site) => site !== undefined);
  const outputDirectories = allSites.flatMap(
    ({ application }) =>
      application?.framework.outputDirectories?.map((path) => application.root + path) ?? [],
  );
  const sourceSites = allSites.filter(
    ({ webRoot }) =>
      !outputDirectories.some((directory) => webRoot.startsWith(directory)) &&
      !getRelativePath(root, webRoot)
        .split('/')
        .some((name) => OUTPUT_DIRECTORY_NAMES.includes(name)),
  );
  return sourceSites.length > 0 ? sourceSites : [{ robots: undefined, webRoot: root }];
}
