import { memoizeWeakly } from '../base/collections.ts';
import { t, type Message } from '../base/message.ts';
import { getSitemapLines } from './analysis/compare-fields.ts';
import type { Robots } from './robots.ts';
import { parseWebUrl } from './url.ts';
import type { RobotsFile } from './robots-file.ts';

/** The origin on which a file's Sitemap lines agree. It is a good guess at the site's own, but sitemaps may live elsewhere. */
export const findSitemapOrigin = memoizeWeakly((robots: Robots): string | undefined => {
  const urls = getSitemapLines(robots).flatMap((line) => parseWebUrl(line.value) ?? []);
  return new Set(urls.map((url) => url.host)).size === 1 ? urls[0]?.origin : undefined;
});

const LOCAL_ORIGIN =
  /^https?:\/\/(?:(?:[^:]+\.)?localhost|[^:]+\.local|(?:127|10|0)(?:\.\d+){3}|192\.168\.\d+\.\d+|\[::1?\])(?::\d+)?$/;

/** Whether `origin` is on this machine or its network, where no crawler reaches it. */
export function isLocalOrigin(origin: string): boolean {
  return LOCAL_ORIGIN.test(origin);
}

export function findHost(origin: string | undefined): string | undefined {
  return origin === undefined ? undefined : parseWebUrl(origin)?.host;
}

export function findSiteHost(file: RobotsFile): string | undefined {
  return findHost(file.origin ?? findSitemapOrigin(file.maskedRobots));
}

/** A robots.txt covers one host, so its verdict on a URL of another means nothing. */
export function findCrossHostWarning(file: RobotsFile, host: string | undefined): Message | undefined {
  const own = findSiteHost(file);
  if (host === undefined || own === undefined || host === own) return undefined;
  return file.origin === undefined
    ? t('Going by its Sitemap, this robots.txt is for {0}. {1} has a robots.txt of its own.', own, host)
    : t('This robots.txt is for {0}. {1} has a robots.txt of its own.', own, host);
}
