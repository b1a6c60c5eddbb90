import { l10n, Uri, window } from 'vscode';
import { findRobots } from '../find-robots.ts';
import { showDocument } from '../highlighter.ts';
import type { Services } from '../services.ts';
import { UrlPicker, type TestUrlOptions } from './url-picker.ts';

export async function testUrl(
  services: Services,
  argument?: unknown,
  options?: TestUrlOptions,
): Promise<void> {
  const document = await findRobots(services.server, argument);
  if (document) new UrlPicker(services, await showDocument(document.uri), options ?? {}).show();
}

export async function testPage(services: Services, argument?: unknown): Promise<void> {
  const page =
    argument instanceof Uri
      ? (await window.showTextDocument(argument)).document
      : window.activeTextEditor?.document;
  if (!page) throw new Error(l10n.t('Open an HTML page first.'));
  const { uri, url } = await services.server.request('robotsTxt/locatePage', { uri: page.uri.toString() });
  await testUrl(services, uri, { url });
}
