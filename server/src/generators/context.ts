import { getOrCreate } from '../base/collections.ts';
import { getAncestorUris } from '../base/uri.ts';
import type { GeneratorEnvironment } from './environment.ts';

/** One version of one file. Parse trees are cached by its identity. */
export interface SourceText {
  readonly uri: string;
  readonly text: string;
}

/** Resolves to undefined if there is no file at `uri`. Rejects with an InputError if it cannot be read. */
export type ReadSourceText = (uri: string) => Promise<SourceText | undefined>;

/** The URIs of the entries of a directory, those of directories with a final slash. None if it does not exist. */
export type ListDirectory = (directoryUri: string) => Promise<string[]>;

/** The input of one evaluation, and its only access to other files. */
export class GeneratorContext {
  readonly source: SourceText;
  readonly environment: GeneratorEnvironment;
  /** No file outside this directory is read. */
  readonly rootUri: string;
  private readonly read: ReadSourceText;
  private readonly list: ListDirectory;
  private readonly files = new Map<string, Promise<SourceText | undefined>>();

  constructor(
    source: SourceText,
    environment: GeneratorEnvironment,
    rootUri: string,
    read: ReadSourceText,
    list: ListDirectory,
  ) {
    this.source = source;
    this.environment = environment;
    this.rootUri = rootUri;
    this.read = read;
    this.list = list;
    this.files.set(source.uri, Promise.resolve(source));
  }

  /** Every URI that was requested, missing files included: a change to any of them invalidates the result. */
  get dependencies(): ReadonlySet<string> {
    return new Set(this.files.keys());
  }

  readFile(uri: string): Promise<SourceText | undefined> {
    return getOrCreate(this.files, uri, () =>
      uri.startsWith(this.rootUri) ? this.read(uri) : Promise.resolve(undefined),
    );
  }

  async listDirectory(directoryUri: string): Promise<string[]> {
    return directoryUri.startsWith(this.rootUri) ? this.list(directoryUri) : [];
  }

  /** The files whose URI matches `pattern`, in `directoryUri` and up to `maxDepth` levels below it. */
  async readMatchingFiles(directoryUri: string, pattern: RegExp, maxDepth = 0): Promise<SourceText[]> {
    const files: (SourceText | undefined)[] = [];
    for (const uri of await this.listDirectory(directoryUri)) {
      if (!uri.endsWith('/')) files.push(pattern.test(uri) ? await this.readFile(uri) : undefined);
      else if (maxDepth > 0 && !uri.endsWith('/node_modules/'))
        files.push(...(await this.readMatchingFiles(uri, pattern, maxDepth - 1)));
    }
    return files.filter((file) => file !== undefined);
  }

  /** The first of `relativePaths` that exists in the directory of `source`, or in the nearest one above it. */
  async findNearestFile(...relativePaths: string[]): Promise<SourceText | undefined> {
    for (const directoryUri of getAncestorUris(this.rootUri, this.source.uri))
      for (const path of relativePaths) {
        const file = await this.readFile(directoryUri + path);
        if (file) return file;
      }
    return undefined;
  }
}
