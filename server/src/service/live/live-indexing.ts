import { formatCodeSpan } from '../../base/format-text.ts';
import { createSizeError, MAX_FILE_BYTES } from '../../base/limits.ts';
import { t, type Message } from '../../base/message.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { evaluateNoindex, getPageTags, parseResponseHeaders } from '../../directives/indexability.ts';
import { findAttribute, type RobotsTag } from '../../directives/page.ts';
import type { LivePage } from '../../project/live/live-page.ts';
import { findPage } from '../../project/page-source.ts';
import type { Robots } from '../../robots/robots.ts';
import { getRequestPath } from '../../robots/url.ts';

export interface IndexingStatement {
  readonly indexable: boolean | null;
  readonly sentences: readonly Message[];
  /** Why input that could change `indexable` was not read. */
  readonly unknownCause?: Message;
}

interface FinalResponse {
  readonly status: number;
  /** Present if the response has content. */
  readonly page: LivePage | undefined;
  /** The verdict of robots.txt on every URL that leads to the response. */
  readonly allowed: boolean | null;
  /** Of the origin of the response, if it was fetched. */
  readonly robots: Robots | undefined;
}

/** States what the last response tells `crawler`, never whether a page is in an index. */
export function evaluateLiveIndexing(
  { status, page, allowed, robots }: FinalResponse,
  crawler: ResolvedCrawler,
  now: number,
): IndexingStatement {
  const parsedPage = page?.source && findPage(page.source);
  const tags = [
    ...(parsedPage ? getPageTags(parsedPage) : []),
    ...parseResponseHeaders(page?.robotsHeaders ?? []),
  ];
  const result = evaluateNoindex(tags, crawler, now);
  const noindex = page && result.kind === 'noindex' ? describeTag(result.applied.tag, page) : undefined;
  if (allowed === false) {
    const sentences = [
      t(
        'Whether it is indexed is unknown: blocking stops only the crawling, so the bare URL may still be listed.',
      ),
    ];
    if (noindex)
      sentences.push(
        t('The crawler never sees {0}. To get the URL out of search results, allow crawling.', noindex),
      );
    return { indexable: null, sentences };
  }
  if (!page) return evaluateErrorStatus(status, allowed);
  if (noindex)
    return {
      indexable: allowed ? false : null,
      sentences: [t('It must not be indexed: {0} says so.', noindex)],
    };
  const unknownCause = page.isTruncated
    ? createSizeError(page.url.href, MAX_FILE_BYTES).userMessage
    : result.kind === 'unknown'
      ? result.cause
      : undefined;
  if (unknownCause) return { indexable: null, sentences: [unknownCause], unknownCause };
  const isBlocked = (url: URL): boolean =>
    url.origin === page.url.origin && robots?.testPath(getRequestPath(url), crawler.name).allowed === false;
  const statement = allowed
    ? t('It may be indexed: the status is {0}, and no tag or header says noindex.', status)
    : t('No tag or header says noindex, but it is unknown whether the page may be crawled.');
  return { indexable: allowed, sentences: [statement, ...describeHints(page, isBlocked)] };
}

function evaluateErrorStatus(status: number, allowed: true | null): IndexingStatement {
  if (status === 429) {
    const unknownCause = t(
      'The server limited our requests (status 429), so what crawlers receive is unknown.',
    );
    return { indexable: null, sentences: [unknownCause], unknownCause };
  }
  const sentences = [
    status >= 300 && status < 400
      ? t('It cannot be indexed: the redirects form a loop, or are too many.')
      : t('It cannot be indexed while the server answers with status {0}.', status),
  ];
  if (status === 401 || status === 403)
    sentences.push(t('A firewall may give verified crawlers another answer than it gave to us.'));
  return { indexable: allowed ? false : null, sentences };
}

function describeTag(tag: RobotsTag, { source }: LivePage): Message {
  if (!tag.name || !source)
    return t('the header {0}', formatCodeSpan(`X-Robots-Tag: ${tag.content?.text ?? ''}`));
  const text = source.text.slice(tag.start, tag.end).replace(/\s+/g, ' ');
  return t('{0} (line {1})', formatCodeSpan(text), source.getRange(tag).start.line + 1);
}

/** Signals that often keep an indexable URL out of search results. */
function describeHints({ url, canonicalUrl, source }: LivePage, isBlocked: (url: URL) => boolean): Message[] {
  const refresh = (source && findPage(source))?.metas
    .filter((meta) => findAttribute(meta, 'http-equiv')?.value.text.toLowerCase() === 'refresh')
    .map((meta) => findAttribute(meta, 'content')?.value.text ?? '')
    .find((content) => /url\s*=/i.test(content));
  const hints: Message[] = [];
  if (canonicalUrl && canonicalUrl.origin + getRequestPath(canonicalUrl) !== url.origin + getRequestPath(url))
    hints.push(
      t(
        'It names {0} as its canonical URL, so search engines usually list that URL instead.',
        formatCodeSpan(canonicalUrl.href, 300),
      ),
    );
  if (canonicalUrl && isBlocked(canonicalUrl))
    hints.push(t('robots.txt blocks that canonical URL, so it is listed without content, or not at all.'));
  if (refresh)
    hints.push(
      t(
        'It has a meta refresh ({0}), which search engines may treat as a redirect.',
        formatCodeSpan(refresh),
      ),
    );
  if (source) hints.push(t('No script was run, so a tag that a script adds was not seen.'));
  return hints;
}
