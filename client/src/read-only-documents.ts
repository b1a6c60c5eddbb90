import {
  CodeLens,
  Disposable,
  EventEmitter,
  l10n,
  languages,
  Range,
  Uri,
  workspace,
  type Command,
  type TextDocument,
} from 'vscode';
import { LIVE_SCHEME, openAsRobots } from './documents.ts';

const BASE_SCHEME = 'robots-txt-base';

/** Fetched files and earlier versions. They are kept in memory only, so restoring a window makes no request. */
export class ReadOnlyDocuments implements Disposable {
  private readonly contents = new Map<string, { text: string; lens: Command | undefined }>();
  private readonly textChanged = new EventEmitter<Uri>();
  private readonly lensChanged = new EventEmitter<void>();
  private readonly subscription = Disposable.from(
    this.textChanged,
    this.lensChanged,
    ...[LIVE_SCHEME, BASE_SCHEME].map((scheme) =>
      workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.textChanged.event,
        provideTextDocumentContent: (uri) => this.getText(uri),
      }),
    ),
    languages.registerCodeLensProvider(
      { scheme: LIVE_SCHEME },
      {
        onDidChangeCodeLenses: this.lensChanged.event,
        provideCodeLenses: ({ uri }) => {
          const lens = this.contents.get(uri.toString())?.lens;
          return lens ? [new CodeLens(new Range(0, 0, 0, 0), lens)] : [];
        },
      },
    ),
  );

  /** @param lens Shown above the first line. */
  open(uri: Uri, text: string, lens?: Command): Promise<TextDocument> {
    this.contents.set(uri.toString(), { text, lens });
    this.textChanged.fire(uri);
    this.lensChanged.fire();
    return openAsRobots(uri);
  }

  openBase(name: string, text: string): Promise<TextDocument> {
    return this.open(
      Uri.from({ scheme: BASE_SCHEME, path: `/${name.replaceAll('/', ' ')}/robots.txt` }),
      text,
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private getText(uri: Uri): string {
    const text = this.contents.get(uri.toString())?.text;
    if (text === undefined)
      throw new Error(l10n.t('This copy was not kept. Run the command again to get a new one.'));
    return text;
  }
}
