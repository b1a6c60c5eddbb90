import { commands, l10n, Range, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import { ROBOTS_LANGUAGE } from '../documents.ts';
import type { Services } from '../services.ts';
import { escapeNotificationText, escapeQuickPickLabel } from '../ui.ts';

type RobotsTarget = ResultOf<'listRobotsTargets'>[number];

export async function createRobots({ server }: Services): Promise<void> {
  const targets = await server.request('robotsTxt/listRobotsTargets', {});
  if (targets.length === 0)
    return showStarters(await workspace.openTextDocument({ language: ROBOTS_LANGUAGE }));
  const target = targets.length === 1 ? targets[0] : await pickTarget(targets);
  if (!target || (target.existingUri && !(await showExistingFile(Uri.parse(target.existingUri))))) return;

  const uri = await askForFile(Uri.parse(target.proposedUri));
  if (!uri) return;
  await showStarters(await createEmptyDocument(uri));
  if (target.needsRoute) {
    void window.showInformationMessage(
      l10n.t(
        '{0} serves this file only through a route. Add one for /robots.txt that renders it as text/plain.',
        target.frameworkName ?? '',
      ),
    );
  }
}

async function pickTarget(targets: readonly RobotsTarget[]): Promise<RobotsTarget | undefined> {
  const items = targets
    .toSorted((a, b) => Number(a.existingUri !== undefined) - Number(b.existingUri !== undefined))
    .map((target) => ({
      label: escapeQuickPickLabel(
        workspace.asRelativePath(Uri.parse(target.existingUri ?? target.proposedUri)),
      ),
      description: [target.frameworkName, target.existingUri && l10n.t('exists already')]
        .filter(Boolean)
        .join(' · '),
      target,
    }));
  return (await window.showQuickPick(items, { title: l10n.t('Create robots.txt for which site?') }))?.target;
}

async function askForFile(defaultUri: Uri): Promise<Uri | undefined> {
  // A native dialog opens elsewhere if the directory is missing, as an unused static directory may be.
  const directory = Uri.joinPath(defaultUri, '..');
  const isMissing = await workspace.fs.stat(directory).then(
    () => false,
    () => true,
  );
  if (isMissing) await workspace.fs.createDirectory(directory);
  const title = l10n.t('Create robots.txt in the directory that is served as the root of the site');
  const uri = await window.showSaveDialog({ title, defaultUri });
  if (isMissing && !uri?.path.startsWith(`${directory.path}/`)) await workspace.fs.delete(directory);
  return uri;
}

/** Returns whether the user still wants to create a file. */
async function showExistingFile(uri: Uri): Promise<boolean> {
  const { document } = await window.showTextDocument(uri);
  if (document.languageId === ROBOTS_LANGUAGE && document.getText().trim() === '') {
    await showStarters(document);
    return false;
  }
  const message = l10n.t('This site already gets its robots.txt from {0}.', workspace.asRelativePath(uri));
  const choice = await window.showInformationMessage(
    escapeNotificationText(message),
    l10n.t('Create Anyway…'),
  );
  return choice !== undefined;
}

/** The save dialog has confirmed the replacement of an existing file. It is emptied only in the editor, so Undo restores it. */
async function createEmptyDocument(uri: Uri): Promise<TextDocument> {
  const creation = new WorkspaceEdit();
  creation.createFile(uri, { ignoreIfExists: true });
  await workspace.applyEdit(creation);
  const document = await workspace.openTextDocument(uri);
  const deletion = new WorkspaceEdit();
  deletion.delete(uri, new Range(0, 0, document.lineCount, 0));
  await workspace.applyEdit(deletion);
  return document;
}

async function showStarters(document: TextDocument): Promise<void> {
  await window.showTextDocument(document);
  await commands.executeCommand('editor.action.triggerSuggest');
}
