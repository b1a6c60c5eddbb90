import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { getSitemapLines } from '../../robots/analysis/compare-fields.ts';
import { parseWebUrl } from '../../robots/url.ts';
import { findSitemapOrigin } from '../../robots/origin.ts';
import type { DocumentParams } from '../input.ts';
import type { Workspace } from '../workspace.ts';

export interface SiteDescription {
  readonly origin: string | undefined;
  /** Those that its robots.txt names, and the URIs of those in its web root. */
  readonly sitemaps: readonly string[];
  readonly localSitemaps: readonly string[];
  readonly hasFiles: boolean;
  /** The crawlers that a report starts with. */
  readonly crawlers: readonly string[];
}

const REPORT_CRAWLERS = ['Googlebot', 'Bingbot', 'GPTBot'];

export async function describeSite(workspace: Workspace, params: DocumentParams): Promise<SiteDescription> {
  const { robotsFile, uri } = await workspace.readSource(params.uri, 'robots');
  const project = await workspace.findProject(uri);
  const sitemaps = getSitemapLines(robotsFile.maskedRobots).filter(
    (line) => !robotsFile.hasTemplateSyntax(line),
  );
  return {
    origin: robotsFile.origin ?? findSitemapOrigin(robotsFile.maskedRobots),
    sitemaps: [...new Set(sitemaps.flatMap(({ value }) => parseWebUrl(value)?.href ?? []))],
    localSitemaps:
      (await project
        ?.listFilesOfKind('sitemap', await project.findWebRoot(uri))
        .catch((error: unknown) => void rethrowUnlessInputError(error))) ?? [],
    hasFiles: project !== undefined,
    crawlers: REPORT_CRAWLERS,
  };
}
