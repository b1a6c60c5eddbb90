import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_CONFIG_BYTES } from '../../base/limits.ts';
import { createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { getUriPath, joinUri, resolveUri, toDirectoryUri } from '../../base/uri.ts';
import { frameworks, type Framework, type RobotsGenerator } from '../../catalog/frameworks.ts';
import { parseWebUrl } from '../../robots/url.ts';
import { getBaseName } from '../file-kinds.ts';
import type { FileTree } from '../file-tree.ts';
import type { Host } from '../host.ts';

/** The part of a project that detection reads. */
export interface ProjectFiles {
  readonly root: string;
  readonly tree: FileTree;
  readonly environment: { readonly host: Host };
}

/** A directory that a framework builds or serves. `notices` names the configuration files that were unreadable. */
export interface Application extends WithNotices {
  readonly root: string;
  readonly framework: Framework;
  /** Undefined if the framework serves no directory at `/`. */
  readonly staticDirectory: string | undefined;
  /** The configuration moves directories or mentions a robots.txt, so one outside `staticDirectory` may be served. */
  readonly hasCustomLayout: boolean;
  /** The route `/a` is served at `/a/`. */
  readonly hasDirectoryUrls: boolean;
  /** It also serves each route below these prefixes, such as `/de`. */
  readonly localePrefixes: readonly string[];
  /** In order of precedence. */
  readonly generators: readonly GeneratorFile[];
  /** The site's origin, if the configuration has it as a literal. */
  readonly origin: string | undefined;
  /** The path at which the static directory is served, without a final slash. Empty unless it is a literal. */
  readonly basePath: string;
}

export interface GeneratorFile {
  readonly uri: string;
  readonly definition: RobotsGenerator;
  /** False if the setting in `definition.requires` is absent. */
  readonly isEnabled: boolean;
}

/** Build tools may copy a file into the output, whichever framework uses them. */
const BUILD_CONFIG = /^(?:package\.json|(?:vite|svelte|webpack)\.config\.[cm]?[jt]s)$/;
const HUGO_CONFIG_DIRECTORY = 'config/_default/';
/** These hold a `hugo.toml` without being the root of a site. */
const HUGO_ENVIRONMENT_DIRECTORY = /\/(?:config|themes)\/[^/]+\/$/;
/** Starlight's key for the language without a prefix. The `root` that moves a project is a path. */
const ROOT_LOCALE = /\broot["']?\s*:\s*\{/g;
/** By framework. For the others, the base path is a part of `originOption`. */
const BASE_PATH_OPTIONS = new Map([
  ['astro', 'base'],
  ['docusaurus', 'baseUrl'],
  ['jekyll', 'baseurl'],
]);
/** What the starter projects of the frameworks contain. */
const PLACEHOLDER_HOST = /^(?:localhost|127\.0\.0\.1|example\.org|your-.*)$/;

/** Whether an edit of the file can change the result of `detectApplication`. */
export function isApplicationConfig(uri: string): boolean {
  const name = getBaseName(uri);
  return (
    BUILD_CONFIG.test(name) ||
    name.startsWith('next-sitemap.config.') ||
    uri.endsWith(HUGO_CONFIG_DIRECTORY + name) ||
    frameworks.some(({ configFile }) => configFile?.test(name))
  );
}

export async function detectApplication(
  project: ProjectFiles,
  root: string,
): Promise<Application | undefined> {
  if (HUGO_ENVIRONMENT_DIRECTORY.test(root)) return undefined;
  const entries = await project.tree.list(root);
  // A Hugo theme has the files of a site, and is configured by the sites that use it.
  if (entries.has('theme.toml') && !entries.has('content')) return undefined;
  // Most directories hold only pages, which identify no framework.
  const names = [...entries.keys()].filter((name) => !name.endsWith('.html') || name === 'index.html');
  const notices: Notice[] = [];
  const readText = async (uri: string): Promise<string> => {
    try {
      const bytes = await project.environment.host.files.read(uri, MAX_CONFIG_BYTES);
      return new TextDecoder().decode(bytes);
    } catch (error) {
      notices.push(createUnreadNotice(rethrowUnlessInputError(error).userMessage, uri));
      return '';
    }
  };
  const dependencies = entries.has('package.json')
    ? parseDependencies(await readText(`${root}package.json`))
    : {};
  const hasEntry = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const framework =
    frameworks.find(
      ({ packages = [], packageVersion = /^/, configFile, requiredEntry }) =>
        (packages.some((name) => name in dependencies && packageVersion.test(String(dependencies[name]))) ||
          (configFile && hasEntry(configFile))) &&
        (!requiredEntry || hasEntry(requiredEntry)),
    ) ?? (root === project.root && !entries.has('package.json') ? await detectByRoutes(project) : undefined);
  if (!framework) return undefined;

  const configUris = [
    ...(await listFiles(
      project,
      root,
      (name) => BUILD_CONFIG.test(name) || !!framework.configFile?.test(name),
    )),
    ...(await listFiles(project, root + HUGO_CONFIG_DIRECTORY, (name) => !!framework.configFile?.test(name))),
  ];
  const texts = await Promise.all(configUris.map(readText));
  const getConfigText = (extension: RegExp): string =>
    texts.filter((_, index) => extension.test(configUris[index] ?? '')).join('\n');
  const settings = getConfigText(/(?<!\/package\.json)$/);
  // YAML and TOML reuse names such as `url` and `source` in nested tables.
  const findValue = (name: string | undefined): string | null | undefined =>
    findTopLevelSetting(getConfigText(/\.(?:ya?ml|toml)$/), name) ??
    findSetting(getConfigText(/(?<!\/package)\.(?:json|[cm]?[jt]s)$/), name);
  const generators: GeneratorFile[] = [];
  for (const definition of framework.generators ?? []) {
    for (const uri of await listMatchingFiles(project, root, definition)) {
      const isEnabled = definition.requires?.pattern.test(`${settings}\n${await readText(uri)}`) ?? true;
      generators.push({ uri, definition, isEnabled });
    }
  }
  const { staticDirectoryOption, layoutOptions = [], originOption } = framework;
  const customDirectory = findValue(staticDirectoryOption);
  const staticPath = customDirectory ?? framework.staticDirectory;
  const url = parseWebUrl(findValue(originOption) ?? '');
  const basePathOption = BASE_PATH_OPTIONS.get(framework.id);
  const basePath = basePathOption === undefined ? url?.pathname : findValue(basePathOption);
  return {
    root,
    framework,
    staticDirectory: staticPath === undefined ? undefined : toDirectoryUri(resolveUri(root, staticPath)),
    hasCustomLayout:
      customDirectory === null ||
      framework.sharesRoot === true ||
      // A built site that is committed to the root, as for GitHub Pages.
      (entries.has('index.html') && !framework.rootLayouts?.includes('index.html')) ||
      layoutOptions.some((name) => findSetting(settings.replace(ROOT_LOCALE, ''), name) !== undefined) ||
      texts.some((text) => /robots\.txt/i.test(text)),
    hasDirectoryUrls: framework.directoryUrls?.unless.test(settings) === false,
    localePrefixes: framework.id === 'next' || framework.id === 'nuxt' ? findLocalePrefixes(settings) : [],
    generators,
    origin: url && !PLACEHOLDER_HOST.test(url.hostname) ? url.origin : undefined,
    basePath: /^(?:\/[\w.~-]+)+(?=\/?$)/.exec(basePath ?? '')?.[0] ?? '',
    notices,
  };
}

async function detectByRoutes(project: ProjectFiles): Promise<Framework | undefined> {
  const entries = await project.tree.list(project.root);
  if (!entries.has('app') && !entries.has('src')) return undefined;
  for (const framework of frameworks) {
    const { routeFile } = framework;
    if (
      routeFile &&
      (await listMatchingFiles(project, project.root, { ...routeFile, isRecursive: true })).length > 0
    )
      return framework;
  }
  return undefined;
}

function parseDependencies(manifest: string): Record<string, unknown> {
  try {
    const { dependencies, devDependencies } = JSON.parse(manifest) as Record<string, object | undefined>;
    return { ...dependencies, ...devDependencies };
  } catch {
    // No package manager installs a framework from an invalid manifest. Its configuration file still identifies it.
    return {};
  }
}

/** From the literal `i18n.locales` of Next.js or @nuxtjs/i18n, without the default locale. */
function findLocalePrefixes(settings: string): string[] {
  if (/no_prefix|differentDomains|\bdomains\s*:/.test(settings)) return [];
  const list = /\bi18n\s*:\s*\{[^]{0,1000}?\blocales\s*:\s*\[([^\]]*)/.exec(settings)?.[1] ?? '';
  const codes = list.matchAll(list.includes('{') ? /\bcode\s*:\s*["']([\w-]+)/g : /["']([\w-]+)["']/g);
  const defaultLocale = findSetting(settings, 'defaultLocale');
  return [...codes].flatMap(([, code]) => (code === defaultLocale ? [] : `/${code}`));
}

/** The value of an unindented key in YAML or TOML. */
function findTopLevelSetting(text: string, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  return new RegExp(String.raw`^${name}[ \t]*[:=][ \t]*(?:\[[ \t]*)?["']?([^\s"',#\]]+)`, 'im').exec(
    text,
  )?.[1];
}

/** The value of a key at any depth. Null if it is not a string literal. */
function findSetting(text: string, name: string | undefined): string | null | undefined {
  if (name === undefined) return undefined;
  const property = String.raw`(?:^|[{,])[ \t]*["']?${name}["']?[ \t]*[:=][ \t]*(?:["'\x60]([^"'\x60$\r\n]*)["'\x60])?`;
  const match = new RegExp(String.raw`${property}|^[ \t]*\[\[[\w.]*\b${name}\]`, 'im').exec(text);
  return match ? (match[1] ?? null) : undefined;
}

async function listMatchingFiles(
  project: ProjectFiles,
  root: string,
  { directories, fileName, isRecursive }: Pick<RobotsGenerator, 'directories' | 'fileName' | 'isRecursive'>,
): Promise<string[]> {
  const lists = directories.map(async (path) => {
    const directory = toDirectoryUri(resolveUri(root, path));
    return isRecursive
      ? (await project.tree.walk(directory)).filter((uri) => fileName.test(getBaseName(getUriPath(uri))))
      : listFiles(project, directory, (name) => fileName.test(name));
  });
  return (await Promise.all(lists)).flat();
}

async function listFiles(
  project: ProjectFiles,
  directory: string,
  isMatch: (name: string) => boolean,
): Promise<string[]> {
  return [...(await project.tree.list(directory)).values()]
    .filter(({ name, isDirectory }) => !isDirectory && isMatch(name))
    .map(({ name }) => joinUri(directory, name));
}
