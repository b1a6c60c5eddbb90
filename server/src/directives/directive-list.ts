import type { Span } from '../base/span.ts';
import { normalizeName, findClosestMatch } from '../base/spelling.ts';
import { findCrawler } from '../catalog/crawler-lookup.ts';
import { ALL_ENGINES, metaNames, pageDirectives, type PageDirective } from '../catalog/page-directives.ts';

export interface Token extends Span {
  readonly text: string;
}

/** One item of a list such as `noindex, max-snippet:50`. */
export interface Directive extends Span {
  readonly name: Token;
  /** The name in lower case. */
  readonly key: string;
  readonly known: PageDirective | undefined;
  /** What follows the colon, if there is one. */
  readonly argument: Token | undefined;
  /** Whom it addresses, in lower case: `robots` or a crawler. */
  readonly audience: string;
}

export interface DirectiveList {
  readonly directives: Directive[];
  /** The crawler names that precede parts of a header, as in `googlebot: noindex`. */
  readonly prefixes: Token[];
}

/** The variables and placeholders of servers, build tools, Blade and Razor. No directive looks like one. */
const PLACEHOLDER = /[${}]|%\w+%|__\w+__|\[\[|<%|^\s*@|^expr=|&#?\w+;/;

export function hasPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

const DATE_DIRECTIVE = /^unavailable[_-]?after\s*:/i;

/** A comma in a date is followed by a number or a month. */
const REST_OF_DATE = /^\s*(?:\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\s+\d)/i;

/**
 * Parses the content of a meta tag, or the value of a header.
 * @param audience The tag's name. Undefined for a header, which may name crawlers in its value.
 */
export function parseDirectives({ text, start }: Token, audience: string | undefined): DirectiveList {
  const list: DirectiveList = { directives: [], prefixes: [] };
  let currentAudience = audience ?? ALL_ENGINES;
  for (const item of splitItems(text, start)) {
    let [name, argument] = splitAtColon(item);
    if (audience === undefined && argument && isCrawlerName(name.text)) {
      list.prefixes.push(name);
      currentAudience = name.text.toLowerCase();
      if (argument.text === '') continue;
      [name, argument] = splitAtColon(argument);
    }
    const key = name.text.toLowerCase();
    list.directives.push({
      start: name.start,
      end: item.end,
      name,
      key,
      known: pageDirectives.get(key),
      argument,
      audience: currentAudience,
    });
  }
  return list;
}

function splitItems(text: string, offset: number): Token[] {
  const items: Token[] = [];
  for (const { 0: part, index } of text.matchAll(/[^,]+/g)) {
    const previous = items.at(-1);
    const continuesDate =
      previous &&
      previous.text.length < 100 &&
      DATE_DIRECTIVE.test(previous.text.replace(/^[\w-]+\s*:\s*(?=un)/i, '')) &&
      REST_OF_DATE.test(part);
    const from = continuesDate ? previous.start - offset : index;
    const item = createTrimmedToken(text.slice(from, index + part.length), offset + from);
    if (continuesDate) items.pop();
    if (item.text !== '') items.push(item);
  }
  return items;
}

function splitAtColon(item: Token): [Token, Token | undefined] {
  const colon = item.text.indexOf(':');
  if (colon === -1) return [item, undefined];
  return [
    createTrimmedToken(item.text.slice(0, colon), item.start),
    createTrimmedToken(item.text.slice(colon + 1), item.start + colon + 1),
  ];
}

export function createTrimmedToken(text: string, offset: number): Token {
  const start = offset + text.length - text.trimStart().length;
  return { text: text.trim(), start, end: start + text.trim().length };
}

/** Text before a colon names a crawler unless it is a directive, or a typo for one. */
function isCrawlerName(text: string): boolean {
  if (findCrawler(text) ?? metaNames.has(text.toLowerCase())) return true;
  return /^(?:[\w.-]+|\*)$/.test(text) && !/^max-/i.test(text) && findSimilarDirective(text) === undefined;
}

const namesByCompactName = new Map([...pageDirectives.keys()].map((name) => [normalizeName(name), name]));

/** The directive that a word is, or is a misspelling of. */
export function findSimilarDirective(word: string): string | undefined {
  if (/^no-?images?$/i.test(word)) return 'noimageindex';
  // `noindx` must never be taken for `index`, which means the opposite.
  const isNegative = /^no/i.test(word);
  const candidates = [...namesByCompactName.keys()].filter((name) => !isNegative || name.startsWith('no'));
  return namesByCompactName.get(
    findClosestMatch(normalizeName(word), candidates, ({ length }) =>
      length >= 7 ? 2 : length >= 5 ? 1 : 0,
    ) ?? '',
  );
}
