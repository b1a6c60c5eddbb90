import { type Message } from '../base/message.ts';

export type DialectId = 'google' | 'rfc9309' | 'bing' | 'yandex';

export type Purpose =
  'search' | 'ai-training' | 'ai-search' | 'user-triggered' | 'ads' | 'seo' | 'social' | 'archive' | 'other';

/** One row of the crawler catalogue. A missing property means "not known", never "no". */
export interface Crawler {
  /** The name that addresses it on a User-agent line, spelt as its operator spells it. */
  readonly name: string;
  readonly operator?: string;
  readonly purpose?: Purpose;
  /** Whether it obeys robots.txt, by its operator's own claim where there is one. */
  readonly obeys?: 'yes' | 'partly' | 'no';
  /** Whether it honours Crawl-delay. */
  readonly crawlDelay?: boolean;
  readonly status?: 'active' | 'retired';
  /** For a retired crawler: the name that took over. */
  readonly successor?: string;
  /** The URL of the page that the facts come from. */
  readonly source: string;
  /** Set where the operator's parser is known; all others are assumed to follow RFC 9309. */
  readonly dialect?: DialectId;
  /** Names whose group it obeys, in this order, when no group has its own name. */
  readonly fallbacks?: readonly string[];
  /** It never obeys `User-agent: *`. */
  readonly skipsWildcard?: true;
  /** The name fetches nothing: it states how pages that another crawler fetched may be used. */
  readonly controlOnly?: true;
  /** The name only addresses others, as `Yandex` does for Yandex's robots. */
  readonly family?: true;
  /** It is a fetcher of an AI assistant, as opposed to, say, a feed reader. For `user-triggered` only. */
  readonly assistant?: true;
  /** Shown by "Test URL" even where the file does not name it. */
  readonly main?: true;
  /** Facts that fit no other property. */
  readonly note?: () => Message;
}
