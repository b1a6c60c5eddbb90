import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { loadVariants } from '../../project/generated/load-variants.ts';
import { loadSite } from '../../project/site/load-site.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { createFindingsReport, type ReportedSite } from '../report/findings-report.ts';
import type { Report } from '../report/report.ts';
import type { Workspace } from '../workspace.ts';
import type { CheckFilesResult } from './check-files.ts';

const MAX_SITE_COUNT = 20;

export async function createCheckReport(
  workspace: Workspace,
  { rows, fileCount, robotsSources, notices }: CheckFilesResult,
): Promise<Report> {
  const sources = robotsSources.toSorted((a, b) => (a.uri < b.uri ? -1 : 1)).slice(0, MAX_SITE_COUNT);
  const sites = await Promise.all(sources.map((source) => loadReportedSites(workspace, source)));
  return createFindingsReport(
    {
      title: t('Crawling and indexing report'),
      scope: t('Files checked: {0}.', fileCount),
      notices,
      findings: rows.map((row) => ({ ...row, excerpt: row.excerpt.text })),
      sites: sites.flat(),
    },
    workspace.host,
  );
}

/** One for each production variant whose rules are known. `check` has reported why the others are not. */
async function loadReportedSites(workspace: Workspace, source: SourceFile): Promise<ReportedSite[]> {
  const { formatUri, now } = workspace.host;
  const project = await workspace.findProject(source.uri);
  const site = await project?.findSiteByRobotsUri(source.uri);
  const variants = await loadVariants(project, source, 'production', workspace.variables).catch(
    (error: unknown) => void rethrowUnlessInputError(error),
  );
  const data = project && site && (await loadSite(project, site, { now: now() }));
  const paths = new Set<string>();
  for (const { entries } of data?.sitemaps ?? []) for (const { path } of entries) paths.add(path);
  // A listed page counts once, whichever of its paths the sitemap uses.
  for (const page of data?.pages ?? [])
    if (!page.paths.some((path) => paths.has(path)))
      paths.add(page.paths[0].replaceAll(WILDCARD_SENTINEL, '*'));
  return (variants ?? [])
    .filter(({ robotsFile, holes }) => robotsFile.hasKnownRules && holes.length === 0)
    .map(({ label, robotsFile: { robots } }) => ({
      name: [formatUri(source.uri), label].filter(Boolean).join(' · '),
      robots,
      paths,
    }));
}
