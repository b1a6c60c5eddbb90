import { formatCodeSpan } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { t, type Message } from '../base/message.ts';
import {
  resolveCrawler,
  splitCrawlerNames,
  stripHeaderSyntax,
  type ResolvedCrawler,
} from './crawler-lookup.ts';
import type { Crawler, Purpose } from './crawler.ts';
import { crawlers } from './crawlers/index.ts';
import { purposes } from './purposes.ts';

/** Tested as a name, these would silently get the verdict of the `*` group. */
const MULTIPLE_CRAWLERS = /^\s*(?:@|(?:all|any|every(?:one)?)(?:[ -](?:bot|crawler)s?)?\s*$)/i;

export const activeCrawlers: readonly Crawler[] = crawlers.filter(
  ({ status, family }) => status !== 'retired' && !family,
);

export function getPurpose({ purpose }: ResolvedCrawler): Purpose {
  return purpose ?? 'other';
}

export function getCrawlersByPurpose(purpose: Purpose): Crawler[] {
  return activeCrawlers.filter((crawler) => getPurpose(crawler) === purpose);
}

/** Resolves what a user typed: names, User-Agent headers and `@PURPOSE`. */
export function parseCrawlerList(text: string): ResolvedCrawler[] {
  const items = splitCrawlerNames(stripHeaderSyntax(text));
  return (items.length > 0 ? items : ['']).flatMap((item) =>
    item.startsWith('@') ? getCrawlersByPurpose(parsePurpose(item)) : resolveCrawler(item),
  );
}

/** As `parseCrawlerList`, but throws an InputError for `all`. */
export function resolveCrawlerList(text: string): ResolvedCrawler[] {
  const list = parseCrawlerList(text);
  for (const { name } of list) assertSingleCrawler(name);
  return list;
}

export function assertSingleCrawler(name: string): void {
  const warning = findCollectiveNameWarning(name);
  if (warning) throw new InputError(warning);
}

export function findCollectiveNameWarning(name: string): Message | undefined {
  if (!MULTIPLE_CRAWLERS.test(name)) return undefined;
  return name.includes('@')
    ? t('{0} stands for several crawlers, but one is expected here.', formatCodeSpan(name))
    : t(
        '{0} is not the name of a crawler. Use `*` for a crawler that the file does not name, or a purpose such as `@search` or `@ai-training`.',
        formatCodeSpan(name),
      );
}

function parsePurpose(selector: string): Purpose {
  const id = selector.slice(1).toLowerCase().replace(/[ _]/, '-');
  const purpose = purposes.find((candidate) => candidate === id);
  if (purpose) return purpose;
  throw new InputError(
    t(
      'There is no purpose {0}. Use one of: {1}.',
      formatCodeSpan(selector),
      purposes.map((name) => `@${name}`).join(', '),
    ),
  );
}
