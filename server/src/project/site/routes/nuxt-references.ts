// The files that Nuxt runs for a page without an import: layouts, composables, plugins and global middleware.
import { memoizeWeakly } from '../../../base/collections.ts';
import { getParentUri } from '../../../base/uri.ts';
import { getBaseName } from '../../file-kinds.ts';
import type { SourceFile } from '../../source-file.ts';
import { normalizeComponentName, type ComponentUse } from './components.ts';
import type { RouteFile } from './route-table.ts';

/** The names by which one file refers to others. A layout name is empty for `false`, and may be `COMPUTED_NAME`. */
export interface NuxtReferences {
  /** The `layout` of `definePageMeta`. */
  readonly pageLayout: string | undefined;
  /** Each `<NuxtLayout>`. One without a name renders the layout of the route. */
  readonly layoutElements: readonly { readonly name?: string; readonly isUnconditional: boolean }[];
  /** Each `appLayout` in `routeRules`, with the literal start of its pattern. */
  readonly layoutRules: readonly { readonly prefix: string; readonly name: string }[];
  readonly calledNames: ReadonlySet<string>;
  readonly exportedNames: readonly string[];
}

const COMPUTED_NAME = '*';
const PAGE_LAYOUT = /definePageMeta\s*\([^]{0,1000}?\blayout\s*(?::\s*(?:["']([\w-]+)|(false))?|[,}])/;
const LAYOUT_ELEMENT = /<(?:NuxtLayout|nuxt-layout)\b((?:"[^"]{0,500}"|[^<>"]){0,500})/g;
const RULE_PATTERN_OR_LAYOUT =
  /["'](\/[^"'*:\n]{0,200})[^"'\n]{0,200}["']\s*:|\bappLayout\s*:\s*(?:["']([\w-]+))?/g;

export function findNuxtReferences({ uri, text }: SourceFile): NuxtReferences {
  const code = text.replace(/<!--[^]*?(?:-->|$)|^[ \t]*\/\/.*/gm, '');
  const pageLayout = PAGE_LAYOUT.exec(code);
  const elements = code.matchAll(LAYOUT_ELEMENT).toArray();
  const layoutRules: { prefix: string; name: string }[] = [];
  let prefix = '';
  for (const [, pattern, name] of code.includes('appLayout') ? code.matchAll(RULE_PATTERN_OR_LAYOUT) : []) {
    if (pattern === undefined) layoutRules.push({ prefix, name: name ?? COMPUTED_NAME });
    else prefix = pattern.replace(/\/$/, '');
  }
  return {
    pageLayout: pageLayout ? (pageLayout[1] ?? (pageLayout[2] ? '' : COMPUTED_NAME)) : undefined,
    layoutElements: elements.map(([, attributes = '']) => ({
      name: /:name\b/.test(attributes) ? COMPUTED_NAME : /\sname=["']([\w-]+)/.exec(attributes)?.[1],
      isUnconditional: elements.length === 1 && !/\sv-(?:if|else)\b/.test(attributes),
    })),
    layoutRules,
    calledNames: new Set(code.match(/\b\w+(?=\()/g)?.map(normalizeComponentName)),
    exportedNames: Array.from(
      code.matchAll(/\bexport\s+(?:(?:async\s+)?(?:function|const)\s+(\w+)|default\b)/g),
      ([, name]) => normalizeComponentName(name ?? getBaseName(uri).replace(/\.\w+$/, '')),
    ),
  };
}

/** The layouts that a `<NuxtLayout>` without a name may render. @param pages The page, after its parents. */
export function getRouteLayoutNames(
  { path }: RouteFile,
  config: NuxtReferences | undefined,
  pages: readonly (NuxtReferences | undefined)[],
): string[] {
  const pageLayout = pages.map((page) => page?.pageLayout).findLast((name) => name !== undefined);
  if (pageLayout !== undefined) return [pageLayout];
  const rules = config?.layoutRules.filter(({ prefix }) => path.includes(prefix)) ?? [];
  return ['default', ...rules.map(({ name }) => name)];
}

const listCandidateFiles = memoizeWeakly((files: readonly string[]) =>
  files.filter((uri) => /\/(?:layouts|composables|utils|plugins|middleware)\//.test(uri)),
);

const FILE_PATHS = {
  layouts: /^layouts\/.*\.vue$/,
  /** Their exports are imported automatically. */
  helpers: /^(?:composables|utils)\/.*\.[cm]?[jt]s$/,
  /** They run for every page. */
  plugins: /^(?:plugins\/.*|middleware\/.*\.global)\.[cm]?[jt]s$/,
};

/** @param files Every file of the application. */
export function listNuxtFiles(
  { directory }: RouteFile,
  files: readonly string[],
  kind: keyof typeof FILE_PATHS,
): string[] {
  const sourceUri = getParentUri(directory);
  return listCandidateFiles(files).filter(
    (uri) => uri.startsWith(sourceUri) && FILE_PATHS[kind].test(uri.slice(sourceUri.length)),
  );
}

/** @param routeNames The result of `getRouteLayoutNames`. */
export function findLayoutUses(
  elements: NuxtReferences['layoutElements'],
  routeNames: readonly string[],
  layoutUris: readonly string[],
): ComponentUse[] {
  return elements.flatMap(({ name, isUnconditional }) => {
    const names = name === undefined ? routeNames : [name];
    if (names.includes(COMPUTED_NAME)) return layoutUris.map((uri) => ({ uri, isUnconditional: false }));
    return layoutUris
      .filter((uri) => names.map(normalizeComponentName).includes(getLayoutName(uri)))
      .map((uri) => ({ uri, isUnconditional: isUnconditional && names.length === 1 }));
  });
}

/** Nuxt joins the segments of the path, but omits a directory whose name the file repeats. */
function getLayoutName(uri: string): string {
  const path = uri.slice(uri.lastIndexOf('/layouts/') + '/layouts/'.length).replace(/(?:\/index)?\.vue$/, '');
  return path
    .split('/')
    .map(normalizeComponentName)
    .reduce((prefix, segment) => (segment.startsWith(prefix) ? segment : prefix + segment));
}
