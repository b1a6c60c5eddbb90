import {
  commands,
  l10n,
  QuickPickItemKind,
  ThemeIcon,
  Uri,
  window,
  workspace,
  type QuickPickItem,
  type TextDocument,
} from 'vscode';
import type { Baseline, ParamsOf, ResultOf, ServerRequests } from '../../../common/protocol.ts';
import { readText } from '../baselines.ts';
import { findRobots } from '../find-robots.ts';
import { revealRange, showDocument } from '../highlighter.ts';
import { readImportedBaselines } from '../imported-baselines.ts';
import type { Services } from '../services.ts';
import {
  createNoteItem,
  escapeQuickPickLabel,
  escapeNotificationText,
  ICONS,
  getLineRange,
  showError,
  showQuickPick,
  toRange,
} from '../ui.ts';
import { fetchFromSite } from './live-site.ts';

type ChangeList = ResultOf<'compare'>;
type ListedChange = ResultOf<'compare'>['sections'][number]['changes'][number];

type Base = ParamsOf<ServerRequests['robotsTxt/compare']>['base'] & { readonly name: string };

interface Item extends QuickPickItem {
  readonly change?: ListedChange;
}

const EFFECT_ICONS = {
  allowed: ICONS.allowed,
  blocked: ICONS.blocked,
  field: new ThemeIcon('info'),
} as const;

export async function compare(
  services: Services,
  argument?: unknown,
  options?: { base?: Baseline['kind'] },
): Promise<void> {
  const document = await findRobots(services.server, argument);
  const base = document && (await chooseBase(services, document.uri, options?.base));
  if (base) await showChanges(services, document, base);
}

export async function compareWithLiveSite(services: Services, argument?: unknown): Promise<void> {
  const document = await findRobots(services.server, argument);
  if (!document) return;
  const { origin } = await services.server.request('robotsTxt/describeSite', {
    uri: document.uri.toString(),
  });
  const live = await fetchFromSite(services, { uri: document.uri, origin });
  if (live) await showChanges(services, document, { ...live, name: live.summary });
}

async function chooseBase(
  services: Services,
  uri: Uri,
  requestedKind: Baseline['kind'] | undefined,
): Promise<Base | undefined> {
  const { baselines } = services;
  const [head, saved] = await Promise.all([baselines.findCommitted(uri), baselines.findSaved(uri)]);
  const choices = [
    ...(head
      ? [{ label: `$(git-commit) ${l10n.t('The last commit')}`, base: { ...head, name: 'HEAD' } }]
      : []),
    ...(saved
      ? [{ label: `$(save) ${l10n.t('The saved file')}`, base: { ...saved, name: l10n.t('the saved file') } }]
      : []),
    { label: `$(file) ${l10n.t('Another file…')}`, base: undefined },
  ];
  const choice =
    choices.find(({ base }) => base && base.kind === requestedKind) ??
    (await window.showQuickPick(choices, { title: l10n.t('Compare with') }));
  if (!choice) return undefined;
  if (choice.base)
    return { ...choice.base, importedTexts: await readImportedBaselines(services, uri, choice.base.kind) };
  const [file] = (await window.showOpenDialog({ openLabel: l10n.t('Compare') })) ?? [];
  return (
    file && { text: await readText(file), fileUri: file.toString(), name: workspace.asRelativePath(file) }
  );
}

async function showChanges(
  { server, highlighter, documents }: Services,
  document: TextDocument,
  base: Base,
): Promise<void> {
  const { uri } = document;
  const list = await server.request('robotsTxt/compare', { uri: uri.toString(), base });
  const title = l10n.t('Compared with {0}: {1}', base.name, list.summary);
  if (list.sections.length === 0) {
    void window.showInformationMessage(escapeNotificationText([`${title}.`, ...list.notes].join(' ')));
    return;
  }
  const editor = await showDocument(uri);
  const picker = window.createQuickPick<Item>();
  Object.assign(picker, { title, items: createItems(list), matchOnDescription: true, matchOnDetail: true });
  picker.placeholder = l10n.t('One example path for each changed rule. Enter goes to the rule.');
  picker.buttons = [{ iconPath: new ThemeIcon('diff'), tooltip: l10n.t('Show the two texts side by side') }];
  picker.onDidChangeActive(([item]) => {
    highlighter.preview(editor, item?.change?.lineAfter ? getLineRange(item.change.lineAfter) : undefined);
  });
  picker.onDidTriggerButton(() => {
    picker.hide();
    documents
      .openBase(base.name, base.text)
      .then((old) => commands.executeCommand('vscode.diff', old.uri, uri, title), showError);
  });

  const change = (await showQuickPick(picker))?.change;
  highlighter.clear();
  const imported = change?.importedLocation;
  if (imported) await revealRange(Uri.parse(imported.uri), toRange(imported.range));
  else if (change?.lineAfter) await revealRange(uri, getLineRange(change.lineAfter));
  // A rule that was deleted has a line only in the old text.
  else if (change?.lineBefore)
    await revealRange((await documents.openBase(base.name, base.text)).uri, getLineRange(change.lineBefore));
}

function createItems({ notes, sections }: ChangeList): Item[] {
  return [
    ...notes.map(createNoteItem),
    ...sections.flatMap(({ label, changes }) => [
      { label: '', kind: QuickPickItemKind.Separator },
      ...changes.map((change) => ({
        label: escapeQuickPickLabel(change.label),
        iconPath: EFFECT_ICONS[change.effect],
        description: escapeQuickPickLabel(label),
        ...(change.detail !== undefined && { detail: escapeQuickPickLabel(change.detail) }),
        change,
      })),
    ]),
  ];
}
