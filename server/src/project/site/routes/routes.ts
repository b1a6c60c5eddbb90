import { getOrCreate } from '../../../base/collections.ts';
import { t } from '../../../base/message.ts';
import { getParentUri } from '../../../base/uri.ts';
import { markUncertain, mergeAlternatives, type AppliedTag } from '../../../directives/indexability.ts';
import { isWellKnownVariable, normalizeVariableName } from '../../../generators/environment.ts';
import { getTagName, type HeadSetting } from '../../../generators/pages/head.ts';
import type { Project, ProjectCache } from '../../project.ts';
import type { Application } from '../application.ts';
import type { LocatedDroppedValue, SourceTag } from '../pages/source-tags.ts';
import { createUnreadableTag, readProjectFile } from '../headers/host-files.ts';
import { isAlwaysRendered, type ComponentUse } from './components.ts';
import { loadFileHead, type FileHead } from './file-head.ts';
import { listLayouts } from './layouts.ts';
import {
  findLayoutUses,
  getRouteLayoutNames,
  listNuxtFiles,
  type NuxtReferences,
} from './nuxt-references.ts';
import { loadRouteTable, type RouteFile } from './route-table.ts';
import type { Site } from '../site-finder.ts';

/** A page of a framework, with the meta tags that it has in production. */
export interface Route extends Pick<RouteFile, 'uri' | 'path'> {
  /** Those of its layouts and components included. */
  readonly tags: readonly SourceTag[];
  /** The layouts and components that it always renders. */
  readonly componentUris: readonly string[];
  /** Its own file has a robots tag and forwards to another URL. */
  readonly isRedirect: boolean;
  /** In its own file and in its layouts. */
  readonly droppedValues: readonly LocatedDroppedValue[];
}

type Variables = Readonly<Record<string, string>>;

/** Bounds the components that are followed from one page. */
const MAX_COMPONENT_COUNT = 2000;

const REDIRECT = /http-?equiv="refresh|\b(?:permanentR|r)edirect\(|\blocation\.replace\(/i;

class FileHeadCache implements ProjectCache {
  /** By the variables and the URI. */
  readonly heads = new Map<string, Promise<FileHead>>();
  readonly dependenciesByKey = new Map<string, Set<string>>();
  readonly unconditionalUses = new WeakMap<ComponentUse, Promise<boolean>>();

  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    // A new file may change how any import resolves.
    for (const [key, dependencies] of this.dependenciesByKey) {
      if (!isCreatedOrDeleted && !dependencies.has(uri)) continue;
      this.heads.delete(key);
      this.dependenciesByKey.delete(key);
    }
  }
}

/** The pages of the framework of `site` as they are in production, whichever stage `--env` selects. */
export async function loadRoutes(project: Project, site: Site): Promise<Route[]> {
  const { application } = site;
  if (!application) return [];
  const variables = getProductionVariables(project);
  const routes: Route[] = [];
  for (const file of (await loadRouteTable(project, site)).routes)
    routes.push(await loadRoute(project, application, file, variables));
  return routes;
}

export function getProductionVariables({ environment }: Project): Variables {
  return Object.fromEntries(
    Object.entries(environment.variables).filter(
      ([name]) => !isWellKnownVariable(normalizeVariableName(name)),
    ),
  );
}

export async function loadRoute(
  project: Project,
  { root }: Application,
  route: RouteFile,
  variables: Variables,
): Promise<Route> {
  const { uri, path, router, configUri } = route;
  const { heads, dependenciesByKey, unconditionalUses } = project.getCache(FileHeadCache);
  const files = await project.tree.walk(root);
  const keyPrefix = JSON.stringify([router.id, variables]);
  const loadHead = (fileUri: string): Promise<FileHead> =>
    getOrCreate(heads, keyPrefix + fileUri, () => {
      const dependencies = new Set([fileUri]);
      dependenciesByKey.set(keyPrefix + fileUri, dependencies);
      return loadFileHead(project, fileUri, router, files, { variables, dependencies });
    });

  const pageHead = await loadHead(uri);
  const layouts = await listLayouts(project, route, root);
  const hasConfigHead = router.id === 'nuxt' || router.id === 'docusaurus';
  const nuxtUses = router.id === 'nuxt' ? await loadNuxtUses(route, layouts, files, loadHead) : undefined;
  let replaceableTags: readonly SourceTag[] = [];
  const fixedTags: SourceTag[] = [];
  let limitTag: SourceTag | undefined;
  const droppedValues: LocatedDroppedValue[] = [];
  /** Maps each file to whether it is rendered unconditionally. */
  const visited = new Map<string, boolean>();

  const visit = async (fileUri: string, isUnconditional: boolean): Promise<void> => {
    if (visited.get(fileUri) === true || visited.get(fileUri) === isUnconditional) return;
    if (visited.size >= MAX_COMPONENT_COUNT) {
      limitTag ??= createUnreadableTag(
        uri,
        t('It renders more than {0} components, which is the limit.', MAX_COMPONENT_COUNT),
      );
      return;
    }
    visited.set(fileUri, isUnconditional);
    const head = await loadHead(fileUri);
    const visitComponent = async (component: ComponentUse): Promise<void> =>
      visit(component.uri, isUnconditional && (await isUnconditionalUse(fileUri, component)));
    // The tag that is rendered last wins. The script of a Vue file runs before those of its components.
    const ownOffset = router.id === 'nuxt' ? 0 : (head.tags[0]?.tag.start ?? Infinity);
    const isLater = ({ offset = 0 }: ComponentUse): boolean =>
      router.deduplicatesTags === true && offset > ownOffset;
    for (const component of head.components) if (!isLater(component)) await visitComponent(component);
    applyHead(fileUri, head, isUnconditional);
    for (const component of head.components) if (isLater(component)) await visitComponent(component);
    for (const use of nuxtUses?.findUses(head) ?? []) await visitComponent(use);
  };
  /** A JSX file is parsed only for a component that has a tag. */
  const isUnconditionalUse = async (fileUri: string, use: ComponentUse): Promise<boolean> => {
    if (use.isUnconditional || use.defaultName === undefined || !(await loadHead(use.uri)).source)
      return use.isUnconditional;
    const { defaultName } = use;
    return getOrCreate(unconditionalUses, use, async () =>
      isAlwaysRendered(await readProjectFile(project, fileUri), defaultName),
    );
  };
  const applyHead = (fileUri: string, head: FileHead, isUnconditional: boolean): void => {
    droppedValues.push(...head.droppedValues.map((value) => ({ ...value, uri: fileUri })));
    const { source } = head;
    if (!source) return;
    const withSource = (tags: readonly AppliedTag[]): SourceTag[] => {
      const sourceTags = tags.map((applied) => ({ ...applied, source }));
      return isUnconditional
        ? sourceTags
        : markUncertain(sourceTags, t('the page may not render this component'));
    };
    const settings = router.deduplicatesTags
      ? [...head.tags.map(createElementSetting), ...head.settings]
      : head.settings;
    if (!router.deduplicatesTags) fixedTags.push(...withSource(head.tags));
    for (const { changes, uncertainty } of settings) {
      const inherited = replaceableTags;
      const alternatives = changes.map(({ replacedNames, tags }) => [
        ...inherited.filter((applied) => !replacedNames.includes(getTagName(applied))),
        ...withSource(tags),
      ]);
      replaceableTags = mergeAlternatives(
        isUnconditional ? alternatives : [...alternatives, inherited],
        uncertainty,
      );
    }
  };
  if (hasConfigHead && configUri) await visit(configUri, true);
  for (const use of nuxtUses?.initialUses ?? []) await visit(use.uri, use.isUnconditional);
  for (const fileUri of [...layouts, uri]) await visit(fileUri, true);
  const isRedirect = isUnconditionalRedirect(pageHead.source?.text ?? '');
  return {
    uri,
    path,
    isRedirect,
    componentUris: [...visited.keys()].filter((fileUri) => fileUri !== uri && visited.get(fileUri)),
    tags: [...replaceableTags, ...fixedTags, ...[limitTag ?? []].flat()],
    droppedValues,
  };
}

/**
 * The files that Nuxt runs without an import: before those of `route`, and for each file.
 * @param wrapperUris `app.vue` and the parents of the page.
 */
async function loadNuxtUses(
  route: RouteFile,
  wrapperUris: readonly string[],
  files: readonly string[],
  loadHead: (uri: string) => Promise<FileHead>,
): Promise<{ initialUses: ComponentUse[]; findUses: (head: FileHead) => ComponentUse[] }> {
  const loadReferences = async (uri: string): Promise<NuxtReferences | undefined> =>
    (await loadHead(uri)).nuxtReferences;
  const layoutNames = getRouteLayoutNames(
    route,
    route.configUri === undefined ? undefined : await loadReferences(route.configUri),
    await Promise.all([...wrapperUris, route.uri].map(loadReferences)),
  );
  const layoutUris = listNuxtFiles(route, files, 'layouts');
  const helpers: { uri: string; names: readonly string[] }[] = [];
  for (const uri of listNuxtFiles(route, files, 'helpers'))
    helpers.push({ uri, names: (await loadReferences(uri))?.exportedNames ?? [] });
  // The default `app.vue` has a `<NuxtLayout>`.
  const appUri = `${getParentUri(route.directory)}app.vue`;
  const hasApp = route.uri === appUri || wrapperUris.includes(appUri);
  return {
    initialUses: [
      ...listNuxtFiles(route, files, 'plugins').map((uri) => ({ uri, isUnconditional: false })),
      ...findLayoutUses(hasApp ? [] : [{ isUnconditional: true }], layoutNames, layoutUris),
    ],
    findUses: ({ nuxtReferences }) => [
      ...helpers
        .filter(({ names }) => names.some((name) => nuxtReferences?.calledNames.has(name)))
        .map(({ uri }) => ({ uri, isUnconditional: false })),
      ...findLayoutUses(nuxtReferences?.layoutElements ?? [], layoutNames, layoutUris),
    ],
  };
}

/** A redirect after an `if`, such as that of a login guard, leaves the page its own content. */
function isUnconditionalRedirect(text: string): boolean {
  const offset = text.search(REDIRECT);
  return offset !== -1 && !/\bif\s*\(/.test(text.slice(0, offset));
}

/** A meta element replaces the inherited one of the same name, if it is rendered. */
function createElementSetting(applied: AppliedTag): HeadSetting {
  const change = { replacedNames: [applied.tag.name?.text.toLowerCase() ?? 'robots'], tags: [applied] };
  const { uncertainty } = applied;
  return uncertainty
    ? { changes: [change, { replacedNames: [], tags: [] }], uncertainty }
    : { changes: [change], uncertainty: '' };
}
