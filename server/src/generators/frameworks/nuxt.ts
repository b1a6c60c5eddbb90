import { t } from '../../base/message.ts';
import { getParentUri, resolveUri } from '../../base/uri.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { createHole } from '../mapped-text.ts';
import { copyProperties } from '../script/properties.ts';
import { NUXT_ALIASES } from '../script/platform.ts';
import type { Script } from '../script/script.ts';
import { StringValue } from '../script/string-value.ts';
import { ObjectValue, isArray, isPlainObject, unwrapPromise } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { collectGroups, getList, parseMergedFile, type Group } from './nuxt-groups.ts';
import { loadLegacyModule, serializeLegacyModule } from './nuxt-legacy.ts';
import { addLocalePrefixes, findLocalePrefixes } from './nuxt-locales.ts';
import { applyStageOverrides, findExternalOverride } from './nuxt-overrides.ts';
import { Option, Writer, createUnknownText, deduplicate } from './writer.ts';

export const MODULE_NAMES = /^(?:@nuxtjs\/(?:robots|seo)|nuxt-simple-robots)$/;
const I18N_MODULE_NAMES = /^(?:@nuxtjs\/i18n|nuxt-i18n-micro)$/;

/** The module merges the first of these that exists. Nuxt 4 has `assets` and `pages` below `app`. */
const MERGED_PATHS = [
  'public/robots.txt',
  'app/assets/robots.txt',
  'assets/robots.txt',
  'public/_robots.txt',
  'app/pages/robots.txt',
  'pages/robots.txt',
  'robots.txt',
];

/** The `robots` options in `nuxt.config.*`. Follows @nuxtjs/robots 6. */
export const loadNuxt: LoadFramework = async (context) => {
  const { source } = context;
  const { customPath, mergedFile } = await readMergedFile(context);
  const legacyModule = await loadLegacyModule(context);
  const override = await findExternalOverride(context);
  const appendOverride = (script: Script, text: StringValue | undefined): StringValue | undefined =>
    text && override ? new StringValue([text, script.createString('\n', override.source), override]) : text;
  return {
    platform: { aliases: NUXT_ALIASES },
    render(script) {
      const found = /@nuxtjs\/(?:robots|seo)|nuxt-simple-robots/.test(source.text)
        ? script.findExport(source, 'default')
        : undefined;
      if (!found) return undefined;
      const config = applyStageOverrides(new Option(script, unwrapPromise(found.value), found.site));
      const modules = config.get('modules').items;
      const entry = findModule(config, MODULE_NAMES);
      const unknown = modules.find((item) => item.isSet && item.unknown)?.unknown;
      if (!entry) return unknown && createUnknownText(unknown);
      if (legacyModule)
        return appendOverride(
          script,
          serializeLegacyModule(legacyModule, [config.get('robots'), ...entry.items.slice(1)]),
        );
      const options = mergeInlineOptions(config.get('robots'), entry);
      if (options.unknown) return createUnknownText(options.unknown);
      if (!isModuleEnabled(config, options) || !generatesRobotsTxt(config, options)) return undefined;
      if (
        isArray(config.get('robots').value) ||
        ['rules', 'UserAgent', 'Disallow', 'configPath'].some((key) => options.get(key).value !== undefined)
      )
        return createUnknownText(
          script.createUnknown(
            options.site,
            t(
              'These are options of @nuxtjs/robots 3 or older, but package.json does not name such a version.',
            ),
          ),
        );
      const mergeOption = options.get('mergeWithRobotsTxtPath');
      if (mergeOption.isSet && mergeOption.value !== true && mergeOption.knownText !== customPath)
        return createUnknownText(script.createUnknown(mergeOption.valueSite));
      return appendOverride(
        script,
        serializeModule(config, options, isDisabled(mergeOption) ? undefined : mergedFile),
      );
    },
  };
};

/** Whether the configuration names @nuxtjs/robots, and the project does not depend on a legacy version of it. */
export async function mentionsCurrentModule(context: GeneratorContext): Promise<boolean> {
  return /@nuxtjs\/(?:robots|seo)\b/.test(context.source.text) && !(await loadLegacyModule(context));
}

/** The static file that the module merges. `customPath` is the literal value of `mergeWithRobotsTxtPath`. */
export async function readMergedFile(
  context: GeneratorContext,
): Promise<{ customPath: string | undefined; mergedFile: SourceText | undefined }> {
  const { uri, text } = context.source;
  const customPath = /mergeWithRobotsTxtPath['"]?:\s*['"`]([^'"`$]+)/.exec(text)?.[1];
  let mergedFile: SourceText | undefined;
  for (const path of customPath ? [customPath] : MERGED_PATHS)
    mergedFile ??= await context.readFile(resolveUri(getParentUri(uri), path));
  return { customPath, mergedFile };
}

/** For an option whose default is true. */
export function isDisabled({ script, value }: Option): boolean {
  return value !== undefined && !script.isTruthy(value);
}

export function isModuleEnabled(config: Option, options: Option): boolean {
  return ![config.get('robots'), options.get('enabled')].some(isDisabled);
}

/** The module refuses to generate a robots.txt below a base path. */
export function generatesRobotsTxt(config: Option, options: Option): boolean {
  return (
    !isDisabled(options.get('robotsTxt')) && (config.get('app').get('baseURL').knownText ?? '').length <= 1
  );
}

/** The path `/` in a group for all crawlers, with which the module treats the site as not indexable. */
export function findBlockingPath(groups: readonly Group[]): Option | undefined {
  return groups
    .filter(({ userAgent }) => userAgent.some((name) => name.knownText === '*'))
    .flatMap(({ disallow }) => disallow)
    .find((path) => path.knownText === '/');
}

/** `modules: [['@nuxtjs/robots', options]]` takes precedence over the key `robots`. */
export function mergeInlineOptions(options: Option, entry: Option): Option {
  const inline = entry.items[1];
  const merged = new ObjectValue(
    options.value instanceof ObjectValue ? options.value.source : getEntrySite(entry),
  );
  if (options.unknown) return options;
  for (const layer of [options, inline])
    if (!isArray(layer?.value)) copyProperties(options.script, merged, layer?.value, options.site);
  return options.withValue(merged);
}

/** An entry of `modules` is a name, or an array of a name and options. */
export function findModule(config: Option, name: RegExp): Option | undefined {
  return config.get('modules').items.find((item) => name.test(item.items[0]?.knownText ?? ''));
}

function getEntrySite(entry: Option): Option['site'] {
  return entry.items[0]?.string.segments[0]?.source ?? entry.site;
}

/** `runtimeConfig` overrides the key `site`. A computed `runtimeConfig` is assumed to have no such key. */
export function getSiteOption(config: Option, key: 'indexable' | 'env'): Option {
  const runtimeConfig = config.get('runtimeConfig');
  const overrides = [runtimeConfig.get('public'), runtimeConfig]
    .filter(({ value }) => isPlainObject(value) && value.properties.has('site'))
    .map((section) => section.get('site'))
    .filter(({ value }) => isPlainObject(value))
    .map((site) => site.get(key));
  return overrides.find(({ value }) => value !== undefined) ?? config.get('site').get(key);
}

export function isSiteIndexable(config: Option): boolean {
  const { script } = config;
  const { oracle } = script.state;
  const override = oracle.selectStageVariable('NUXT_SITE_INDEXABLE', 'NUXT_PUBLIC_SITE_INDEXABLE');
  if (override !== 'NODE_ENV') return !script.decide(override, ['false', '0']);
  const [indexable, stage] = [getSiteOption(config, 'indexable'), getSiteOption(config, 'env')];
  if (indexable.value !== undefined)
    return indexable.knownText !== 'false' && script.isTruthy(indexable.value);
  const variable = oracle.selectStageVariable('NUXT_SITE_ENV', 'NUXT_PUBLIC_SITE_ENV');
  if (variable !== 'NODE_ENV' || !stage.isSet) return script.decide(variable, ['production']);
  return script.isStrictlyEqual(stage.value, stage.withValue('production').value, stage.site);
}

function serializeModule(config: Option, options: Option, mergedFile: SourceText | undefined): StringValue {
  const { script } = config;
  const merged = parseMergedFile(script, mergedFile);
  const groups = collectGroups(config, options, merged.groups);
  const writer = new Writer(script);
  const hasCredits = options.get('credits').value !== false;
  const blockingPath = findBlockingPath(groups);
  const isIndexable = !blockingPath && isSiteIndexable(config);
  if (hasCredits)
    writer.write(options.site, `# START nuxt-robots (${isIndexable ? 'indexable' : 'indexing disabled'})\n`);

  if (isIndexable) {
    const codes = findLocaleCodes(config, options) ?? [];
    for (const group of groups) {
      const [allow, disallow] = [
        addLocalePrefixes(group.allow, codes),
        addLocalePrefixes(group.disallow, codes),
      ];
      writeGroup(writer, { ...group, allow, disallow }, options);
    }
    const unknownRules = findUnmodelledRules(config, options, groups);
    if (unknownRules) writer.writeIfUnknown(unknownRules);
    const sitemaps = deduplicate([...getList(options.get('sitemap')), ...merged.sitemaps]);
    for (const sitemap of deduplicate(sitemaps.map((item) => resolveSitemap(config, item))))
      writer.writeField('Sitemap', sitemap);
    const sitemapModule = findModule(config, /^@nuxtjs\/(?:sitemap|seo)$/);
    if (sitemapModule) {
      const reason = t('The sitemap module adds the URL of its sitemap.');
      writer.writeField(
        'Sitemap',
        sitemapModule.withValue(script.createUnknown(getEntrySite(sitemapModule), reason)),
      );
    }
  } else {
    const indexable = getSiteOption(config, 'indexable');
    const path = blockingPath ?? (indexable.value === undefined ? undefined : indexable.withValue('/'));
    if (path) writer.write(path.site, 'User-agent: *\nDisallow: ', path.string, '\n\n');
    else writer.writeImplicit(options.site, 'User-agent: *\nDisallow: /\n\n');
  }
  // The module joins its lines, so the last one has no line end.
  if (hasCredits) writer.write(options.site, '# END nuxt-robots\n');
  const text = writer.result;
  script.readText(text);
  return text.slice(0, text.length - 1);
}

function writeGroup(writer: Writer, group: Group, options: Option): void {
  if (group.unknown) return void writer.writeIfUnknown(group.unknown);
  for (const comment of group.comment) writer.write(comment.site, '# ', comment.string, '\n');
  for (const [name, values] of [
    ['User-agent', group.userAgent],
    ['Allow', group.allow],
    ['Disallow', group.disallow],
    ['Clean-param', group.cleanParam],
    ['Content-Usage', group.contentUsage],
    ['Content-Signal', group.contentSignal],
  ] as const)
    for (const value of values) {
      // The module gives a group without rules an empty Disallow.
      if (value.knownText === '') writer.writeImplicit(value.site, `${name}: \n`);
      else writer.writeField(name, value);
    }
  writer.write(group.userAgent[0]?.site ?? options.site, '\n');
}

/** The locales for which each path is repeated. Undefined if they are unknown. */
export function findLocaleCodes(config: Option, options: Option): string[] | undefined {
  const [entry, autoI18n] = [findModule(config, I18N_MODULE_NAMES), options.get('autoI18n')];
  if (!entry || typeof autoI18n.value === 'boolean') return [];
  const codes = findLocalePrefixes(config.get('i18n'));
  const hasOtherOptions = autoI18n.isSet || entry.knownText !== '@nuxtjs/i18n';
  return hasOtherOptions && codes?.length !== 0 ? undefined : codes;
}

/** Hooks can change any rule, and @nuxtjs/i18n repeats each path for each locale. */
function findUnmodelledRules(config: Option, options: Option, groups: readonly Group[]): Option | undefined {
  const { script } = config;
  const hook = config.get('hooks').get('robots:config');
  if (hook.isSet)
    return hook.withValue(
      script.createUnknown(hook.site, t('The hook {0} may change the rules.', '`robots:config`')),
    );
  const i18n = findModule(config, I18N_MODULE_NAMES);
  const hasPaths = groups.some(({ allow, disallow }) =>
    [...allow, ...disallow].some((path) => path.isSet && path.knownText !== '/'),
  );
  if (!i18n || !hasPaths || findLocaleCodes(config, options)) return undefined;
  return i18n.withValue(
    script.createUnknown(getEntrySite(i18n), t('The i18n module repeats the rules for each locale prefix.')),
  );
}

/** A relative URL is resolved against `site.url`, or else the origin of the request. */
function resolveSitemap(config: Option, sitemap: Option): Option {
  const { script } = config;
  const path = sitemap.string;
  if (script.readText(path).startsWith('http') || path.segments[0]?.kind === 'hole') return sitemap;
  const siteUrl = config.get('site').get('url');
  const origin = siteUrl.isSet
    ? siteUrl.string
    : new StringValue([createHole('origin', sitemap.site, t('The value depends on the request.'))]);
  const protocol = origin.hasHole || /^https?:\/\//.test(origin.text) ? '' : 'https://';
  return sitemap.withValue(
    new StringValue([
      script.createString(protocol, siteUrl.site),
      origin.slice(0, script.readText(origin).replace(/\/$/, '').length),
      script.createString(path.text.startsWith('/') ? '' : '/', sitemap.site),
      path,
    ]),
  );
}
