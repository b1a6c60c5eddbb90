import {
  commands,
  Disposable,
  MarkdownString,
  OverviewRulerLane,
  Selection,
  TextEditorRevealType,
  ThemeColor,
  window,
  workspace,
  type Range,
  type TextEditor,
  type Uri,
  type ViewColumn,
} from 'vscode';

/** Highlights a line of a robots.txt, optionally with a hover that explains it. */
export class Highlighter implements Disposable {
  private readonly decoration = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px dotted',
    outlineColor: new ThemeColor('contrastActiveBorder'),
    overviewRulerColor: new ThemeColor('editorOverviewRuler.findMatchForeground'),
    overviewRulerLane: OverviewRulerLane.Center,
  });
  private editor: TextEditor | undefined;
  private scrolledFrom: Range | undefined;
  // An explanation is about one version of the text.
  private readonly subscription = workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (document === this.editor?.document && contentChanges.length > 0) this.clear();
  });

  /** For the active item of a quick pick. `clear` restores the scroll position. */
  preview(editor: TextEditor, range: Range | undefined): void {
    if (editor !== this.editor) this.clear();
    this.editor = editor;
    editor.setDecorations(this.decoration, range ? [range] : []);
    if (!range || editor.visibleRanges.some((visible) => visible.contains(range))) return;
    this.scrolledFrom ??= editor.visibleRanges[0];
    editor.revealRange(range, TextEditorRevealType.InCenter);
  }

  async explain(uri: Uri, range: Range, markdown: string, fallbackColumn?: ViewColumn): Promise<void> {
    this.clear();
    const editor = (this.editor = await revealRange(uri, range, fallbackColumn));
    editor.setDecorations(this.decoration, [
      { range: editor.document.lineAt(range.start).range, hoverMessage: new MarkdownString(markdown) },
    ]);
    await commands.executeCommand('editor.action.showHover');
  }

  clear(): void {
    this.editor?.setDecorations(this.decoration, []);
    if (this.scrolledFrom) this.editor?.revealRange(this.scrolledFrom, TextEditorRevealType.InCenter);
    this.editor = this.scrolledFrom = undefined;
  }

  dispose(): void {
    Disposable.from(this.decoration, this.subscription).dispose();
  }
}

/** Shows a file in the column where it is visible already, if it is. */
export async function showDocument(uri: Uri, fallbackColumn?: ViewColumn): Promise<TextEditor> {
  const showsUri = ({ document }: TextEditor): boolean => document.uri.toString() === uri.toString();
  // A diff editor has no column of its own, and should stay as it is.
  const active = window.activeTextEditor;
  if (active && showsUri(active) && active.viewColumn === undefined && fallbackColumn === undefined)
    return active;
  const viewColumn = window.visibleTextEditors.find(showsUri)?.viewColumn ?? fallbackColumn;
  return window.showTextDocument(uri, viewColumn === undefined ? {} : { viewColumn });
}

export async function revealRange(uri: Uri, range: Range, fallbackColumn?: ViewColumn): Promise<TextEditor> {
  const editor = await showDocument(uri, fallbackColumn);
  editor.selection = new Selection(range.start, range.start);
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  return editor;
}
