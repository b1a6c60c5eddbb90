import { copyString } from '../../base/copy-string.ts';
import { findCrawler, type ResolvedCrawler } from '../../catalog/crawler-lookup.ts';

/** What a User-Agent header claims. It does not depend on any robots.txt, so it stays valid across edits. */
export interface Agent {
  /** The first crawler of the catalogue that it names. */
  readonly crawler: ResolvedCrawler | undefined;
  /** The names before that, by which a robots.txt could address it. In lower case. */
  readonly names: readonly string[];
  /** Its most likely name, if it is not in the catalogue and does not look like a browser. */
  readonly botName: string | undefined;
}

const MAX_HEADER_LENGTH = 1000;
const MAX_NAME_COUNT = 8;
const MAX_CACHED_HEADER_COUNT = 10_000;

/** Contact addresses and comparisons such as `like TwitterBot` name other crawlers. An IP address may be the client's. */
const NON_NAMES = /https?:\/\/[^\s;)]*|\blike [^;()]*|[ _-]\d{1,3}(?:\.\d{1,3}){3}[\w.-]*|\\x22/gi;
const PRODUCT = /([^;(),/'"\\[\]]+)(?:\/[^\s;(),]*)?/g;
const NAME = /^(?:\d*[a-z][\w.!& -]{1,59}|\d{3})$/i;
const BOT_WORD = /(?<!cu)bot|crawl|spider|scrap|fetch|archiv|index|monitor|preview|headless/i;
const BROWSER_START = /^\W?(?:mozilla|opera)\//i;
const BOT_DECLARATION = /https?:|www\.|\w@\w|compatible(?!; (?:MSIE|Konqueror))/i;
/** Apps and browsers whose header does not start like a browser's. */
const OTHER_USER_CLIENT = /CFNetwork|Dalvik|MIDP|MAUI|Android|^(?:Midori|Lynx|E?Links)\b/;
const BROWSER_PRODUCT =
  /^(?:mozilla|applewebkit|khtml|gecko|chrom(?:e|ium)|safari|firefox|version|mobile|edg(?:e|a|ios)?|op(?:era|r)|presto|msie|trident|compatible|crios|fxios|gsa|\w*browser|ubuntu|windows|w(?:ow|in)64|x64|linux|android|macintosh|intel|x11|iphone|ipad|cpu|[a-z]{2}(?:-[a-z]{2})?)(?: |$)| build$/i;

/** Undefined for a browser. */
export function parseUserAgent(loggedHeader: string): Agent | undefined {
  // A log that was converted from IIS or CloudFront keeps their encoding of spaces.
  const header = loggedHeader.includes(' ') ? loggedHeader : loggedHeader.replace(/\+|%(?:25)?20/g, ' ');
  const declaresBot =
    BOT_DECLARATION.test(header) || !(BROWSER_START.test(header) || OTHER_USER_CLIENT.test(header));
  // A browser's first comment describes its device.
  const platformEnd = declaresBot ? -1 : header.indexOf(')');
  const names: string[] = [];
  let firstName: string | undefined;
  let botName: string | undefined;
  for (const { 1: product = '', index } of header
    .replace(NON_NAMES, (text) => ';'.repeat(text.length))
    .matchAll(PRODUCT)) {
    const phrase = product.trim();
    const isPlatform = index < platformEnd || BROWSER_PRODUCT.test(phrase);
    // The name may be the phrase before a version, as in `Sogou web spider 4.0`, or any of its words.
    for (const name of phrase.includes(' ')
      ? [phrase.replace(/ [^a-z].*/is, ''), ...phrase.split(' ')]
      : [phrase]) {
      const crawler = findCrawler(name);
      if (crawler) return { crawler, names, botName: undefined };
      const isBotName = BOT_WORD.test(name);
      if ((isPlatform && !isBotName) || names.length >= MAX_NAME_COUNT || !NAME.test(name)) continue;
      names.push(name.toLowerCase());
      firstName ??= name;
      if (isBotName) botName ??= name;
    }
  }
  return names.length === 0
    ? undefined
    : { crawler: undefined, names, botName: botName ?? (declaresBot ? firstName : undefined) };
}

/** `parseUserAgent` with a bounded cache. */
export function createUserAgentParser(): typeof parseUserAgent {
  // This lookup runs for every line, and V8 finds a substring in an object twice as fast as in a Map.
  const createCache = (): Partial<Record<string, Agent | null>> =>
    Object.create(null) as Record<string, never>;
  let [agents, headerCount] = [createCache(), 0];
  return (fullHeader) => {
    const header =
      fullHeader.length > MAX_HEADER_LENGTH ? fullHeader.slice(0, MAX_HEADER_LENGTH) : fullHeader;
    let agent = agents[header];
    if (agent === undefined) {
      if (++headerCount > MAX_CACHED_HEADER_COUNT) [agents, headerCount] = [createCache(), 0];
      const copy = copyString(header);
      agent = agents[copy] = parseUserAgent(copy) ?? null;
    }
    return agent ?? undefined;
  };
}

export type CrawlerResolver = (agent: Agent) => ResolvedCrawler | undefined;

/** Resolves an agent to its first name that is in the catalogue or among `namedCrawlers`. */
export function createCrawlerResolver(namedCrawlers: readonly ResolvedCrawler[]): CrawlerResolver {
  const byName = new Map(namedCrawlers.toReversed().map((crawler) => [crawler.name.toLowerCase(), crawler]));
  return ({ crawler, names }) => {
    for (const name of names) if (byName.has(name)) return byName.get(name);
    return crawler;
  };
}
