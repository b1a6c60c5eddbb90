import { commands, l10n, Uri, window, workspace, type TextDocument } from 'vscode';
import { hasTab, isRobotsDocument, openAsRobots, PREVIEW_SCHEME, ROBOTS_LANGUAGE } from './documents.ts';
import type { Server } from './server.ts';
import { escapeNotificationText, escapeQuickPickLabel } from './ui.ts';

/**
 * The robots.txt for a command: that of `argument`, else a visible one, else one of the workspace or the tabs.
 * If there is none, it prompts the user and returns undefined.
 * @param argument A URI from a lens or a menu, or whatever a key binding passed.
 */
export async function findRobots(server: Server, argument?: unknown): Promise<TextDocument | undefined> {
  const uri =
    typeof argument === 'string' ? Uri.parse(argument) : argument instanceof Uri ? argument : undefined;
  if (uri) return openAsRobots(getSourceUri(uri));
  const visibleEditor = [window.activeTextEditor, ...window.visibleTextEditors].find(
    (editor) => editor && isRobotsDocument(editor.document),
  );
  if (visibleEditor) return workspace.openTextDocument(getSourceUri(visibleEditor.document.uri));

  const { files: workspaceFiles, unsupportedGenerator } = await server.request('robotsTxt/findRobots', {});
  // A new file in a background tab has no path in the workspace.
  const openFiles = workspace.textDocuments
    .filter((document) => document.languageId === ROBOTS_LANGUAGE && hasTab(document.uri))
    .map((document) => document.uri.toString());
  const files = [...new Set([...workspaceFiles, ...openFiles])];
  if (files.length === 0) {
    void showMissingRobotsPrompt(unsupportedGenerator?.uri);
    return undefined;
  }
  const items = files.map((file) => ({
    label: escapeQuickPickLabel(workspace.asRelativePath(Uri.parse(file))),
    file,
  }));
  const selected =
    items.length === 1 ? items[0] : await window.showQuickPick(items, { title: l10n.t('Which robots.txt?') });
  return selected && openAsRobots(Uri.parse(selected.file));
}

/** A command in a preview applies to its generator. */
function getSourceUri(uri: Uri): Uri {
  return uri.scheme === PREVIEW_SCHEME ? Uri.parse(uri.query) : uri;
}

/** @param generatorUri Code that serves a robots.txt and cannot be evaluated. */
async function showMissingRobotsPrompt(generatorUri: string | undefined): Promise<void> {
  const fromSite = { title: l10n.t('Open from Site'), command: 'robotsTxt.openFromSite' };
  const create = { title: l10n.t('Create robots.txt'), command: 'robotsTxt.createRobots' };
  const choice = await (generatorUri
    ? window.showWarningMessage(
        l10n.t(
          'No robots.txt was read: {0} serves one, and it cannot be evaluated. Open the one of the running site instead.',
          escapeNotificationText(workspace.asRelativePath(Uri.parse(generatorUri))),
        ),
        fromSite,
      )
    : window.showInformationMessage(
        l10n.t('This workspace has no robots.txt. Without one, crawlers may fetch everything.'),
        create,
        fromSite,
      ));
  if (choice) await commands.executeCommand(choice.command);
}
