// What changes the options of @nuxtjs/robots from outside its key in nuxt.config: stages, layers and hooks.
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createSpan } from '../../base/span.ts';
import { getParentUri, resolveUri, toDirectoryUri } from '../../base/uri.ts';
import type { GeneratorContext } from '../context.ts';
import { createHole, type HoleSegment, type SourceSpan } from '../mapped-text.ts';
import { evaluateExport, type Data } from '../script/index.ts';
import { hasKnownKeys } from '../script/properties.ts';
import { ArrayValue, ObjectValue, isArray, isPlainObject, type Value } from '../script/values.ts';
import type { Option } from './writer.ts';

/** The keys of the configuration that the serializer reads. */
const RELEVANT_KEYS = [
  'modules',
  'robots',
  'site',
  'runtimeConfig',
  'app',
  'i18n',
  'routeRules',
  'nitro',
  'hooks',
];

const CONFIG_FILE = /\/nuxt\.config\.[cm]?[jt]s$/;
/** A spread, or a further layer, may supply any key. */
const RELEVANT_SETTING = /robots|indexable|i18n|@nuxtjs\/seo|\bextends\b|\.\.\.|\bsite\s*[:,]/;
const HOOK_NAME = /\brobots:(?:config|robots-txt)\b|\bsite-config:(?:init|resolve)\b|\bupdateSiteConfig\b/;
const HOOK_DIRECTORIES = ['server/plugins/', 'server/middleware/', 'modules/'];
const MAX_HOOK_DIRECTORY_DEPTH = 3;
const MAX_MERGE_DEPTH = 16;

/** `config` with the `$production`, `$development` or `$env` section that applies merged into it. */
export function applyStageOverrides(config: Option): Option {
  let merged = config;
  for (const stage of ['production', 'development']) {
    const sections = [config.get(`$${stage}`), config.get('$env').get(stage)];
    const keys = RELEVANT_KEYS.filter((key) =>
      sections.some((section) => section.get(key).value !== undefined),
    );
    if (keys.length === 0 || !config.script.decide('NODE_ENV', [stage])) continue;
    const result = new ObjectValue(config.site);
    for (const key of RELEVANT_KEYS) {
      const override = sections
        .map((section) => section.get(key))
        .findLast(({ value }) => value !== undefined);
      setMergedProperty(result, key, override ?? config.withValue(undefined), merged.get(key), 0);
    }
    merged = config.withValue(result);
  }
  return merged;
}

function setMergedProperty(
  target: ObjectValue,
  key: string,
  override: Option,
  base: Option,
  depth: number,
): void {
  const isOverridden = override.value !== undefined && override.value !== null;
  const { site, valueSite } = isOverridden ? override : base;
  target.setProperty(key, isOverridden ? mergeValues(override, base, depth) : base.value, site, valueSite);
}

/** As Nuxt 4 does: objects are merged, and the items of `override` follow those of `base`. */
function mergeValues(override: Option, base: Option, depth: number): Value {
  const { script, site, value } = override;
  script.consumeSteps();
  if (!isArray(value) && !isPlainObject(value)) return value;
  if (base.unknown) return base.unknown;
  if (isArray(value)) {
    if (!isArray(base.value)) return value;
    script.consumeSteps(value.items.length + base.value.items.length);
    return new ArrayValue([...base.value.items, ...value.items], site);
  }
  if (!isPlainObject(base.value)) return value;
  if (!hasKnownKeys(value) || !hasKnownKeys(base.value) || depth > MAX_MERGE_DEPTH)
    return script.createUnknown(site);
  const merged = new ObjectValue(base.value.source);
  for (const key of new Set([...base.value.properties.keys(), ...value.properties.keys()]))
    setMergedProperty(merged, key, override.get(key), base.get(key), depth + 1);
  return merged;
}

/** A hole for the first hook or layer that may change robots.txt. */
export async function findExternalOverride(context: GeneratorContext): Promise<HoleSegment | undefined> {
  const rootUri = getParentUri(context.source.uri);
  const layerUris = (await context.listDirectory(`${rootUri}layers/`)).filter((uri) => uri.endsWith('/'));
  const createLayerHole = (source: SourceSpan): HoleSegment =>
    createHole('layer', source, t('A Nuxt layer may change the rules.'));
  const outcomes = /\bextends\b/.test(context.source.text)
    ? await evaluateExport(context, 'default', ['extends'])
    : [];
  for (const entry of outcomes.flatMap(({ result }): readonly Data[] =>
    result.kind === 'array' ? result.items : [result],
  )) {
    if (entry.kind === 'absent' || entry.kind === 'primitive') continue;
    const path = entry.kind === 'string' && !entry.hasHole ? entry.text : '';
    // It supplies only components and styles.
    if (path === '@nuxt/ui-pro') continue;
    const uri = path.startsWith('.') ? toDirectoryUri(resolveUri(rootUri, path)) : '';
    if ((await context.listDirectory(uri)).length === 0) return createLayerHole(entry.source);
    layerUris.push(uri);
  }
  for (const uri of layerUris) {
    const source =
      (await searchFiles(context, uri, CONFIG_FILE, RELEVANT_SETTING)) ??
      (await searchFiles(context, `${uri}public/`, /\/_?robots\.txt$/, /\S.*/));
    if (source) return createLayerHole(source);
  }
  for (const uri of [rootUri, ...layerUris].flatMap((root) => HOOK_DIRECTORIES.map((path) => root + path))) {
    const source = await searchFiles(context, uri, /\.[cm]?[jt]s$/, HOOK_NAME, MAX_HOOK_DIRECTORY_DEPTH);
    if (source)
      return createHole(
        source.text,
        source,
        t('The hook {0} may change the rules.', formatCodeSpan(source.text)),
      );
  }
  return undefined;
}

/** The first match of `textPattern` in the files that `readMatchingFiles` yields. */
async function searchFiles(
  context: GeneratorContext,
  directoryUri: string,
  filePattern: RegExp,
  textPattern: RegExp,
  maxDepth = 0,
): Promise<(SourceSpan & { text: string }) | undefined> {
  for (const { uri, text } of await context.readMatchingFiles(directoryUri, filePattern, maxDepth)) {
    const match = textPattern.exec(text);
    if (match) return { uri, ...createSpan(match.index, match[0]), text: match[0] };
  }
  return undefined;
}
