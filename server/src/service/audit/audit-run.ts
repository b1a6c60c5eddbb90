import { USER_AGENT } from '../../../../common/fetch-once.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice } from '../../base/notice.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import type { Fetch, Host } from '../../project/host.ts';
import { fetchRobots } from '../../project/live/fetch.ts';
import {
  applyCrawlDelay,
  createThrottledFetch,
  getCrawlDelaySeconds,
  restrictToPublicAddresses,
  restrictToSite,
} from '../../project/live/site-fetcher.ts';
import type { ScanProgress } from '../../project/site/pages/site-index.ts';
import { SourceFile } from '../../project/source-file.ts';
import { AuditFindings } from './audit-findings.ts';

/** The state that the stages of one audit share. */
export interface AuditRun {
  readonly origin: string;
  readonly robots: SourceFile;
  /** Stays on `origin`, obeys `robots`, and backs off on status 429. */
  readonly fetch: Fetch;
  readonly signal: AbortSignal | undefined;
  readonly now: number;
  readonly findings: AuditFindings;
  readonly notices: Notice[];
  /** Whether robots.txt allows `path` for this tool. If not, it adds a notice. */
  readonly mayFetch: (path: string) => boolean;
  /** @param fraction From 0 to 1. */
  readonly reportProgress: (fraction: number) => void;
}

/** Fetches the robots.txt of `origin`. */
export async function startAudit(
  host: Host,
  origin: string,
  onProgress: ScanProgress | undefined,
  signal: AbortSignal | undefined,
): Promise<AuditRun> {
  const throttledFetch = createThrottledFetch(host);
  const url = new URL('/robots.txt', origin);
  const {
    text,
    status,
    url: finalUrl,
  } = await fetchRobots(url, restrictToPublicAddresses(throttledFetch, origin), signal);
  const source = new SourceFile(text, {
    uri: url.href,
    kind: 'robots',
    path: url.pathname,
    status,
    origin,
    isServed: true,
  });
  const { robots } = source.robotsFile;
  const notices: Notice[] =
    finalUrl === url.href ? [] : [createNote(t('{0} redirects to {1}.', url.href, finalUrl))];
  const delaySeconds = getCrawlDelaySeconds(robots);
  const siteFetch =
    delaySeconds > 0
      ? createThrottledFetch({ fetch: applyCrawlDelay(host.fetch, delaySeconds), now: host.now })
      : throttledFetch;
  if (delaySeconds > 0)
    notices.push(
      createNote(
        t(
          'The audit obeyed the Crawl-delay for {0}. Seconds between requests: {1}.',
          USER_AGENT,
          delaySeconds,
        ),
      ),
    );
  const blockedNotices = {
    forGooglebot: createNote(t('URLs that robots.txt blocks were not fetched.')),
    forThisTool: createUnreadNotice(
      t(
        'Some URLs that Googlebot may crawl were not fetched, because robots.txt blocks them for {0}. To audit them, allow that name.',
        USER_AGENT,
      ),
    ),
  };
  return {
    origin,
    robots: source,
    fetch: restrictToSite(siteFetch, origin, robots),
    signal,
    now: host.now(),
    findings: new AuditFindings(host.translate),
    notices,
    mayFetch(path) {
      if (robots.testPath(path, USER_AGENT).allowed) return true;
      // What Googlebot cannot fetch either has no effect on a finding.
      const notice = robots.testPath(path, GOOGLEBOT.name).allowed
        ? blockedNotices.forThisTool
        : blockedNotices.forGooglebot;
      if (!notices.includes(notice)) notices.push(notice);
      return false;
    },
    reportProgress: (fraction) => onProgress?.(Math.floor(100 * fraction), 100),
  };
}
