import { l10n, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import type { Server } from '../server.ts';
import { escapeQuickPickLabel, showQuickPick } from '../ui.ts';

type CrawlerAccess = ResultOf<'getCrawlerOverview'>['purposes'][number]['crawlers'][number];
type CrawlerOverview = ResultOf<'getCrawlerOverview'>;

export interface CrawlerItem extends QuickPickItem {
  readonly name?: string;
  readonly crawler?: CrawlerAccess;
}

/** The crawlers under a heading for each purpose. */
export function createCrawlerItems(
  { purposes }: CrawlerOverview,
  describe: (crawler: CrawlerAccess, purpose: string) => QuickPickItem,
): CrawlerItem[] {
  return purposes.flatMap(({ label, crawlers }) => [
    { label, kind: QuickPickItemKind.Separator },
    ...crawlers.map((crawler) => ({ ...describe(crawler, label), name: crawler.name, crawler })),
  ]);
}

/** A quick pick does not match the text of a separator, so each item repeats its purpose. */
export function formatOperatorAndPurpose(operator: string | undefined, purpose: string): string {
  return operator === undefined ? purpose : `${operator} · ${purpose}`;
}

async function loadCrawlerItems(server: Server, uri: string): Promise<CrawlerItem[]> {
  return createCrawlerItems(
    await server.request('robotsTxt/getCrawlerOverview', { uri }),
    ({ label, operator }, purpose) => ({
      label: escapeQuickPickLabel(label),
      description: formatOperatorAndPurpose(operator, purpose),
    }),
  );
}

/** One from the catalogue, or any other name or User-Agent header. */
export async function pickCrawler(server: Server, uri: string): Promise<string | undefined> {
  const known = await loadCrawlerItems(server, uri);
  const picker = window.createQuickPick<CrawlerItem>();
  Object.assign(picker, { items: known, matchOnDescription: true, title: l10n.t('Test another crawler') });
  picker.placeholder = l10n.t('Choose a crawler, or type any name or User-Agent header');
  picker.onDidChangeValue((value) => {
    const name = value.trim();
    const isKnown = name === '' || known.some((item) => item.name?.toLowerCase() === name.toLowerCase());
    picker.items = isKnown
      ? known
      : [...known, { label: `$(edit) ${l10n.t('Use the typed name')}`, name, alwaysShow: true }];
  });
  return (await showQuickPick(picker))?.name;
}

export async function pickCrawlers(
  server: Server,
  uri: string,
  current: readonly string[],
): Promise<string[] | undefined> {
  const items = (await loadCrawlerItems(server, uri)).map((item) => ({
    ...item,
    picked: current.includes(item.name ?? ''),
  }));
  const selected = await window.showQuickPick(items, {
    canPickMany: true,
    matchOnDescription: true,
    title: l10n.t('Crawlers in the report'),
  });
  return selected?.flatMap(({ name }) => name ?? []);
}
