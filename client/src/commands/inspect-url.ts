import { l10n, window } from 'vscode';
import type { Services } from '../services.ts';
import { showSiteReport } from '../site-report-panel.ts';

export interface InspectOptions {
  /** Shown for confirmation: a file in the workspace may suggest a host, but must not choose whom we contact. */
  readonly suggestedUrl?: string;
  readonly crawlers?: readonly string[];
}

const LAST_URL_KEY = 'lastInspectedUrl';

export async function inspectUrl(
  { server, context }: Services,
  { suggestedUrl, crawlers }: InspectOptions = {},
): Promise<void> {
  const url = await window.showInputBox({
    title: l10n.t('Inspect a live URL'),
    prompt: l10n.t('The page and its robots.txt will be fetched'),
    placeHolder: 'https://example.com/page',
    value: suggestedUrl ?? context.workspaceState.get(LAST_URL_KEY, ''),
  });
  if (!url?.trim()) return;
  const report = await server.requestWithProgress(l10n.t('Inspecting the URL…'), 'robotsTxt/inspectUrl', {
    url,
    crawlers,
  });
  await context.workspaceState.update(LAST_URL_KEY, url);
  showSiteReport(l10n.t('Inspection'), 'inspection', report);
}
