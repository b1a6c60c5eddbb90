import { getRelativePath } from '../../base/uri.ts';
import type { Project } from '../../project/project.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { siteClosed } from '../robots/semantic/site-closed.ts';
import { siteNoindex } from '../site/site-noindex.ts';

const STAGING_DIRECTORY = /(?:^|\/)_*(?:stage|staging|stg|qa|uat|preprod|sandbox)(?:\.[^/]+)?_*\//i;

/** Test data, or a dependency. */
const FIXTURE_DIRECTORY = /(?:^|\/)_*(?:tests?|testdata|fixtures|vendor)_*\//i;

/**
 * Lowers to information what is intended in the directory of `uri`: a block or a noindex of a whole site outside
 * production, and every fault of a sitemap that is test data.
 */
export function lowerNonProductionSeverities(
  project: Project,
  uri: string,
  diagnostics: Diagnostic[],
): Diagnostic[] {
  const { root, config } = project;
  const path = diagnostics.length > 0 && uri.startsWith(root) ? getRelativePath(root, uri) : '';
  const isFixture = FIXTURE_DIRECTORY.test(path);
  if (!isFixture && !STAGING_DIRECTORY.test(path)) return diagnostics;
  const isSitemapFixture = isFixture && project.findKind(uri) === 'sitemap';
  const isLowered = ({ code, severity }: Diagnostic): boolean =>
    (isSitemapFixture || code === siteClosed.id || code === siteNoindex.id) &&
    severity !== 'hint' &&
    !config.checks.some(({ id }) => id.value === code);
  return diagnostics.map((diagnostic) =>
    isLowered(diagnostic) ? { ...diagnostic, severity: 'information' } : diagnostic,
  );
}
