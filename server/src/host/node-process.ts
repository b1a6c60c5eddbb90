import { once } from 'node:events';
import { relative, resolve, sep } from 'node:path';
import { styleText } from 'node:util';
import type { ByteStream } from '../base/byte-stream.ts';
import { toFilePath, toFileUri } from './node-file-system.ts';

export type TextStyle = 'red' | 'green' | 'yellow' | 'blue' | 'dim' | 'bold';

/** The standard streams and the working directory, as the command line uses them. */
export interface ProcessIo {
  readonly stdin: ByteStream;
  readonly isStdoutTerminal: boolean;
  readonly isStderrTerminal: boolean;
  /** Resolves when the consumer has caught up, so that output never accumulates in memory. */
  readonly writeStdout: (text: string | Uint8Array) => Promise<void>;
  readonly writeStderr: (text: string) => void;
  readonly colorizeText: (style: TextStyle, text: string) => string;
  /** The URI of a path argument. */
  readonly resolvePath: (path: string) => string;
}

export function createProcessIo(): ProcessIo {
  const { stdout, stderr } = process;
  // `robots-txt check | head` closes the pipe. The command runs to its end, so that its exit code stays true.
  let writeError: NodeJS.ErrnoException | undefined;
  stdout.on('error', (error) => (writeError = error));
  stderr.on('error', () => undefined);
  const hasColors = stdout.isTTY && stdout.hasColors();
  return {
    get stdin() {
      return process.stdin;
    },
    isStdoutTerminal: stdout.isTTY,
    isStderrTerminal: stderr.isTTY,
    async writeStdout(text) {
      if (!writeError && text.length > 0 && !stdout.write(text))
        await once(stdout, 'drain').catch(() => undefined);
      if (writeError && writeError.code !== 'EPIPE') throw writeError;
    },
    writeStderr: (text) => void stderr.write(text),
    colorizeText: (style, text) => (hasColors ? styleText(style, text) : text),
    resolvePath: (path) => toFileUri(resolve(path)),
  };
}

/** The path from the working directory, with forward slashes on every platform. */
export function formatDisplayPath(uri: string): string {
  return uri.startsWith('file:') ? relative(process.cwd(), toFilePath(uri)).split(sep).join('/') || '.' : uri;
}
