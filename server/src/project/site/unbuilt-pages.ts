import { t } from '../../base/message.ts';
import { createNote, type Notice } from '../../base/notice.ts';
import { INDEX_NAMES } from '../../catalog/frameworks.ts';
import type { Project, Site } from '../project.ts';
import { getConfigDirectories } from './headers/host-files.ts';

const MARKDOWN_FRAMEWORK = /^(?:astro|docusaurus|hexo|hugo|jekyll|mkdocs)$/;
/** Relative to the application root. Upper-case names, such as README.md, document the repository. */
const MARKDOWN_PAGE =
  /^(?:(?:content|docs|blog|source|_posts|src\/content)\/(?:.+\/)?[^A-Z/][^/]*|index)\.mdx?$/;
/** The home page of Eleventy, Sphinx or VitePress, relative to a directory at or above the web root. */
const HOME_PAGE_SOURCE = /^(?:(?:docs|src|content)\/)?index\.(?:md|rst|njk|liquid)$/;

/** A note if `site` has pages that exist only after a build, since the site checks do not cover them. */
export async function listUnbuiltPageNotices(project: Project, site: Site): Promise<Notice[]> {
  if (!(await hasUnbuiltPages(project, site))) return [];
  const message = t(
    'Pages that a build generates from Markdown or templates were not read. To include them, build the site and check its output directory.',
  );
  return [createNote(message)];
}

async function hasUnbuiltPages(project: Project, site: Site): Promise<boolean> {
  const { tree } = project;
  const { application, webRoot } = site;
  const hasFile = async (directory: string, pattern: RegExp): Promise<boolean> =>
    (await tree.walk(directory)).some((uri) => pattern.test(uri.slice(directory.length)));
  if (application) {
    const { root, framework } = application;
    if (!MARKDOWN_FRAMEWORK.test(framework.id)) return false;
    // Unless git ignores the output, it is checked as a site of its own.
    const builtHomeUri = `${root}${framework.outputDirectories?.[0] ?? ''}index.html`;
    return !(await tree.walk(root)).includes(builtHomeUri) && hasFile(root, MARKDOWN_PAGE);
  }
  const entries = await tree.list(webRoot);
  if (INDEX_NAMES.some((name) => entries.has(name))) return false;
  return hasFile(getConfigDirectories(project, site).at(-1) ?? webRoot, HOME_PAGE_SOURCE);
}
