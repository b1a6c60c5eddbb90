import type { FetchOnce } from '../../../common/fetch-once.ts';
import type { ByteStream } from '../base/byte-stream.ts';
import { type Translate } from '../base/message.ts';

/** Everything that a service instance needs from its platform, so that the engine also runs in a web worker. */
export interface Host {
  readonly files: FileSystem;
  readonly fetch: Fetch;
  readonly translate: Translate;
  /** Milliseconds since the epoch. */
  readonly now: () => number;
  /** The name of a file in messages and result rows. */
  readonly formatUri: (uri: string) => string;
}

/** Failures are InputErrors that name the cause. */
export interface FileSystem {
  /** Rejects a file that is larger than `maxBytes`. */
  read(uri: string, maxBytes: number): Promise<Uint8Array>;
  /** Opens the file on first iteration, and closes it when iteration ends for any reason. */
  stream(uri: string): ByteStream;
  list(directoryUri: string): Promise<readonly DirectoryEntry[]>;
  /** Follows symbolic links. Undefined if nothing exists at `uri`. */
  stat(uri: string): Promise<FileStat | undefined>;
  /** Resolves every symbolic link in `uri`. Virtual file systems omit this. */
  resolveLinks?(uri: string): Promise<string>;
  /** Replaces a file atomically. Editors apply edits themselves and omit this. */
  write?(uri: string, text: string): Promise<void>;
}

export interface FileStat {
  readonly isDirectory: boolean;
  readonly byteCount: number;
}

export interface DirectoryEntry {
  readonly name: string;
  /** False for a symbolic link to a directory. */
  readonly isDirectory: boolean;
  readonly isLink?: boolean;
}

/** Called only for a command that the user gave. */
export type Fetch = FetchOnce;
