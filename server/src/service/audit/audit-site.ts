import { groupBy } from '../../base/collections.ts';
import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import type { WithNotices } from '../../base/notice.ts';
import { PAGE_START } from '../../checks/audit/audit-check.ts';
import { createDiagnostic } from '../../checks/check.ts';
import { getChecks } from '../../checks/registry.ts';
import { checkSource } from '../../checks/runner/check-source.ts';
import { isIgnoredAt } from '../../checks/runner/ignore-comments.ts';
import { mergeSiteDiagnostics } from '../../checks/runner/merge-diagnostics.ts';
import { checkSite } from '../../checks/runner/site-findings.ts';
import { parseAddress } from '../../project/live/fetch.ts';
import type { ScanProgress } from '../../project/site/pages/site-index.ts';
import { createFindingsReport } from '../report/findings-report.ts';
import type { ReportedLocation } from '../report/finding-blocks.ts';
import type { Report } from '../report/report.ts';
import type { Workspace } from '../workspace.ts';
import type { AuditRow } from './audit-findings.ts';
import { PageAuditor } from './audit-pages.ts';
import { startAudit } from './audit-run.ts';
import { auditSitemaps } from './audit-sitemaps.ts';
import { locateInHeader } from './check-live-page.ts';
import { sampleListedUrls } from './sample-urls.ts';

export interface AuditParams {
  /** Any URL of the site. */
  readonly origin: string;
  readonly maxPageCount?: number | undefined;
  readonly onProgress?: ScanProgress;
}

export interface AuditResult extends WithNotices {
  readonly rows: readonly AuditRow[];
  /** How many of how many listed pages were fetched. */
  readonly scope: Message;
  readonly createReport: () => Report;
}

const DEFAULT_MAX_PAGE_COUNT = 200;
const MAX_PAGE_COUNT = 50_000;

/** Runs the checks on a live site: its robots.txt, its sitemaps, its home page and a sample of its listed pages. */
export async function auditSite(
  { host }: Workspace,
  { maxPageCount = DEFAULT_MAX_PAGE_COUNT, ...params }: AuditParams,
  signal?: AbortSignal,
): Promise<AuditResult> {
  if (!Number.isInteger(maxPageCount) || maxPageCount < 0 || maxPageCount > MAX_PAGE_COUNT)
    throw new InputError(
      t('--max-pages must be an integer from 0 to {0}, not {1}.', MAX_PAGE_COUNT, maxPageCount),
    );
  const { origin, host: auditedHost } = parseAddress(params.origin);
  const run = await startAudit(host, origin, params.onProgress, signal);
  const { robots, findings, notices } = run;
  findings.addFile(robots);

  const { sitemaps, foreignLinks, siteOrigin } = await auditSitemaps(run);
  const siteHost = new URL(siteOrigin).host;
  const sample = sampleListedUrls(sitemaps, maxPageCount, run.mayFetch);
  const { pages, listedResponses } = await new PageAuditor(run).auditPages(sample, maxPageCount, siteHost);
  const hasRules = robots.robotsFile.hasKnownRules && robots.robotsFile.robots.status < 300;
  const siteFindings = [
    ...checkSite({ robots: hasRules ? robots : undefined, host: siteHost, pages, sitemaps, filePaths: [] }),
    ...getChecks('audit').flatMap((check) =>
      Array.from(check.run({ listedResponses, foreignLinks }), (result) => ({ check, result })),
    ),
  ].filter(({ check, result }) => result.uri !== robots.uri || !isIgnoredAt(robots, check.id, result.span));
  const pagesByUri = new Map(pages.map((page) => [page.uri, page]));
  const diagnosticsByUri = new Map([[robots.uri, checkSource(robots, { now: run.now })]]);
  for (const [uri, group] of groupBy(siteFindings, ({ result }) => result.uri)) {
    const noindexSpan = pagesByUri.get(uri)?.noindex?.span;
    const diagnostics = group
      .map(({ check, result }) => createDiagnostic(result, check))
      .map((diagnostic) =>
        diagnostic.span === noindexSpan && noindexSpan === PAGE_START
          ? locateInHeader(diagnostic)
          : diagnostic,
      );
    diagnosticsByUri.set(uri, mergeSiteDiagnostics(diagnosticsByUri.get(uri) ?? [], diagnostics));
  }
  for (const [uri, diagnostics] of diagnosticsByUri) findings.addDiagnostics(uri, diagnostics);

  const listPaths = (): IteratorObject<string> =>
    sitemaps.values().flatMap(({ entries }) => Iterator.from(entries).map(({ path }) => path));
  const scope = t(
    'Fetched {0} of {1} listed pages. Sitemaps read: {2}.',
    listedResponses.length,
    listPaths().reduce((count) => count + 1, 0),
    sitemaps.length,
  );
  const rows = findings.getRows();
  const robotsLines = robots.text.split(/\r\n?|\n/);
  const createReport = (): Report =>
    createFindingsReport(
      {
        title: t('Audit of {0}', auditedHost),
        scope,
        notices,
        findings: rows.map((row) => ({
          ...row,
          ...locateForReport(row),
          related: row.related.map((other) => ({ ...other, ...locateForReport(other) })),
          excerpt: row.url === robots.uri && row.endColumn > 1 ? robotsLines[row.line - 1] : undefined,
        })),
        sites: [{ name: origin, robots: robots.robotsFile.robots, paths: listPaths() }],
      },
      { ...host, formatUri: (uri) => uri },
    );
  return { rows, notices, scope, createReport };
}

/** A finding on a status or a header is at the start of its page, and has no line. */
function locateForReport({ url, line, endColumn }: AuditRow['related'][number]): ReportedLocation {
  return { file: url, line: line > 1 || endColumn > 1 ? line : undefined };
}
