import { formatCodeSpan } from '../base/format-text.ts';
import { t } from '../base/message.ts';
import { createNote, type WithNotices } from '../base/notice.ts';
import { normalizeName } from '../base/spelling.ts';
import { toCrawlerInfo, type CrawlerInfo } from '../catalog/crawler-info.ts';
import { findCrawler, findSimilarCrawler, findSpellingWarning } from '../catalog/crawler-lookup.ts';
import { resolveCrawlerList } from '../catalog/crawler-selection.ts';
import { crawlers } from '../catalog/crawlers/index.ts';
import type { Workspace } from './workspace.ts';

/** @param name A name, a User-Agent header, `@PURPOSE` or an operator. */
export function findCrawlers(
  { host }: Workspace,
  { name }: { readonly name: string },
): Promise<WithNotices & { readonly rows: readonly CrawlerInfo[] }> {
  const byOperator = crawlers.filter(
    ({ operator }) => operator !== undefined && normalizeName(operator) === normalizeName(name),
  );
  const names = (findCrawler(name) || byOperator.length === 0 ? resolveCrawlerList(name) : byOperator).map(
    (crawler) => crawler.name,
  );
  const notices = names
    .filter((candidate) => !findCrawler(candidate))
    .map((unknown) =>
      createNote(
        findSpellingWarning(unknown) ??
          t(
            '{0} is not in the catalogue. It is assumed to obey the group with its name, or else the `*` group.',
            formatCodeSpan(unknown),
          ),
      ),
    );
  const rows = names
    .flatMap((candidate) => findCrawler(candidate) ?? findSimilarCrawler(candidate) ?? [])
    .map((crawler) => toCrawlerInfo(crawler, host.translate));
  return Promise.resolve({ rows, notices });
}
