import { groupBy } from '../../base/collections.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import {
  MAX_ITEMIZED_COUNT,
  relateToEntries,
  type ListedUrl,
  type SiteCheckResult,
} from '../site/site-check.ts';

/** The response to a URL of a sitemap. */
export interface ListedResponse extends ListedUrl {
  readonly url: string;
  readonly status: number;
  /** The target of a redirect. */
  readonly location: string | undefined;
  /** Set only if the page is indexable and names another URL than its own. */
  readonly canonicalUrl: string | undefined;
}

/** What only requests to a live site reveal. */
export interface AuditCheckContext {
  readonly listedResponses: readonly ListedResponse[];
  /** The Sitemap lines and index entries that name another origin. `uri` is the file that holds the link. */
  readonly foreignLinks: readonly { readonly uri: string; readonly span: Span; readonly url: string }[];
}

/** The span of a finding on a status or a header, which have no position in the page. */
export const PAGE_START: Span = { start: 0, end: 0 };

interface ResponseDescriber {
  /** Equal for responses that have the same cause. */
  readonly getCause: (response: ListedResponse) => unknown;
  readonly describe: (response: ListedResponse) => Message;
  /** The short form, for the URLs after the first. */
  readonly describeRelated: (response: ListedResponse) => Message;
}

/** Many responses with one cause give one result, whose related locations name all other URLs. */
export function reportByCause(
  responses: readonly ListedResponse[],
  { getCause, describe, describeRelated }: ResponseDescriber,
): SiteCheckResult[] {
  const position = { line: 0, character: 0 };
  const createResult = (first: ListedResponse, others: readonly ListedResponse[]): SiteCheckResult => ({
    uri: first.url,
    span: PAGE_START,
    message: joinMessages([
      describe(first),
      others.length > 0 && t('Other URLs with the same finding: {0}.', others.length),
    ]),
    related: [
      ...relateToEntries([first]),
      ...others.map((response) => ({
        location: { uri: response.url, range: { start: position, end: position } },
        message: describeRelated(response),
      })),
    ],
  });
  return [...groupBy(responses, getCause).values()].flatMap((group) =>
    group.length > MAX_ITEMIZED_COUNT
      ? createResult(group[0], group.slice(1))
      : group.map((response) => createResult(response, [])),
  );
}

/** Equal for two pairs that differ in the same way: by the origin, by a final slash, or else by their path. */
export function classifyUrlChange(from: string, to: string): string {
  const [source, target] = [new URL(from), new URL(to)];
  if (source.origin !== target.origin) return target.origin;
  return isFinalSlashChange(source, target) ? 'final slash' : 'path';
}

export function isFinalSlashChange(from: URL, to: URL): boolean {
  return from.pathname === `${to.pathname}/` || to.pathname === `${from.pathname}/`;
}
