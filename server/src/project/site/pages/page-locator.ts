import type { Project } from '../../project.ts';
import { findFileAtPath } from './page-paths.ts';
import { loadRouteTable, type RouteFile, type RouteTable } from '../routes/route-table.ts';
import type { Site } from '../site-finder.ts';

/** The local file that answers a request: a static page, or a route. */
export interface PageFile {
  readonly site: Site;
  readonly uri: string;
  readonly route?: RouteFile | undefined;
}

/** Maps the URL paths of one site to its files. It loads no parser. */
export class PageLocator {
  private readonly project: Project;
  private readonly site: Site;
  /** Matches the home page, an encoded first segment, and each path that starts like an entry of the web root. */
  private readonly staticPathPattern: RegExp;
  private readonly routes: RouteTable;

  private constructor(
    project: Project,
    site: Site,
    rootEntries: ReadonlyMap<string, unknown>,
    routes: RouteTable,
  ) {
    this.project = project;
    this.site = site;
    const prefixes = new Set(rootEntries.keys().map((name) => /^[\w-]{1,4}/.exec(name)?.[0] ?? '\\W'));
    this.staticPathPattern = new RegExp(
      `^/(?:$|\\?|[\\w-]{0,3}%${[...prefixes].map((prefix) => `|${prefix}`).join('')})`,
    );
    this.routes = routes;
  }

  static async load(project: Project, robotsUri: string): Promise<PageLocator> {
    const webRoot = await project.findWebRoot(robotsUri);
    const owner = await project.findSite(webRoot);
    const site = owner?.webRoot === webRoot ? owner : { robots: robotsUri, webRoot };
    return new PageLocator(
      project,
      site,
      await project.tree.list(webRoot),
      await loadRouteTable(project, site),
    );
  }

  /** Rules out most URLs of a large list without an `await`. */
  mayBeLocal(path: string): boolean {
    return this.staticPathPattern.test(path) || this.routes.findRoute(path) !== undefined;
  }

  /** A static file takes precedence over a route. */
  async findPageFile(path: string): Promise<PageFile | undefined> {
    const { project, site } = this;
    const uri = await findFileAtPath(project, site.webRoot, path);
    if (uri !== undefined) return { site, uri };
    const route = this.routes.findRoute(path);
    return route && { site, uri: route.uri, route };
  }
}
