import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { URI } from 'vscode-uri';
import { readStream } from '../base/byte-stream.ts';
import { getErrorMessage, InputError } from '../base/input-error.ts';
import { createSizeError } from '../base/limits.ts';
import { t } from '../base/message.ts';
import { REPLACEMENT_CHARACTER } from '../base/utf8.ts';
import type { FileSystem } from '../project/host.ts';

const TIME_SLICE_MS = 8;
const STREAM_CHUNK_BYTES = 64 * 1024;
/** Standard input and a shell's process substitution. Any other pipe may never get a writer. */
const INHERITED_PIPE = /^\/(?:dev\/(?:stdin$|null$|fd\/)|proc\/self\/fd\/)/;

export function toFileUri(path: string): string {
  return URI.file(path).toString();
}

export function toFilePath(uri: string): string {
  return URI.parse(uri).fsPath;
}

/**
 * Synchronous calls read files several times as fast as the thread pool does. They yield to the event loop
 * after each time slice, so that a language server stays responsive.
 * @param formatUri Names a file in error messages.
 */
export function createNodeFileSystem(formatUri: (uri: string) => string): FileSystem {
  let sliceEnd = 0;
  const withPath = async <Result>(
    uri: string,
    action: (path: string) => Result | Promise<Result>,
  ): Promise<Result> => {
    if (performance.now() > sliceEnd) {
      await setImmediate();
      sliceEnd = performance.now() + TIME_SLICE_MS;
    }
    try {
      return await action(toFilePath(uri));
    } catch (error) {
      throw toInputError(error, toFilePath(uri), formatUri(uri));
    }
  };
  /** The caller closes `fd`. Without O_NONBLOCK, opening a FIFO waits for a writer. */
  const openRegularFile = (uri: string, path: string): { fd: number; byteCount: number } => {
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(fd);
    if (stats.isFile()) return { fd, byteCount: stats.size };
    closeSync(fd);
    throw new InputError(
      stats.isDirectory()
        ? t('{0} is a directory, not a file.', formatUri(uri))
        : t('{0} is a pipe or a device, not a regular file.', formatUri(uri)),
    );
  };
  async function* stream(uri: string): AsyncGenerator<Uint8Array> {
    if (INHERITED_PIPE.test(toFilePath(uri))) {
      try {
        yield* createReadStream(toFilePath(uri)) as AsyncIterable<Uint8Array>;
        return;
      } catch (error) {
        throw toInputError(error, toFilePath(uri), formatUri(uri));
      }
    }
    const { fd } = await withPath(uri, (path) => openRegularFile(uri, path));
    const readChunk = (): Uint8Array => {
      const buffer = Buffer.allocUnsafe(STREAM_CHUNK_BYTES);
      return buffer.subarray(0, readSync(fd, buffer));
    };
    try {
      for (let chunk; (chunk = await withPath(uri, readChunk)).length > 0;) yield chunk;
    } finally {
      closeSync(fd);
    }
  }
  return {
    stream,
    read: (uri, maxBytes) =>
      withPath(uri, (path) => {
        if (INHERITED_PIPE.test(path)) return readStream(stream(uri), maxBytes, formatUri(uri));
        const { fd, byteCount } = openRegularFile(uri, path);
        try {
          if (byteCount > maxBytes) throw createSizeError(formatUri(uri), maxBytes);
          return readFileSync(fd);
        } finally {
          closeSync(fd);
        }
      }),
    list: (uri) =>
      withPath(uri, (path) =>
        readdirSync(path, { withFileTypes: true }).map((entry) => ({
          name: entry.name,
          isDirectory: entry.isDirectory(),
          isLink: entry.isSymbolicLink(),
        })),
      ),
    stat: (uri) =>
      withPath(uri, (path) => {
        const stats = statSync(path, { throwIfNoEntry: false });
        return stats && { isDirectory: stats.isDirectory(), byteCount: stats.size };
      }),
    resolveLinks: (uri) => withPath(uri, (path) => toFileUri(realpathSync.native(path))),
    write: (uri, text) =>
      withPath(uri, async (path) => {
        // A rename would replace a read-only file.
        if (statSync(path, { throwIfNoEntry: false })) accessSync(path, constants.W_OK);
        const { default: writeFileAtomic } = await import('write-file-atomic');
        await writeFileAtomic(path, text);
      }),
  };
}

/** Errors that are not from the file system are returned unchanged. */
function toInputError(error: unknown, path: string, name: string): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) return error;
  if (code !== 'ENOENT' && code !== 'ENOTDIR')
    return new InputError(t('{0} cannot be accessed: {1}', name, getErrorMessage(error)));
  if (code === 'ENOENT' && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    return new InputError(t('{0} is a link whose target does not exist.', name));
  return new InputError(
    name.includes(REPLACEMENT_CHARACTER)
      ? t('{0} cannot be read: its name is not valid UTF-8. Rename it.', name)
      : t('{0} does not exist.', name),
  );
}
