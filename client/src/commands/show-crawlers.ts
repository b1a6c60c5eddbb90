import { l10n, window } from 'vscode';
import { findRobots } from '../find-robots.ts';
import { revealRange, showDocument } from '../highlighter.ts';
import type { Services } from '../services.ts';
import { createNoteItem, escapeQuickPickLabel, ICONS, showQuickPick, toRange } from '../ui.ts';
import { createCrawlerItems, formatOperatorAndPurpose, type CrawlerItem } from './pick-crawlers.ts';

export async function showCrawlers({ server, highlighter }: Services, argument?: unknown): Promise<void> {
  const document = await findRobots(server, argument);
  if (!document) return;
  const overview = await server.request('robotsTxt/getCrawlerOverview', { uri: document.uri.toString() });
  const editor = await showDocument(document.uri);

  const picker = window.createQuickPick<CrawlerItem>();
  picker.title = overview.headline;
  picker.placeholder = l10n.t('Type to filter by name, operator or purpose, or by "open" or "blocked"');
  picker.matchOnDescription = picker.matchOnDetail = true;
  const crawlerItems = createCrawlerItems(overview, ({ label, access, description, operator }, purpose) => ({
    label: escapeQuickPickLabel(label),
    iconPath: ICONS[access],
    description: escapeQuickPickLabel(description),
    detail: formatOperatorAndPurpose(operator, purpose),
  }));
  picker.items = [...overview.notes.map(createNoteItem), ...crawlerItems];
  picker.onDidChangeActive(([item]) => {
    highlighter.preview(editor, item?.crawler?.range && toRange(item.crawler.range));
  });

  const range = (await showQuickPick(picker))?.crawler?.range;
  highlighter.clear();
  if (range) await revealRange(document.uri, toRange(range));
}
