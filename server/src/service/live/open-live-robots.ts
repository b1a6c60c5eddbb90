import { quoteCodeSpans } from '../../../../common/plain-text.ts';
import { truncateText } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { fetchRobots, parseAddress } from '../../project/live/fetch.ts';
import { explainGroup } from '../../robots/explain/explain-verdict.ts';
import { Robots } from '../../robots/robots.ts';
import type { RobotsSnapshot } from '../comparison/list-changes.ts';
import type { Workspace } from '../workspace.ts';
import { createLiveUri } from './live-uri.ts';

export interface LiveDocument extends RobotsSnapshot {
  readonly uri: string;
  readonly origin: string;
  /** The host, the status and the end of the redirects. */
  readonly summary: Message;
  /** One line for each redirect. */
  readonly redirects: readonly Message[];
}

/** @param site Any URL of the site, with or without a scheme. */
export async function openLiveRobots(
  { host: { fetch, translate } }: Workspace,
  { site }: { readonly site: string },
  signal?: AbortSignal,
): Promise<LiveDocument> {
  const { origin, host } = parseAddress(site);
  const { text, status, url, redirects } = await fetchRobots(new URL('/robots.txt', origin), fetch, signal);
  const hasContent = status < 300;
  return {
    uri: createLiveUri(origin, status),
    origin,
    status,
    text: hasContent ? text : quoteCodeSpans(translate(formatStatusComment(url, status))),
    summary: joinMessages(
      [
        host,
        t('status {0}', status),
        redirects.length > 0 && t('redirected to {0}', truncateText(url)),
        hasContent && text.trim() === '' && t('empty file'),
      ],
      ' · ',
    ),
    redirects: redirects.map(
      (redirect, index) => concat`${redirect.url} → ${redirect.status} → ${redirects[index + 1]?.url ?? url}`,
    ),
  };
}

/** Crawlers ignore the body of such a response, so the document shows what they do instead. */
function formatStatusComment(url: string, status: number): Message {
  const robots = new Robots('', status);
  const consequence = explainGroup(robots, robots.getCrawlerView(GOOGLEBOT), GOOGLEBOT);
  return concat`# ${t('{0} answered with status {1}.', url, status)}\n# ${consequence}\n`;
}
