import {
  IDLE_TIMEOUT_SECONDS,
  type FetchFailure,
  type FetchRequest,
  type FetchResponse,
} from '../../../../common/fetch-once.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { createSizeError, MAX_SITEMAP_BYTES } from '../../base/limits.ts';
import { t, type Message } from '../../base/message.ts';
import { decodeUtf8 } from '../../base/utf8.ts';
import { MAX_ROBOTS_BYTES } from '../../robots/robots.ts';
import { parseWebUrl } from '../../robots/url.ts';
import type { Fetch } from '../host.ts';

/** RFC 9309, 2.3.1.2. Google gives up after as many. */
const MAX_REDIRECT_COUNT = 5;
/** Four more bytes show that a file exceeds the limit, whichever character the limit falls in. */
const ROBOTS_LIMITS = { maxBytes: MAX_ROBOTS_BYTES + 4, timeoutSeconds: 20 };
const SITEMAP_LIMITS = { maxBytes: MAX_SITEMAP_BYTES + 1, timeoutSeconds: 120 };
/** What a proxy answers when it refuses a request or cannot reach the server. */
const PROXY_STATUSES = new Set([403, 407, 502, 503, 504]);
/** Cloudflare, Vercel and AWS WAF mark a bot challenge with these. */
const CHALLENGE_HEADERS = ['cf-mitigated', 'x-vercel-mitigated', 'x-amzn-waf-action'];

export type RequestOptions = Omit<FetchRequest, 'url'>;

export interface Redirect {
  readonly url: string;
  readonly status: number;
}

export interface LiveRobots {
  readonly text: string;
  /** A 3xx stands for too many redirects. */
  readonly status: number;
  /** Where the redirects ended. */
  readonly url: string;
  /** The requests that were redirected, in order. */
  readonly redirects: readonly Redirect[];
}

export interface LiveResponse extends FetchResponse {
  readonly url: URL;
  /** The target of a redirect. */
  readonly location: URL | undefined;
}

export class HttpStatusError extends InputError {
  readonly status: number;
  /** The resource does not exist. After any other error status, its content is unknown. */
  readonly isMissing: boolean;

  constructor({ href }: URL, status: number) {
    super(t('{0} answered with status {1}.', href, status));
    this.status = status;
    this.isMissing = status === 404 || status === 410;
  }
}

export function requireWebUrl(text: string): URL {
  const url = parseWebUrl(text.trim());
  if (!url) throw new InputError(t('{0} is not a usable http or https URL.', formatCodeSpan(text)));
  // The message omits the URL, since it would show the password.
  if (url.username || url.password)
    throw new InputError(t('Crawlers cannot log in. Give the URL without a user name or password.'));
  return url;
}

/** As `requireWebUrl`, and it adds a missing scheme: http for a loopback host, else https. */
export function parseAddress(text: string): URL {
  const address = text.trim();
  if (address.includes('://') || address.startsWith('/')) return requireWebUrl(address);
  return requireWebUrl(`${/^(?:localhost\b|127\.|\[::1\])/.test(address) ? 'http' : 'https'}://${address}`);
}

/** Any status from the site is an answer, since crawlers act on it. Anything else is an InputError. */
export async function fetchRobots(
  url: URL,
  fetch: Fetch,
  signal?: AbortSignal,
  namedUrl = url,
): Promise<LiveRobots> {
  const {
    body,
    status,
    url: finalUrl,
    redirects,
  } = await followRedirects(url, ROBOTS_LIMITS, fetch, signal, namedUrl);
  return { text: decodeUtf8(body), status, url: finalUrl.href, redirects };
}

/** @param host The host that redirects must stay on, for a sitemap that the user did not name. */
export async function fetchSitemap(
  url: URL,
  fetch: Fetch,
  signal?: AbortSignal,
  host?: string,
): Promise<{ body: Uint8Array; url: URL }> {
  const fetchOnHost: Fetch = (request) => {
    if (host !== undefined && new URL(request.url).host !== host)
      throw new InputError(t('{0} redirects to another host, which is not followed.', url.href));
    return fetch(request, signal);
  };
  const response = await followRedirects(url, SITEMAP_LIMITS, fetchOnHost, signal);
  if (response.status >= 400) throw new HttpStatusError(url, response.status);
  if (response.status >= 300)
    throw new InputError(t('{0} redirects more than {1} times, or in a loop.', url.href, MAX_REDIRECT_COUNT));
  if (response.body.length > MAX_SITEMAP_BYTES) throw createSizeError(url.href, MAX_SITEMAP_BYTES);
  return response;
}

export async function followRedirects(
  start: URL,
  options: RequestOptions,
  fetch: Fetch,
  signal?: AbortSignal,
  namedUrl = start,
): Promise<LiveResponse & { redirects: Redirect[] }> {
  const redirects: Redirect[] = [];
  for (let url = start; ;) {
    const response = await fetchResponse(
      url,
      { ...options, ...getAddressPolicy(url, namedUrl) },
      fetch,
      signal,
    );
    if (!response.location || redirects.length === MAX_REDIRECT_COUNT) return { ...response, redirects };
    redirects.push({ url: url.href, status: response.status });
    url = response.location;
  }
}

/** A public site must not direct a request to a private address. */
export function getAddressPolicy(url: URL, namedUrl: URL): Pick<FetchRequest, 'isPublicOnly' | 'namedHost'> {
  return url.hostname === namedUrl.hostname ? {} : { isPublicOnly: true, namedHost: namedUrl.hostname };
}

/** Makes one request. Throws an InputError unless the response is one that the site gives to crawlers. */
export async function fetchResponse(
  url: URL,
  options: RequestOptions,
  fetch: Fetch,
  signal?: AbortSignal,
): Promise<LiveResponse> {
  const { href } = url;
  const response = await fetch({ ...options, url: href }, signal);
  if ('failure' in response) throw new InputError(describeFailure(href, response, options));
  const { status, headers, isForwarded, finalUrl = href } = response;
  if (CHALLENGE_HEADERS.some((name) => headers[name]))
    throw new InputError(
      t('{0} answered with a bot challenge (status {1}), so what crawlers receive is unknown.', href, status),
    );
  if (status === 407 || (isForwarded && PROXY_STATUSES.has(status)))
    throw new InputError(
      t(
        'Status {1} for {0} may come from the proxy, so what crawlers receive is unknown. Use https, or add the host to NO_PROXY.',
        href,
        status,
      ),
    );
  if (status < 300 || status >= 400) return { ...response, url: new URL(finalUrl), location: undefined };
  // Header values arrive with one character for each byte.
  const location = headers.location?.[0]?.replace(
    /[\x80-\xFF]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const target = status === 304 || location === undefined ? null : URL.parse(location, url);
  if (!target)
    throw new InputError(
      t('{0} answered with status {1}, but with neither content nor a valid redirect target.', href, status),
    );
  target.hash = '';
  return { ...response, url, location: requireWebUrl(target.href) };
}

function describeFailure(
  href: string,
  { failure, detail }: FetchFailure,
  { timeoutSeconds }: RequestOptions,
): Message {
  switch (failure) {
    case 'network':
      return t('Could not fetch {0}: {1}', href, detail);
    case 'idle-timeout':
      return t('Request to {0} timed out: no data received for {1} s.', href, IDLE_TIMEOUT_SECONDS);
    case 'timeout':
      return t('Request to {0} exceeded the timeout of {1} s.', href, timeoutSeconds);
    case 'private-address':
      return t('{0} was not fetched: the site leads there, but it is a private address.', href);
    case 'blocked':
      return t(
        'The browser did not let us fetch {0}. Most sites forbid that from a web page, so use the desktop editor or the command line.',
        href,
      );
  }
}
