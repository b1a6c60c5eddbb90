import { Disposable, l10n, RelativePattern, Uri, window, workspace, type CancellationToken } from 'vscode';
import type { ParamsOf, ResultOf, ServerRequests } from '../../../common/protocol.ts';
import type { Server } from '../server.ts';
import { escapeQuickPickLabel } from '../ui.ts';

type LoadParams = ParamsOf<ServerRequests['robotsTxt/loadUrls']>;
export type LoadedUrls = ResultOf<'loadUrls'>;
export type UrlSource = LoadParams['source'];

/** What spreadsheets write as plain CSV, by region. */
const ENCODINGS = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'windows-1257',
  'windows-874',
  'macintosh',
  'shift_jis',
  'gbk',
  'big5',
  'euc-kr',
];

/** The list of a report, with the column and the encoding that the user chose for it. */
export class UrlList {
  readonly source: UrlSource;
  private readonly server: Server;
  private column: string | undefined;
  private encoding: string | undefined;

  constructor(server: Server, source: UrlSource) {
    this.server = server;
    this.source = source;
  }

  get name(): string {
    const { source } = this;
    if (source.kind === 'file') return workspace.asRelativePath(Uri.parse(source.uri));
    if (source.kind === 'site') return l10n.t('The files of this site');
    return source.kind === 'web' ? source.url : source.name;
  }

  load(robots: Pick<LoadParams, 'uri' | 'lastText'>, token: CancellationToken): Promise<LoadedUrls> {
    const uri = this.source.kind === 'file' ? this.source.uri : undefined;
    const unsaved = workspace.textDocuments.find(
      (document) => document.isDirty && document.uri.toString() === uri,
    );
    const params: LoadParams = unsaved
      ? {
          ...robots,
          source: { kind: 'text', name: this.name, text: unsaved.getText(), uri },
          column: this.column,
        }
      : { ...robots, source: this.source, column: this.column, encoding: this.encoding };
    return this.server.request('robotsTxt/loadUrls', params, token);
  }

  /** Asks for the next setting that `loaded` shows to be needed. */
  async pickSetting({
    ambiguousColumns,
    hasUndecodableUrls,
  }: LoadedUrls): Promise<'picked' | 'cancelled' | 'none'> {
    const pickValue = async (values: readonly string[], title: string): Promise<string | undefined> => {
      const items = values.map((value) => ({ label: escapeQuickPickLabel(value), value }));
      return (await window.showQuickPick(items, { title: escapeQuickPickLabel(title) }))?.value;
    };
    if (hasUndecodableUrls && this.encoding === undefined && this.source.kind === 'file') {
      this.encoding = await pickValue(
        ENCODINGS,
        l10n.t('{0} is not valid UTF-8. Which encoding does it have?', this.name),
      );
      return this.encoding === undefined ? 'cancelled' : 'picked';
    }
    if (ambiguousColumns.length === 0) return 'none';
    this.column = await pickValue(
      ambiguousColumns,
      l10n.t('Which column of {0} holds the URLs to test?', this.name),
    );
    return this.column === undefined ? 'cancelled' : 'picked';
  }

  /** Calls `listener` when a local list may have changed. A sitemap may be an index of the sitemaps beside it. */
  watch(robotsUri: Uri, listener: () => void): Disposable {
    if (this.source.kind === 'site') {
      const watcher = workspace.createFileSystemWatcher(
        new RelativePattern(workspace.getWorkspaceFolder(robotsUri) ?? Uri.joinPath(robotsUri, '..'), '**'),
      );
      return Disposable.from(watcher, watcher.onDidCreate(listener), watcher.onDidDelete(listener));
    }
    if (this.source.kind !== 'file') return Disposable.from();
    const uri = Uri.parse(this.source.uri);
    const isSitemap = ({ path }: Uri): boolean => /\.xml(?:\.gz)?$/i.test(path);
    return watchFile(uri, listener, isSitemap(uri) ? isSitemap : undefined);
  }
}

/** Reports edits, closing without saving, and changes on disk, also outside the workspace. */
export function watchFile(uri: Uri, listener: () => void, isRelated?: (other: Uri) => boolean): Disposable {
  const isSameFile = (other: Uri): boolean => other.toString() === uri.toString();
  const subscriptions = [
    workspace.onDidChangeTextDocument(({ document }) => isSameFile(document.uri) && listener()),
    workspace.onDidCloseTextDocument(
      (document) => !document.isUntitled && isSameFile(document.uri) && listener(),
    ),
  ];
  if (workspace.fs.isWritableFileSystem(uri.scheme) === undefined) return Disposable.from(...subscriptions);
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.joinPath(uri, '..'), '*'));
  const onEvent = (other: Uri): unknown => (isSameFile(other) || isRelated?.(other)) && listener();
  const events = [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete];
  return Disposable.from(...subscriptions, watcher, ...events.map((subscribe) => subscribe(onEvent)));
}
