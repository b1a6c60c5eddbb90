import type { Translate } from '../base/message.ts';
import { getPurpose } from './crawler-selection.ts';
import type { Crawler, DialectId, Purpose } from './crawler.ts';

/** A row of the crawler catalogue. Null means "not known", never "no". */
export interface CrawlerInfo {
  /** The name that addresses it on a User-agent line. */
  readonly name: string;
  readonly operator: string | null;
  readonly purpose: Purpose;
  /** Whether it obeys robots.txt, according to its operator where that is documented. */
  readonly obeys: 'yes' | 'partly' | 'no' | null;
  /** Whether it obeys Crawl-delay. */
  readonly crawlDelay: boolean | null;
  readonly status: 'active' | 'retired';
  /** The crawler that replaced a retired one. */
  readonly successor: string | null;
  readonly dialect: DialectId;
  /** The names whose groups it obeys, in this order, if no group has its own name. */
  readonly fallbacks: readonly string[];
  /** Whether it obeys `User-agent: *` if no group has its name or a fallback. */
  readonly obeysWildcard: boolean;
  /** The name sends no requests: it controls how pages that another crawler fetched are used. */
  readonly controlOnly: boolean;
  readonly note: string | null;
  /** The URL of the source of these facts. */
  readonly source: string;
}

export function toCrawlerInfo(crawler: Crawler, translate: Translate): CrawlerInfo {
  return {
    name: crawler.name,
    operator: crawler.operator ?? null,
    purpose: getPurpose(crawler),
    obeys: crawler.obeys ?? null,
    crawlDelay: crawler.crawlDelay ?? null,
    status: crawler.status ?? 'active',
    successor: crawler.successor ?? null,
    dialect: crawler.dialect ?? 'rfc9309',
    fallbacks: [...(crawler.fallbacks ?? [])],
    obeysWildcard: !crawler.skipsWildcard,
    controlOnly: crawler.controlOnly ?? false,
    note: crawler.note ? translate(crawler.note()) : null,
    source: crawler.source,
  };
}
