import { l10n, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import { quoteCodeSpans } from '../../../common/plain-text.ts';
import type { ParamsOf, ResultOf, ServerRequests } from '../../../common/protocol.ts';
import type { Server } from '../server.ts';
import { escapeNotificationText, toRange } from '../ui.ts';

type SaveTestParams = ParamsOf<ServerRequests['robotsTxt/saveTest']>;

export async function saveTest(server: Server, test: SaveTestParams): Promise<void> {
  const plan = await server.request('robotsTxt/saveTest', test);
  if (!(await confirmPlan(plan))) return;
  const target = Uri.parse(plan.target);
  if (plan.edit) await writeTest(server, test, target);

  const name = workspace.asRelativePath(target);
  const message = !plan.edit
    ? l10n.t('{0} has this test already.', name)
    : plan.conflict === undefined
      ? l10n.t('Saved the test in {0}.', name)
      : l10n.t('Updated the test in {0}.', name);
  if (await window.showInformationMessage(escapeNotificationText(message), l10n.t('Open')))
    await window.showTextDocument(target);
}

async function confirmPlan({ conflict, wouldBePublished, target }: ResultOf<'saveTest'>): Promise<boolean> {
  const confirm = async (message: string, detail: string, action: string): Promise<boolean> =>
    (await window.showWarningMessage(message, { modal: true, detail: quoteCodeSpans(detail) }, action)) ===
    action;
  if (conflict !== undefined)
    return confirm(l10n.t('A saved test expects the opposite verdict.'), conflict, l10n.t('Update Test'));
  if (!wouldBePublished) return true;
  return confirm(
    l10n.t('The test file would be published with the site.'),
    l10n.t(
      'Tests run only inside the workspace, and all of it is the web root. Leave {0} out of your deployment, or anyone can read which URLs you test.',
      workspace.asRelativePath(Uri.parse(target)),
    ),
    l10n.t('Save Test'),
  );
}

/** Edits through the editor, so that unsaved changes in the file are neither lost nor saved. */
async function writeTest(server: Server, test: SaveTestParams, target: Uri): Promise<void> {
  const creation = new WorkspaceEdit();
  creation.createFile(target, { ignoreIfExists: true });
  await workspace.applyEdit(creation);

  const document = await workspace.openTextDocument(target);
  const wasDirty = document.isDirty;
  // The file may have changed while a dialog was open.
  const { edit } = await server.request('robotsTxt/saveTest', { ...test, target: target.toString() });
  if (!edit) return;
  const change = new WorkspaceEdit();
  change.replace(target, toRange(edit.range), edit.text);
  const isWritten = (await workspace.applyEdit(change)) && (wasDirty || (await document.save()));
  if (!isWritten) throw new Error(l10n.t('{0} could not be written.', workspace.asRelativePath(target)));
}
