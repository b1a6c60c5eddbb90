import {
  CodeLens,
  commands,
  Disposable,
  EventEmitter,
  l10n,
  languages,
  Location,
  MarkdownString,
  Range,
  Selection,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  ThemeColor,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextEditorSelectionChangeEvent,
} from 'vscode';
import { quoteCodeSpans } from '../../common/plain-text.ts';
import type { ResultOf } from '../../common/protocol.ts';
import { hasTab, isGeneratorDocument, openAsRobots, PREVIEW_SCHEME } from './documents.ts';
import type { Server } from './server.ts';
import { escapeQuickPickLabel, getErrorMessage, showError, toRange } from './ui.ts';

type Preview = ResultOf<'previewRobots'>;

const SELECTOR = { scheme: PREVIEW_SCHEME };

/** The generated text of generators, as read-only documents that follow each edit. */
export class Previews implements Disposable {
  private readonly server: Server;
  /** By the URI of the preview. */
  private readonly previews = new Map<string, Preview>();
  private readonly selectedLabels = new Map<string, string>();
  private readonly textChanged = new EventEmitter<Uri>();
  private readonly lensesChanged = new EventEmitter<void>();
  private readonly holeDecoration = window.createTextEditorDecorationType({
    border: '1px dashed',
    borderColor: new ThemeColor('editorWarning.foreground'),
  });
  private readonly subscription: Disposable;

  constructor(server: Server) {
    this.server = server;
    this.subscription = Disposable.from(
      this.textChanged,
      this.lensesChanged,
      this.holeDecoration,
      workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
        onDidChange: this.textChanged.event,
        provideTextDocumentContent: (uri) => this.loadText(uri),
      }),
      languages.registerCodeLensProvider(SELECTOR, {
        onDidChangeCodeLenses: this.lensesChanged.event,
        provideCodeLenses: ({ uri }) => this.getLenses(uri),
      }),
      languages.registerDefinitionProvider(SELECTOR, {
        provideDefinition: ({ uri }, { line }) => this.findSource(uri, line),
      }),
      server.onDidChangeWorkspace(() => {
        for (const { uri } of workspace.textDocuments)
          if (uri.scheme === PREVIEW_SCHEME && hasTab(uri)) this.textChanged.fire(uri);
      }),
      window.onDidChangeTextEditorSelection((event) => void this.revealSource(event).catch(showError)),
      window.onDidChangeVisibleTextEditors(() => this.decorateHoles()),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === PREVIEW_SCHEME) this.decorateHoles();
      }),
      workspace.onDidCloseTextDocument(({ uri }) => {
        if (!hasTab(uri)) this.previews.delete(uri.toString());
      }),
      window.onDidChangeActiveTextEditor(updateMenuContext),
    );
    updateMenuContext();
  }

  async show(sourceUri: Uri): Promise<void> {
    // The request fails with the cause if the file yields no robots.txt.
    await this.server.request('robotsTxt/previewRobots', { uri: sourceUri.toString() });
    const uri = Uri.from({
      scheme: PREVIEW_SCHEME,
      path: `${sourceUri.path}/robots.txt`,
      query: sourceUri.toString(),
    });
    this.textChanged.fire(uri);
    const document = await openAsRobots(uri);
    await window.showTextDocument(document, {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  async selectVariant(uri: Uri): Promise<void> {
    const preview = this.previews.get(uri.toString());
    if (!preview) return;
    const items = preview.variants.map((variant, index) => ({
      label: escapeQuickPickLabel(variant.label),
      description: [
        !variant.mayBeProduction && l10n.t('not production'),
        index === preview.selectedIndex && l10n.t('shown'),
      ]
        .filter(Boolean)
        .join(' · '),
      detail: escapeQuickPickLabel(variant.summary ?? l10n.t('Access unknown: a part cannot be evaluated')),
      variant,
    }));
    const selected = await window.showQuickPick(items, { title: l10n.t('Which variant?') });
    if (!selected) return;
    this.selectedLabels.set(uri.toString(), selected.variant.label);
    this.textChanged.fire(uri);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async loadText(uri: Uri): Promise<string> {
    const key = uri.toString();
    try {
      const preview = await this.server.request('robotsTxt/previewRobots', {
        uri: uri.query,
        label: this.selectedLabels.get(key),
      });
      this.previews.set(key, preview);
      return preview.text;
    } catch (error) {
      // VS Code would keep the previous text after a rejection.
      this.previews.delete(key);
      return `# ${quoteCodeSpans(getErrorMessage(error))}\n`;
    } finally {
      this.lensesChanged.fire();
      this.decorateHoles();
    }
  }

  private getLenses(uri: Uri): CodeLens[] {
    const { variants = [], selectedIndex = 0 } = this.previews.get(uri.toString()) ?? {};
    if (variants.length < 2) return [];
    const label = escapeQuickPickLabel(variants[selectedIndex]?.label ?? '');
    const title = l10n.t('Variant {0} of {1}: {2}', selectedIndex + 1, variants.length, label);
    return [
      new CodeLens(new Range(0, 0, 0, 0), { title, command: 'robotsTxt.selectVariant', arguments: [uri] }),
    ];
  }

  private findSource(uri: Uri, line: number): Location | undefined {
    const source = this.previews.get(uri.toString())?.lineSources[line];
    return source ? new Location(Uri.parse(source.uri), toRange(source.range)) : undefined;
  }

  /** The focus stays in the preview, so that its text can still be selected and copied. */
  private async revealSource({
    textEditor,
    selections: [selection],
    kind,
  }: TextEditorSelectionChangeEvent): Promise<void> {
    const { uri } = textEditor.document;
    const source =
      kind === TextEditorSelectionChangeKind.Mouse &&
      selection?.isEmpty &&
      this.findSource(uri, selection.active.line);
    if (!source) return;
    const otherEditors = window.visibleTextEditors.filter(
      ({ viewColumn }) => viewColumn && viewColumn !== textEditor.viewColumn,
    );
    const sourceEditor =
      otherEditors.find(({ document }) => document.uri.toString() === source.uri.toString()) ??
      otherEditors[0];
    const editor = await window.showTextDocument(source.uri, {
      viewColumn: sourceEditor?.viewColumn ?? ViewColumn.Beside,
      preserveFocus: true,
    });
    editor.selection = new Selection(source.range.start, source.range.end);
    editor.revealRange(source.range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private decorateHoles(): void {
    for (const editor of window.visibleTextEditors) {
      if (editor.document.uri.scheme !== PREVIEW_SCHEME) continue;
      const holes = this.previews.get(editor.document.uri.toString())?.holes ?? [];
      editor.setDecorations(
        this.holeDecoration,
        holes.map(({ range, reason }) => ({
          range: toRange(range),
          hoverMessage: new MarkdownString().appendText(quoteCodeSpans(reason)),
        })),
      );
    }
  }
}

function updateMenuContext(): void {
  // `resourcePath` is the file system path of a local file, and else the path of the URI.
  const paths = window.visibleTextEditors.flatMap(({ document }) =>
    isGeneratorDocument(document) ? [document.uri.fsPath, document.uri.path] : [],
  );
  void commands.executeCommand('setContext', 'robotsTxtGeneratorPaths', paths);
}
