import { rethrowUnlessInputError, type InputError } from '../../../base/input-error.ts';
import { getAncestorUris, getParentUri, getUriPath } from '../../../base/uri.ts';
import { OUTPUT_DIRECTORY_NAMES, WEB_ROOT_NAMES } from '../../../catalog/frameworks.ts';
import { createNote, createUnreadNotice, type Notice } from '../../../base/notice.ts';
import { t, type Message } from '../../../base/message.ts';
import { createUnknownTag } from '../../../directives/indexability.ts';
import { findKindByPath, getBaseName } from '../../file-kinds.ts';
import type { Project } from '../../project.ts';
import { SourceFile } from '../../source-file.ts';
import { isApplicationConfig } from '../application.ts';
import type { Site } from '../site-finder.ts';
import type { SourceTag } from '../pages/source-tags.ts';

/** A file that mentions X-Robots-Tag, or that cannot be read. */
export interface HostFile {
  readonly source: SourceFile;
  /** The offset of the first mention. */
  readonly offset: number;
  /** If set, `source` is empty. */
  readonly error?: InputError;
}

/** Their position relative to the web root decides whether they apply. */
const STATIC_HOST_FILE = /^(?:_headers|netlify\.toml|(?:vercel|firebase)\.json|\.htaccess)$/;

/** These can set headers, but are not evaluated. A mention of the header makes the answer unknown. */
const OPAQUE_FILE =
  /^(?:Caddyfile|web\.config|(?:staticwebapp\.config|serve|static)\.json|(?:customHttp|render|app)\.ya?ml|(?:_?middleware|proxy|hooks\.server|_?worker|server|vercel|entry\.server)\.[cm]?[jt]sx?)$/i;

/** Every file in these is a middleware. */
const MIDDLEWARE_DIRECTORIES = ['src/middleware/', 'server/middleware/', 'netlify/edge-functions/'];
const MIDDLEWARE_FILE = new RegExp(`/(?:${MIDDLEWARE_DIRECTORIES.join('|')})[^/]+\\.[cm]?[jt]s$`);

const WRANGLER_CONFIG = /^wrangler\.(?:toml|jsonc?)$/;

/** The header's name outside a line comment. */
const MENTION = /^(?![ \t]*(?:#|\/\/|\*)).*x-robots-tag/im;

export function isWranglerConfig(name: string): boolean {
  return WRANGLER_CONFIG.test(name);
}

export function isOpaqueHostFile(uri: string): boolean {
  return OPAQUE_FILE.test(getBaseName(uri)) || MIDDLEWARE_FILE.test(uri);
}

/** Whether an edit to `uri` can change the headers of a site. */
export function isHostFile(uri: string): boolean {
  return (
    findKindByPath(uri) === 'headers' ||
    isOpaqueHostFile(uri) ||
    isWranglerConfig(getBaseName(uri)) ||
    isApplicationConfig(uri)
  );
}

/** The directories whose configuration is certainly that of `site`. Beside any other web root may be another site. */
export function getConfigDirectories(project: Project, { webRoot, application }: Site): string[] {
  const hasUsualName = [...WEB_ROOT_NAMES, ...OUTPUT_DIRECTORY_NAMES].some((name) =>
    webRoot.endsWith(`/${name}/`),
  );
  const parent =
    application?.root ?? (hasUsualName && webRoot !== project.root ? getParentUri(webRoot) : webRoot);
  return [...new Set([webRoot, parent])];
}

/** The files that may send an X-Robots-Tag for `site`. */
export async function findHostFiles(project: Project, site: Site): Promise<HostFile[]> {
  const configDirectories = getConfigDirectories(project, site);
  const outerDirectories = [...configDirectories, ...getAncestorUris(project.root, site.webRoot)];
  const uris = new Set<string>();
  for (const uri of [
    ...(await project.listFilesOfKind('headers', project.root)),
    ...(await project.listFilesOfKind('headers', site.webRoot)),
  ]) {
    const name = getBaseName(uri);
    const owner = await project.findSite(uri);
    const isInSite = owner?.webRoot === site.webRoot;
    const isCandidate = STATIC_HOST_FILE.test(name)
      ? outerDirectories.includes(getParentUri(uri)) ||
        (isInSite && (uri.startsWith(site.webRoot) || name === '_headers'))
      : !/htaccess/i.test(name) && (isInSite || !owner?.application);
    if (isCandidate) uris.add(uri);
  }
  for (const directory of configDirectories)
    for (const subdirectory of ['', 'src/', 'app/', 'functions/', ...MIDDLEWARE_DIRECTORIES])
      for (const name of await listNames(project, directory, subdirectory)) {
        const uri = directory + subdirectory + name;
        if (isOpaqueHostFile(uri) && !project.isExcluded(uri)) uris.add(uri);
      }
  const files = await Promise.all([...uris].map((uri) => readHostFile(project, uri)));
  return files.filter(({ offset }) => offset !== -1);
}

async function listNames(project: Project, directory: string, subdirectory: string): Promise<string[]> {
  const [firstSegment = ''] = subdirectory.split('/', 1);
  if (firstSegment && !(await project.tree.list(directory)).get(firstSegment)?.isDirectory) return [];
  const entries = [...(await project.tree.list(directory + subdirectory)).values()];
  return entries.filter(({ isDirectory }) => !isDirectory).map(({ name }) => name);
}

async function readHostFile(project: Project, uri: string): Promise<HostFile> {
  try {
    const source = await readProjectFile(project, uri);
    return { source, offset: source.text.search(MENTION) };
  } catch (error) {
    return { source: createEmptySource(uri), offset: 0, error: rethrowUnlessInputError(error) };
  }
}

export function readProjectFile(project: Project, uri: string): Promise<SourceFile> {
  return project.readSource(uri, project.findKind(uri) ?? 'script');
}

/** Stands for whatever the file at `uri` may say. */
export function createUnreadableTag(uri: string, fileError: Message): SourceTag {
  const unknown = createUnknownTag(0, t('the file cannot be evaluated: {0}', fileError));
  return { ...unknown, fileError, source: createEmptySource(uri) };
}

/** One notice for each file that `createUnreadableTag` stands for among `tags`. */
export function getUnreadNotices(tags: readonly SourceTag[]): Notice[] {
  const errorsByUri = new Map(
    tags.flatMap(({ source, fileError }) => (fileError ? [[source.uri, fileError]] : [])),
  );
  return Array.from(errorsByUri, ([uri, error]) =>
    createUnreadNotice(t('The site checks do not know whether this file says noindex. {0}', error), uri),
  );
}

/** Code usually limits a noindex to previews, so only a configuration file makes the result of `check` unknown. */
export function getOpaqueFileNotices({ uri, text }: SourceFile): Notice[] {
  if (!isOpaqueHostFile(uri) || !/\bnoindex\b/i.test(text)) return [];
  const message = t(
    'This kind of file is not evaluated, so the site checks do not know which URLs get its noindex. Check the live site, and then add the file to `exclude` in the configuration.',
  );
  return [/\.[cm]?[jt]sx?$/.test(uri) ? createNote(message, uri) : createUnreadNotice(message, uri)];
}

/** Gives a location to a statement about a file that cannot be read. */
function createEmptySource(uri: string): SourceFile {
  return new SourceFile('', { uri, kind: 'headers', path: getUriPath(uri) });
}
