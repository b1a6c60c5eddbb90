import { CompletionItemKind } from 'vscode-languageserver-types';
import { t } from '../../base/message.ts';
import type { Project } from '../../project/project.ts';
import { encodeFilePath, findDirectoryAtPath, getFileUrlPath } from '../../project/site/pages/page-paths.ts';
import { findDeclaredOrigin } from '../../project/site/site-origin.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { getSitemapLines } from '../../robots/analysis/compare-fields.ts';
import type { Line } from '../../robots/syntax/lines.ts';
import { parseWebUrl } from '../../robots/url.ts';
import { getRouteSuggestions } from './complete-routes.ts';
import type { Suggestion } from './suggestion.ts';

const HIDDEN_NAME = /^(?:\.|robots\.txt$|node_modules$)/;

/** The directory that `typedPath` has reached, then its entries in the web root of `robotsUri`. */
export async function getPathSuggestions(
  project: Project | undefined,
  robotsUri: string,
  typedPath: string,
): Promise<Suggestion[]> {
  const path = typedPath.startsWith('/') ? typedPath.slice(0, typedPath.lastIndexOf('/') + 1) : '/';
  const directory =
    project && (await findDirectoryAtPath(project, await project.findWebRoot(robotsUri), path));
  const routes = project ? await getRouteSuggestions(project, robotsUri, path) : [];
  if (!project || directory === undefined)
    return routes.length > 0 ? [{ label: path, kind: CompletionItemKind.Folder }, ...routes] : [];
  const children = [...(await project.tree.list(directory)).values()]
    .filter(({ name }) => !HIDDEN_NAME.test(name))
    .sort((a, b) => Number(b.isDirectory) - Number(a.isDirectory))
    .map(({ name, isDirectory }) => ({
      label: path + encodeFilePath(name).slice(1) + (isDirectory ? '/' : ''),
      kind: isDirectory ? CompletionItemKind.Folder : CompletionItemKind.File,
      continues: isDirectory,
    }));
  return [
    { label: path, kind: CompletionItemKind.Folder },
    ...routes.filter(({ label }) => !children.some((child) => child.label === label)),
    ...children,
  ];
}

/** The sitemaps of the site that no other line than `line` names. */
export async function getSitemapSuggestions(
  project: Project | undefined,
  { uri, robotsFile }: SourceFile,
  line: Line,
): Promise<Suggestion[]> {
  if (!project) return [];
  const listedUrls = getSitemapLines(robotsFile.maskedRobots)
    .filter((other) => other !== line)
    .flatMap(({ value }) => parseWebUrl(value) ?? []);
  // Until a slash follows the host, the host may be incomplete.
  const typedOrigin = /^https?:\/\/[^/]+(?=\/)/i.exec(line.value)?.[0];
  const site = await project.findSiteByRobotsUri(uri);
  const origin = typedOrigin ?? (site && (await findDeclaredOrigin(project, site))) ?? listedUrls[0]?.origin;
  const webRoot = await project.findWebRoot(uri);
  return (await project.listFilesOfKind('sitemap', webRoot))
    .map((sitemap) => getFileUrlPath(webRoot, sitemap))
    .filter((path) => !listedUrls.some(({ pathname }) => pathname === path))
    .map((path) =>
      origin === undefined
        ? {
            label: `https://…${path}`,
            kind: CompletionItemKind.File,
            // An empty tab stop, because a placeholder host could be saved unnoticed.
            text: `https://$1${path.replace(/[$}\\]/g, '\\$&')}`,
            detail: t('Type the host of the site'),
            isSnippet: true,
          }
        : { label: origin + path, kind: CompletionItemKind.File },
    );
}
