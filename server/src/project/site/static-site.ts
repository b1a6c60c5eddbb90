import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_CONFIG_BYTES } from '../../base/limits.ts';
import type { Project, Site } from '../project.ts';
import { isBuildOutput } from './build-output.ts';
import { getConfigDirectories } from './headers/host-files.ts';
import type { PageSummary } from './pages/page-summary.ts';

/** Server code, or the fallback page of a single-page application. */
const REQUEST_HANDLER = /^(?:_redirects|_worker\.js|200\.html|functions|server(?:\.\w+)?|.*\.php|Caddyfile)$/;
const HOST_CONFIG =
  /^(?:\.htaccess|(?:vercel|firebase|staticwebapp\.config)\.json|netlify\.toml|wrangler\.\w+|web\.config|nginx\.conf)$/;
const REWRITE_SETTING = /redirect|rewrite|fallback|try_files|single-page|\bmain\b/i;
const BUILD_INPUT = /^(?:package\.json|Gemfile|Makefile|(?![A-Z]).*\.md)$/;

/** Whether the files in the web root are all that `site` serves. False in case of doubt. */
export async function isStaticSite(
  project: Project,
  site: Site,
  pages: readonly PageSummary[],
): Promise<boolean> {
  // One page may be an application that routes in the browser.
  if (pages.filter(({ paths }) => paths[0] !== '/404.html').length < 2) return false;
  if (project.config.exclude.length > 0) return false;
  const isBuilt = await isBuildOutput(project, site.webRoot);
  for (const directory of getConfigDirectories(project, site)) {
    for (const name of (await project.tree.list(directory)).keys()) {
      if (REQUEST_HANDLER.test(name) || (!isBuilt && BUILD_INPUT.test(name))) return false;
      if (HOST_CONFIG.test(name) && (await mayRewrite(project, directory + name))) return false;
    }
  }
  return true;
}

async function mayRewrite({ environment }: Project, uri: string): Promise<boolean> {
  const bytes = await environment.host.files
    .read(uri, MAX_CONFIG_BYTES)
    .catch((error: unknown) => void rethrowUnlessInputError(error));
  return !bytes || REWRITE_SETTING.test(new TextDecoder().decode(bytes));
}
