// The response headers that `headers()` in next.config and `routeRules` in nuxt.config set.
import { t } from '../../base/message.ts';
import { isHeaderName } from '../../directives/headers/header.ts';
import {
  assertRuleCount,
  createPathMatcher,
  createRuleModel,
  mergeModels,
  type HeaderRule,
  type HostModel,
} from '../../directives/headers/hosts/host-model.ts';
import { escapeRegex } from '../../directives/headers/hosts/regex.ts';
import {
  compileSourcePattern,
  type RequestCondition,
} from '../../directives/headers/hosts/source-pattern.ts';
import type { AppliedTag } from '../../directives/indexability.ts';
import type { GeneratorContext } from '../context.ts';
import { assertVariantCount } from '../limits.ts';
import { evaluateExport, type Data, type PresentData } from '../script/index.ts';
import { describeCondition, selectProductionOutcomes, type TagFactory } from './head.ts';
import {
  createRuleTags,
  isRobotsModuleWriting,
  listConfigSections,
  markReplacedByModule,
} from './nuxt-head.ts';
import { evaluateGroupNoindex } from './nuxt-noindex.ts';

export interface ConfigHeaders {
  readonly model: HostModel;
  /** Every tag that `model` can return. */
  readonly tags: readonly AppliedTag[];
}

/** @param basePath Next.js puts it before each `source`. @throws InputError past the limit on rules. */
export function evaluateNextHeaders(
  context: GeneratorContext,
  factory: TagFactory,
  basePath: string,
): Promise<ConfigHeaders> {
  return evaluateRules(context, [['headers']], (lists) =>
    lists.flatMap(getItems).flatMap((item) => createNextRule(item, factory, basePath)),
  );
}

/** @throws InputError past the limit on rules. */
export async function evaluateNuxtRouteRules(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<ConfigHeaders> {
  const hasRobotsModule = /@nuxtjs\/(?:robots|seo)\b|nuxt-simple-robots/.test(context.source.text);
  const isReplaced = await isRobotsModuleWriting(context, 'header');
  const paths = listConfigSections(context).flatMap((section) => [
    [...section, 'routeRules'],
    ...(/\bnitro\b/.test(context.source.text) ? [[...section, 'nitro', 'routeRules']] : []),
  ]);
  const hasRouteRules = context.source.text.includes('routeRules');
  const groupRules = await evaluateGroupNoindex(context, factory);
  return evaluateRules(context, hasRouteRules ? paths : [], (tables) => {
    const rules = tables
      .flatMap((table) => (table.kind === 'object' ? [...table.properties] : []))
      .sort(([a], [b]) => getRouteRuleRank(a).localeCompare(getRouteRuleRank(b)))
      .flatMap(([pattern, options]) =>
        createNuxtRule(pattern, options, factory, hasRobotsModule, isReplaced),
      );
    const incomplete = tables.find((table) =>
      table.kind === 'object' ? !table.isComplete : table.kind === 'unknown',
    );
    return [...rules, ...(incomplete ? [createUnknownRule(incomplete, factory)] : []), ...groupRules];
  });
}

/** @param createRules Receives the values at `paths`, once for each combination of their outcomes. */
async function evaluateRules(
  context: GeneratorContext,
  paths: readonly (readonly string[])[],
  createRules: (values: readonly PresentData[]) => HeaderRule[],
): Promise<ConfigHeaders> {
  let combinations: PresentData[][] = [[]];
  let uncertainty = describeCondition([]);
  for (const path of paths) {
    const outcomes = selectProductionOutcomes(await evaluateExport(context, 'default', path));
    if (outcomes.length > 1) uncertainty = describeCondition(outcomes);
    assertVariantCount(combinations.length * outcomes.length);
    combinations = combinations.flatMap((values) =>
      outcomes.map(({ result }) => (result.kind === 'absent' ? values : [...values, result])),
    );
  }
  const ruleLists = combinations.map(createRules);
  assertRuleCount(ruleLists.flat().length);
  return {
    model: mergeModels(ruleLists.map(createRuleModel), uncertainty),
    tags: ruleLists.flat().flatMap(({ tags }) => tags),
  };
}

function createUnknownRule({ source }: PresentData, factory: TagFactory): HeaderRule {
  return {
    action: 'append',
    tags: [factory.createUnknownTag(source, undefined)],
    match: () => true,
    samplePaths: [],
  };
}

function getItems(data: Data | undefined): readonly PresentData[] {
  return data?.kind === 'array' ? data.items : data?.kind === 'unknown' ? [data] : [];
}

function findProperty(data: Data | undefined, key: string): PresentData | undefined {
  return data?.kind === 'object' ? data.properties.get(key) : undefined;
}

function findText(data: Data | undefined): string | undefined {
  return data?.kind === 'string' && !data.hasHole ? data.text : undefined;
}

function createNextRule(item: PresentData, factory: TagFactory, basePath: string): HeaderRule[] {
  if (item.kind === 'unknown') return [createUnknownRule(item, factory)];
  const header = getItems(findProperty(item, 'headers')).findLast(
    (candidate) =>
      candidate.kind === 'unknown' || isHeaderName(findText(findProperty(candidate, 'key')) ?? ''),
  );
  if (!header) return [];
  const tags = [factory.createStringTag(findProperty(header, 'value') ?? header, undefined)];
  const source = findText(findProperty(item, 'source'));
  if (source === undefined)
    return [{ action: 'replace', tags, match: () => t('its path is computed'), samplePaths: [] }];
  const conditions = (['has', 'missing'] as const).flatMap((list) =>
    getItems(findProperty(item, list)).map((condition): RequestCondition => ({
      list,
      type: findText(findProperty(condition, 'type')),
      value: findText(findProperty(condition, 'value')),
    })),
  );
  const prefix = findProperty(item, 'basePath') ? '' : basePath;
  return [{ action: 'replace', tags, ...compileSourcePattern(prefix + source, conditions, 'next') }];
}

/** @param isReplaced @nuxtjs/robots sets the header after the `headers` of the rule. */
function createNuxtRule(
  pattern: string,
  options: PresentData,
  factory: TagFactory,
  hasRobotsModule: boolean,
  isReplaced: boolean,
): HeaderRule[] {
  const headers = findProperty(options, 'headers');
  const header =
    headers?.kind === 'object'
      ? [...headers.properties].findLast(([key]) => isHeaderName(key))?.[1]
      : headers;
  const robots = findProperty(options, 'robots');
  if (robots && !hasRobotsModule && !/\bextends\s*:/.test(factory.file.text)) {
    const isNoindex = robots.kind === 'primitive' && robots.value === false;
    factory.addDroppedValue(
      robots.source,
      t('Nuxt ignores `robots` in `routeRules` unless `modules` lists `@nuxtjs/robots`.'),
      isNoindex && !header,
    );
  }
  const value = options.kind === 'unknown' ? options : robots && isReplaced ? undefined : header;
  const headerTags = value && [factory.createStringTag(value, undefined)];
  const tags =
    headerTags && isReplaced
      ? markReplacedByModule(headerTags, factory)
      : (headerTags ?? (robots && hasRobotsModule && createRuleTags(robots, undefined, factory)));
  if (!tags) return [];
  const sources = pattern
    .split('/')
    .filter(Boolean)
    .map((segment) =>
      segment.startsWith('**') ? '(?:/.*)?' : /^[*:]/.test(segment) ? '/[^/]+' : `/${escapeRegex(segment)}`,
    );
  const samplePath = `/${pattern}`.replace(/^\/+/, '/').replace(/\/[*:][^/]*/g, '/*');
  return [
    {
      action: 'replace',
      tags,
      match: createPathMatcher(`^${sources.join('')}/?$`, false, pattern),
      samplePaths: [samplePath],
    },
  ];
}

/** A more specific pattern has a greater rank, and overrides the others. */
function getRouteRuleRank(pattern: string): string {
  const ranks = pattern
    .split('/')
    .map((segment) => (segment.startsWith('**') ? 0 : /^[*:]/.test(segment) ? 2 : 3));
  return `${ranks.join('')}1`;
}
