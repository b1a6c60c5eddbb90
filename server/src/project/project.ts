import type { Ignore } from 'ignore';
import { appendToMultimap, getOrCreate } from '../base/collections.ts';
import { rethrowUnlessInputError } from '../base/input-error.ts';
import { runTaskAsync, type Task } from '../base/task.ts';
import { decodeUtf8 } from '../base/utf8.ts';
import { createEmptyConfig, type Config, type Spanned } from './config.ts';
import { decodeText } from '../base/decode.ts';
import { CONFIG_NAME, isPageKind, findKindByPath, type FileKind } from './file-kinds.ts';
import { type FileTree, compileIgnorePatterns } from './file-tree.ts';
import type { Host } from './host.ts';
import { MAX_FILE_BYTES, MAX_ROBOTS_FILE_BYTES, MAX_SITEMAP_FILE_BYTES } from '../base/limits.ts';
import { SiteFinder, type ConfiguredSite, type Site } from './site/site-finder.ts';
import { SourceFile } from './source-file.ts';
import { toDirectoryUri, getParentUri, getUriPath, getRelativePath, resolveUri } from '../base/uri.ts';
import { findGeneratorKind } from '../../../common/generator-files.ts';

export type { Site };

export interface ProjectCache {
  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void;
}

/** What the projects of one workspace share. */
export interface Environment {
  readonly host: Host;
  readonly tree: FileTree;
  /** The values of `--env`, for generators. */
  readonly variables: Readonly<Record<string, string>>;
  /** The text in the editor, which takes precedence over the file on disk. */
  readonly findOpenSource: (uri: string) => SourceFile | undefined;
}

/** The files under one version of one configuration, and the sites that they form. */
export class Project {
  readonly tree: FileTree;
  readonly configUri: string;
  readonly configuredSites: readonly ConfiguredSite[];
  private readonly excluded: Ignore;
  private readonly caches = new Map<unknown, ProjectCache>();
  /** Pages are not among them: there may be very many. */
  private readonly savedSources = new Map<string, Promise<SourceFile>>();
  private readonly filesByKind = new WeakMap<readonly string[], Promise<Map<FileKind, string[]>>>();
  /** The directory of the configuration, else `scanRoot`. */
  readonly root: string;
  /** The outermost directory that is searched for saved tests and robots.txt files. */
  readonly scanRoot: string;
  readonly config: Config;
  readonly environment: Environment;
  readonly isConfigured: boolean;

  private constructor(
    root: string,
    scanRoot: string,
    config: Config,
    environment: Environment,
    isConfigured: boolean,
  ) {
    this.root = root;
    this.scanRoot = scanRoot;
    this.config = config;
    this.environment = environment;
    this.isConfigured = isConfigured;
    this.tree = environment.tree;
    this.configUri = root + CONFIG_NAME;
    this.excluded = compileIgnorePatterns(config.exclude);
    this.configuredSites = config.sites.map(({ robots, webRoot, origin }) => {
      const uri = resolveUri(root, robots.value);
      return {
        robots: uri,
        webRoot: webRoot ? toDirectoryUri(resolveUri(root, webRoot.value)) : getParentUri(uri),
        origin,
      };
    });
  }

  static async load(root: string, scanRoot: string, environment: Environment): Promise<Project> {
    const bare = new Project(root, scanRoot, createEmptyConfig(), environment, false);
    if (!(await bare.tree.hasEntry(root, CONFIG_NAME))) return bare;
    // Checking the configuration itself reports why it cannot be read.
    const source = await bare
      .readSource(bare.configUri)
      .catch((error: unknown) => void rethrowUnlessInputError(error));
    const { parseConfig } = await import('./parse-config.ts');
    const config = parseConfig(source?.text ?? '');
    const resolveLetterCase = async (path: Spanned): Promise<Spanned> => {
      const uri = await environment.tree.resolveLetterCase(root, resolveUri(root, path.value));
      return uri.startsWith(root) ? { ...path, value: getRelativePath(root, uri) || '.' } : path;
    };
    for (const [index, { robots, webRoot, origin }] of config.sites.entries())
      config.sites[index] = {
        robots: await resolveLetterCase(robots),
        webRoot: webRoot && (await resolveLetterCase(webRoot)),
        origin,
      };
    return new Project(root, scanRoot, config, environment, true);
  }

  /** Throws an InputError if the file cannot be read. */
  readSource(uri: string, kind = this.findKind(uri) ?? 'robots'): Promise<SourceFile> {
    const open = this.environment.findOpenSource(uri);
    if (open) return Promise.resolve(open);
    const read = async (): Promise<SourceFile> =>
      this.decode(uri, kind, await this.environment.host.files.read(uri, getMaxFileBytes(kind)));
    return (isPageKind(kind) && kind !== 'headers') || kind === 'sitemap'
      ? read()
      : getOrCreate(this.savedSources, uri, read);
  }

  decode(uri: string, kind: FileKind, bytes: Uint8Array): SourceFile {
    const text = kind === 'robots' ? decodeUtf8(bytes) : decodeText(bytes);
    return new SourceFile(text, { uri, kind, path: getUriPath(uri), origin: this.findOrigin(uri) });
  }

  /** The configuration may name a robots.txt that is called anything. */
  findKind(uri: string): FileKind | undefined {
    const isConfigured = this.configuredSites.some(({ robots }) => robots === uri);
    return isConfigured && !findGeneratorKind(uri) ? 'robots' : findKindByPath(uri);
  }

  findOrigin(robotsUri: string): string | undefined {
    return this.configuredSites.find((site) => site.robots === robotsUri)?.origin;
  }

  isExcluded(uri: string): boolean {
    return (
      this.config.exclude.length > 0 &&
      uri.startsWith(this.root) &&
      this.excluded.ignores(getRelativePath(this.root, uri))
    );
  }

  /** The files of one kind below a directory, without ignored and excluded ones. */
  async listFilesOfKind(
    kind: FileKind,
    directory = this.scanRoot,
    includeIgnored = false,
  ): Promise<readonly string[]> {
    const all = await this.tree.walk(directory, includeIgnored);
    const byKind = await getOrCreate(this.filesByKind, all, () => runTaskAsync(this.groupByKind(all)));
    return byKind.get(kind) ?? [];
  }

  private *groupByKind(uris: readonly string[]): Task<Map<FileKind, string[]>> {
    const byKind = new Map<FileKind, string[]>();
    for (const uri of uris) {
      const kind = this.findKind(uri);
      if (kind && !this.isExcluded(uri)) appendToMultimap(byKind, kind, uri);
      yield;
    }
    return byKind;
  }

  findSite(uri: string): Promise<Site | undefined> {
    return this.getCache(SiteFinder).findSite(uri);
  }

  findSiteByRobotsUri(robotsUri: string): Promise<Site | undefined> {
    return this.getCache(SiteFinder).findSiteByRobotsUri(robotsUri);
  }

  findWebRoot(robotsUri: string): Promise<string> {
    return this.getCache(SiteFinder).findWebRoot(robotsUri);
  }

  /** This project's instance of a cache of derived data. It is created on first use, and invalidated with the project. */
  getCache<Cache extends ProjectCache>(type: new (project: Project) => Cache): Cache {
    return getOrCreate(this.caches, type, () => new type(this)) as Cache;
  }

  /** @param isCreatedOrDeleted It was created or deleted, as opposed to edited. */
  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    for (const cache of this.caches.values()) cache.invalidateFile(uri, isCreatedOrDeleted);
    this.savedSources.delete(uri);
    if (!isCreatedOrDeleted && !uri.endsWith('/.gitignore')) return;
    this.savedSources.clear();
  }
}

export function getMaxFileBytes(kind: FileKind): number {
  if (kind === 'robots') return MAX_ROBOTS_FILE_BYTES;
  return kind === 'sitemap' ? MAX_SITEMAP_FILE_BYTES : MAX_FILE_BYTES;
}
