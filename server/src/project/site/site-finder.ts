import { getOrCreate } from '../../base/collections.ts';
import { getAncestorUris, getParentUri, getRelativePath } from '../../base/uri.ts';
import {
  INDEX_NAMES,
  OUTPUT_DIRECTORY_NAMES,
  PUBLISHED_DIRECTORY_NAMES,
  WEB_ROOT_NAMES,
} from '../../catalog/frameworks.ts';
import { getBaseName } from '../file-kinds.ts';
import {
  detectApplication,
  isApplicationConfig,
  type Application,
  type ProjectFiles,
} from './application.ts';
import { isBuildOutput } from './build-output.ts';
import { isPublishedDirectory, PUBLISH_SETTINGS } from './published-directories.ts';

/** The files that one host serves. */
export interface Site {
  /** What is served as /robots.txt: a static file or a generator. A site need not have one. */
  readonly robots: string | undefined;
  /** The directory whose files are served at `/`. In an application it need not exist. */
  readonly webRoot: string;
  /** From robots-txt.config.json. */
  readonly origin?: string | undefined;
  readonly application?: Application | undefined;
}

export interface ConfiguredSite extends Site {
  readonly robots: string;
}

interface Project extends ProjectFiles {
  readonly configuredSites: readonly ConfiguredSite[];
}

/** Files that belong at the top of a deployed directory. */
const WEB_ROOT_MARKER =
  /^(?:sitemap.*\.xml|CNAME|\.nojekyll|_headers|_redirects|netlify\.toml|vercel\.json)$/;
/** A directory with one of these is deployed by itself, even inside another web root. */
const DEPLOYMENT_MARKERS = ['package.json', 'composer.json', 'CNAME', 'netlify.toml', 'vercel.json', '.git'];
/** Shared hosts put the web root of a further domain into a directory of that name. */
const DOMAIN_NAME = /^(?:[a-z\d-]+\.)+[a-z]{2,}$/i;
/** These name a web root as often as they name the project directory that contains one. */
const PROJECT_NAME = /^(?:web|www|site)$/;
/** Parts of a repository that are not deployed as they are. */
const SOURCE_DIRECTORY = /(?:^|\/)_*(?:src|tests?|fixtures?|examples?|templates?|vendor)_*\//;
/** Source directories, in which a robots.txt is misplaced and starts no site. */
const UNSERVED_DIRECTORY = /^(?:src\/)?(?:(?:app|public|static|assets|pages|routes|layouts)\/)?$/;

/** Whether a file event can change which site a directory belongs to. */
export function mayChangeSites(uri: string, isCreatedOrDeleted: boolean): boolean {
  const name = getBaseName(uri);
  return (
    isCreatedOrDeleted || name === '.gitignore' || PUBLISH_SETTINGS.has(name) || isApplicationConfig(uri)
  );
}

/** Assigns each directory of a project to a site, from the project root downwards. */
export class SiteFinder {
  private readonly sitesByDirectory = new Map<string, Promise<Site | undefined>>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  /** @param uri A file, or a directory with its final slash. */
  findSite(uri: string): Promise<Site | undefined> {
    const directory = uri.endsWith('/') ? uri : getParentUri(uri);
    return getOrCreate(this.sitesByDirectory, directory, () => this.resolveDirectory(directory));
  }

  /** The site that serves `robotsUri`. A variant such as robots.staging.txt has none, unless it is configured. */
  async findSiteByRobotsUri(robotsUri: string): Promise<Site | undefined> {
    const configured = this.project.configuredSites.find(({ robots }) => robots === robotsUri);
    const site = await this.findSite(configured?.webRoot ?? robotsUri);
    return site?.robots === robotsUri ? site : configured;
  }

  /** The web root of the site that a robots.txt, a variant of it or a generator is written for. */
  async findWebRoot(robotsUri: string): Promise<string> {
    const site = (await this.findSiteByRobotsUri(robotsUri)) ?? (await this.findSite(robotsUri));
    return site && (site.robots === robotsUri || site.application) ? site.webRoot : getParentUri(robotsUri);
  }

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    if (mayChangeSites(uri, isCreatedOrDeleted)) this.sitesByDirectory.clear();
  }

  private async resolveDirectory(directory: string): Promise<Site | undefined> {
    const { root, configuredSites } = this.project;
    const configured = configuredSites.find(({ webRoot }) => webRoot === directory);
    if (!directory.startsWith(root)) {
      const isInWebRoot = configuredSites.some(({ webRoot }) => directory.startsWith(webRoot));
      return configured ?? (isInWebRoot ? this.findSite(getParentUri(directory)) : undefined);
    }
    const outer =
      directory !== root ||
      configuredSites.some(({ webRoot }) => webRoot !== root && root.startsWith(webRoot))
        ? await this.findSite(getParentUri(directory))
        : undefined;
    const application = await detectApplication(this.project, directory);
    if (application) {
      const site = await this.createApplicationSite(application);
      if (!configured || site.robots === configured.robots) return site;
    }
    if (configured)
      return outer?.application && outer.robots === configured.robots && isSourceOf(outer, configured)
        ? outer
        : configured;

    const robots = await this.findStaticRobots(directory);
    return (await this.isSeparateWebRoot(directory, outer, robots !== undefined))
      ? { robots, webRoot: directory }
      : outer;
  }

  private async createApplicationSite(application: Application): Promise<Site> {
    const { root, staticDirectory } = application;
    const webRoot = staticDirectory ?? `${root}public/`;
    const generators = application.generators.filter(({ isEnabled }) => isEnabled);
    const configured = this.project.configuredSites.find(
      (site) =>
        site.webRoot === webRoot ||
        site.robots === `${webRoot}robots.txt` ||
        generators.some(({ uri }) => uri === site.robots),
    );
    const robots =
      configured?.robots ??
      generators.find(({ definition }) => definition.precedence !== 'static')?.uri ??
      (await this.findStaticRobots(webRoot)) ??
      generators[0]?.uri;
    return { robots, webRoot, origin: configured?.origin, application };
  }

  /** Not one that the configuration assigns to another web root. */
  private async findStaticRobots(directory: string): Promise<string | undefined> {
    const uri = `${directory}robots.txt`;
    const entry = (await this.project.tree.list(directory)).get('robots.txt');
    return entry?.isDirectory === false && !this.project.configuredSites.some(({ robots }) => robots === uri)
      ? uri
      : undefined;
  }

  /** Whether `directory` starts a site, as opposed to being a part of `outer`. */
  private async isSeparateWebRoot(
    directory: string,
    outer: Site | undefined,
    hasRobots: boolean,
  ): Promise<boolean> {
    const entries = await this.project.tree.list(directory);
    const hasIndex = INDEX_NAMES.some((name) => entries.has(name));
    const hasUsualName = isWebRootName(getDirectoryName(directory));
    // Only a site at the top of a repository may contain another that a host deploys.
    const mayBePublished = !outer || (!outer.application && outer.webRoot === this.project.root);
    if (hasIndex && mayBePublished && (await isPublishedDirectory(this.project, directory))) return true;
    if (hasIndex && (await this.isSeparateOutput(directory, outer))) return true;
    if (!outer) {
      const hasMarker =
        (hasIndex || hasUsualName) && entries.keys().some((name) => WEB_ROOT_MARKER.test(name));
      const { root } = this.project;
      // GitHub Pages publishes either the root of a repository or its `docs`.
      const isPagesSource = directory === root || directory === `${root}docs/`;
      return hasRobots || hasMarker || (hasIndex && (hasUsualName || isPagesSource));
    }
    if ((!hasRobots && !hasIndex) || directory === outer.webRoot) return false;
    const { application } = outer;
    if (application) {
      const path = getRelativePath(application.root, directory);
      if (application.framework.outputDirectories?.some((output) => path.startsWith(output)))
        return hasRobots || hasUsualName;
      if (application.generators.some(({ uri }) => uri === `${directory}robots.txt`)) return false;
      if (!directory.startsWith(outer.webRoot)) {
        return hasRobots
          ? hasIndex || application.hasCustomLayout || !UNSERVED_DIRECTORY.test(path)
          : hasUsualName && application.hasCustomLayout;
      }
    }
    return this.isSeparateFromWebRoot(directory, outer, hasRobots);
  }

  /** Whether `directory` is built from the files around it: these have no home page that a host could serve. */
  private async isSeparateOutput(directory: string, outer: Site | undefined): Promise<boolean> {
    if (outer?.application || !(await isBuildOutput(this.project, directory))) return false;
    if (!outer) return true;
    const entries = await this.project.tree.list(outer.webRoot);
    return !INDEX_NAMES.some((name) => entries.has(name)) && !(await this.isProvenWebRoot(outer));
  }

  /** @param directory Lies below `outer.webRoot`, and has a robots.txt or an index page. */
  private async isSeparateFromWebRoot(directory: string, outer: Site, hasRobots: boolean): Promise<boolean> {
    const { tree } = this.project;
    const name = getDirectoryName(directory);
    // A robots.txt anywhere in a vendored package is not meant for `outer`.
    const packageDirectories = hasRobots
      ? getAncestorUris(outer.webRoot, `${directory}robots.txt`).slice(0, -1)
      : [directory];
    for (const candidate of packageDirectories) {
      const entries = await tree.list(candidate);
      if (DEPLOYMENT_MARKERS.some((marker) => entries.has(marker))) return true;
    }
    if (hasRobots && DOMAIN_NAME.test(name)) return true;
    if (await this.isProvenWebRoot(outer)) return false;

    const outerEntries = await tree.list(outer.webRoot);
    const hasOuterIndex = [...INDEX_NAMES, 'index.md'].some((index) => outerEntries.has(index));
    if (!hasRobots)
      return outer.robots === undefined && !outer.application
        ? isWebRootName(name)
        : !hasOuterIndex && PUBLISHED_DIRECTORY_NAMES.includes(name);
    const isOuterServed =
      hasOuterIndex && (outer.robots !== undefined || (!!outer.application && name !== 'docs'));
    return (
      !isOuterServed ||
      isWebRootName(name) ||
      SOURCE_DIRECTORY.test(getRelativePath(outer.webRoot, directory))
    );
  }

  /** Whether everything below `webRoot` is known to be served under it, which a repository root is not. */
  private async isProvenWebRoot(site: Site): Promise<boolean> {
    if (site.application) return site.webRoot !== site.application.root;
    const name = getDirectoryName(site.webRoot);
    const isConfigured = this.project.configuredSites.some(({ webRoot }) => webRoot === site.webRoot);
    return (
      (isConfigured && site.webRoot !== this.project.root) ||
      (isWebRootName(name) && !PROJECT_NAME.test(name)) ||
      isBuildOutput(this.project, site.webRoot)
    );
  }
}

/** A configured generator has its own directory as the default `webRoot`, which is not a web root. */
function isSourceOf(site: Site, configured: ConfiguredSite): boolean {
  return configured.webRoot === site.webRoot || configured.webRoot === getParentUri(configured.robots);
}

function getDirectoryName(directory: string): string {
  return getBaseName(directory.slice(0, -1));
}

function isWebRootName(name: string): boolean {
  return WEB_ROOT_NAMES.includes(name) || OUTPUT_DIRECTORY_NAMES.includes(name);
}
