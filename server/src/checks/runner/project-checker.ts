import type { WithNotices } from '../../base/notice.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { checkSitemapLinks } from '../sitemap/check-sitemap-links.ts';
import { mergeSiteDiagnostics } from './merge-diagnostics.ts';
import { lowerNonProductionSeverities } from './non-production.ts';
import { checkConfig, checkSavedTests } from './project-checks.ts';
import { removeRefutedDiagnostics } from './refutations.ts';
import { applySeverityOverrides } from './reporting.ts';
import {
  checkFileInSite,
  checkRobotsLocation,
  isCopyOfCheckedRobots,
  type SiteCheckOptions,
} from './site-checks.ts';

/**
 * Runs the checks that span the files of a project.
 * @param local The diagnostics that `source` has by itself. The result includes those that no other file refutes.
 */
export async function checkFileInProject(
  project: Project,
  source: SourceFile,
  local: readonly Diagnostic[],
  options: SiteCheckOptions,
): Promise<WithNotices & { diagnostics: Diagnostic[] }> {
  const inSite = await checkFileInSite(project, source, options);
  // Most files of a large site are pages without findings, and the checks below are for other kinds.
  if (source.kind === 'html' && !source.generatorKind && local.length + inSite.diagnostics.length === 0)
    return inSite;
  const savedTests = await checkSavedTests(project, source, options.checkedUris);
  const projectDiagnostics = applySeverityOverrides(
    inSite.diagnostics.concat(
      savedTests.diagnostics,
      source.kind === 'robots' || source.generatorKind ? await checkRobotsLocation(project, source) : [],
      source.kind === 'config' ? await checkConfig(project, source) : [],
      await checkSitemapLinks(project, source),
    ),
    source,
    project.config,
  );
  const remaining = (await isCopyOfCheckedRobots(project, source, options.checkedUris))
    ? []
    : await removeRefutedDiagnostics(local, { project, source, projectDiagnostics });
  return {
    diagnostics: lowerNonProductionSeverities(
      project,
      source.uri,
      mergeSiteDiagnostics(remaining, projectDiagnostics),
    ),
    notices: [...inSite.notices, ...savedTests.notices],
  };
}
