import { INDEX_NAMES } from '../../../catalog/frameworks.ts';
import type { Page } from '../../../directives/page.ts';
import { encodePath } from '../../../robots/url.ts';
import type { Project } from '../../project.ts';
import { joinUri, getRelativePath } from '../../../base/uri.ts';

const SERVED_PAGE = /\.(?:[sx]?html?|php)$/i;

/** Files that a generator includes in other pages. */
const LAYOUT_PATH =
  /(?:^|\/)(?:_?(?:layouts?|includes?|partials)\/|_?(?:base|layout|header|head)\.\w+$)|\.blade\.php$/i;

/** A built site may have such directories too, but then they hold complete static pages. */
const LIKELY_LAYOUT_PATH = /(?:^|\/)_?(?:templates?|components|views|themes?)\//i;

export function mayBeServed(uri: string): boolean {
  return SERVED_PAGE.test(uri);
}

/** The URL path for a file path. In a file name, `?` and `#` are ordinary characters. */
export function encodeFilePath(relativePath: string): string {
  return encodePath(`/${relativePath.replace(/[%?#\\]/g, encodeURIComponent)}`);
}

/** The path at which a file is served. An index page is served as its directory. */
export function getFileUrlPath(webRoot: string, uri: string): string {
  return encodeFilePath(getRelativePath(webRoot, uri).replace(/(?<=^|\/)index\.(?:html?|php)$/, ''));
}

/** `path` and the other paths at which static hosts serve the page at `uri`, or redirect to it. */
export function getPathAliases(path: string, uri: string): [string, ...string[]] {
  if (!path.endsWith('/')) return path.endsWith('.html') ? [path, path.slice(0, -'.html'.length)] : [path];
  const indexPath = path + uri.slice(uri.lastIndexOf('/') + 1);
  return path === '/' ? [path, indexPath] : [path, indexPath, path.slice(0, -1)];
}

/** As `getFileUrlPath`, but undefined for a layout, a component or a fragment, whose URL cannot be known. */
export function findPageUrlPath(
  project: Project,
  webRoot: string,
  uri: string,
  { form }: Page,
): string | undefined {
  const path = getRelativePath(webRoot, uri);
  // A built page about layouts is at `docs/layouts/index.html`.
  const isLayout =
    (LAYOUT_PATH.test(path) && !(form === 'static' && /^[^_]+\/[^_]+\/index\.html$/.test(path))) ||
    (form !== 'static' && LIKELY_LAYOUT_PATH.test(getRelativePath(project.root, uri)));
  return form === 'template' || isLayout || !mayBeServed(uri) ? undefined : getFileUrlPath(webRoot, uri);
}

/** The directory that contains the file at `path`. It follows listings only, so `path` cannot escape `webRoot`. */
export async function findDirectoryAtPath(
  project: Project,
  webRoot: string,
  path: string,
): Promise<string | undefined> {
  let directory = webRoot;
  for (const segment of path.split('/').slice(1, -1).map(decodeSegment)) {
    if (!(await project.tree.list(directory)).get(segment)?.isDirectory) return undefined;
    directory = `${joinUri(directory, segment)}/`;
  }
  return directory;
}

/** The page that a static host serves for a path. */
export async function findFileAtPath(
  project: Project,
  webRoot: string,
  pathAndQuery: string,
): Promise<string | undefined> {
  const [path = ''] = pathAndQuery.split('?', 1);
  const directory = await findDirectoryAtPath(project, webRoot, path);
  if (directory === undefined) return undefined;
  const name = decodeSegment(path.slice(path.lastIndexOf('/') + 1));
  const entries = await project.tree.list(directory);
  const candidates = name === '' ? INDEX_NAMES : [name, `${name}.html`].filter(mayBeServed);
  const file = candidates.find((candidate) => entries.get(candidate)?.isDirectory === false);
  if (file !== undefined) return joinUri(directory, file);
  return entries.get(name)?.isDirectory
    ? findFileAtPath(project, `${joinUri(directory, name)}/`, '/')
    : undefined;
}

export function decodeSegment(segment: string): string {
  if (!segment.includes('%')) return segment;
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
