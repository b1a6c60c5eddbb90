// `useSeoMeta`, `useHead` and `app.head`. A later tag replaces an earlier one of the same name.
import { t } from '../../base/message.ts';
import { isRobotsName } from '../../directives/html/meta-tag.ts';
import { markUncertain, type AppliedTag } from '../../directives/indexability.ts';
import type { GeneratorContext } from '../context.ts';
import { mentionsCurrentModule } from '../frameworks/nuxt.ts';
import { evaluateCalls, evaluateExport, type Data, type PresentData } from '../script/index.ts';
import {
  createSetting,
  getPropertySpan,
  HEADER_NAME,
  NO_CHANGE,
  selectProductionOutcomes,
  type HeadChange,
  type HeadSetting,
  type TagFactory,
} from './head.ts';
import { evaluateSiteNoindex } from './nuxt-noindex.ts';

type GetChange = (data: PresentData, factory: TagFactory) => HeadChange;

/** The composable, the path to its setting in the first argument, and how to read that. */
const COMPOSABLES: readonly (readonly [string, readonly string[], GetChange])[] = [
  ['useServerHead', ['meta'], getMetaListChange],
  ['useServerSeoMeta', ['robots'], getSeoMetaChange],
  ['useHead', ['meta'], getMetaListChange],
  ['useHeadSafe', ['meta'], getMetaListChange],
  ['useSeoMeta', ['robots'], getSeoMetaChange],
  ['useRobotsRule', [], getRuleChange],
  ['definePageMeta', ['robots'], getPageMetaChange],
];

const SCRIPT_ELEMENT = /<script\b[^<>]*>([^]*?)(?:<\/script|$)/dgi;

/** The scripts of a Vue component at their own offsets, with spaces in place of all else. */
export function extractVueScripts(text: string): string {
  let scripts = '';
  for (const match of text.matchAll(SCRIPT_ELEMENT))
    scripts = `${scripts.padEnd(match.indices?.[1]?.[0] ?? 0)}${match[1] ?? ''}\n`;
  return scripts;
}

/** @param context Its source is the result of `extractVueScripts`. */
export async function evaluateNuxtHead(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeadSetting[]> {
  const settings: HeadSetting[] = [];
  for (const [name, path, getChange] of COMPOSABLES) {
    if (!context.source.text.includes(name)) continue;
    const outcomes = await evaluateCalls(context, name, path);
    settings.push(
      createSetting(outcomes, (calls) => [
        combineChanges(calls.map((data) => toChange(data, getChange, factory))),
      ]),
    );
  }
  return settings;
}

export async function evaluateNuxtConfigHead(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeadSetting[]> {
  const settings: HeadSetting[] = [];
  const isReplaced = await isRobotsModuleWriting(context, 'metaTag');
  const getChange: GetChange = (list) => {
    const { replacedNames, tags } = getMetaListChange(list, factory);
    return { replacedNames, tags: isReplaced ? markReplacedByModule(tags, factory) : tags };
  };
  for (const section of /\bhead\b/.test(context.source.text) ? listConfigSections(context) : []) {
    const outcomes = await evaluateExport(context, 'default', [...section, 'app', 'head', 'meta']);
    settings.push(createSetting(outcomes, (data) => [toChange(data, getChange, factory)]));
  }
  return [...settings, ...(await evaluateSiteNoindex(context, factory))];
}

/** Whether nuxt.config has @nuxtjs/robots write its own meta tag or header for every page. */
export async function isRobotsModuleWriting(
  context: GeneratorContext,
  option: 'metaTag' | 'header',
): Promise<boolean> {
  if (!(await mentionsCurrentModule(context))) return false;
  const evaluatePath = async (...path: string[]): Promise<Data[]> =>
    selectProductionOutcomes(await evaluateExport(context, 'default', path)).map(({ result }) => result);
  const isModuleName = (data: Data): boolean =>
    data.kind === 'string' && /^@nuxtjs\/(?:robots|seo)$/.test(data.text);
  const isFalse = (data: Data | undefined): boolean => data?.kind === 'primitive' && data.value === false;
  const isSwitchedOff = (data: Data): boolean =>
    data.kind === 'object'
      ? ['enabled', option].some((key) => isFalse(data.properties.get(key)))
      : isFalse(data);
  return (
    (await evaluatePath('modules')).some((data) => data.kind === 'array' && data.items.some(isModuleName)) &&
    !(await evaluatePath('robots')).every(isSwitchedOff)
  );
}

/** A noindex in `app.head` or in the `headers` of a route rule. A static host may still send the header. */
export function markReplacedByModule(tags: readonly AppliedTag[], factory: TagFactory): AppliedTag[] {
  return tags.flatMap((applied) => {
    const { name, directives, start, end } = applied.tag;
    if (
      (name && name.text !== 'robots') ||
      !directives.some(({ key }) => key === 'noindex' || key === 'none')
    )
      return applied;
    const message = t(
      'With @nuxtjs/robots 6.2 the server replaces this value, and the page may be indexed. Set `robots: false` in `routeRules`.',
    );
    factory.addDroppedValue({ uri: factory.file.uri, start, end }, message, false);
    return markUncertain([applied], t('@nuxtjs/robots may replace it'));
  });
}

/** The paths of the sections of nuxt.config that apply. A later one overrides an earlier one. */
export function listConfigSections({ source, environment }: GeneratorContext): string[][] {
  const stage = environment.variables.NODE_ENV ?? 'production';
  const sections = [[`$${stage}`], ['$env', stage]].filter(([key = '']) => source.text.includes(key));
  return [[], ...sections];
}

function toChange(data: Data, getChange: GetChange, factory: TagFactory): HeadChange {
  return data.kind === 'absent' || (data.kind === 'primitive' && data.value === undefined)
    ? NO_CHANGE
    : getChange(data, factory);
}

function combineChanges(changes: readonly HeadChange[]): HeadChange {
  return changes.reduce(
    (earlier, { replacedNames, tags }) => ({
      replacedNames: [...earlier.replacedNames, ...replacedNames],
      tags: [...earlier.tags.filter(({ tag }) => !replacedNames.includes(tag.name?.text ?? '')), ...tags],
    }),
    NO_CHANGE,
  );
}

/** @param list Objects with `name` and `content`. */
export function getMetaListChange(list: PresentData, factory: TagFactory): HeadChange {
  // `useLocaleHead()` of @nuxtjs/i18n yields a computed list that has no robots tag.
  const hasLocaleHead = factory.file.text.includes('useLocaleHead');
  const items = (list.kind === 'array' ? list.items : [list]).filter(
    ({ kind }) => kind !== 'unknown' || !hasLocaleHead,
  );
  return combineChanges(
    items.map((item): HeadChange => {
      if (item.kind === 'unknown')
        return { replacedNames: [], tags: [factory.createUnknownTag(item.source, 'robots')] };
      const [nameData, content] = ['name', 'content'].map((key) =>
        item.kind === 'object' ? item.properties.get(key) : undefined,
      );
      const name = nameData?.kind === 'string' ? nameData.text.toLowerCase() : '';
      if (!content || !isRobotsName(name, '') || name === 'google') return NO_CHANGE;
      return {
        replacedNames: [name],
        tags: content.kind === 'primitive' ? [] : [factory.createStringTag(content, name)],
      };
    }),
  );
}

function getSeoMetaChange(data: PresentData, factory: TagFactory): HeadChange {
  const replacedNames = ['robots'];
  if (data.kind === 'primitive') {
    if (data.value === false)
      factory.addDroppedValue(
        data.source,
        t("`useSeoMeta` writes no tag for `false`, so the page may be indexed. Write `'noindex'`."),
        true,
        "'noindex'",
      );
    return { replacedNames, tags: [] };
  }
  if (data.kind !== 'object') return { replacedNames, tags: [factory.createStringTag(data, 'robots')] };
  const tags = createObjectTags(data, 'robots', factory);
  const index = data.properties.get('index');
  if (index?.kind === 'primitive' && index.value === false && !data.properties.has('noindex')) {
    const source = getPropertySpan(index);
    const message = t(
      'Before Unhead 3, `useSeoMeta` drops `index: false`, and the page may be indexed. Write `noindex: true`.',
    );
    factory.addDroppedValue(source, message, false, 'noindex: true');
    tags.push(
      ...markUncertain(
        [factory.createTag(source, [{ text: 'noindex', source }], 'robots')],
        t('it depends on the version of Unhead'),
      ),
    );
  }
  return { replacedNames, tags };
}

/** Each true property is a directive, as in `{ noindex: true }`. */
function createObjectTags(
  data: Extract<Data, { kind: 'object' }>,
  name: string | undefined,
  factory: TagFactory,
): AppliedTag[] {
  const properties = [...data.properties];
  const values = properties.flatMap(([key, value]) =>
    value.kind === 'primitive' && value.value === true ? { text: key, source: getPropertySpan(value) } : [],
  );
  const isKnown =
    data.isComplete &&
    properties.every(([key, { kind }]) => kind === 'primitive' || !/index$|^none$|^unavailable/i.test(key));
  return [
    factory.createTag(data.source, values, name),
    ...(isKnown ? [] : [factory.createUnknownTag(data.source, name)]),
  ];
}

/** A rule of @nuxtjs/robots: a boolean, a directive list, `{ indexable, rule }`, or directives as properties. */
export function createRuleTags(
  data: PresentData,
  name: string | undefined,
  factory: TagFactory,
): AppliedTag[] {
  if (data.kind === 'primitive') {
    const { source } = data;
    return data.value === false
      ? [factory.createTag(source, [{ text: 'noindex, nofollow', source }], name)]
      : [];
  }
  if (data.kind !== 'object') return [factory.createStringTag(data, name)];
  const nested = data.properties.get('rule') ?? data.properties.get('indexable');
  return nested ? createRuleTags(nested, name, factory) : createObjectTags(data, name, factory);
}

function getRuleChange(data: PresentData, factory: TagFactory): HeadChange {
  return { replacedNames: ['robots', HEADER_NAME], tags: createRuleTags(data, 'robots', factory) };
}

function getPageMetaChange(data: PresentData, factory: TagFactory): HeadChange {
  if (data.kind !== 'primitive' || data.value !== false) return NO_CHANGE;
  const message = t(
    "With @nuxtjs/robots 6.2 this has no effect, and the page may be indexed. Call `useSeoMeta({ robots: 'noindex' })`.",
  );
  factory.addDroppedValue(data.source, message, false);
  const tags = markUncertain(
    createRuleTags(data, 'robots', factory),
    t('it depends on the version of @nuxtjs/robots'),
  );
  return { replacedNames: [], tags };
}
