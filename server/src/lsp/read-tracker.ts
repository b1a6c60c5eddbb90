import { getParentUri, isRootUri, joinUri } from '../base/uri.ts';
import type { FileSystem } from '../project/host.ts';

/** Records what the server has read, since no other change on disk can affect a result. */
export class ReadTracker {
  /** The file system to read through. */
  readonly files: FileSystem;
  private readonly readUris = new Set<string>();
  /** True for a directory in or below which something was read, false for one that only appeared in a listing. */
  private readonly directories = new Map<string, boolean>();

  /** @param watchDirectory Is called before each read, so that no later change is missed. */
  constructor(files: FileSystem, watchDirectory: ((directoryUri: string) => void) | undefined) {
    const recordRead = (uri: string): string => {
      this.readUris.add(uri);
      this.markAsUsed(getParentUri(uri));
      watchDirectory?.(getParentUri(uri));
      return uri;
    };
    this.files = {
      ...files,
      read: (uri, maxBytes) => files.read(recordRead(uri), maxBytes),
      stream: (uri) => files.stream(recordRead(uri)),
      // Nothing is watched for it, since it also probes `/tmp` and home directories.
      stat: (uri) => {
        this.markAsUsed(getParentUri(uri));
        return files.stat(uri);
      },
      list: async (uri) => {
        this.markAsUsed(uri);
        watchDirectory?.(uri);
        const entries = await files.list(uri);
        for (const { name, isDirectory } of entries) {
          const child = isDirectory && `${joinUri(uri, name)}/`;
          if (child && !this.directories.has(child)) this.directories.set(child, false);
        }
        return entries;
      },
    };
  }

  /** False for a change to an unread file, and for any change inside a skipped directory, such as a git-ignored one. */
  isRelevant(uri: string, isCreatedOrDeleted: boolean): boolean {
    if (!isCreatedOrDeleted) return this.readUris.has(uri);
    let directory = getParentUri(uri);
    while (!this.directories.has(directory) && !isRootUri(directory)) directory = getParentUri(directory);
    return this.directories.get(directory) === true;
  }

  private markAsUsed(start: string): void {
    for (let directory = start; !this.directories.get(directory); directory = getParentUri(directory)) {
      this.directories.set(directory, true);
      if (isRootUri(directory)) return;
    }
  }
}
