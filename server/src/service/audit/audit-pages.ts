import pMap from 'p-map';
import { getOrCreate } from '../../base/collections.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice } from '../../base/notice.ts';
import { isFinalSlashChange, type ListedResponse } from '../../checks/audit/audit-check.ts';
import type { ListedUrl } from '../../checks/site/site-check.ts';
import { fetchResponse, HttpStatusError } from '../../project/live/fetch.ts';
import {
  hasContent,
  MAX_PAGE_REDIRECT_COUNT,
  PAGE_LIMITS,
  toLivePage,
} from '../../project/live/live-page.ts';
import { describeForeignUrl } from '../../project/live/site-fetcher.ts';
import { PageSummarizer, type PageSummary } from '../../project/site/pages/page-summary.ts';
import { isLocalOrigin } from '../../robots/origin.ts';
import { getRequestPath } from '../../robots/url.ts';
import type { AuditRun } from './audit-run.ts';
import { checkLivePage } from './check-live-page.ts';

const REQUEST_CONCURRENCY = 4;
/** A server that is down would otherwise cost one timeout for each URL. */
const MAX_FAILURE_COUNT = 10;

export interface AuditedPages {
  readonly pages: PageSummary[];
  readonly listedResponses: ListedResponse[];
}

interface PageResponse {
  readonly url: URL;
  readonly status: number;
  readonly location: URL | undefined;
  readonly canonicalUrl?: URL | undefined;
}

/** Fetches and checks the pages of one site, each URL once. */
export class PageAuditor {
  private readonly summarizer = new PageSummarizer();
  private readonly responsesByPath = new Map<string, Promise<PageResponse | undefined>>();
  private readonly pagesByUrl = new Map<string, PageSummary>();
  /** All requests after the final status 429 throw the same error. */
  private readonly errors = new Set<InputError>();
  private readonly run: AuditRun;

  constructor(run: AuditRun) {
    this.run = run;
  }

  /**
   * Audits the home page and `sample`, and then as many of their canonical and hreflang targets as `maxPageCount` leaves.
   * @param siteHost The host in the site's absolute links.
   */
  async auditPages(
    sample: readonly ListedUrl[],
    maxPageCount: number,
    siteHost: string,
  ): Promise<AuditedPages> {
    const { signal, reportProgress } = this.run;
    const options = { concurrency: REQUEST_CONCURRENCY, signal };
    await this.auditHomePage(sample.length > 0, siteHost);
    const listedResponses = await pMap(
      sample,
      (listedUrl, index) => {
        reportProgress(0.2 + 0.8 * (index / sample.length));
        return this.auditListedUrl(listedUrl);
      },
      options,
    );
    const targetPaths = this.selectLinkTargets(maxPageCount - sample.length, siteHost);
    await pMap(targetPaths, (path) => this.auditLinkTarget(path), options);
    return {
      pages: this.getPages(),
      listedResponses: listedResponses.filter((response) => response !== undefined),
    };
  }

  private async auditHomePage(hasOtherPages: boolean, siteHost: string): Promise<void> {
    const response = await this.followRedirects('/');
    if (!response) return;
    const { url, status, location } = response;
    if (hasContent(status)) {
      this.addAlias(url, '/');
      return this.auditRefreshTarget(url, siteHost);
    }
    const { userMessage, isMissing } = new HttpStatusError(url, status);
    const message = !location
      ? userMessage
      : location.origin === url.origin
        ? t('{0} redirects more than {1} times, or in a loop.', `${url.origin}/`, MAX_PAGE_REDIRECT_COUNT)
        : describeForeignUrl(location);
    this.run.notices.push(isMissing && hasOtherPages ? createNote(message) : createUnreadNotice(message));
  }

  /** A static host cannot redirect the home page with a status, so generators write a meta refresh. */
  private async auditRefreshTarget(homeUrl: URL, siteHost: string): Promise<void> {
    const target = this.pagesByUrl.get(homeUrl.href)?.redirectTarget;
    if (!target) return;
    const { path, host = siteHost } = target;
    if (host !== siteHost && host !== homeUrl.host) {
      this.run.notices.push(createUnreadNotice(describeForeignUrl(new URL(`https://${host}${path}`))));
      return;
    }
    const response = await this.followRedirects(path);
    if (!response) return;
    if (hasContent(response.status)) this.addAlias(response.url, path);
    else
      this.run.notices.push(
        createUnreadNotice(new HttpStatusError(response.url, response.status).userMessage),
      );
  }

  private async auditListedUrl(listedUrl: ListedUrl): Promise<ListedResponse | undefined> {
    const { path } = listedUrl.entry;
    const response = await this.fetchPage(path);
    if (!response) return undefined;
    const { url, status, location, canonicalUrl } = response;
    const finalResponse = await this.followRedirects(path);
    // The entry is meant for that page, so its noindex conflicts with the sitemap too.
    if (finalResponse && isFinalSlashChange(url, finalResponse.url)) this.addAlias(finalResponse.url, path);
    // The canonical URLs of a development server name the production origin.
    const isCanonical =
      !canonicalUrl ||
      (getRequestPath(canonicalUrl) === getRequestPath(url) &&
        (canonicalUrl.origin === url.origin || isLocalOrigin(url.origin)));
    return {
      ...listedUrl,
      url: url.href,
      status,
      location: location?.href,
      canonicalUrl: isCanonical || this.pagesByUrl.get(url.href)?.noindex ? undefined : canonicalUrl.href,
    };
  }

  private selectLinkTargets(maxCount: number, siteHost: string): string[] {
    const { mayFetch, notices } = this.run;
    const links = this.getPages()
      .flatMap((page) => page.links)
      .filter(
        ({ kind, host = siteHost }) => (kind === 'canonical' || kind === 'hreflang') && host === siteHost,
      );
    const paths = [...new Set(links.map(({ path }) => path))].filter(
      (path) => !this.responsesByPath.has(path) && mayFetch(path),
    );
    if (paths.length > maxCount)
      notices.push(
        createNote(
          t(
            'Canonical and hreflang targets that exceed the page limit, and were not fetched: {0}.',
            paths.length - maxCount,
          ),
        ),
      );
    return paths.slice(0, maxCount);
  }

  private async auditLinkTarget(path: string): Promise<void> {
    const response = await this.fetchPage(path);
    if (response && response.status >= 400)
      this.run.notices.push(
        createNote(
          t(
            'The canonical or hreflang target {0} answered with status {1}.',
            response.url.href,
            response.status,
          ),
        ),
      );
  }

  /** Returns the last response. It is a redirect if that leaves the origin or loops, and undefined if a request failed or is blocked. */
  private async followRedirects(path: string, redirectCount = 0): Promise<PageResponse | undefined> {
    const response = this.run.mayFetch(path) ? await this.fetchPage(path) : undefined;
    return response?.location?.origin === this.run.origin && redirectCount < MAX_PAGE_REDIRECT_COUNT
      ? this.followRedirects(getRequestPath(response.location), redirectCount + 1)
      : response;
  }

  /** Undefined if the request failed, which adds a notice. */
  private fetchPage(path: string): Promise<PageResponse | undefined> {
    const { origin, fetch, signal } = this.run;
    return getOrCreate(this.responsesByPath, path, async () => {
      if (this.errors.size >= MAX_FAILURE_COUNT) return undefined;
      try {
        const response = await fetchResponse(new URL(origin + path), PAGE_LIMITS, fetch, signal);
        const { url, status, location } = response;
        const page = hasContent(status) ? toLivePage(response) : undefined;
        if (page) this.pagesByUrl.set(url.href, checkLivePage(this.run, page, this.summarizer));
        return { url, status, location, canonicalUrl: page?.canonicalUrl };
      } catch (error) {
        this.recordFailure(rethrowUnlessInputError(error));
        return undefined;
      }
    });
  }

  private recordFailure(error: InputError): void {
    const { notices } = this.run;
    if (this.errors.has(error)) return;
    notices.push(createUnreadNotice(error.userMessage));
    if (this.errors.add(error).size === MAX_FAILURE_COUNT)
      notices.push(createUnreadNotice(t('The audit stopped after {0} failed requests.', MAX_FAILURE_COUNT)));
  }

  private addAlias({ href }: URL, path: string): void {
    const page = this.pagesByUrl.get(href);
    if (page && !page.paths.includes(path))
      this.pagesByUrl.set(href, { ...page, paths: [...page.paths, path] });
  }

  /** Responses arrive in any order, and findings must not depend on that. */
  private getPages(): PageSummary[] {
    return [...this.pagesByUrl.values()].sort((a, b) => (a.uri < b.uri ? -1 : 1));
  }
}
