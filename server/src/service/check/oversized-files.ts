import { MAX_FILE_BYTES } from '../../base/limits.ts';
import { HEADER_NAME } from '../../directives/headers/header.ts';
import { mayHoldJsxDirective } from '../../directives/html/jsx.ts';
import { isPageKind } from '../../project/file-kinds.ts';
import type { InputFile } from '../files/input-files.ts';

/** Longer than any match of the searches, so that none is split between two chunks. */
const OVERLAP_LENGTH = 1000;

/** Whether a file that a directory walk found exceeds the size limit, but cannot hold a robots tag or header. */
export async function isIrrelevantOversizedFile({
  uri,
  kind,
  project,
  isNamed,
}: InputFile): Promise<boolean> {
  if (isNamed || !isPageKind(kind)) return false;
  const { files } = project.environment.host;
  if (((await files.stat(uri))?.byteCount ?? 0) <= MAX_FILE_BYTES) return false;
  // A script of this size is a bundle, whose JSX is compiled.
  if (uri.endsWith('.js')) return true;
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of files.stream(uri)) {
    // UTF-16 has a null byte in each ASCII character.
    text = text.slice(-OVERLAP_LENGTH) + decoder.decode(chunk).replaceAll('\0', '');
    if (mayHoldJsxDirective(text) || HEADER_NAME.test(text)) return false;
  }
  return true;
}
