import { createSizeError, MAX_FILE_BYTES } from '../../base/limits.ts';
import { t } from '../../base/message.ts';
import { createUnreadNotice } from '../../base/notice.ts';
import { PAGE_START } from '../../checks/audit/audit-check.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { checkSource } from '../../checks/runner/check-source.ts';
import { getPageTags, parseResponseHeaders } from '../../directives/indexability.ts';
import type { LivePage } from '../../project/live/live-page.ts';
import { findPage } from '../../project/page-source.ts';
import { summarizeNoindex } from '../../project/site/pages/noindex.ts';
import type { PageSummarizer, PageSummary } from '../../project/site/pages/page-summary.ts';
import { SourceFile } from '../../project/source-file.ts';
import { getRequestPath } from '../../robots/url.ts';
import type { AuditRun } from './audit-run.ts';

/** Records the findings on the tags and headers of a page, and returns what the site checks need of it. */
export function checkLivePage(
  { findings, notices, now }: AuditRun,
  { url, source: html, robotsHeaders, canonicalUrl, isTruncated }: LivePage,
  summarizer: PageSummarizer,
): PageSummary {
  const options = { uri: url.href, isServed: true };
  const source = html ?? new SourceFile('', { ...options, kind: 'html', path: url.pathname });
  const page = findPage(source);
  if (!page) throw createSizeError(url.href, MAX_FILE_BYTES);
  if (isTruncated) notices.push(createUnreadNotice(createSizeError(url.href, MAX_FILE_BYTES).userMessage));
  const headerText = `/*\n${robotsHeaders.map((value) => `  X-Robots-Tag: ${value}\n`).join('')}`;
  const headerSource = new SourceFile(headerText, { ...options, kind: 'headers', path: '_headers' });
  findings.addFile(source);
  findings.addDiagnostics(url.href, [
    ...checkSource(headerSource, { now }).map((diagnostic) => locateInHeader({ ...diagnostic, related: [] })),
    ...checkSource(source, { now }),
  ]);

  const pageTags = getPageTags(page);
  const noindex = summarizeNoindex(
    [...pageTags, ...parseResponseHeaders(robotsHeaders)].map((tag) => ({ ...tag, source })),
    now,
  );
  const isFromHeader =
    noindex && !pageTags.some(({ tag }) => tag.start <= noindex.span.start && noindex.span.end <= tag.end);
  const summary = summarizer.summarize(page, {
    uri: url.href,
    paths: [getRequestPath(url)],
    noindex: isFromHeader
      ? { ...noindex, span: PAGE_START, location: source.getLocation(PAGE_START) }
      : noindex,
  });
  if (!canonicalUrl || summary.links.some(({ kind }) => kind === 'canonical')) return summary;
  // The canonical URL is in a Link header.
  return {
    ...summary,
    links: [
      ...summary.links,
      { kind: 'canonical', path: getRequestPath(canonicalUrl), host: canonicalUrl.host },
    ],
  };
}

export function locateInHeader(diagnostic: Diagnostic): Diagnostic {
  const message = t('In the response header X-Robots-Tag: {0}', diagnostic.message);
  return { ...diagnostic, span: PAGE_START, message };
}
