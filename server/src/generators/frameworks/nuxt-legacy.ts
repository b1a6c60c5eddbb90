import { t } from '../../base/message.ts';
import { getParentUri } from '../../base/uri.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { requireEntries, tryModelled } from '../script/properties.ts';
import { parseJsonObject } from '../script/resolve.ts';
import { getFileSite } from '../script/script.ts';
import type { StringValue } from '../script/string-value.ts';
import { FunctionValue, isArray, unwrapPromise } from '../script/values.ts';
import { createRequest } from './handler.ts';
import { Option, Writer, createUnknownText } from './writer.ts';

/** The files that @nuxtjs/robots 2 and 3 read besides `nuxt.config.*`. */
export interface LegacyModule {
  readonly version: 2 | 3;
  readonly staticFile: SourceText | undefined;
  readonly rulesFile: SourceText | undefined;
}

interface RuleFormat {
  readonly version: LegacyModule['version'];
  /** A single rule object is merged with `User-agent: *` and an empty Disallow. */
  readonly hasDefaults?: boolean;
  /** Version 3 passes the rules of `nuxt.config.*` through JSON. */
  readonly dropsFunctions?: boolean;
}

/** In the order of output. An option's key is the name in any case and with any punctuation. */
const FIELD_NAMES = ['User-agent', 'Crawl-delay', 'Disallow', 'Allow', 'Host', 'Sitemap', 'Clean-param'];

/** Undefined unless package.json requires version 2 or 3, whose options differ from those of later ones. */
export async function loadLegacyModule(context: GeneratorContext): Promise<LegacyModule | undefined> {
  const { source } = context;
  if (!source.text.includes('@nuxtjs/robots')) return undefined;
  const { dependencies, devDependencies } = parseJsonObject(await context.findNearestFile('package.json'));
  const ranges: Record<string, unknown> = { ...(dependencies as object), ...(devDependencies as object) };
  const version = Number(/^[~^]?(\d+)/.exec(String(ranges['@nuxtjs/robots']))?.[1]);
  if (version !== 2 && version !== 3) return undefined;
  const directoryUri = getParentUri(source.uri);
  const configPath =
    /configPath['"]?:\s*['"`](?:[~@.]+\/)?([^'"`$]+)/.exec(source.text)?.[1] ?? 'robots.config';
  let rulesFile: SourceText | undefined;
  for (const extension of ['', '.ts', '.js', '.mjs', '.cjs'])
    rulesFile ??= await context.readFile(directoryUri + configPath + extension);
  const staticFile = await context.readFile(
    `${directoryUri}${version === 2 ? 'static' : 'public'}/robots.txt`,
  );
  return { version, staticFile, rulesFile };
}

/** @param layers The key `robots`, then the options in `modules`. */
export function serializeLegacyModule(
  { version, staticFile, rulesFile }: LegacyModule,
  layers: readonly [Option, ...Option[]],
): StringValue | undefined {
  const [{ script, site }] = layers;
  // Version 3 serves nothing if there is a static file. Version 2 prepends its rules, cut at a second colon.
  if (staticFile && version === 3) return undefined;
  const writer = new Writer(script);
  if (staticFile)
    writer.writeIfUnknown(
      layers[0].withValue(
        script.createUnknown(site, t('The module also serves the rules of `static/robots.txt`.')),
      ),
    );
  const options = layers.map(callIfFunction);
  const configPath = options
    .map((layer) => layer.get('configPath'))
    .findLast(({ value }) => value !== undefined);
  if (version === 3 && (rulesFile ?? configPath)) {
    const found = rulesFile && script.findExport(rulesFile, 'default');
    if (!found) return createUnknownText(script.createUnknown(configPath?.valueSite ?? site));
    const rules = new Option(script, unwrapPromise(found.value), getFileSite(rulesFile));
    for (const rule of rules.items) writeRule(writer, [rule], { version });
    return writer.result;
  }
  const ruleLayers = version === 3 ? options.map((layer) => layer.get('rules')) : options;
  const list = ruleLayers.findLast(({ value }) => isArray(value));
  const format = { version, dropsFunctions: version === 3 };
  if (list) for (const rule of list.items) writeRule(writer, [rule], format);
  else writeRule(writer, ruleLayers, { ...format, hasDefaults: true });
  return writer.result;
}

function callIfFunction(option: Option): Option {
  const { script, value, site } = option;
  return value instanceof FunctionValue
    ? option.withValue(script.call(value, [createRequest(script, site)], site))
    : option;
}

function normalizeKey(key: string): string {
  return key.toLowerCase().replace(/[\W_]+/g, '');
}

/** @param layers Objects whose keys are merged. */
function writeRule(
  writer: Writer,
  layers: readonly Option[],
  { version, hasDefaults, dropsFunctions }: RuleFormat,
): void {
  const fields = new Map<string, Option>();
  for (const layer of layers.filter(({ isSet }) => isSet)) {
    const { script, value, valueSite } = layer;
    const unknown = tryModelled(
      () => {
        for (const [key] of requireEntries(script, value)) fields.set(normalizeKey(key), layer.get(key));
        return undefined;
      },
      (cause) => cause ?? script.createUnknown(valueSite),
    );
    if (unknown) return void writer.writeIfUnknown(layer.withValue(unknown));
  }
  for (const name of FIELD_NAMES) {
    const field = fields.get(normalizeKey(name));
    if (dropsFunctions && field?.value instanceof FunctionValue) continue;
    if (field?.value !== undefined) {
      for (const item of callIfFunction(field).items.map(callIfFunction))
        if (version === 2 || item.value !== false) writer.writeField(name, item);
    } else if (hasDefaults && layers[0] && (name === 'User-agent' || name === 'Disallow')) {
      writer.writeImplicit(layers[0].site, name === 'Disallow' ? 'Disallow: \n' : 'User-agent: *\n');
    }
  }
  const [comment, blankLine] = [fields.get('comment'), fields.get('blankline')];
  if (version === 3 && comment?.isSet)
    for (const item of comment.items) writer.write(item.site, '# ', item.string, '\n');
  if (version === 3 && blankLine?.isSet) writer.write(blankLine.site, '\n');
}
