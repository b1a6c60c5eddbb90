import {
  Disposable,
  l10n,
  ThemeIcon,
  Uri,
  window,
  workspace,
  type QuickInputButton,
  type QuickPickItem,
  type TextEditor,
} from 'vscode';
import type { Location, ResultOf } from '../../../common/protocol.ts';
import { revealRange } from '../highlighter.ts';
import type { Services } from '../services.ts';
import { createNoteItem, escapeQuickPickLabel, ICONS, getErrorMessage, showError, toRange } from '../ui.ts';
import { inspectUrl } from './inspect-url.ts';
import { pickCrawler } from './pick-crawlers.ts';
import { saveTest } from './save-test.ts';

export interface TestUrlOptions {
  readonly url?: string;
  /** These get the first rows. */
  readonly crawlers?: readonly string[];
}

type UrlTest = ResultOf<'testUrl'>;
type VerdictRow = ResultOf<'testUrl'>['rows'][number];

const RECENT_KEY = 'recentUrls';
const MAX_RECENT_URL_COUNT = 10;

interface Item extends QuickPickItem {
  readonly row?: VerdictRow;
  readonly location?: Location;
  readonly recentUrl?: string;
}

/** The "Test URL" quick pick, whose verdicts update as the user types. */
export class UrlPicker {
  private readonly picker = window.createQuickPick<Item>();
  private readonly uri: string;
  /** The latest request. The response to an earlier one is discarded. */
  private pending: Promise<void> = Promise.resolve();
  private testedUrl = '';
  private readonly hidden = new Promise<void>((resolve) => this.picker.onDidHide(resolve));
  private readonly services: Services;
  private readonly editor: TextEditor;
  private readonly options: TestUrlOptions;

  constructor(services: Services, editor: TextEditor, options: TestUrlOptions) {
    this.services = services;
    this.editor = editor;
    this.options = options;
    this.uri = editor.document.uri.toString();
  }

  show(): void {
    const { picker } = this;
    const { server, highlighter } = this.services;
    const otherCrawler: QuickInputButton = {
      iconPath: new ThemeIcon('robot'),
      tooltip: l10n.t('Test another crawler'),
    };
    const inspectButton: QuickInputButton = {
      iconPath: new ThemeIcon('globe'),
      tooltip: l10n.t('Inspect this URL on the live site'),
    };
    // Rows would otherwise be sorted by how well their label matches the URL.
    Object.assign(picker, {
      sortByLabel: false,
      value: this.options.url ?? '',
      buttons: [otherCrawler, inspectButton],
    });
    picker.placeholder = l10n.t('Type or paste a URL or a path, such as /blog/first-post');

    const update = (): void => void this.update();
    const subscription = Disposable.from(
      picker,
      picker.onDidChangeValue(update),
      server.onDidStart(update),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document === this.editor.document) update();
      }),
      picker.onDidChangeActive(([item]) => {
        highlighter.preview(this.editor, item?.row?.range && toRange(item.row.range));
      }),
      picker.onDidAccept(() => void this.accept().catch(showError)),
      picker.onDidTriggerButton(
        (button) =>
          void (button === inspectButton ? this.inspectLiveUrl() : this.addCrawler()).catch(showError),
      ),
      picker.onDidTriggerItemButton(({ item: { row } }) => {
        if (row && row.allowed !== null)
          saveTest(server, {
            uri: this.uri,
            url: this.testedUrl,
            crawlers: row.crawlers,
            allowed: row.allowed,
          }).catch(showError);
      }),
      picker.onDidHide(() => {
        this.saveRecentUrl();
        highlighter.clear();
        subscription.dispose();
      }),
    );
    update();
    picker.show();
  }

  private update(): Promise<void> {
    const url = this.picker.value;
    const current = (this.pending = this.loadItems(url).then(({ items, path }) => {
      if (this.pending !== current) return;
      const name = workspace.asRelativePath(this.editor.document.uri);
      this.picker.title =
        path === undefined
          ? l10n.t('Test URL against {0}', name)
          : l10n.t('Test {0} against {1}', path.slice(0, 60), name);
      this.testedUrl = path === undefined ? '' : url;
      this.picker.items = items.map((item) => Object.assign(item, { alwaysShow: true }));
      this.picker.activeItems = items.filter(({ row, recentUrl }) => row ?? recentUrl).slice(0, 1);
    }));
    return current;
  }

  private async loadItems(url: string): Promise<{ items: Item[]; path?: string }> {
    if (url.trim() === '') {
      return {
        items: this.recent.map((recentUrl) => ({
          label: `$(history) ${escapeQuickPickLabel(recentUrl)}`,
          recentUrl,
        })),
      };
    }
    try {
      const result = await this.services.server.request('robotsTxt/testUrl', {
        uri: this.uri,
        url,
        crawlers: this.options.crawlers ?? [],
      });
      return { items: createItems(result), path: result.path };
    } catch (error) {
      return {
        items: [
          {
            label: `$(warning) ${l10n.t('No verdict')}`,
            detail: escapeQuickPickLabel(getErrorMessage(error)),
          },
        ],
      };
    }
  }

  private async accept(): Promise<void> {
    // Enter right after a paste must act on the pasted URL.
    if (this.testedUrl !== this.picker.value && this.picker.value !== '') await this.update();
    const { row, location, recentUrl } = this.picker.activeItems[0] ?? {};
    const [crawler] = row?.crawlers ?? [];
    if (recentUrl !== undefined) {
      this.picker.value = recentUrl;
      await this.update();
    } else if (location) {
      await this.close();
      await revealRange(Uri.parse(location.uri), toRange(location.range));
    } else if (crawler !== undefined) {
      const { markdown, uri, range } = await this.services.server.request('robotsTxt/explainUrl', {
        uri: this.uri,
        url: this.testedUrl,
        crawler,
        variant: row?.variant,
      });
      await this.close();
      await this.services.highlighter.explain(Uri.parse(uri), toRange(range), markdown);
    }
  }

  /** Resolves once the picker has cleared its highlight, which would otherwise clear the next highlight too. */
  private close(): Promise<void> {
    this.picker.hide();
    return this.hidden;
  }

  private async inspectLiveUrl(): Promise<void> {
    const url = this.picker.value.trim();
    const { origin } = await this.services.server.request('robotsTxt/describeSite', { uri: this.uri });
    const suggestedUrl = url.startsWith('/') || url === '' ? (origin ?? '') + url : url;
    await inspectUrl(this.services, { suggestedUrl, crawlers: this.options.crawlers });
  }

  private async addCrawler(): Promise<void> {
    const { value: url } = this.picker;
    const crawler = await pickCrawler(this.services.server, this.uri);
    const crawlers = [...(crawler === undefined ? [] : [crawler]), ...(this.options.crawlers ?? [])];
    new UrlPicker(this.services, this.editor, { url, crawlers }).show();
  }

  private get recent(): string[] {
    return this.services.context.workspaceState.get<string[]>(RECENT_KEY, []);
  }

  private saveRecentUrl(): void {
    // A URL with a user name and password is not stored with them.
    const url = this.testedUrl.trim().replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
    if (url !== '')
      void this.services.context.workspaceState.update(
        RECENT_KEY,
        [...new Set([url, ...this.recent])].slice(0, MAX_RECENT_URL_COUNT),
      );
  }
}

function createItems({ rows, notes, indexing }: UrlTest): Item[] {
  const save: QuickInputButton = { iconPath: new ThemeIcon('beaker'), tooltip: l10n.t('Save as a test') };
  const verdicts = rows.map((row) => ({
    label: `${row.allowed === null ? l10n.t('unknown') : row.allowed ? l10n.t('allowed') : l10n.t('blocked')} · ${escapeQuickPickLabel(row.label)}`,
    iconPath: row.allowed === null ? ICONS.unknown : row.allowed ? ICONS.allowed : ICONS.blocked,
    description: escapeQuickPickLabel(row.reason),
    ...(row.detail !== undefined && { detail: escapeQuickPickLabel(row.detail) }),
    // A saved test passes only if every variant has its verdict.
    buttons: row.allowed === null || row.variant !== undefined ? [] : [save],
    row,
  }));
  return [
    ...notes.map(createNoteItem),
    ...verdicts,
    ...indexing.map(({ indexable, label, detail, location }) => ({
      label: `$(${indexable === null ? 'question' : indexable ? 'eye' : 'eye-closed'}) ${label}`,
      detail: escapeQuickPickLabel(detail),
      location,
    })),
  ];
}
