import type { Span } from '../base/span.ts';

export const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';

/** Per file, for URLs and for the children of an index alike: https://www.sitemaps.org/protocol.html */
export const MAX_PROTOCOL_ENTRY_COUNT = 50_000;

export type XmlFormat = 'urlset' | 'sitemapindex' | 'rss' | 'feed';

/** By root element: the element of an entry, and its child that holds the URL. Search engines accept feeds too. */
export const XML_FORMATS: Readonly<Record<XmlFormat, { readonly entry: string; readonly url: string }>> = {
  urlset: { entry: 'url', url: 'loc' },
  sitemapindex: { entry: 'sitemap', url: 'loc' },
  rss: { entry: 'item', url: 'link' },
  feed: { entry: 'entry', url: 'link' },
};

/** The span is the content of an element. `text` is that content, decoded and trimmed. */
export interface SitemapField extends Span {
  readonly text: string;
}

/** The span is the whole element, as far as it was parsed. */
export interface SitemapEntry extends Span {
  /** The line of `loc`, else of the start tag, from 1. */
  readonly line: number;
  readonly loc: SitemapField | undefined;
  readonly lastmod: SitemapField | undefined;
}

/** The span is the start tag. */
export interface SitemapRoot extends Span {
  readonly name: string;
  /** Undefined if the document is not a sitemap. */
  readonly format: XmlFormat | undefined;
  readonly namespace: string | undefined;
}

export interface SitemapError extends Span {
  readonly kind:
    /** `detail` is the message of the XML parser. */
    | 'syntax'
    /** The span is the text or tag that holds an unescaped `&`. */
    | 'ampersand'
    /** The span is the tag that stands where the end tag of the element `detail` belongs. */
    | 'unclosed-element'
    /** The input ends inside the root element, whose name is `detail`. */
    | 'truncated'
    /** `detail` is a namespace prefix. Each is reported once. */
    | 'undeclared-prefix'
    /** `detail` is the name of an element that the protocol does not allow at its position. */
    | 'unexpected-element'
    /** The parser stopped at a limit. */
    | 'limit';
  readonly detail: string;
  /** From 1. */
  readonly line: number;
  /** URLs may be missing from the entries because of it. */
  readonly isLossy: boolean;
}

export interface Sitemap {
  /** `text` has one URL per line. Undefined if the document is not a sitemap. */
  readonly format: XmlFormat | 'text' | undefined;
  readonly root: SitemapRoot | undefined;
  readonly entries: readonly SitemapEntry[];
  readonly errors: readonly SitemapError[];
}

/** Whether `format` is one of the XML formats of the sitemap protocol, as opposed to a feed or text. */
export function isProtocolFormat(format: Sitemap['format']): boolean {
  return format === 'urlset' || format === 'sitemapindex';
}
