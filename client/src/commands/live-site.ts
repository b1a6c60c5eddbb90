import { l10n, Uri, window } from 'vscode';
import type { ResultOf } from '../../../common/protocol.ts';
import { findTabs, LIVE_SCHEME } from '../documents.ts';
import type { Services } from '../services.ts';
import { withProgress } from '../ui.ts';

const LAST_SITE_KEY = 'lastSite';

type LiveRobots = ResultOf<'fetchRobots'>;

export async function openFromSite(services: Services, site?: unknown): Promise<void> {
  const live = typeof site === 'string' ? await fetchRobots(services, site) : await fetchFromSite(services);
  if (!live) return;
  const uri = Uri.parse(live.uri);
  const document = await services.documents.open(uri, live.text, {
    // A lens title renders `$(name)` as an icon.
    title: `$(globe) ${live.summary.replaceAll('$(', '$ (')}`,
    tooltip: [...live.redirects, l10n.t('Click to fetch it again.')].join('\n'),
    command: 'robotsTxt.openFromSite',
    arguments: [live.origin],
  });
  await window.showTextDocument(document, { preview: false });
  // The query holds the status, so an earlier response with another one has a tab of its own.
  await window.tabGroups.close(
    findTabs(({ scheme, path, query }) => scheme === LIVE_SCHEME && path === uri.path && query !== uri.query),
  );
}

/**
 * Always asks for the address: a file in the workspace may suggest a host, but must not choose whom we contact.
 * @param local The robots.txt that the site serves. Each remembers its own address.
 */
export async function fetchFromSite(
  services: Services,
  local?: { readonly uri: Uri; readonly origin: string | undefined },
): Promise<LiveRobots | undefined> {
  const { workspaceState } = services.context;
  const key = local ? `${LAST_SITE_KEY} ${local.uri.toString()}` : LAST_SITE_KEY;
  const input = await window.showInputBox({
    title: l10n.t('Fetch the robots.txt of a site'),
    prompt: l10n.t('The address of the site, or of any page on it'),
    placeHolder: 'https://example.com',
    value: workspaceState.get<string>(key) ?? local?.origin ?? workspaceState.get(LAST_SITE_KEY, ''),
  });
  const site = input?.trim();
  if (!site) return undefined;
  // Stored before the request, so that it can be corrected after a failure. Credentials and queries are left out.
  const address = site.replace(/^(\w+:\/\/)?(?:[^/]*@)?([^/?#]*)[^]*$/, '$1$2');
  for (const name of [key, LAST_SITE_KEY]) await workspaceState.update(name, address);
  return fetchRobots(services, site);
}

function fetchRobots({ server }: Services, site: string): Promise<LiveRobots> {
  return withProgress(l10n.t('Fetching the robots.txt…'), (token) =>
    server.request('robotsTxt/fetchRobots', { site }, token),
  );
}
