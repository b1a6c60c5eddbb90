import { l10n, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { Range } from '../../common/protocol.ts';
import { revealRange } from './highlighter.ts';
import { toRange } from './ui.ts';

export function assertWritable({ isUntitled, uri }: TextDocument): void {
  if (!isUntitled && !workspace.fs.isWritableFileSystem(uri.scheme))
    throw new Error(l10n.t('This robots.txt is read-only.'));
}

/** Applies an edit that the server planned for `version` of `document`, as one undo step. */
export async function applyPlannedEdit(
  document: TextDocument,
  version: number,
  { range, newText }: { readonly range: Range; readonly newText: string },
): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, toRange(range), newText);
  if (document.version !== version || !(await workspace.applyEdit(edit)))
    throw new Error(l10n.t('The file changed in the meantime. Run the command again.'));
  await revealRange(document.uri, toRange(range));
}
