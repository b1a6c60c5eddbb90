import { l10n, window } from 'vscode';
import { saveExport } from '../save-export.ts';
import type { Server } from '../server.ts';
import type { LogSession } from './session.ts';

export async function exportReport(
  server: Server,
  { id: sessionId, robots }: LogSession,
  extension: 'csv' | 'html',
): Promise<void> {
  const format = extension === 'html' ? extension : await pickGrouping();
  if (!format) return;
  await saveExport(`${format === 'rule' ? 'rule' : 'crawler'}-hits.${extension}`, robots, async () => {
    const { text, isApproximate } = await server.request('robotsTxt/exportLogs', { sessionId, format });
    const formatConfirmation = (path: string): string =>
      isApproximate
        ? l10n.t('Saved {0}. Its counts are estimates, because rare URLs were sampled.', path)
        : l10n.t('Saved {0}.', path);
    return { text, formatConfirmation };
  });
}

async function pickGrouping(): Promise<'crawler' | 'rule' | undefined> {
  const items = [
    { label: l10n.t('One row for each crawler'), grouping: 'crawler' },
    { label: l10n.t('One row for each rule'), grouping: 'rule' },
  ] as const;
  return (await window.showQuickPick(items, { title: l10n.t('Export CSV…') }))?.grouping;
}
