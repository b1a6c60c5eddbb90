import { l10n, window } from 'vscode';
import type { Services } from '../services.ts';
import { showSiteReport } from '../site-report-panel.ts';

const LAST_ORIGIN_KEY = 'lastAuditedOrigin';

export async function auditSite({ server, context }: Services): Promise<void> {
  const origin = await window.showInputBox({
    title: l10n.t('Audit a live site'),
    prompt: l10n.t('Its robots.txt, its sitemaps and up to 200 of its pages will be fetched'),
    placeHolder: 'https://example.com',
    value: context.workspaceState.get(LAST_ORIGIN_KEY, ''),
  });
  if (!origin?.trim()) return;
  await context.workspaceState.update(LAST_ORIGIN_KEY, origin);
  const report = await server.requestWithProgress(l10n.t('Auditing the site…'), 'robotsTxt/auditSite', {
    origin,
  });
  showSiteReport(l10n.t('Audit'), 'audit', report);
}

export async function checkWorkspace({ server }: Services): Promise<void> {
  const report = await server.requestWithProgress(
    l10n.t('Checking the workspace…'),
    'robotsTxt/checkWorkspace',
    {},
  );
  showSiteReport(l10n.t('Site report'), 'site-report', report);
}
