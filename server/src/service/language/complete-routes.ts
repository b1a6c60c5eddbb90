import { CompletionItemKind } from 'vscode-languageserver-types';
import type { Project } from '../../project/project.ts';
import { loadRouteTable } from '../../project/site/routes/route-table.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import type { Suggestion } from './suggestion.ts';

/** The next segment of each route below `directoryPath`. A parameter is written as `*`. */
export async function getRouteSuggestions(
  project: Project,
  robotsUri: string,
  directoryPath: string,
): Promise<Suggestion[]> {
  const { routes } = await loadRouteTable(project, await project.findSite(robotsUri));
  const labels = routes
    .map(({ path }) => path.replaceAll(WILDCARD_SENTINEL, '*'))
    .filter((path) => path.startsWith(directoryPath))
    .map((path) => path.slice(0, path.indexOf('/', directoryPath.length) + 1 || undefined))
    // A final `*` adds nothing to a rule.
    .filter((label) => label !== directoryPath && !label.endsWith('/*'));
  return [...new Set(labels)].sort().map((label) => {
    const isDirectory = label.endsWith('/');
    return {
      label,
      kind: isDirectory ? CompletionItemKind.Folder : CompletionItemKind.File,
      continues: isDirectory,
    };
  });
}
