import { USER_AGENT, type FetchResponse } from '../../../../common/fetch-once.ts';
import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import type { Robots } from '../../robots/robots.ts';
import { getRequestPath } from '../../robots/url.ts';
import type { Fetch, Host } from '../host.ts';

const MAX_RETRY_COUNT = 3;
const MAX_RETRY_DELAY_SECONDS = 60;

/** Wraps `host.fetch`. After status 429 it waits, and from then on makes one request at a time. */
export function createThrottledFetch({ fetch, now }: Pick<Host, 'fetch' | 'now'>): Fetch {
  let queue: Promise<unknown> | undefined;
  const queuedRequests = new WeakSet<object>();
  let resumeTime = 0;
  let limitError: InputError | undefined;

  const send: Fetch = async (request, signal) => {
    for (let retryCount = 0; !limitError; retryCount++) {
      while (performance.now() < resumeTime) await wait(resumeTime - performance.now(), signal);
      const response = await fetch(request, signal);
      if ('failure' in response || response.status !== 429) return response;
      const delaySeconds = Math.max(parseRetryAfter(response, now()), 2 ** retryCount);
      resumeTime = Math.max(resumeTime, performance.now() + delaySeconds * 1000);
      if (retryCount === MAX_RETRY_COUNT || delaySeconds > MAX_RETRY_DELAY_SECONDS) {
        limitError = new InputError(
          t(
            'The server limits our requests (status 429), so the audit stopped early. Try again later, with fewer pages.',
          ),
        );
      } else if (!queuedRequests.has(request)) {
        return enqueue(request, signal);
      }
    }
    throw limitError;
  };
  const enqueue: Fetch = (request, signal) => {
    queuedRequests.add(request);
    const response = (queue ?? Promise.resolve()).then(() => send(request, signal));
    queue = response.catch(() => undefined);
    return response;
  };
  return (request, signal) => (queue ? enqueue : send)(request, signal);
}

/**
 * The Crawl-delay of a group that names this tool, in seconds, else 0. That of `*` is meant for continuous
 * crawling, and would make an audit of 200 pages take up to hours.
 */
export function getCrawlDelaySeconds(robots: Robots): number {
  // In Bing's dialect, the line belongs only to the User-agent lines right above it.
  const line = robots
    .getView(dialects.bing)
    .groups.filter(({ agents }) =>
      agents.some(({ value }) => /^[\w-]+/.exec(value)?.[0].toLowerCase() === USER_AGENT),
    )
    .flatMap(({ others }) => others)
    .find(({ field }) => field === 'crawl-delay');
  return Math.max(0, Number(line?.value) || 0);
}

/** Makes one request at a time, each `delaySeconds` after the previous response. Refuses a delay above the limit. */
export function applyCrawlDelay(fetch: Fetch, delaySeconds: number): Fetch {
  if (delaySeconds > MAX_RETRY_DELAY_SECONDS)
    throw new InputError(
      t(
        'robots.txt sets a Crawl-delay of {0} seconds for {1}, and the limit is {2}. To audit the site, lower it.',
        delaySeconds,
        USER_AGENT,
        MAX_RETRY_DELAY_SECONDS,
      ),
    );
  let queue: Promise<unknown> = Promise.resolve();
  return (request, signal) => {
    const response = queue.then(() => wait(delaySeconds * 1000, signal)).then(() => fetch(request, signal));
    queue = response.catch(() => undefined);
    return response;
  };
}

function parseRetryAfter({ headers }: FetchResponse, now: number): number {
  const value = headers['retry-after']?.[0] ?? '';
  return /^\d+$/.test(value) ? Number(value) : (Date.parse(value) - now) / 1000 || 0;
}

function wait(durationMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const onAbort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason as Error);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', onAbort);
      resolve();
    }, durationMs);
    signal?.addEventListener('abort', onAbort, { once: true });
  });
}

/** Crawlers follow the redirects of a robots.txt to any host. Here, none may lead to a private address. */
export function restrictToPublicAddresses(fetch: Fetch, origin: string): Fetch {
  return (request, signal) =>
    fetch({ ...request, isPublicOnly: new URL(request.url).origin !== origin, namedHost: undefined }, signal);
}

/** Throws an InputError for a URL on another origin, and for one that `robots` blocks for this tool. */
export function restrictToSite(fetch: Fetch, origin: string, robots: Robots): Fetch {
  return (request, signal) => {
    const url = new URL(request.url);
    if (url.origin !== origin) throw new InputError(describeForeignUrl(url));
    if (!robots.testPath(getRequestPath(url), USER_AGENT).allowed)
      throw new InputError(
        t('{0} was not fetched, because robots.txt blocks it for {1}.', url.href, USER_AGENT),
      );
    return fetch(request, signal);
  };
}

export function describeForeignUrl({ href }: URL): Message {
  return t(
    'The site leads to {0}, which is on another origin and was not fetched. To include it, audit that origin.',
    href,
  );
}
