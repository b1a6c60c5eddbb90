import {
  commands,
  l10n,
  QuickPickItemKind,
  TabInputTextDiff,
  ThemeIcon,
  window,
  type QuickPickItem,
  type Uri,
} from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import { applyPlannedEdit, assertWritable } from '../apply-edit.ts';
import { findRobots } from '../find-robots.ts';
import type { Services } from '../services.ts';
import { escapeQuickPickLabel, ICONS } from '../ui.ts';

/** Applies the fixes that change what is crawled too, after showing the edit and the paths that it affects. */
export async function fixAllWithPreview({ server, documents }: Services, target?: unknown): Promise<void> {
  const document = await findRobots(server, target);
  if (!document) return;
  assertWritable(document);
  const { version } = document;
  const plan = await server.request('robotsTxt/planFixes', { uri: document.uri.toString() });
  if (plan.edit) {
    const preview = await documents.openBase(l10n.t('Preview of the fixes'), plan.text);
    // In the top group, the quick pick would cover the first lines of the diff.
    await commands.executeCommand('workbench.action.newGroupBelow');
    await commands.executeCommand('vscode.diff', document.uri, preview.uri, l10n.t('Preview of the fixes'));
    const isConfirmed = await confirmPlan(plan);
    await closeDiffEditor(preview.uri);
    if (!isConfirmed) return;
    await applyPlannedEdit(document, version, plan.edit);
  }
  if (plan.remainingCount > 0)
    void window.showInformationMessage(
      l10n.t('Findings that need your decision: {0}. See the quick fixes of each.', plan.remainingCount),
    );
  else if (!plan.edit)
    void window.showInformationMessage(l10n.t('No finding in this file has an automatic fix.'));
}

/** Runs after Fix All. It does not wait for the notification, which would block that action. */
export function offerRemainingFixes(_services: Services, uri?: unknown): Promise<void> {
  void window
    .showInformationMessage(
      l10n.t('Fix All leaves the fixes that change what is crawled.'),
      l10n.t('Preview These Fixes'),
    )
    .then((choice) => choice && commands.executeCommand('robotsTxt.fixAllWithPreview', uri));
  return Promise.resolve();
}

function confirmPlan({ fixCount, summary, changes }: ResultOf<'planFixes'>): Promise<boolean> {
  const apply: QuickPickItem = {
    label: fixCount === 1 ? l10n.t('Apply 1 fix') : l10n.t('Apply {0} fixes', fixCount),
    description: escapeQuickPickLabel(summary),
    iconPath: new ThemeIcon('check'),
    alwaysShow: true,
  };
  const picker = window.createQuickPick();
  picker.title = l10n.t('Preview of the fixes');
  picker.placeholder = l10n.t('One example path for each changed rule. Escape leaves the file as it is.');
  // The user may scroll the diff editor meanwhile.
  picker.ignoreFocusOut = true;
  picker.items = [
    apply,
    { label: '', kind: QuickPickItemKind.Separator },
    ...changes.map(({ path, allowed, crawlers }) => ({
      label: escapeQuickPickLabel(`${allowed ? l10n.t('newly allowed') : l10n.t('newly blocked')}: ${path}`),
      description: escapeQuickPickLabel(crawlers),
      iconPath: allowed ? ICONS.allowed : ICONS.blocked,
    })),
  ];
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      if (picker.selectedItems[0] !== apply) return;
      resolve(true);
      picker.hide();
    });
    picker.onDidHide(() => {
      picker.dispose();
      resolve(false);
    });
    picker.show();
  });
}

async function closeDiffEditor(modified: Uri): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(
      ({ input }) => input instanceof TabInputTextDiff && input.modified.toString() === modified.toString(),
    ),
  );
}
