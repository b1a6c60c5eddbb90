import { getOrCreate, memoizeWeakly } from '../../../base/collections.ts';
import { getAncestorUris, getParentUri, joinUri } from '../../../base/uri.ts';
import type { DirectoryEntry } from '../../host.ts';
import type { Project } from '../../project.ts';
import type { RouteFile } from './route-table.ts';

const NEXT_LAYOUT = /^(?:layout|template)\.[jt]sx?$/;
const NEXT_WRAPPER = /^_(?:app|document)\.[jt]sx?$/;
const SVELTE_LAYOUT = /^\+layout(?:(?:@.*)?\.svelte|(?:\.server)?\.[jt]s)$/;
const SVELTE_PAGE_LOADER = /^\+page(?:\.server)?\.[jt]s$/;
const SVELTE_DOCUMENT = /^app\.html$/;
const NUXT_APP = /^app\.vue$/;

/** A directory may hold thousands of routes, each of which looks for its layouts there. */
const getNamesByPattern = memoizeWeakly(
  (_entries: ReadonlyMap<string, DirectoryEntry>) => new Map<RegExp, string[]>(),
);

/** The files that the framework renders around the page of `route`, outermost first. Nuxt's layouts are components. */
export async function listLayouts(project: Project, route: RouteFile, root: string): Promise<string[]> {
  const { uri, directory, router } = route;
  const directories = getAncestorUris(directory, uri).reverse();
  const list = async (parents: readonly string[], pattern: RegExp): Promise<string[]> => {
    const uris: string[] = [];
    for (const parent of parents) {
      const entries = await project.tree.list(parent);
      const names = getOrCreate(getNamesByPattern(entries), pattern, () =>
        [...entries.keys()].filter((name) => pattern.test(name)),
      );
      for (const name of names) uris.push(joinUri(parent, name));
    }
    return uris;
  };
  switch (router.id) {
    case 'next-app':
      return list(directories, NEXT_LAYOUT);
    case 'next-pages':
      return list([directory], NEXT_WRAPPER);
    case 'astro':
    case 'docusaurus':
      return [];
    case 'sveltekit':
      return [
        ...(await list([`${root}src/`], SVELTE_DOCUMENT)),
        ...applyLayoutResets(await list(directories, SVELTE_LAYOUT), route),
        ...(await list([getParentUri(uri)], SVELTE_PAGE_LOADER)),
      ];
    case 'nuxt': {
      const sourceDirectory = getParentUri(directory);
      // `a.vue` is the parent of the pages in `a/`.
      const parents = directories.slice(1).map((child) => `${child.slice(0, -1)}.vue`);
      const parentEntries = await Promise.all(parents.map((parent) => project.tree.findEntry(parent)));
      return [
        ...(await list([sourceDirectory], NUXT_APP)),
        ...parents.filter((_, index) => parentEntries[index]),
      ];
    }
  }
}

/** `+page@a.svelte` and `+layout@a.svelte` skip the layouts below the directory `a`, or below the root for `@`. */
function applyLayoutResets(layouts: readonly string[], { uri, directory }: RouteFile): string[] {
  let chain: string[] = [];
  for (const file of [...layouts, uri]) {
    const parent = getParentUri(file);
    const target = /%40([^/]*)\.\w+$/.exec(file)?.[1];
    if (target !== undefined) {
      const kept =
        getAncestorUris(directory, file).find(
          (ancestor) => target !== '' && ancestor.endsWith(`/${target}/`),
        ) ?? directory;
      chain = chain.filter(
        (layout) =>
          kept.startsWith(getParentUri(layout)) || (file !== uri && getParentUri(layout) === parent),
      );
    }
    if (file !== uri) chain.push(file);
  }
  return chain;
}
