import { Uri, window, workspace } from 'vscode';
import { escapeNotificationText } from './ui.ts';

interface ExportContent {
  readonly text: string;
  /** Takes the relative path of the saved file. */
  readonly formatConfirmation: (path: string) => string;
}

/** Asks where to save `fileName`, starting in the workspace of `sourceUri`. Creates the content only after that. */
export async function saveExport(
  fileName: string,
  sourceUri: Uri | undefined,
  createContent: () => ExportContent | Promise<ExportContent>,
): Promise<void> {
  const directory = (
    (sourceUri && workspace.getWorkspaceFolder(sourceUri)) ??
    workspace.workspaceFolders?.[0]
  )?.uri;
  const extension = fileName.slice(fileName.lastIndexOf('.') + 1);
  const target = await window.showSaveDialog({
    filters: { [extension.toUpperCase()]: [extension] },
    ...(directory && { defaultUri: Uri.joinPath(directory, fileName) }),
  });
  if (!target) return;
  const { text, formatConfirmation } = await createContent();
  await workspace.fs.writeFile(target, new TextEncoder().encode(text));
  void window.showInformationMessage(
    escapeNotificationText(formatConfirmation(workspace.asRelativePath(target))),
  );
}
