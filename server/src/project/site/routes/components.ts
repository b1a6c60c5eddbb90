import { appendToMultimap, getOrCreate, memoizeWeakly } from '../../../base/collections.ts';
import { InputError } from '../../../base/input-error.ts';
import { t } from '../../../base/message.ts';
import { findFrontMatter } from '../../../base/template-tags.ts';
import { getParentUri, joinUri, resolveUri } from '../../../base/uri.ts';
import { createBranchCounter } from '../../../directives/html/branches.ts';
import { findJsxElements } from '../../../directives/html/jsx.ts';
import { findPageTemplateTags } from '../../../directives/html/templates.ts';
import { getBaseName } from '../../file-kinds.ts';
import type { SourceFile } from '../../source-file.ts';

/** A component of the project that a file renders. */
export interface ComponentUse {
  readonly uri: string;
  /** It is rendered whenever the file is. */
  readonly isUnconditional: boolean;
  /** Of its first element. */
  readonly offset?: number;
  /** The name of its element, if that stands for the default export of `uri`. */
  readonly defaultName?: string | undefined;
}

const MAX_IMPORT_COUNT = 500;
const IMPORT = /\bimport\s([\w\s,{}$]{1,500})\sfrom\s*["']([^"'\n]+)["']/g;
const DEFAULT_REEXPORT = /\bexport\s*\{[^{}]{0,500}\bdefault\b[^{}]{0,500}\}\s*from\s*["']([^"'\n]+)["']/;
const DYNAMIC_IMPORT = /\b([A-Z][\w$]{0,100})\s*=\s*[\w.]+\(\s*\(\)\s*=>\s*import\(\s*["']([^"'\n]+)["']/g;
const PROJECT_SPECIFIER = /^(?:[.~$#]|@\/)/;
const NEXT_ROUTE_FILE = /\/(?:page|layout)\.[jt]sx$/;
const COMPONENT_FILE = /\.(?:astro|svelte|vue|[jt]sx|js)$/;
const IMPLICIT_SUFFIXES = ['', '.tsx', '.jsx', '.js', '/index.tsx', '/index.jsx', '/index.js'];

const indexFilesByName = memoizeWeakly((files: readonly string[]) =>
  Map.groupBy(
    files.filter((uri) => COMPONENT_FILE.test(uri)),
    getBaseName,
  ),
);

/** By file name, and by the path below `components/`, from which Nuxt derives the name. */
const indexFilesByComponentName = memoizeWeakly((files: readonly string[]) => {
  const urisByName = new Map<string, string[]>();
  for (const uri of files.filter((file) => /\.(?:svelte|vue|[jt]sx)$/.test(file))) {
    if (NEXT_ROUTE_FILE.test(uri) && !uri.includes('/components/')) continue;
    const path = uri.replace(/(?:\/index)?(?:\.(?:client|server|global))?\.\w+$/, '');
    const names = [getBaseName(path), path.split('/components/').at(-1) ?? ''];
    for (const name of new Set(names.map(normalizeComponentName))) appendToMultimap(urisByName, name, uri);
  }
  return urisByName;
});

export function normalizeComponentName(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}

/**
 * Throws an InputError past `MAX_IMPORT_COUNT`.
 * @param files Every file of the application.
 */
export function findComponentUses(source: SourceFile, files: readonly string[]): ComponentUse[] {
  const { uri, text, kind } = source;
  const frontMatter = text.slice(0, findFrontMatter(text)?.end ?? 0);
  const layoutPath = /\.mdx?$/.test(uri)
    ? /^layout:[ \t]*["']?([^"'\s]+)/m.exec(frontMatter)?.[1]
    : undefined;
  const layout = layoutPath === undefined ? undefined : resolveComponent(uri, layoutPath, files);
  const uses: ComponentUse[] = layout === undefined ? [] : [{ uri: layout, isUnconditional: true }];

  const reexported = resolveComponent(uri, DEFAULT_REEXPORT.exec(text)?.[1] ?? '', files);
  if (reexported !== undefined && !/\/index\.js$/.test(uri))
    uses.push({ uri: reexported, isUnconditional: true });

  const findByName = (name: string): string[] =>
    indexFilesByComponentName(files).get(normalizeComponentName(name)) ?? [];
  const importsByName = new Map<string, { uris: string[]; isResolved: boolean; isDefault: boolean }>();
  for (const pattern of [IMPORT, DYNAMIC_IMPORT]) {
    const imports = text
      .matchAll(pattern)
      .take(MAX_IMPORT_COUNT + 1)
      .toArray();
    if (imports.length > MAX_IMPORT_COUNT)
      throw new InputError(t('It has more than {0} imports, which is the limit.', MAX_IMPORT_COUNT));
    for (const [, names = '', specifier = ''] of imports) {
      const component = resolveComponent(uri, specifier, files);
      // An index file re-exports components, which are usually named after their files.
      const mayBeIndex = component ? component.endsWith('/index.js') : PROJECT_SPECIFIER.test(specifier);
      for (const name of names.split(/[^\w$]+/).filter((word) => /^[A-Z]/.test(word))) {
        const uris = [...(component ? [component] : []), ...(mayBeIndex ? findByName(name) : [])];
        importsByName.set(name, {
          uris,
          isResolved: component !== undefined && uris.length === 1,
          isDefault: pattern === IMPORT && names.split(',')[0]?.trim() === name,
        });
      }
    }
  }
  const hasAutoImports = uri.endsWith('.vue');
  if (importsByName.size === 0 && !hasAutoImports) return uses;
  // Only the branches of Svelte and Astro are known without parsing the scripts.
  const getBranch =
    kind === 'component' ? createBranchCounter(text, findPageTemplateTags(text, kind)) : () => 1;
  const code = text.replace(/<!--[^]*?(?:-->|$)/g, (comment) => ' '.repeat(comment.length));
  const usesByUri = new Map<string, ComponentUse & { isUnconditional: boolean }>();
  for (const { 1: name = '', index } of code.matchAll(/<([A-Z][\w$]*|[a-z]+-[\w-]+)/g)) {
    const imported = importsByName.get(name);
    const autoImported = hasAutoImports ? findByName(name.replace(/^(?:Lazy(?=[A-Z])|lazy-)/, '')) : [];
    for (const component of imported?.uris ?? autoImported.filter((file) => file.includes('/components/'))) {
      const use = getOrCreate(usesByUri, component, () => ({
        uri: component,
        isUnconditional: false,
        offset: index,
        defaultName: imported?.isResolved && imported.isDefault ? name : undefined,
      }));
      use.isUnconditional ||=
        imported?.isResolved === true && index >= frontMatter.length && getBranch(index) === 0;
    }
  }
  return [...uses, ...usesByUri.values()];
}

/** Whether the default export of a JSX file always renders the element `name`. This parses the file. */
export async function isAlwaysRendered(source: SourceFile, name: string): Promise<boolean> {
  if (source.kind !== 'jsx') return false;
  const tree = (await import('../../../generators/script/parse.ts')).parseScript(source);
  return (
    tree.type === 'Program' && findJsxElements(tree, source.text, [name]).some(({ branch }) => branch === 0)
  );
}

/** An alias such as `@/`, `$lib/` or `@layouts/` resolves to the only file whose path ends in the rest of `specifier`. */
function resolveComponent(
  importerUri: string,
  specifier: string,
  files: readonly string[],
): string | undefined {
  const isRelative = specifier.startsWith('.');
  if (!isRelative && !specifier.includes('/')) return undefined;
  const [alias = '', ...rest] = specifier.split('/');
  const tails = isRelative
    ? [resolveUri(getParentUri(importerUri), specifier)]
    : [[alias.replace(/^[@~$#]/, ''), ...rest], ...(/^[@~$#]/.test(alias) ? [rest] : [])].map((names) =>
        joinUri('file:///', `./${names.join('/')}`).slice('file://'.length),
      );
  for (const tail of tails)
    for (const suffix of IMPLICIT_SUFFIXES) {
      const matches = indexFilesByName(files)
        .get(getBaseName(tail + suffix))
        ?.filter((uri) => uri.endsWith(tail + suffix));
      if (matches?.length === 1) return matches[0];
    }
  return undefined;
}
