import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { normalizeUri } from '../base/uri.ts';
import { findPage } from '../project/page-source.ts';
import { findPageUrlPath } from '../project/site/pages/page-paths.ts';
import { loadRouteTable } from '../project/site/routes/route-table.ts';
import { WILDCARD_SENTINEL } from '../robots/matching/symbolic-path.ts';
import type { DocumentParams, UrlQuery } from './input.ts';
import type { Workspace } from './workspace.ts';

/** Stands for the value of a route parameter. */
const SAMPLE_SEGMENT = 'example';

/** The robots.txt that governs the page at `uri`, and the URL path of the page. */
export async function locatePage(workspace: Workspace, { uri }: DocumentParams): Promise<UrlQuery> {
  const pageUri = normalizeUri(uri);
  const [source, project] = [workspace.findOpenSource(uri), await workspace.findProject(uri)];
  const site = await project?.findSite(pageUri);
  const route =
    project && (await loadRouteTable(project, site)).routes.find((candidate) => candidate.uri === pageUri);
  const page = source && findPage(source);
  if (!route && !page) throw new InputError(t('Open an HTML page first.'));
  if (!project || site?.robots === undefined) {
    throw new InputError(
      t(
        'The site of this page has no robots.txt. If it is in another directory, set `robots` and `webRoot` in robots-txt.config.json.',
      ),
    );
  }
  const url =
    route?.path.replaceAll(WILDCARD_SENTINEL, SAMPLE_SEGMENT) ??
    (page && findPageUrlPath(project, site.webRoot, pageUri, page));
  if (url === undefined)
    throw new InputError(
      t('This file is a layout or a component, so it has no URL of its own. Use "Test URL" and type one.'),
    );
  return { uri: site.robots, url };
}
