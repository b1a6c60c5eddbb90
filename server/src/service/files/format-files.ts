import { readStream, type ByteStream } from '../../base/byte-stream.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_ROBOTS_FILE_BYTES } from '../../base/limits.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { applyEdits } from '../../base/span.ts';
import { decodeUtf8 } from '../../base/utf8.ts';
import { SourceFile } from '../../project/source-file.ts';
import { computeFormattingEdits } from '../../robots/syntax/formatter.ts';
import type { Workspace } from '../workspace.ts';
import { assertUtf8, findInputFiles, rewriteFile } from './input-files.ts';

export async function formatFiles(
  workspace: Workspace,
  { uris, isDryRun }: { readonly uris: readonly string[]; readonly isDryRun: boolean },
): Promise<WithNotices & { readonly changedUris: readonly string[] }> {
  const notices: Notice[] = [];
  const files = (await findInputFiles(workspace, uris, notices)).filter(
    ({ kind, isNamed }) => kind === 'robots' || isNamed,
  );
  if (files.length === 0) notices.push(createNote(t('No robots.txt was found.')));
  const changedUris: string[] = [];
  for (const file of files) {
    try {
      if (file.kind !== 'robots') throw new InputError(t('Only a robots.txt can be formatted.'));
      if (await rewriteFile(workspace, file, formatSource, { isDryRun })) changedUris.push(file.uri);
    } catch (error) {
      notices.push(createUnreadNotice(rethrowUnlessInputError(error).userMessage, file.uri));
    }
  }
  return { changedUris, notices };
}

/** Editors replace their text with `output`, so input that cannot be formatted is returned unchanged. */
export async function formatStream(
  _workspace: Workspace,
  { name, bytes }: { readonly name: string; readonly bytes: ByteStream },
): Promise<WithNotices & { readonly output: string | Uint8Array; readonly isChanged: boolean }> {
  const input = await readStream(bytes, MAX_ROBOTS_FILE_BYTES, name);
  const source = new SourceFile(decodeUtf8(input), { uri: '-', kind: 'robots', path: name });
  try {
    assertUtf8(source, input);
    const output = formatSource(source);
    return { output, isChanged: output !== source.text, notices: [] };
  } catch (error) {
    return {
      output: input,
      isChanged: false,
      notices: [createUnreadNotice(rethrowUnlessInputError(error).userMessage)],
    };
  }
}

function formatSource(source: SourceFile): string {
  return applyEdits(source.text, computeFormattingEdits(source.requireEditableRobotsFile()));
}
