import { formatCodeSpan, formatList } from '../base/format-text.ts';
import { t, type Message } from '../base/message.ts';
import { parseUrl, type RequestTarget } from '../robots/url.ts';
import { RowCounter } from './row-counter.ts';

export interface ListedUrl extends RequestTarget {
  /** As the list spells it. */
  readonly url: string;
}

/** Which URLs of a list get a verdict. */
export interface SiteScope {
  /** The origin of the robots.txt, if it is certain. */
  readonly origin?: string | undefined;
  /** Without `origin`, the host of its Sitemap lines. It applies only if most absolute URLs of the list have it. */
  readonly likelyHost?: string | undefined;
  /** The origins of further sites, whose robots.txt files the caller has. */
  readonly otherOrigins?: ReadonlySet<string>;
}

/** The majority is determined when the list ends, or when this many URLs are buffered. */
const MAX_BUFFERED_URL_COUNT = 500_000;

const BATCH_SIZE = 1000;
const MAX_HOST_EXAMPLE_COUNT = 5;

/** Undefined for a path. A URL without a scheme has HTTPS, as in `parseUrl`. */
export function getUrlOrigin({ url, host }: ListedUrl): string | undefined {
  return host === undefined ? undefined : `${/^\W*http:/i.test(url) ? 'http' : 'https'}://${host}`;
}

/** Removes the URLs that a robots.txt outside `scope` governs. A robots.txt covers one scheme, host and port. */
export class SiteFilter {
  private readonly scope: SiteScope;
  private readonly foreignUrls: RowCounter;
  private readonly hosts = new Set<string>();
  /** Comparing with it is faster than hashing each host. */
  private lastHost = '';
  /** `pending` until the majority is known. */
  private likelyHostState: 'pending' | 'confirmed' | 'rejected';
  /** The URLs on `likelyHost`, minus those on other hosts. */
  private likelyHostMargin = 0;
  /** All URLs from the first that depends on the majority, so that their order is kept. */
  private buffer: string[] = [];

  constructor(scope: SiteScope) {
    this.scope = scope;
    const { origin, likelyHost } = scope;
    this.likelyHostState = origin === undefined && likelyHost !== undefined ? 'pending' : 'rejected';
    this.foreignUrls = new RowCounter((count, examples) =>
      origin === undefined
        ? t(
            'URLs on another host than {0}, which were not tested: {1} ({2}).',
            likelyHost ?? '',
            count,
            examples,
          )
        : t(
            'URLs with another host, scheme or port than {0}, which were not tested: {1} ({2}).',
            origin,
            count,
            examples,
          ),
    );
  }

  get notes(): Message[] {
    const severalHosts = t(
      'The list has URLs on several hosts ({0}), but a robots.txt covers only one. Set the origin of the site to leave the others out.',
      formatList([...this.hosts]),
    );
    return [...this.foreignUrls.describe(), ...(this.hosts.size > 1 ? [severalHosts] : [])];
  }

  *filter(urls: ListedUrl[]): Generator<ListedUrl[]> {
    yield urls.filter((listed) => {
      if (this.likelyHostState !== 'pending') return this.isInScope(listed);
      const isCounted = listed.host !== undefined && !this.isOnOtherSite(listed);
      const isForeign = isCounted && listed.host !== this.scope.likelyHost;
      if (isCounted) this.likelyHostMargin += isForeign ? -1 : 1;
      if (!isForeign && this.buffer.length === 0) return this.isInScope(listed);
      this.buffer.push(listed.url);
      return false;
    });
    if (this.buffer.length >= MAX_BUFFERED_URL_COUNT) yield* this.flush();
  }

  /** Determines the majority, and returns the buffered URLs. */
  *flush(): Generator<ListedUrl[]> {
    if (this.likelyHostState !== 'pending') return;
    this.likelyHostState = this.likelyHostMargin > 0 ? 'confirmed' : 'rejected';
    for (let start = 0; start < this.buffer.length; start += BATCH_SIZE)
      yield* this.filter(
        this.buffer.slice(start, start + BATCH_SIZE).map((url) => ({ url, ...parseUrl(url) })),
      );
    this.buffer = [];
  }

  private isOnOtherSite(listed: ListedUrl): boolean {
    const { otherOrigins } = this.scope;
    return (
      otherOrigins !== undefined && otherOrigins.size > 0 && otherOrigins.has(getUrlOrigin(listed) ?? '')
    );
  }

  private isInScope(listed: ListedUrl): boolean {
    const { url, host } = listed;
    if (host === undefined || this.isOnOtherSite(listed)) return true;
    const { origin, likelyHost } = this.scope;
    const isForeign =
      origin === undefined
        ? this.likelyHostState === 'confirmed' && host !== likelyHost
        : getUrlOrigin(listed) !== origin;
    if (isForeign) this.foreignUrls.add(() => formatCodeSpan(url));
    else if (host !== this.lastHost && this.hosts.size < MAX_HOST_EXAMPLE_COUNT)
      this.hosts.add((this.lastHost = host));
    return !isForeign;
  }
}
