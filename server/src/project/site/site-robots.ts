import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { createUnreadNotice, type WithNotices } from '../../base/notice.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { blocksAllPaths } from '../../robots/analysis/access.ts';
import { loadVariants } from '../generated/load-variants.ts';
import type { RobotsVariant } from '../generated/robots-variant.ts';
import type { Project, Site } from '../project.ts';

/** The texts that the site may serve as its robots.txt in production. None if it has no robots.txt. */
export async function loadSiteRobots(
  project: Project,
  { robots }: Site,
): Promise<WithNotices & { readonly variants: readonly RobotsVariant[] }> {
  if (robots === undefined) return { variants: [], notices: [] };
  try {
    const all = await loadVariants(project, await project.readSource(robots), 'production');
    // A variable of the project that blocks the whole site in some variants is a switch for previews.
    const crawlable = all.filter(
      ({ robotsFile }) => !blocksAllPaths(robotsFile.maskedRobots.getPolicy(GOOGLEBOT)),
    );
    return { variants: crawlable.length > 0 ? crawlable : all, notices: [] };
  } catch (error) {
    return {
      variants: [],
      notices: [createUnreadNotice(rethrowUnlessInputError(error).userMessage, robots)],
    };
  }
}
