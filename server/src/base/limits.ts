import { InputError } from './input-error.ts';
import { t, type Message } from './message.ts';

const MEGABYTE = 1024 * 1024;

/** Only the first 500 KiB count, but a file is read whole so that it can be written back. */
export const MAX_ROBOTS_FILE_BYTES = 64 * MEGABYTE;

/** Pages, templates, server configuration and saved tests. */
export const MAX_FILE_BYTES = 10 * MEGABYTE;

/** Our configuration and .gitignore files, which take a hundred times their size in memory. */
export const MAX_CONFIG_BYTES = MEGABYTE;

/** After unpacking, as in the sitemap protocol. */
export const MAX_SITEMAP_BYTES = 50 * MEGABYTE;

/** A local sitemap past the limit of the protocol is still checked, up to this size. */
export const MAX_SITEMAP_FILE_BYTES = 80 * MEGABYTE;

/** The checks across files keep each in memory. The protocol allows a fifth of this. */
export const MAX_SITEMAP_ENTRY_COUNT = 250_000;

/** For one recursive walk. */
export const MAX_WALKED_FILE_COUNT = 500_000;

/** Each is tried on every URL of a sitemap. Real files have a handful. */
export const MAX_HOST_HEADER_COUNT = 100;

/** For computing the paths of those headers. */
export const MAX_HOST_FILE_BYTES = MEGABYTE;

export function createSizeError(name: Message, limit: number): InputError {
  return new InputError(t('{0} is larger than the limit of {1} MB.', name, Math.round(limit / MEGABYTE)));
}
