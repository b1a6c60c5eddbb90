import { env, l10n, window, type QuickPickItem } from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import { applyPlannedEdit, assertWritable } from '../apply-edit.ts';
import { findRobots } from '../find-robots.ts';
import { showDocument } from '../highlighter.ts';
import type { Services } from '../services.ts';
import { escapeQuickPickLabel, escapeNotificationText, getErrorMessage } from '../ui.ts';

type AiPolicy = ResultOf<'planAiPolicy'>;

interface Item extends QuickPickItem {
  readonly id: ResultOf<'listAiPolicyOptions'>[number]['id'];
}

export async function setAiPolicy({ server }: Services, target?: unknown): Promise<void> {
  const document = await findRobots(server, target);
  if (!document) return;
  assertWritable(document);
  const uri = document.uri.toString();
  const plan = (items: readonly Item[]): Promise<AiPolicy> =>
    server.request('robotsTxt/planAiPolicy', {
      robots: { kind: 'file', uri },
      block: items.map(({ id }) => id),
    });
  const options = await server.request('robotsTxt/listAiPolicyOptions', { uri });
  await showDocument(document.uri);

  const picker = window.createQuickPick<Item>();
  picker.title = l10n.t('Set AI Crawler Policy');
  picker.canSelectMany = true;
  picker.items = options.map(({ id, label, detail }) => ({ id, label, detail }));
  picker.selectedItems = picker.items.filter((_, index) => options[index]?.isChosen);
  let latest: Promise<string> | undefined;
  const showEffect = async (items: readonly Item[]): Promise<void> => {
    const effect = (latest = plan(items).then((result) => result.effect, getErrorMessage));
    const text = await effect;
    if (effect === latest) picker.placeholder = escapeQuickPickLabel(text);
  };
  picker.onDidChangeSelection((items) => void showEffect(items));
  void showEffect(picker.selectedItems);

  const chosen = await new Promise<readonly Item[] | undefined>((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems);
    });
    picker.onDidHide(() => {
      resolve(undefined);
    });
    picker.show();
  });
  picker.dispose();
  if (!chosen) return;

  const { version } = document;
  const { edit, effect, snippet } = await plan(chosen);
  if (edit) await applyPlannedEdit(document, version, edit);
  const actions = snippet === undefined ? [] : [l10n.t('Copy Snippet')];
  void window.showInformationMessage(escapeNotificationText(effect), ...actions).then(async (action) => {
    if (action && snippet) await env.clipboard.writeText(snippet);
  });
}
