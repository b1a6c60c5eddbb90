import { unzipSync } from 'fflate';
import { formatCodeSpan, formatList } from '../base/format-text.ts';
import { getErrorMessage, InputError } from '../base/input-error.ts';
import { createSizeError, MAX_SITEMAP_BYTES } from '../base/limits.ts';
import { t, type Message } from '../base/message.ts';
import { createNote } from '../base/notice.ts';
import type { ListContext } from './list-item.ts';

/** macOS adds a resource fork for each file. */
const LIST_NAME = /^(?!__MACOSX\/).*(?:\.(?:csv|tsv|txt)|sitemap[^/]*\.xml)$/i;

const SAMPLE_BYTES = 64 * 1024;

/** A table that describes an export has at most this many rows. */
const MAX_METADATA_LINE_COUNT = 12;

export interface ArchiveMember {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The members that hold URLs. Search Console's export has one, beside tables of queries, countries and filters. */
export function extractLists(archive: Uint8Array, name: string, { addNotice }: ListContext): ArchiveMember[] {
  const members = Object.entries(extractFiles(archive, name)).map(([path, bytes]) => {
    // Without the NUL bytes, UTF-16 reads like ASCII.
    const sample = new TextDecoder().decode(bytes.subarray(0, SAMPLE_BYTES)).replaceAll('\0', '');
    return { path, bytes, role: /\.xml$/i.test(path) ? 'list' : classifyTable(sample) };
  });
  const role = members.some((member) => member.role === 'list') ? 'list' : 'fallback';
  const lists = members.filter((member) => member.role === role);
  if (lists.length === 0) {
    throw new InputError(
      t(
        '{0} is a ZIP archive with no list of URLs in it. If it is a spreadsheet, save it as CSV in UTF-8.',
        name,
      ),
    );
  }
  addNotice(createNote(t('The URLs of {0} were read from {1}.', name, formatPaths(lists))));
  const skipped = members.filter((member) => role === 'list' && member.role === 'fallback');
  if (skipped.length > 0)
    addNotice(
      createNote(
        t(
          'Skipped as tables of metadata or search queries: {0}. To test one, extract it.',
          formatPaths(skipped),
        ),
      ),
    );
  return lists.map(({ path, bytes }) => ({ name: `${name}/${path}`, bytes }));
}

function formatPaths(members: readonly { readonly path: string }[]): Message {
  return formatList(members.map(({ path }) => formatCodeSpan(path)));
}

/** A `fallback` is read only if there is no `list`: a filter or a search query may also be a URL. */
function classifyTable(sample: string): 'list' | 'fallback' | 'other' {
  const lines = sample
    .replace(/"[^"]*"/g, (cell) => cell.replaceAll('\n', ' '))
    .split(/[\r\n]+/)
    .filter((line) => line !== '');
  const urlLines = lines.filter((line) => /(?:^|[,;|\t])"?(?:https?:\/)?\//i.test(line));
  if (urlLines.length === 0) return 'other';
  const isMetadata =
    lines.length <= MAX_METADATA_LINE_COUNT &&
    lines[0]?.split(',').length === 2 &&
    !urlLines.some((line) => /^"?(?:https?:\/)?\//i.test(line));
  return isMetadata || urlLines.length * 2 < lines.length - 1 ? 'fallback' : 'list';
}

function extractFiles(archive: Uint8Array, name: string): Record<string, Uint8Array> {
  let byteCount = 0;
  try {
    return unzipSync(archive, {
      filter(file) {
        if (!LIST_NAME.test(file.name)) return false;
        byteCount += Math.max(file.originalSize, file.size);
        if (byteCount > MAX_SITEMAP_BYTES) throw createSizeError(name, MAX_SITEMAP_BYTES);
        return true;
      },
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(t('{0} is a damaged ZIP archive: {1}.', name, getErrorMessage(error)));
  }
}
