import { t, type Message } from '../../base/message.ts';
import { resolveCrawler } from '../../catalog/crawler-lookup.ts';

/** By name, for each of `crawlers` that "blocked" may not stop. The rows of a list have no explanation that says so. */
export function getCrawlerNotes(crawlers: readonly string[]): Map<string, Message> {
  const notes = new Map<string, Message>();
  for (const { name, obeys } of crawlers.map((crawler) => resolveCrawler(crawler))) {
    if (obeys === 'no')
      notes.set(name, t('{0} does not obey robots.txt, so it may fetch the URL anyway.', name));
    if (obeys === 'partly') notes.set(name, t('{0} does not always obey robots.txt.', name));
  }
  return notes;
}
