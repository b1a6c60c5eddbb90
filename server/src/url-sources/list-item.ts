import type { Notice } from '../base/notice.ts';

export interface ListItem {
  /**
   * `sitemap`: a child of a sitemap index. `label`: a row that is not meant as a URL, such as a header or a total.
   * `malformed`: a row that is meant as a URL, but is neither absolute nor a path.
   */
  readonly kind: 'url' | 'sitemap' | 'label' | 'malformed';
  readonly text: string;
  /** From 1. */
  readonly line: number;
}

/** Takes text in chunks of any size, and returns the items that each chunk completes. */
export interface ListParser {
  write(text: string): ListItem[];
  end(): ListItem[];
}

/** How the user wants a list to be read. */
export interface ListOptions {
  /** A table's column, by its header or by its number from 1. */
  readonly column?: string | undefined;
  /** A WHATWG encoding label. A byte order mark takes precedence. */
  readonly encoding?: string | undefined;
}

export interface ListContext extends ListOptions {
  /** Of several columns with URLs, the one with this host is preferred. */
  readonly siteHost?: string | undefined;
  readonly addNotice: (notice: Notice) => void;
  /** Called with the values for `column`, best first, if it is not given and several columns hold URLs. */
  readonly onAmbiguousColumn?: (columns: readonly string[]) => void;
}

/** Unlike a URL argument, `a/b` is not accepted: every date and fraction would become a URL. */
export function looksLikeUrl(text: string): boolean {
  return /^\s*(?:https?:\/\/|\/)/i.test(text);
}

/** Whether `text`, for which `looksLikeUrl` is false, is probably a URL with a missing or damaged start. */
export function resemblesUrl(text: string): boolean {
  if (text.startsWith('#') || /^n\/a$/i.test(text)) return false;
  const [firstWord = ''] = text.split(/\s/, 1);
  return text.includes('://') || /\p{L}[/\\]|\w\.\p{L}{2}|^\.{1,2}\/|^\?\w|^https?:/u.test(firstWord);
}
