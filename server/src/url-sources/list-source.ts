import type { ByteStream } from '../base/byte-stream.ts';

/** A file, URL or stream that holds a URL list. */
export interface ListSource {
  readonly name: string;
  read(): Promise<ByteStream>;
  /** The source for an entry of a sitemap index. Throws an InputError if it must not or cannot be read. */
  resolveChild(address: string): Promise<ListSource>;
}
