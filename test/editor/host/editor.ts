import { commands, languages, Range, Uri, window, workspace, WorkspaceEdit } from 'vscode';

const LENS_TIMEOUT_MS = 20_000;
const MAX_RESOLVED_LENS_COUNT = 100;

export const getWorkspaceUri = (path) => Uri.joinPath(workspace.workspaceFolders[0].uri, path);

export async function showDocument(target) {
  return (await window.showTextDocument(await workspace.openTextDocument(target))).document;
}

/** Writes a file into the workspace, and opens it. */
export async function createDocument(path, content) {
  await workspace.fs.writeFile(getWorkspaceUri(path), Buffer.from(content));
  return showDocument(getWorkspaceUri(path));
}

export async function replaceRange({ uri }, range, text) {
  const edit = new WorkspaceEdit();
  edit.replace(uri, range, text);
  await workspace.applyEdit(edit);
}

export const getPosition = (document, text) => document.positionAt(document.getText().indexOf(text));

export function getRange(document, text) {
  const start = getPosition(document, text);
  return new Range(start, start.translate(0, text.length));
}

/** Calls one of the `vscode.execute…Provider` commands, which ask every extension as the editor would. */
export const executeProvider = (feature, { uri }, ...args) =>
  commands.executeCommand(`vscode.execute${feature}Provider`, uri, ...args);

/** Waits until a file has a finding of ours, or no longer has it. */
export function waitForDiagnostic({ uri }, id, isPresent = true) {
  return new Promise((resolve) => {
    const checkDiagnostics = () => {
      const found = languages.getDiagnostics(uri).find(({ code }) => code?.value === id);
      if (Boolean(found) !== isPresent) return;
      listener.dispose();
      resolve(found);
    };
    const listener = languages.onDidChangeDiagnostics(checkDiagnostics);
    checkDiagnostics();
  });
}

/** A cancelled request gives an empty list, and there is no event for new lenses, so the request is repeated. */
export async function waitForLenses(document) {
  const deadline = performance.now() + LENS_TIMEOUT_MS;
  while (performance.now() < deadline) {
    const lenses = await executeProvider('CodeLens', document, MAX_RESOLVED_LENS_COUNT);
    if (lenses.length > 0) return lenses;
  }
  throw new Error(`${document.uri.path} has no lenses after ${LENS_TIMEOUT_MS} ms.`);
}

export async function applyFirstFix(document, id) {
  const { range } = await waitForDiagnostic(document, id);
  const actions = await executeProvider('CodeAction', document, range, 'quickfix');
  await workspace.applyEdit(actions.find(({ isPreferred }) => isPreferred).edit);
}

export async function getCompletionLabels(document, position) {
  return (await executeProvider('CompletionItem', document, position)).items.map(
    ({ label }) => label.label ?? label,
  );
}

export async function getHoverText(document, text) {
  const hovers = await executeProvider('Hover', document, getPosition(document, text).translate(0, 1));
  return hovers.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
}
