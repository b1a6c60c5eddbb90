import { getOrCreate } from '../../../base/collections.ts';
import { getRelativePath, resolveUri } from '../../../base/uri.ts';
import { WILDCARD_SENTINEL } from '../../../robots/matching/symbolic-path.ts';
import type { Project, ProjectCache } from '../../project.ts';
import { isApplicationConfig, type Application } from '../application.ts';
import { readProjectFile } from '../headers/host-files.ts';
import { decodeSegment, encodeFilePath } from '../pages/page-paths.ts';
import type { Site } from '../site-finder.ts';
import {
  getRoutePatterns,
  getSpecificityKey,
  matchesRoute,
  routers,
  type Router,
  type RouteSegment,
} from './routers.ts';

/** A page file of a framework, at one of its URL patterns. */
export interface RouteFile {
  readonly uri: string;
  /** With `WILDCARD_SENTINEL` for each parameter. */
  readonly path: string;
  readonly router: Router;
  /** The routes directory. */
  readonly directory: string;
  readonly pattern: readonly RouteSegment[];
  readonly configUri: string | undefined;
}

/** The file-based routes of one application. Building it reads no page. */
export class RouteTable {
  /** The most specific first. */
  readonly routes: readonly RouteFile[];
  /** The framework's configuration file. */
  readonly configUri: string | undefined;
  /** The prefix of every path, without a final slash. */
  readonly basePath: string;
  private readonly staticRoutes: ReadonlyMap<string, RouteFile>;
  private readonly dynamicRoutes: readonly RouteFile[];

  constructor(routes: readonly RouteFile[], configUri?: string, basePath = '') {
    this.basePath = basePath;
    this.configUri = configUri;
    this.routes = routes
      .map((route) => ({ route, key: getSpecificityKey(route.pattern) }))
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
      .map(({ route }) => route);
    this.dynamicRoutes = this.routes.filter(({ path }) => path.includes(WILDCARD_SENTINEL));
    this.staticRoutes = new Map(this.routes.map((route) => [route.path.replace(/\/$/, ''), route]));
  }

  /** Frameworks serve or redirect a path with and without its final slash. */
  findRoute(pathAndQuery: string): RouteFile | undefined {
    if (this.routes.length === 0) return undefined;
    const path = (pathAndQuery.split('?', 1)[0] ?? '').replace(/\/$/, '');
    const staticRoute = this.staticRoutes.get(path);
    if (staticRoute) return staticRoute;
    // A parameter would match the name of an asset too.
    if (/\.[a-z][a-z\d]{1,4}$/i.test(path)) return undefined;
    const names = path.split('/').slice(1).map(decodeSegment);
    return this.dynamicRoutes.find(({ pattern }) => matchesRoute(pattern, names));
  }
}

const NO_ROUTES = new RouteTable([]);

class RouteTableCache implements ProjectCache {
  readonly tablesByRoot = new Map<string, Promise<RouteTable>>();

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    if (isCreatedOrDeleted || isApplicationConfig(uri)) this.tablesByRoot.clear();
  }
}

export async function loadRouteTable(project: Project, site: Site | undefined): Promise<RouteTable> {
  const application = site?.application;
  if (!application) return NO_ROUTES;
  const { tablesByRoot } = project.getCache(RouteTableCache);
  return getOrCreate(tablesByRoot, application.root, () => createRouteTable(project, application));
}

/** @throws InputError if the configuration, which may move every route, cannot be read. */
async function createRouteTable(project: Project, { root, framework }: Application): Promise<RouteTable> {
  const frameworkRouters = routers.filter((router) => router.framework === framework.id);
  if (!frameworkRouters[0]) return NO_ROUTES;
  const { configName, baseOption } = frameworkRouters[0];
  const configFile = [...(await project.tree.list(root)).keys()].find(
    (name) => configName.test(name) && /\.[cm]?[jt]s$/.test(name),
  );
  const configUri = configFile && root + configFile;
  const config = configUri ? (await readProjectFile(project, configUri)).text : '';
  const base =
    new RegExp(String.raw`^(?![ \t]*//).*\b${baseOption}\s*:\s*["'\x60](/[\w./-]*)["'\x60]`, 'm').exec(
      config,
    )?.[1] ?? '';
  const baseSegments = base
    .split('/')
    .filter(Boolean)
    .map((name) => ({ pieces: [name] }));
  const hasFinalSlash = /^(?![ \t]*\/\/).*\btrailingSlash\s*:\s*(?:true|["']always)/m.test(config);

  const files = (await project.tree.walk(root)).filter((uri) => !project.isExcluded(uri));
  const routes = frameworkRouters.flatMap((router) => {
    const directory = router.directories
      .map((name) => root + name)
      .find((uri) => files.some((file) => file.startsWith(uri)));
    if (directory === undefined) return [];
    return files
      .filter((uri) => uri.startsWith(directory))
      .flatMap((uri) =>
        getRoutePatterns(router, getRelativePath(directory, uri)).map((filePattern) => {
          const pattern = [...baseSegments, ...filePattern];
          return {
            uri,
            router,
            directory,
            pattern,
            configUri,
            path: formatRoutePath(pattern, hasFinalSlash),
          };
        }),
      );
  });
  // In Nuxt, `a.vue` beside `a/index.vue` is the parent of that page, and no page itself.
  const uris = new Set(files);
  const pages = routes.filter(
    ({ uri }) => !uri.endsWith('.vue') || !uris.has(uri.replace(/\.vue$/, '/index.vue')),
  );
  const layoutRoutes = frameworkRouters.flatMap((router) =>
    router.directories.flatMap((name) =>
      (router.rootLayouts ?? []).map((path) => ({
        uri: resolveUri(root, name + path),
        router,
        directory: root + name,
        pattern: baseSegments,
        configUri,
        path: formatRoutePath(baseSegments, hasFinalSlash),
      })),
    ),
  );
  return new RouteTable(
    pages.length > 0 ? pages : layoutRoutes.filter(({ uri }) => uris.has(uri)),
    configUri,
    base.replace(/\/$/, ''),
  );
}

function formatRoutePath(pattern: readonly RouteSegment[], hasFinalSlash: boolean): string {
  const segments = pattern.map(({ pieces }) =>
    pieces.length === 0
      ? WILDCARD_SENTINEL
      : pieces.map((piece) => encodeFilePath(`_${piece}`).slice(2)).join(WILDCARD_SENTINEL),
  );
  return `/${segments.join('/')}${hasFinalSlash && segments.length > 0 ? '/' : ''}`;
}
