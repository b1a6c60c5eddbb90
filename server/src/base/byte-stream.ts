import { createSizeError } from './limits.ts';
import type { Message } from './message.ts';

export type ByteStream = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CHUNK_BYTES = 64 * 1024;

/** Limits chunks to `CHUNK_BYTES`, which bounds the time and memory of each step of a reader. */
export async function* splitIntoChunks(bytes: ByteStream): AsyncGenerator<Uint8Array> {
  for await (const piece of bytes) {
    for (let start = 0; start < piece.length; start += CHUNK_BYTES)
      yield piece.subarray(start, start + CHUNK_BYTES);
  }
}

/** Reads at least `length` bytes as `head`. `all` repeats them. A caller that never iterates `all` must close `chunks`. */
export async function peekStream(
  chunks: AsyncGenerator<Uint8Array>,
  length: number,
): Promise<{ head: Uint8Array; all: AsyncGenerator<Uint8Array>; isComplete: boolean }> {
  const read: Uint8Array[] = [];
  let size = 0;
  for (let next; size < length && !(next = await chunks.next()).done; size += next.value.length)
    read.push(next.value);
  const head = concatenateBytes(read);
  async function* all(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return { head, all: all(), isComplete: size < length };
}

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** gzip expands up to 1,000 times, so small input chunks bound the memory of one step. */
const COMPRESSED_CHUNK_BYTES = 8192;

/** `cat *.gz` and log shippers write several gzip members into one file, which `DecompressionStream` rejects. */
export async function* gunzipStream(chunks: ByteStream, name: Message): AsyncGenerator<Uint8Array> {
  const { GzipDecoder } = await import('./gzip-decoder.ts');
  const decoder = new GzipDecoder(name);
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += COMPRESSED_CHUNK_BYTES)
      yield* splitIntoChunks(decoder.write(chunk.subarray(start, start + COMPRESSED_CHUNK_BYTES)));
  }
  yield* splitIntoChunks(decoder.end());
}

/** Reads a whole stream. Rejects one that is longer than `maxBytes`. */
export async function readStream(stream: ByteStream, maxBytes: number, name: Message): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of stream) {
    if ((byteCount += chunk.length) > maxBytes) throw createSizeError(name, maxBytes);
    chunks.push(chunk);
  }
  return concatenateBytes(chunks);
}

export function concatenateBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}
