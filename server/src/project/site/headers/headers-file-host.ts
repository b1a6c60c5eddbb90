// Which host reads a `_headers` file, and whether the file is where that host looks for it.
import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { getParentUri } from '../../../base/uri.ts';
import type { CloudflareProduct } from '../../../directives/headers/hosts/cloudflare.ts';
import type { HeadersFile } from '../../../directives/headers/syntax/headers-file.ts';
import type { Project } from '../../project.ts';
import { isBuildOutput } from '../build-output.ts';
import { getConfigDirectories, isWranglerConfig, readProjectFile } from './host-files.ts';
import type { Site } from '../site-finder.ts';

/** `other` is a host that does not read the file. */
export type HeadersFileHost = CloudflareProduct | 'netlify' | 'other';

export interface HeadersFileStatus {
  /** Undefined if a build step or the host may or may not pick it up. */
  readonly isRead: boolean | undefined;
  readonly isMisplaced: boolean;
}

/** Files that may hold a command or a setting which copies `_headers` into the output. */
const BUILD_FILE =
  /^(?:package\.json|netlify\.toml|wrangler\.\w+|angular\.json|(?:make|just|rake|gulp)file.*|.*config.*\.\w+|\.eleventy\.\w+|.*\.sh)$/i;

/** The hosts that the configuration files of `site` leave possible. */
export async function detectHeadersFileHosts(
  project: Project,
  site: Site,
  file: HeadersFile,
): Promise<HeadersFileHost[]> {
  const uris = await listConfigFiles(
    project,
    site,
    (name) => isWranglerConfig(name) || /^(?:netlify\.toml|(?:vercel|firebase)\.json)$/.test(name),
  );
  const hosts: HeadersFileHost[] = uris.some((uri) => uri.endsWith('/netlify.toml')) ? ['netlify'] : [];
  const wranglerUri = uris.find((uri) => uri.includes('/wrangler.', uri.lastIndexOf('/')));
  if (wranglerUri !== undefined) {
    const text = (await readText(project, wranglerUri)) ?? '';
    if (text.includes('pages_build_output_dir') || !text.includes('assets')) hosts.push('pages');
    if (!text.includes('pages_build_output_dir')) hosts.push('workers');
  }
  if (hosts.length > 0) return hosts;
  // Cloudflare Pages and Netlify need no configuration file, but Workers does.
  const hasCloudflareSyntax = file.rules.some(
    ({ path, isDetaching }) => isDetaching || !path.text.startsWith('/'),
  );
  if (hasCloudflareSyntax) return ['pages'];
  return uris.length > 0 ? ['netlify', 'pages', 'other'] : ['netlify', 'pages'];
}

export async function getHeadersFileStatus(
  project: Project,
  site: Site,
  uri: string,
  hosts: readonly HeadersFileHost[],
): Promise<HeadersFileStatus> {
  const directory = getParentUri(uri);
  const { application, webRoot } = site;
  // Jekyll skips a name with a leading underscore, unless its configuration includes it.
  if (application?.framework.id === 'jekyll' && directory === webRoot)
    return { isRead: (await hasCopyStep(project, site)) || undefined, isMisplaced: false };
  // The adapters of SvelteKit copy the file from the application root.
  if (directory === webRoot || (directory === application?.root && application.framework.id === 'sveltekit'))
    return { isRead: true, isMisplaced: false };
  const isInWebRoot = directory.startsWith(webRoot) && !application;
  if (isInWebRoot && (await isCopyOfServedFile(project, site, uri)))
    return { isRead: false, isMisplaced: false };
  // No further step copies a file within a built site.
  if (isInWebRoot && (await isBuildOutput(project, webRoot))) return { isRead: false, isMisplaced: true };
  const isNearby = directory.startsWith(getConfigDirectories(project, site).at(-1) ?? webRoot);
  if (!isNearby || (await hasCopyStep(project, site))) return { isRead: undefined, isMisplaced: false };
  // Netlify's emulator also reads the file in the project root. Its documentation does not say that production does.
  const mayBeRead = hosts.includes('netlify') && !directory.startsWith(webRoot);
  return { isRead: mayBeRead ? undefined : false, isMisplaced: true };
}

/** Docusaurus copies the static files into the directory of each language. */
async function isCopyOfServedFile(project: Project, { webRoot }: Site, uri: string): Promise<boolean> {
  if (!(await project.tree.list(webRoot)).has('_headers')) return false;
  return (await readText(project, uri)) === (await readText(project, `${webRoot}_headers`));
}

async function hasCopyStep(project: Project, site: Site): Promise<boolean> {
  const uris = await listConfigFiles(project, site, (name) => BUILD_FILE.test(name));
  const workflows = (await project.tree.walk(project.root)).filter((uri) =>
    /\/(?:\.github\/workflows|scripts)\/[^/]+$/.test(uri),
  );
  for (const uri of [...uris, ...workflows])
    if (/\b_headers\b/.test((await readText(project, uri)) ?? '_headers')) return true;
  return false;
}

async function listConfigFiles(
  project: Project,
  site: Site,
  isIncluded: (name: string) => boolean,
): Promise<string[]> {
  const uris: string[] = [];
  for (const directory of getConfigDirectories(project, site))
    for (const { name, isDirectory } of (await project.tree.list(directory)).values())
      if (!isDirectory && isIncluded(name)) uris.push(directory + name);
  return uris;
}

/** Undefined if the file is unreadable. Callers then assume what leaves the answer unknown. */
async function readText(project: Project, uri: string): Promise<string | undefined> {
  const source = await readProjectFile(project, uri).catch(
    (error: unknown) => void rethrowUnlessInputError(error),
  );
  return source?.text;
}
