import ignore, { type Ignore } from 'ignore';
import { getOrCreate } from '../base/collections.ts';
import { InputError, rethrowUnlessInputError } from '../base/input-error.ts';
import { MAX_CONFIG_BYTES, MAX_WALKED_FILE_COUNT } from '../base/limits.ts';
import { t } from '../base/message.ts';
import { createUnreadNotice, type Notice } from '../base/notice.ts';
import { createTimeSlicer } from '../base/task.ts';
import {
  getAncestorUris,
  getParentUri,
  getRelativePath,
  isRootUri,
  joinUri,
  toDirectoryUri,
} from '../base/uri.ts';
import type { DirectoryEntry, FileSystem } from './host.ts';

const SKIPPED_DIRECTORIES = new Set(['.git', '.hg', '.svn', 'node_modules']);

/** Library code, which packages link to. A dangling link of any other name may be a page or a configuration once deployed. */
const LIBRARY_FILE = /^(?!index\.php$|robots|next\b).*\.(?:js|php)$/;

/** The patterns of a .gitignore, and the directory that they are relative to. */
interface IgnoreFile {
  readonly directory: string;
  readonly patterns: Ignore;
}

interface Listing {
  readonly entries: ReadonlyMap<string, DirectoryEntry>;
  readonly error?: InputError;
}

export interface WalkResult {
  readonly files: string[];
  /** One for each directory that could not be listed. */
  readonly notices: Notice[];
  /** The symbolic links among `files`. A link to a directory is not followed, so that a walk cannot loop. */
  readonly links: string[];
}

/** Caches directory listings and recursive walks. */
export class FileTree {
  private readonly listings = new Map<string, Promise<Listing>>();
  private readonly walks = new Map<string, Promise<WalkResult>>();
  private readonly repositoryRoots = new Map<string, Promise<string | undefined>>();
  /** Every directory that has a cached listing at or below it, with its child directories that do. */
  private readonly cachedChildren = new Map<string, Set<string>>();
  private readonly yieldIfDue = createTimeSlicer();
  private readonly files: FileSystem;
  private readonly findScanRoot: (uri: string) => string | undefined;

  constructor(files: FileSystem, findScanRoot: (uri: string) => string | undefined) {
    this.files = files;
    this.findScanRoot = findScanRoot;
  }

  /** Empty for a directory that is missing or unreadable. `scan` reports the unreadable ones. */
  async list(directory: string): Promise<ReadonlyMap<string, DirectoryEntry>> {
    return (await this.getListing(directory)).entries;
  }

  /** It lists nothing itself, since `directory` may be `/tmp` or a home directory. */
  async hasEntry(directory: string, name: string): Promise<boolean> {
    if (this.listings.has(directory)) return (await this.list(directory)).has(name);
    return (await this.findStat(directory + name)) !== undefined;
  }

  /** The URI of the directory at `uri` with its links resolved. Undefined for a file or a dangling link. */
  async resolveDirectory(uri: string): Promise<string | undefined> {
    if (!(await this.findStat(uri))?.isDirectory) return undefined;
    return toDirectoryUri((await this.files.resolveLinks?.(uri)) ?? uri);
  }

  async findEntry(uri: string): Promise<DirectoryEntry | undefined> {
    const directory = getParentUri(uri);
    return (await this.list(directory)).get(getRelativePath(directory, uri).replace(/\/$/, ''));
  }

  /** `uri` with the letter case of the directory entries below `root`, where the file system ignores case. */
  async resolveLetterCase(root: string, uri: string): Promise<string> {
    if (uri.length <= root.length || !uri.startsWith(root)) return uri;
    const parent = await this.resolveLetterCase(root, getParentUri(uri));
    const name = getRelativePath(getParentUri(uri), uri).replace(/\/$/, '');
    const entries = await this.list(parent);
    const match = entries.has(name)
      ? undefined
      : entries.keys().find((key) => key.toLowerCase() === name.toLowerCase());
    const isSameFile = match !== undefined && (await this.files.stat(joinUri(parent, name))) !== undefined;
    return joinUri(parent, isSameFile ? match : name) + (uri.endsWith('/') ? '/' : '');
  }

  /** The nearest directory at or above `directory` that holds `.git`. */
  findRepositoryRoot(directory: string): Promise<string | undefined> {
    return getOrCreate(this.repositoryRoots, directory, async () => {
      if (await this.hasEntry(directory, '.git')) return directory;
      return isRootUri(directory) ? undefined : this.findRepositoryRoot(getParentUri(directory));
    });
  }

  async walk(directory: string, includeIgnored = false): Promise<readonly string[]> {
    return (await this.scan(directory, includeIgnored)).files;
  }

  /** Skips what git ignores, unless `directory` itself is ignored, as a built site is. */
  scan(directory: string, includeIgnored = false): Promise<WalkResult> {
    return getOrCreate(this.walks, `${String(includeIgnored)} ${directory}`, async () => {
      const result: WalkResult = { files: [], notices: [], links: [] };
      await this.visit(
        directory,
        includeIgnored ? undefined : await this.readAncestorIgnoreFiles(directory),
        result,
      );
      return result;
    });
  }

  /** Whether a walk from `root` would skip the file `uri`, which need not exist. */
  async isSkipped(root: string, uri: string): Promise<boolean> {
    const ignoreFiles = await this.readAncestorIgnoreFiles(root);
    for (const directory of getAncestorUris(root, uri).reverse()) {
      const name = getRelativePath(getParentUri(directory), directory).slice(0, -1);
      if (directory !== root && (SKIPPED_DIRECTORIES.has(name) || isIgnored(directory, ignoreFiles)))
        return true;
      ignoreFiles.push(...(await this.readIgnoreFile(directory)));
    }
    return isIgnored(uri, ignoreFiles);
  }

  /** For a file or directory that was created or deleted. The cost is independent of the size of the tree. */
  invalidate(uri: string): void {
    // Watchers may report only the innermost of several new directories.
    for (let child = uri; !isRootUri(child); child = getParentUri(child))
      this.listings.delete(getParentUri(child));
    this.invalidateSubtree(`${uri}/`);
    this.walks.clear();
  }

  private findStat(uri: string): ReturnType<FileSystem['stat']> {
    return this.files.stat(uri).catch((error: unknown) => void rethrowUnlessInputError(error));
  }

  private invalidateSubtree(directory: string): void {
    this.listings.delete(directory);
    for (const child of this.cachedChildren.get(directory) ?? []) this.invalidateSubtree(child);
  }

  private getListing(directory: string): Promise<Listing> {
    return getOrCreate(this.listings, directory, async () => {
      for (let child = directory; !isRootUri(child); child = getParentUri(child)) {
        const siblings = getOrCreate(this.cachedChildren, getParentUri(child), () => new Set());
        if (siblings.has(child)) break;
        siblings.add(child);
      }
      try {
        const entries = (await this.files.list(directory)).toSorted((a, b) => (a.name < b.name ? -1 : 1));
        return { entries: new Map(entries.map((entry) => [entry.name, entry])) };
      } catch (error) {
        return { entries: new Map(), error: rethrowUnlessInputError(error) };
      }
    });
  }

  private async visit(
    directory: string,
    inherited: readonly IgnoreFile[] | undefined,
    result: WalkResult,
  ): Promise<void> {
    await this.yieldIfDue();
    const ignoreFiles = inherited && [...inherited, ...(await this.readIgnoreFile(directory))];
    const { entries, error } = await this.getListing(directory);
    if (error) result.notices.push(createUnreadNotice(error.userMessage, directory));
    for (const { name, isDirectory, isLink } of entries.values()) {
      const uri = joinUri(directory, name) + (isDirectory ? '/' : '');
      if (SKIPPED_DIRECTORIES.has(name) || (ignoreFiles && isIgnored(uri, ignoreFiles))) continue;
      if (isLink && LIBRARY_FILE.test(name) && !(await this.findStat(uri))) continue;
      if (isLink) result.links.push(uri);
      if (isDirectory) await this.visit(uri, ignoreFiles, result);
      else if (result.files.push(uri) > MAX_WALKED_FILE_COUNT)
        throw new InputError(
          t('The directory holds more files than the limit of {0}.', MAX_WALKED_FILE_COUNT),
        );
    }
  }

  private async readAncestorIgnoreFiles(directory: string): Promise<IgnoreFile[]> {
    // Outside a repository, only the .gitignore files below a scan root apply.
    const root = (await this.findRepositoryRoot(directory)) ?? this.findScanRoot(directory) ?? directory;
    const ignoreFiles = (
      await Promise.all(getAncestorUris(root, directory).map((parent) => this.readIgnoreFile(parent)))
    )
      .flat()
      .reverse();
    // `dist/*` ignores the content of a directory just as `dist` does.
    return isIgnored(directory, ignoreFiles) || isIgnored(`${directory}any`, ignoreFiles) ? [] : ignoreFiles;
  }

  /** An unreadable .gitignore hides nothing, so no input is lost. */
  private async readIgnoreFile(directory: string): Promise<IgnoreFile[]> {
    if (!(await this.list(directory)).has('.gitignore')) return [];
    const bytes = await this.files
      .read(`${directory}.gitignore`, MAX_CONFIG_BYTES)
      .catch((error: unknown) => void rethrowUnlessInputError(error));
    return [{ directory, patterns: compileIgnorePatterns(new TextDecoder().decode(bytes)) }];
  }
}

export function compileIgnorePatterns(lines: string | readonly string[]): Ignore {
  return ignore({ allowRelativePaths: true, ignorecase: false }).add(lines);
}

/** The innermost .gitignore with a matching pattern decides. */
function isIgnored(uri: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { directory, patterns } of ignoreFiles.toReversed()) {
    const { ignored, unignored } = patterns.test(getRelativePath(directory, uri));
    if (ignored || unignored) return ignored;
  }
  return false;
}
