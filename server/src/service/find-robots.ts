import { rethrowUnlessInputError } from '../base/input-error.ts';
import type { Location } from '../base/span.ts';
import { getBaseName } from '../project/file-kinds.ts';
import type { Project } from '../project/project.ts';
import { findRobotsHandlers } from './check/unsupported-generators.ts';
import type { Workspace } from './workspace.ts';
import { findGeneratorKind } from '../../../common/generator-files.ts';
import { loadVariants } from '../project/generated/load-variants.ts';

/** Where Next.js writes the generated text. */
const NEXT_OUTPUT = '/.next/server/app/robots.txt.body';

export interface RobotsFiles {
  readonly files: string[];
  /** If `files` is empty: code that serves a robots.txt and cannot be evaluated. */
  readonly unsupportedGenerator?: Location | undefined;
}

/** The robots.txt files and generators of the workspace. */
export async function findRobots(workspace: Workspace, _params: object): Promise<RobotsFiles> {
  const projects = await workspace.getProjects();
  const files = [...new Set((await Promise.all(projects.map(listRobotsUris))).flat())];
  if (files.length > 0) return { files };
  const [handler] = await findRobotsHandlers(
    workspace,
    projects.map(({ scanRoot }) => scanRoot),
    [],
  );
  return { files, unsupportedGenerator: handler?.source.getLocation(handler.span) };
}

/** Sources precede built copies, and the name robots.txt precedes others. */
async function listRobotsUris(project: Project): Promise<string[]> {
  const getRank = (uri: string): number => Number(getBaseName(uri) !== 'robots.txt');
  const sources = [...(await listGeneratorUris(project)), ...(await project.listFilesOfKind('robots'))];
  const built = (await project.tree.walk(project.scanRoot, true)).filter(
    (uri) => uri.endsWith('/robots.txt') || uri.endsWith(NEXT_OUTPUT),
  );
  return [
    ...project.configuredSites.map(({ robots }) => robots),
    ...sources.sort((a, b) => getRank(a) - getRank(b)),
    ...built.filter((uri) => !project.isExcluded(uri)),
  ];
}

async function listGeneratorUris(project: Project): Promise<string[]> {
  const uris: string[] = [];
  for (const uri of await project.tree.walk(project.scanRoot)) {
    if (!findGeneratorKind(uri) || project.isExcluded(uri)) continue;
    const source = await project
      .readSource(uri)
      .catch((error: unknown) => void rethrowUnlessInputError(error));
    if (source?.generatorKind && (await loadVariants(project, source, 'production')).length > 0)
      uris.push(uri);
  }
  return uris;
}
