import { watch, type FSWatcher } from 'node:fs';
import { joinUri } from '../base/uri.ts';
import { toFilePath } from './node-file-system.ts';

export interface WatchListener {
  readonly onChange: (uri: string, isCreatedOrDeleted: boolean) => void;
  readonly onError: (error: NodeJS.ErrnoException) => void;
}

/** These fail the read as well, which reports them. */
const UNREADABLE_CODES = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM']);

/**
 * Returns a function that starts to watch one directory. On Linux, a recursive watch would visit every file below
 * it, node_modules included.
 */
export function createDirectoryWatcher({ onChange, onError }: WatchListener): (directoryUri: string) => void {
  const watchers = new Map<string, FSWatcher>();
  /** A watcher follows its directory when that is moved, and ends when it is deleted. */
  const closeSubtree = (directory: string): void => {
    if (!watchers.has(directory)) return;
    for (const [uri, watcher] of watchers) {
      if (!uri.startsWith(directory)) continue;
      watcher.close();
      watchers.delete(uri);
    }
  };
  const handleError = (error: NodeJS.ErrnoException): void => {
    if (!UNREADABLE_CODES.has(error.code ?? '')) onError(error);
  };
  return (directory) => {
    if (watchers.has(directory) || !directory.startsWith('file:')) return;
    try {
      const watcher = watch(toFilePath(directory), { persistent: false }, (eventType, name) => {
        const uri = name === null ? directory.slice(0, -1) : joinUri(directory, name);
        const isCreatedOrDeleted = eventType === 'rename' || name === null;
        if (isCreatedOrDeleted) closeSubtree(`${uri}/`);
        onChange(uri, isCreatedOrDeleted);
      });
      watchers.set(directory, watcher.on('error', handleError));
    } catch (error) {
      handleError(error as NodeJS.ErrnoException);
    }
  };
}
