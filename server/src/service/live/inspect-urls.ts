import { getOrCreate } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t, toEnglish, type Message } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { GOOGLEBOT, resolveCrawler } from '../../catalog/crawler-lookup.ts';
import {
  fetchResponse,
  fetchRobots,
  getAddressPolicy,
  parseAddress,
  type LiveResponse,
  type LiveRobots,
  type RequestOptions,
} from '../../project/live/fetch.ts';
import {
  hasContent,
  MAX_PAGE_REDIRECT_COUNT,
  PAGE_LIMITS,
  toLivePage,
  type LivePage,
} from '../../project/live/live-page.ts';
import { explainPath } from '../../robots/explain/explain-verdict.ts';
import { findNonRobotsContent } from '../../robots/syntax/content-sniffing.ts';
import { Robots } from '../../robots/robots.ts';
import { getRequestPath } from '../../robots/url.ts';
import { resolveCrawlerArguments } from '../input.ts';
import type { Workspace } from '../workspace.ts';
import { evaluateLiveIndexing, type IndexingStatement } from './live-indexing.ts';

export interface InspectParams {
  readonly urls: readonly string[];
  readonly crawlers?: readonly string[] | undefined;
}

/** A row of the public JSON format, before translation. Null stands for unknown. */
export interface InspectionRow {
  readonly url: string;
  readonly crawler: string;
  /** False if robots.txt blocks the URL or any target of its redirects. */
  readonly allowed: boolean | null;
  /** Of the last response. */
  readonly status: number | null;
  readonly finalUrl: string;
  readonly indexable: boolean | null;
  readonly canonical: string | null;
  readonly hops: readonly {
    readonly url: string;
    readonly status: number | null;
    readonly allowed: boolean | null;
    readonly rule: string | null;
  }[];
  readonly explanation: readonly Message[];
}

export interface InspectResult extends WithNotices {
  readonly rows: readonly InspectionRow[];
}

interface Hop {
  readonly url: URL;
  readonly robots: Robots | InputError;
  readonly response: LiveResponse | InputError;
}

/** States what crawlers are told about each URL. It fetches a blocked page too, to reveal a noindex that they cannot see. */
export async function inspectUrls(
  { host }: Workspace,
  params: InspectParams,
  signal?: AbortSignal,
): Promise<InspectResult> {
  const notices: Notice[] = [];
  const crawlers = resolveCrawlerArguments(params.crawlers ?? [GOOGLEBOT.name], notices);
  const targets = params.urls.map((text) => ({ text, url: parseAddress(text) }));
  const robotsByOrigin = new Map<string, Promise<Robots | InputError>>();

  async function traceRedirects(namedUrl: URL): Promise<Hop[]> {
    const hops: Hop[] = [];
    for (let url: URL | undefined = namedUrl; url && hops.length <= MAX_PAGE_REDIRECT_COUNT;) {
      const robotsUrl: URL = new URL('/robots.txt', url);
      const robots = await getOrCreate(robotsByOrigin, url.origin, () =>
        fetchRobots(robotsUrl, host.fetch, signal, namedUrl).then(
          (liveRobots) => parseLiveRobots(robotsUrl, liveRobots, notices),
          rethrowUnlessInputError,
        ),
      );
      const options: RequestOptions = { ...PAGE_LIMITS, ...getAddressPolicy(url, namedUrl) };
      const response: LiveResponse | InputError = await fetchResponse(url, options, host.fetch, signal).catch(
        rethrowUnlessInputError,
      );
      hops.push({ url, robots, response });
      url = response instanceof InputError ? undefined : response.location;
    }
    return hops;
  }

  const rows: InspectionRow[] = [];
  for (const { text, url } of targets) {
    url.hash = '';
    const hops = await traceRedirects(url);
    const errors = hops
      .flatMap(({ robots, response }) => [robots, response])
      .filter((result) => result instanceof InputError);
    notices.push(...errors.map(({ userMessage }) => createUnreadNotice(userMessage)));
    const response = hops.at(-1)?.response;
    const page =
      response && !(response instanceof InputError) && hasContent(response.status)
        ? toLivePage(response)
        : undefined;
    for (const crawler of crawlers)
      rows.push({ url: text, ...evaluateHops(hops, page, crawler, host.now(), notices) });
  }
  return { rows, notices };
}

function parseLiveRobots({ href }: URL, { text, status, url }: LiveRobots, notices: Notice[]): Robots {
  const robots = new Robots(text, status);
  if (url !== href) notices.push(createNote(t('{0} redirects to {1}.', href, url)));
  const content = findNonRobotsContent(robots);
  if (content?.isWholeFile)
    notices.push(
      createNote(t('{0} is not a robots.txt. Crawlers skip every line of it that is not a rule.', href)),
    );
  return robots;
}

function evaluateHops(
  hops: readonly Hop[],
  page: LivePage | undefined,
  crawler: string,
  now: number,
  notices: Notice[],
): Omit<InspectionRow, 'url'> {
  const hopRows = hops.map(({ url, robots, response }) => {
    const verdict = robots instanceof InputError ? undefined : robots.testPath(getRequestPath(url), crawler);
    return {
      url: url.href,
      status: response instanceof InputError ? null : response.status,
      allowed: verdict?.allowed ?? null,
      rule: verdict?.rule ?? null,
    };
  });
  const verdicts = hopRows.map((hop) => hop.allowed);
  const allowed = verdicts.includes(false) ? false : verdicts.includes(null) ? null : true;
  const { url: finalUrl, robots, response } = hops.at(-1) as Hop;
  const indexing: IndexingStatement =
    response instanceof InputError
      ? { indexable: null, sentences: [response.userMessage] }
      : evaluateLiveIndexing(
          {
            status: response.status,
            page,
            allowed,
            robots: robots instanceof InputError ? undefined : robots,
          },
          resolveCrawler(crawler),
          now,
        );
  if (indexing.unknownCause) notices.push(createUnreadNotice(indexing.unknownCause, finalUrl.href));
  // Hops on one origin repeat the sentence on the group, and a loop repeats all.
  const hopSentences = new Map(
    hops.flatMap((hop) =>
      explainHop(hop, crawler).map(
        (sentence) => [`${hop.url.origin} ${toEnglish(sentence)}`, sentence] as const,
      ),
    ),
  );
  const explanation = [
    ...hopSentences.values(),
    ...(page && hops.length > 1
      ? [
          t(
            'Search engines list the target of a redirect, so the following applies to {0}.',
            formatCodeSpan(finalUrl.href, 300),
          ),
        ]
      : []),
    ...indexing.sentences,
  ];
  return {
    crawler,
    allowed,
    status: hopRows.at(-1)?.status ?? null,
    finalUrl: finalUrl.href,
    indexable: indexing.indexable,
    canonical: page?.canonicalUrl?.href ?? null,
    hops: hopRows,
    explanation,
  };
}

function explainHop({ url, robots, response }: Hop, crawler: string): Message[] {
  const sentences =
    robots instanceof InputError
      ? [robots.userMessage]
      : [...explainPath(robots, getRequestPath(url), crawler)];
  if (!(response instanceof InputError) && response.location)
    sentences.push(
      t(
        '{0} redirects to {1} (status {2}).',
        formatCodeSpan(url.href, 300),
        formatCodeSpan(response.location.href, 300),
        response.status,
      ),
    );
  return sentences;
}
