import type { PageSummary } from './page-summary.ts';

/**
 * The path below which a built site is deployed, without a final slash, such as `/project` on GitHub Pages.
 * Empty if it is deployed at the root, and undefined if the canonical links do not tell.
 */
export function inferBasePath(pages: readonly PageSummary[]): string | undefined {
  const home = pages.find(({ paths }) => paths[0] === '/');
  const basePath = home && findCanonicalPrefix(home);
  if (basePath === undefined || basePath === '') return basePath;
  // Otherwise the pages are copies of those in that directory, such as one language or version.
  if (pages.some(({ paths }) => paths[0].startsWith(`${basePath}/`))) return undefined;
  return pages.some((page) => page !== home && findCanonicalPrefix(page) === basePath) ? basePath : undefined;
}

/** `page` at the paths that it has below `basePath`. */
export function prependBasePath(page: PageSummary, basePath: string): PageSummary {
  const [path, ...aliases] = page.paths;
  if (path === '/') aliases.push('');
  return { ...page, paths: [basePath + path, ...aliases.map((alias) => basePath + alias)] };
}

/** What the canonical URL of `page` has before the page's own path. */
function findCanonicalPrefix({ links, paths, isRedirect }: PageSummary): string | undefined {
  const canonical = isRedirect ? undefined : links.find(({ kind }) => kind === 'canonical');
  const ownPath = paths.find((path) => canonical?.path.endsWith(path));
  return ownPath === undefined ? undefined : canonical?.path.slice(0, -ownPath.length);
}
