import { getOrCreate } from '../../../base/collections.ts';
import type { Notice } from '../../../base/notice.ts';
import { getAncestorUris, getParentUri } from '../../../base/uri.ts';
import { OUTPUT_DIRECTORY_NAMES, WEB_ROOT_NAMES } from '../../../catalog/frameworks.ts';
import type { HeaderRequest } from '../../../directives/headers/hosts/host-model.ts';
import { findHost } from '../../../robots/origin.ts';
import type { Project, ProjectCache } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { findHostFiles, getOpaqueFileNotices, getUnreadNotices, isHostFile } from './host-files.ts';
import { loadConfigHeaders } from '../routes/config-headers.ts';
import { getProductionVariables } from '../routes/routes.ts';
import type { Site } from '../site-finder.ts';
import { findDeclaredOrigin } from '../site-origin.ts';
import type { HostConfiguration, SourceTag } from '../pages/source-tags.ts';

const NO_CONFIGURATION: HostConfiguration = {
  models: [],
  sourcesByTag: new Map(),
  errors: [],
  misplacedFiles: [],
  droppedValues: [],
};

interface RequestOptions extends Pick<HeaderRequest, 'isOnlyServer'> {
  /** Applies if the site declares no origin. */
  readonly host?: string | undefined;
  /** The URL path of the file that is served, where it is known. */
  readonly filePath?: string | undefined;
}

/** The X-Robots-Tag headers that the configuration of a site sends. */
export class HostHeaders {
  readonly configuration: HostConfiguration;
  /** The files that have a header for this site. */
  readonly sources: readonly SourceFile[];
  /** Paths that the rules match, with `WILDCARD_SENTINEL` for any text. */
  readonly symbolicPaths: readonly string[];
  readonly isEmpty: boolean;
  private readonly host: string | undefined;

  constructor(configuration: HostConfiguration, host: string | undefined) {
    const { models, sourcesByTag, misplacedFiles } = configuration;
    this.configuration = configuration;
    this.host = host;
    this.sources = [...new Set([...sourcesByTag.values(), ...misplacedFiles.map(({ source }) => source)])];
    this.symbolicPaths = [...new Set(models.flatMap(({ symbolicPaths }) => symbolicPaths))];
    this.isEmpty = models.length === 0;
  }

  /** Names each file that is unreadable, invalid or past a limit. Such a file applies to every path. */
  get notices(): Notice[] {
    return [...getUnreadNotices(this.getTags('/')), ...this.sources.flatMap(getOpaqueFileNotices)];
  }

  /** @param pathAndQuery May be a symbolic path. */
  getTags(pathAndQuery: string, { host, filePath, isOnlyServer }: RequestOptions = {}): SourceTag[] {
    if (this.isEmpty) return [];
    const [path = ''] = pathAndQuery.split('?', 1);
    const decodedPath = decodePath(path);
    const request: HeaderRequest = {
      path,
      decodedPath,
      filePath: filePath ?? decodedPath.replace(/\/$/, '/index.html'),
      isOnlyServer,
      hostName: (this.host ?? host)?.replace(/:\d+$/, ''),
    };
    const { models, sourcesByTag } = this.configuration;
    return models
      .flatMap((model) => model.getTags(request))
      .flatMap((applied) => {
        const source = sourcesByTag.get(applied.tag);
        return source ? { ...applied, source } : [];
      });
  }
}

function decodePath(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    // Servers answer an invalid escape with an error page, so any result will do.
    return path;
  }
}

class HostHeadersCache implements ProjectCache {
  readonly headersByKey = new Map<string, Promise<HostHeaders>>();
  /** Files that a framework configuration imports. */
  readonly dependencies = new Set<string>();

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    if (isCreatedOrDeleted || isHostFile(uri) || this.dependencies.has(uri)) this.headersByKey.clear();
  }
}

/** @param variables For the configuration of a framework. By default it is evaluated for production. */
export function loadHostHeaders(
  project: Project,
  site: Site,
  variables = getProductionVariables(project),
): Promise<HostHeaders> {
  const { headersByKey, dependencies } = project.getCache(HostHeadersCache);
  return getOrCreate(headersByKey, JSON.stringify([site.webRoot, variables]), async () => {
    const files = await findHostFiles(project, site);
    // The matching libraries are large, and most sites send no X-Robots-Tag.
    const host =
      files.length === 0
        ? NO_CONFIGURATION
        : await (await import('./host-configuration.ts')).loadHostConfiguration(project, site, files);
    const framework =
      (await loadConfigHeaders(project, site, { variables, dependencies })) ?? NO_CONFIGURATION;
    const configuration = {
      ...host,
      models: [...host.models, ...framework.models],
      sourcesByTag: new Map([...host.sourcesByTag, ...framework.sourcesByTag]),
      droppedValues: framework.droppedValues,
    };
    return new HostHeaders(configuration, findHost(await findDeclaredOrigin(project, site)));
  });
}

/** The site whose headers `source` configures. A source directory takes precedence over its built copy. */
export async function findSiteOfHeaderFile(project: Project, { uri }: SourceFile): Promise<Site | undefined> {
  for (const directory of new Set([getParentUri(uri), ...getAncestorUris(project.root, uri)])) {
    const entries = await project.tree.list(directory);
    const names = [...WEB_ROOT_NAMES, ...OUTPUT_DIRECTORY_NAMES].filter((name) => entries.has(name));
    for (const candidate of [directory, ...names.map((name) => `${directory}${name}/`)]) {
      const site = await project.findSite(candidate);
      if (site && (await loadHostHeaders(project, site)).sources.some((source) => source.uri === uri))
        return site;
    }
  }
  return undefined;
}
