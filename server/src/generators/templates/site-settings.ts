import { load as parseYaml } from 'js-yaml';
import { parse as parseToml } from 'smol-toml';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { findFrontMatter } from '../../base/template-tags.ts';
import { getParentUri } from '../../base/uri.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { isDictionary, type SettingsLayer, type SiteSettings } from './setting-values.ts';

const STAGES = ['production', 'staging', 'development'];
const HUGO_EXTENSIONS = ['toml', 'yaml', 'yml', 'json'];
const HUGO_SITE = /^(?:\$?\.Site|site)\./;
const HUGO_PARAMS = /^(?:\$?\.Site|site)\.Params\./;
const HUGO_DATA = /^(?:\$?\.Site|site|hugo)\.Data\./;
const HUGO_LANGUAGE_FILE = /\/(?:(?:languages|params|hugo|config)\.[\w-]+|languages)\.(?:toml|ya?ml|json)$/;
const BUILD_CONFIG =
  /\/(?:(?:netlify|wrangler)\.toml|(?:vercel|package)\.json|Dockerfile|Makefile|build\.sh|(?:\.gitlab-ci|amplify|workflows\/[^/]+)\.ya?ml)$/;

/** Jekyll replaces these keys of its configuration with objects of its own. */
const JEKYLL_SITE = /^site\.(?!(?:collections|categories|tags|pages|posts|data|time)\b)/;

/** Hugo's `hugo.toml` or `config.toml`, in any of its formats, and its `config` and `data` directories. */
export async function loadHugoSettings(context: GeneratorContext): Promise<SiteSettings> {
  const rootUri = /^(.*?\/)(?:themes\/[^/]+\/)?layouts\/(?:_default\/)?[^/]+$/.exec(context.source.uri)?.[1];
  const { HUGO_ENVIRONMENT, HUGO_ENV, NODE_ENV } = context.environment.variables;
  const stages = new Set([...STAGES, HUGO_ENVIRONMENT ?? HUGO_ENV ?? NODE_ENV ?? 'production']);
  const layers: SettingsLayer[] = [];
  const addLayer = async (prefix: RegExp, paths: string[], stage?: string): Promise<void> => {
    const uris = paths.flatMap((path) =>
      HUGO_EXTENSIONS.map((extension) => `${rootUri}${path}.${extension}`),
    );
    layers.push({ prefix, stage, data: rootUri && (await readData(context, uris)) });
  };
  await addLayer(HUGO_SITE, ['hugo', 'config']);
  for (const stage of [undefined, ...stages]) {
    const directory = `config/${stage ?? '_default'}`;
    await addLayer(HUGO_SITE, [`${directory}/hugo`, `${directory}/config`], stage);
    await addLayer(HUGO_PARAMS, [`${directory}/params`], stage);
  }
  if (rootUri) {
    for (const name of new Set(context.source.text.match(/(?<=\.Data\.)\w+/g))) {
      const uris = HUGO_EXTENSIONS.map((extension) => `${rootUri}data/${name}.${extension}`);
      layers.push({ prefix: HUGO_DATA, data: { [name]: await readData(context, uris) } });
    }
    layers.push(...(await loadLanguageLayers(context, rootUri, layers, stages)));
    layers.push(...(await loadVariableLayers(context, rootUri)));
  }
  return { layers, stageExpression: 'hugo.Environment', ignoresCase: true };
}

/** Hugo renders robots.txt with the settings of one language, or of each if they have their own hosts. */
async function loadLanguageLayers(
  context: GeneratorContext,
  rootUri: string,
  siteLayers: readonly SettingsLayer[],
  stages: Iterable<string>,
): Promise<SettingsLayer[]> {
  const layers: SettingsLayer[] = [];
  const addLanguages = (languages: unknown, stage: string | undefined): void => {
    for (const data of isDictionary(languages) ? Object.values(languages) : [])
      layers.push({ prefix: HUGO_SITE, data, stage, isUncertain: true });
  };
  for (const { prefix, data, stage } of siteLayers)
    if (prefix === HUGO_SITE && isDictionary(data))
      addLanguages(Object.entries(data).find(([key]) => key.toLowerCase() === 'languages')?.[1], stage);
  for (const stage of [undefined, ...stages]) {
    const directoryUri = `${rootUri}config/${stage ?? '_default'}/`;
    for (const file of await context.readMatchingFiles(directoryUri, HUGO_LANGUAGE_FILE)) {
      const data = parseData(file);
      if (/\/languages\.\w+$/.test(file.uri)) addLanguages(data, stage);
      else
        layers.push({
          prefix: /\/params\.[^/]+$/.test(file.uri) ? HUGO_PARAMS : HUGO_SITE,
          data,
          stage,
          isUncertain: true,
        });
    }
  }
  return layers;
}

/** `HUGO_PARAMS_A_B` overrides `a.b`. Its value is known from `--env`, and unknown if a build configuration names it. */
async function loadVariableLayers(context: GeneratorContext, rootUri: string): Promise<SettingsLayer[]> {
  const createLayer = (name: string, value: string): SettingsLayer[] => {
    const [, delimiter, path = ''] = /^HUGO(.)PARAMS\1(.+)/.exec(name) ?? [];
    if (delimiter === undefined) return [];
    const data = path.split(delimiter).reduceRight<unknown>((child, key) => ({ [key]: child }), value);
    return [{ prefix: HUGO_PARAMS, data, isVariable: true }];
  };
  const names = new Set<string>();
  for (const directoryUri of new Set([rootUri, context.rootUri, `${context.rootUri}.github/workflows/`]))
    for (const { text } of await context.readMatchingFiles(directoryUri, BUILD_CONFIG))
      for (const [name] of text.matchAll(/\bHUGO\wPARAMS\w{1,200}/g)) names.add(name);
  return [
    ...names
      .values()
      .flatMap((name) => createLayer(name, ''))
      .map((layer): SettingsLayer => ({ ...layer, isUncertain: true })),
    ...Object.entries(context.environment.variables).flatMap(([name, value]) => createLayer(name, value)),
  ];
}

/** The front matter of the template, and Jekyll's `_config.yml` and `_data` directory. */
export async function loadFrontMatterSettings(context: GeneratorContext): Promise<SiteSettings> {
  const { uri, text } = context.source;
  const frontMatter = parseData({
    uri,
    text: text.slice(0, findFrontMatter(text)?.end).replace(/-+\s*$/, ''),
  });
  const layers: SettingsLayer[] = [{ prefix: /^page\./, data: frontMatter }];
  const config = await context.findNearestFile('_config.yml', '_config.yaml').catch(ignoreInputError);
  const data = config && parseData(config);
  // Eleventy exposes the keys of the front matter without a prefix, unless computed data replaces them.
  if (!config && !text.includes('eleventyComputed')) layers.push({ prefix: /^/, data: frontMatter });
  else if (config && data !== undefined) {
    const rootUri = getParentUri(config.uri);
    layers.push({ prefix: JEKYLL_SITE, data: { baseurl: '' } }, { prefix: JEKYLL_SITE, data });
    for (const stage of STAGES) {
      const uris = [stage, stage.replace(/uction|elopment/, '')].flatMap((name) =>
        ['.', '_', '-'].map((separator) => `${rootUri}_config${separator}${name}.yml`),
      );
      layers.push({ prefix: JEKYLL_SITE, stage, data: await readData(context, uris) });
    }
    for (const name of new Set(text.match(/(?<=\bsite\.data\.)[\w-]+/g))) {
      const uris = ['yml', 'yaml', 'json'].map((extension) => `${rootUri}_data/${name}.${extension}`);
      layers.push({ prefix: /^site\.data\./, data: { [name]: await readData(context, uris) } });
    }
  }
  const ownLayout = findProperty(frontMatter, 'layout');
  const layout =
    ownLayout === undefined && config
      ? findDefaultLayout(data, uri.slice(getParentUri(config.uri).length))
      : ownLayout;
  const layoutName = typeof layout === 'string' && !/^(?:none|nil|null|)$/.test(layout) ? layout : undefined;
  return { layers, stageExpression: 'jekyll.environment', ignoresCase: false, layoutName };
}

/** The `layout` that Jekyll's `defaults` give the page at `path`. The longest scope applies, and then the last. */
function findDefaultLayout(config: unknown, path: string): unknown {
  const defaults = findProperty(config, 'defaults');
  let [layout, scopeLength]: [unknown, number] = [undefined, 0];
  for (const entry of Array.isArray(defaults) ? defaults : []) {
    const scope = findProperty(entry, 'scope');
    const scopePath = findProperty(scope, 'path');
    const prefix = typeof scopePath === 'string' ? scopePath.replace(/^\.?\/|^\.$/, '') : '';
    const value = findProperty(findProperty(entry, 'values'), 'layout');
    const isPageScope = (findProperty(scope, 'type') ?? 'pages') === 'pages';
    if (value !== undefined && isPageScope && path.startsWith(prefix) && prefix.length >= scopeLength)
      [layout, scopeLength] = [value, prefix.length];
  }
  return layout;
}

function findProperty(data: unknown, key: string): unknown {
  return isDictionary(data) && Object.hasOwn(data, key) ? Reflect.get(data, key) : undefined;
}

/** The content of the first of `uris` that exists. */
async function readData(context: GeneratorContext, uris: readonly string[]): Promise<unknown> {
  for (const uri of uris) {
    const file = await context.readFile(uri).catch(ignoreInputError);
    if (file) return parseData(file);
  }
  return undefined;
}

/** The settings of a file that is unreadable or invalid stay holes. */
function ignoreInputError(error: unknown): undefined {
  rethrowUnlessInputError(error);
}

function parseData({ uri, text }: SourceText): unknown {
  try {
    return (uri.endsWith('.toml') ? parseToml : parseYaml)(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}
