import { groupBy } from '../base/collections.ts';
import { InputError } from '../base/input-error.ts';
import { t, type Message } from '../base/message.ts';
import { normalizeName, findClosestMatch } from '../base/spelling.ts';
import { formatCodeSpan } from '../base/format-text.ts';
import type { Crawler } from './crawler.ts';
import { crawlers } from './crawlers/index.ts';

/** A catalogue row, or just the name of a crawler that the catalogue lacks. */
export type ResolvedCrawler = Pick<Crawler, 'name'> & Partial<Crawler>;

/** Stands for every crawler that a file does not name. */
export const WILDCARD_CRAWLER: ResolvedCrawler = { name: '*' };

const MAX_HEADER_LENGTH = 1000;

/** By the usual spelling too, which saves most lookups the case conversion. */
const byName = new Map(
  crawlers.flatMap(
    (crawler) =>
      [
        [crawler.name, crawler],
        [crawler.name.toLowerCase(), crawler],
      ] as const,
  ),
);

/** The targets of spelling suggestions. Short names are left out: `ShapBot` is one edit from the real `Snapbot`. */
const wellKnown = new Map(
  crawlers
    .filter(({ name, main, dialect, purpose, status }) => {
      const isDistinctive = /^(?:ai-|seo|social)/.test(purpose ?? '') && /^[\w-]{9,}$/.test(name);
      return status !== 'retired' && (main ?? dialect ?? isDistinctive);
    })
    .map((crawler) => [normalizeName(crawler.name), crawler]),
);

const wellKnownByInitial = groupBy(wellKnown.keys(), (name) => name.charAt(0));

const CRAWLER_ALIASES = new Map([
  ['google', 'Googlebot'],
  ['googlebotsmartphone', 'Googlebot'],
  ['googlebotdesktop', 'Googlebot'],
  ['googlebotextended', 'Google-Extended'],
  ['gemini', 'Google-Extended'],
  ['appleextended', 'Applebot-Extended'],
  ['ahrefs', 'AhrefsBot'],
  ['semrush', 'SemrushBot'],
  ['bing', 'Bingbot'],
  ['baidu', 'Baiduspider'],
  ['baidubot', 'Baiduspider'],
  ['yahoo', 'Slurp'],
  ['duckduckgo', 'DuckDuckBot'],
  ['duckduckgobot', 'DuckDuckBot'],
  ['chatgpt', 'GPTBot'],
  ['chatgptbot', 'GPTBot'],
  ['openai', 'GPTBot'],
  ['anthropic', 'ClaudeBot'],
  ['claude', 'ClaudeBot'],
  ['perplexity', 'PerplexityBot'],
]);

const BROWSER_WORD =
  /^(?:mozilla|applewebkit|khtml|gecko|chrome|chromium|safari|firefox|version|mobile|edge?|opera|msie|trident|build|compatible)$/i;

export function findCrawler(name: string): Crawler | undefined {
  return byName.get(name) ?? byName.get(name.toLowerCase());
}

/**
 * The well-known crawler that an unknown name is meant for, as with `GPT-Bot`, `Googelbot` or `Google`.
 * Among the rest, similar names are mostly different crawlers.
 */
export function findSimilarCrawler(name: string): Crawler | undefined {
  if (name === WILDCARD_CRAWLER.name || findCrawler(name)) return undefined;
  const word = normalizeName(name);
  const exact = wellKnown.get(word) ?? findCrawler(CRAWLER_ALIASES.get(word) ?? '');
  if (exact) return exact;
  // Operators tell their crawlers apart by a short suffix, as in `SemrushBot-BM`.
  if (/-\w{1,4}$/.test(name) && findCrawler(name.replace(/-\w+$/, ''))?.purpose === 'seo') return undefined;
  const hasSameLetters = (known: string): boolean =>
    new Set(known + word).size === Math.min(new Set(known).size, new Set(word).size);
  const getMaxDistance = (known: string): number =>
    known.length >= 13 ? 2 : Number(known.length >= 6 || (word.length <= 6 && hasSameLetters(known)));
  return wellKnown.get(
    findClosestMatch(word, wellKnownByInitial.get(word.charAt(0)) ?? [], getMaxDistance) ?? '',
  );
}

/** The names in a text that lists several. Spaces and slashes also occur in one name, so they separate only known names. */
export function splitCrawlerNames(text: string): string[] {
  if (/[()]|https?:|\w@/.test(text) || findCrawler(text)) return [text];
  if (/[,;|]/.test(text))
    return text
      .split(/[,;|]/)
      .map((name) => name.trim())
      .filter(Boolean);
  const words = text.split(/[\s/]+/).filter((word) => !/^(?:and|or|&|\+|)$/i.test(word));
  const known = new Set(words.filter((word) => /^(?:\*$|@)/.test(word) || findCrawler(word)));
  return known.size >= 2 && known.size * 3 > words.length * 2 ? words : [text];
}

/** A misspelt name is treated as an unknown crawler, which silently tests the `*` group. */
export function findSpellingWarning(name: string): Message | undefined {
  const similar = findSimilarCrawler(name);
  return (
    similar &&
    t(
      'No known crawler answers to {0}. Did you mean {1}?',
      formatCodeSpan(name),
      formatCodeSpan(similar.name),
    )
  );
}

/** Removes the quotes and the `User-agent:` that are copied along with a value from a log or a robots.txt. */
export function stripHeaderSyntax(text: string): string {
  const value = text
    .trim()
    .replace(/^(?:["'`“”‘’]?user[-_ ]?agent["']?\s*:\s*)+/i, '')
    .replace(/^["'`“”‘’]([^"“”]*)["'`“”‘’]$|^([^"]*)"$/, '$1$2');
  return value.trim() || text.trim();
}

/** Takes a name in any case, or a whole User-Agent header. */
export function resolveCrawler(nameOrHeader: string): ResolvedCrawler {
  const exact = findCrawler(nameOrHeader);
  if (exact) return exact;
  const text = stripHeaderSyntax(nameOrHeader.slice(0, MAX_HEADER_LENGTH));
  if (text === '') throw new InputError(t('The crawler name is empty.'));
  if (text === WILDCARD_CRAWLER.name) return WILDCARD_CRAWLER;
  // Search Console calls them "Googlebot Smartphone" and "Googlebot Image".
  const byTitle =
    /^googlebot \w+$/i.test(text) &&
    findCrawler(text.replace(/ (?:smartphone|desktop)$/i, '').replace(' ', '-'));
  if (byTitle) return byTitle;
  const known = findCrawler(text) ?? findCrawler(text.replace(/ v?\d[\d.]{0,20}$/i, ''));
  if (known) return known;
  const isHeader = /\/|(?:^|[\s+])\(|; /.test(text);
  const name = isHeader ? (findNameInHeader(text) ?? text.split('/', 1).join('')) : text;
  return findCrawler(name) ?? { name: name || text };
}

/** The crawler that a User-Agent header announces among its browser names, URLs and versions. */
export function findNameInHeader(header: string): string | undefined {
  const parts = header
    .slice(0, MAX_HEADER_LENGTH)
    // IIS logs and some crawlers write spaces as `+`.
    .replace(/https?:\/\/[^\s;)+]*|\+/g, ' ')
    .split(/[;(),]/)
    .map((part) => part.trim());
  const stripVersion = (product: string): string => product.split('/', 1).join('').trim();
  const words = parts.flatMap((part) => part.split(/\s+/));

  const known = [...parts, ...words].map(stripVersion).find(findCrawler);
  if (known) return findCrawler(known)?.name;

  const afterCompatible = parts.includes('compatible') ? (parts[parts.indexOf('compatible') + 1] ?? '') : '';
  return [parts[0] ?? '', afterCompatible, ...words.filter((word) => word.includes('/'))]
    .map(stripVersion)
    .find((name) => name !== '' && !BROWSER_WORD.test(name.split(' ', 1).join('')));
}

export function getDisplayName(name: string): Message {
  return name === WILDCARD_CRAWLER.name ? t('any other crawler') : name;
}

/** The default crawler of every verdict. */
export const GOOGLEBOT = resolveCrawler('Googlebot');

/** The search engines that nearly every site depends on. */
export const majorEngines: readonly ResolvedCrawler[] = [GOOGLEBOT, resolveCrawler('Bingbot')];
