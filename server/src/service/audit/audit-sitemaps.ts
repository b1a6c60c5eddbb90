import { rethrowUnlessInputError, type InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice } from '../../base/notice.ts';
import type { AuditCheckContext } from '../../checks/audit/audit-check.ts';
import { runChecks } from '../../checks/check.ts';
import { getChecks } from '../../checks/registry.ts';
import { applySeverityOverrides } from '../../checks/runner/reporting.ts';
import { checkFetchedSitemap } from '../../checks/sitemap/check-sitemap.ts';
import { fetchSitemap, HttpStatusError } from '../../project/live/fetch.ts';
import { getSitemapLinks } from '../../project/site/sitemaps/sitemap-links.ts';
import { summarizeSitemap, type SitemapSummary } from '../../project/site/sitemaps/sitemap-summary.ts';
import { decodeSitemap, getSitemap } from '../../project/site/sitemaps/sitemap-source.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { isLocalOrigin } from '../../robots/origin.ts';
import { getRequestPath } from '../../robots/url.ts';
import { parseEntryUrl } from '../../sitemap/entry-url.ts';
import type { AuditRun } from './audit-run.ts';

const MAX_SITEMAP_COUNT = 500;

type Link = AuditCheckContext['foreignLinks'][number];

export interface AuditedSitemaps {
  readonly sitemaps: readonly SitemapSummary[];
  readonly foreignLinks: readonly Link[];
  /** The origin that the sitemaps list. For a development server it is that of production. */
  readonly siteOrigin: string;
}

/** Fetches and checks the sitemaps that robots.txt names, else /sitemap.xml, one at a time since each may take 50 MB. */
export async function auditSitemaps(run: AuditRun): Promise<AuditedSitemaps> {
  const { origin, robots, findings, notices } = run;
  const sitemaps: SitemapSummary[] = [];
  const foreignLinks: Link[] = [];
  /** By URL. The default location has no link. */
  const pendingLinks = new Map<string, Link | undefined>();
  let productionOrigin: string | undefined;

  function addLinks(source: SourceFile): void {
    for (const { span, url } of getSitemapLinks(source)) {
      const link = { uri: source.uri, span, url: url.href };
      if (url.origin !== origin && !mayBeProductionOrigin(url.origin, origin)) foreignLinks.push(link);
      else if (!pendingLinks.has(url.href)) pendingLinks.set(url.href, link);
    }
  }

  /** Fetches the path of `url` from `origin`. Returns false if the response is not the sitemap that `url` names. */
  async function auditSitemap(url: URL, isLinked: boolean): Promise<boolean> {
    const localUrl = new URL(origin + url.pathname + url.search);
    const source = await decodeSitemap(
      (await fetchSitemap(localUrl, run.fetch, run.signal)).body,
      localUrl.href,
    );
    const sitemap = getSitemap(source);
    const listedOrigins = new Set<string>();
    for (const { loc } of sitemap.entries) {
      const entryUrl = loc && parseEntryUrl(loc.text);
      if (typeof entryUrl === 'object') listedOrigins.add(entryUrl.origin);
    }
    const listedOrigin = listedOrigins.has(origin)
      ? origin
      : (productionOrigin ??
        listedOrigins.values().find((other) => mayBeProductionOrigin(other, origin)) ??
        origin);
    // A development server may also write local URLs into the sitemap that a static robots.txt names.
    const isLocalBuild = listedOrigins.size > 0 && listedOrigins.values().every(isLocalOrigin);
    // Many servers answer any unknown path with their home page.
    if (
      (!isLinked && !sitemap.format) ||
      (url.origin !== origin && url.origin !== listedOrigin && !isLocalBuild)
    )
      return false;
    if (listedOrigin !== origin) productionOrigin = listedOrigin;
    findings.addFile(source);
    findings.addDiagnostics(source.uri, checkFetchedSitemap(source, [listedOrigin]));
    if (!sitemap.format) return true;
    const summary = summarizeSitemap(sitemap, source.uri, new URL(listedOrigin).host);
    sitemaps.push(summary);
    notices.push(...summary.notices);
    if (
      sitemap.format !== 'sitemapindex' &&
      listedOrigins.size > 0 &&
      Iterator.from(summary.entries).next().done
    )
      notices.push(createUnreadNotice(t('Its URLs are on another host, and were not fetched.'), source.uri));
    addLinks(source);
    return true;
  }

  if (robots.robotsFile.robots.status < 300) addLinks(robots);
  if (pendingLinks.size + foreignLinks.length === 0) pendingLinks.set(`${origin}/sitemap.xml`, undefined);
  let requestCount = 0;
  for (const [href, link] of pendingLinks) {
    if (requestCount === MAX_SITEMAP_COUNT) {
      const message = t(
        'Only the first {0} of {1} sitemaps were read.',
        MAX_SITEMAP_COUNT,
        pendingLinks.size,
      );
      notices.push(createUnreadNotice(message));
      break;
    }
    run.reportProgress(0.2 * (requestCount++ / pendingLinks.size));
    const url = new URL(href);
    const result =
      run.mayFetch(getRequestPath(url)) &&
      (await auditSitemap(url, link !== undefined).catch(rethrowUnlessInputError));
    if (result === true) continue;
    if (link && url.origin !== origin) {
      foreignLinks.push(link);
      notices.push(
        createNote(
          t(
            'No sitemap for {0} was read at {1}. If that is the production origin of this site, correct the URL or add the sitemap.',
            url.origin,
            origin + getRequestPath(url),
          ),
        ),
      );
    } else if (result) recordFailure(run, result, link);
  }

  if (productionOrigin !== undefined)
    notices.push(
      createNote(
        t('The sitemaps list URLs on {0}. Their paths were fetched from {1}.', productionOrigin, origin),
      ),
    );
  if (foreignLinks.length > 0)
    notices.push(
      createUnreadNotice(t('Sitemaps on another origin, which were not fetched: {0}.', foreignLinks.length)),
    );
  else if (sitemaps.length === 0)
    notices.push(createNote(t('No sitemap was read, so no page but the home page is known.')));
  return { sitemaps, foreignLinks, siteOrigin: productionOrigin ?? origin };
}

/** A development server serves the files that are generated for production, with its URLs. */
function mayBeProductionOrigin(candidate: string, auditedOrigin: string): boolean {
  return isLocalOrigin(auditedOrigin) && !isLocalOrigin(candidate);
}

function recordFailure(
  { origin, robots, findings, notices }: AuditRun,
  error: InputError,
  link: Link | undefined,
): void {
  const cause = error.userMessage;
  // Object storage answers 403 for a missing file, so at the default location only a server error is unknown.
  const isMissing = error instanceof HttpStatusError && (link ? error.isMissing : error.status < 500);
  if (!isMissing) notices.push(createUnreadNotice(cause));
  if (!link || !(error instanceof HttpStatusError)) return;
  const diagnostics = runChecks(getChecks('sitemap-links'), {
    origins: [origin],
    originSource: 'fetch',
    brokenLinks: [{ span: link.span, url: link.url, cause }],
  });
  findings.addDiagnostics(
    link.uri,
    link.uri === robots.uri ? applySeverityOverrides(diagnostics, robots) : diagnostics,
  );
}
