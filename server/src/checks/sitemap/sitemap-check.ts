import { joinMessages, t, type Message } from '../../base/message.ts';
import { applyEdits, computeMinimalEdit, type Span, type TextEdit } from '../../base/span.ts';
import type { Sitemap } from '../../sitemap/sitemap.ts';
import type { CheckResult, Fix } from '../diagnostic.ts';

/** A sitemap that is not a template. It may be a local file or a fetched one. */
export interface SitemapCheckContext {
  readonly text: string;
  readonly sitemap: Sitemap;
  /** Its name, or a link to it, declares it to be a sitemap. Other files only have the word in their name. */
  readonly isDeclared: boolean;
  /** No build step follows, so a placeholder is an error. */
  readonly isFetched?: boolean;
}

/** A Sitemap line, or an entry of an index, whose sitemap crawlers cannot use. */
export interface BrokenSitemapLink {
  readonly span: Span;
  readonly url: string;
  readonly cause: Message;
  /** The URL of the only sitemap that could be meant. */
  readonly replacement?: string | undefined;
}

/** A robots.txt or a sitemap, with what is known of its site. */
export interface SitemapLinksContext {
  /** Undefined for a robots.txt. */
  readonly sitemap?: Pick<SitemapCheckContext, 'text' | 'sitemap'> | undefined;
  /** The origins at which the sitemap is served. Empty if they are unknown. */
  readonly origins: readonly string[];
  readonly brokenLinks: readonly BrokenSitemapLink[];
  /** A fetched origin is reachable even if it is local. The scheme of a guessed one may be outdated. */
  readonly originSource: 'fetch' | 'config' | 'guess';
}

const MAX_RELATED_COUNT = 10;

/** An editor applies more separate edits than this slowly. */
const MAX_EDIT_COUNT = 1000;

/** A generator repeats its error in every entry, so all occurrences are one result, at the first. */
export function reportOccurrences(
  spans: readonly Span[],
  result: Omit<CheckResult, 'span' | 'related'>,
): CheckResult[] {
  const [span, ...others] = spans.slice(0, MAX_RELATED_COUNT + 1).map(({ start, end }) => ({ start, end }));
  if (!span) return [];
  const count = spans.length > 1 && t('Further occurrences in this file: {0}.', spans.length - 1);
  const related = others.map((other) => ({ span: other, message: t('Another occurrence') }));
  return [{ ...result, span, message: joinMessages([result.message, count]), related }];
}

/** No fix if `edits` is empty. */
export function createFixes(text: string, edits: readonly TextEdit[], fix: Omit<Fix, 'edits'>): Fix[] {
  if (edits.length === 0) return [];
  const isMerged = edits.length > MAX_EDIT_COUNT;
  return [{ ...fix, edits: isMerged ? [computeMinimalEdit(text, applyEdits(text, edits))] : edits }];
}

/** Replaces the first occurrence of `search` within `span`. None if the source spells it differently. */
export function replaceWithin(text: string, span: Span, search: string, replacement: string): TextEdit[] {
  const index = text.slice(span.start, span.end).indexOf(search);
  const start = span.start + index;
  return index === -1 ? [] : [{ start, end: start + search.length, text: replacement }];
}

/** The text before the XML declaration, else before the root element if it is not a valid prolog. */
export function findLeadingText({ text, sitemap: { root, errors } }: SitemapCheckContext): Span | undefined {
  if (!root?.format || (errors[0]?.start ?? Infinity) >= root.start) return undefined;
  const start = text.startsWith('\uFEFF') ? 1 : 0;
  const prolog = text.slice(0, root.start);
  const declarationOffset = prolog.indexOf('<?xml ');
  const end = declarationOffset === -1 && !/<[?!]/.test(prolog) ? root.start : declarationOffset;
  return end > start ? { start, end } : undefined;
}
