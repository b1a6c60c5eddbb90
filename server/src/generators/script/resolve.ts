import { getNodeValue } from 'jsonc-parser';
import { parseJsonTree } from '../../base/json.ts';
import { getAncestorUris, getParentUri, resolveUri, toDirectoryUri } from '../../base/uri.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { ALIAS_CONFIG_FILE, readConfigAliases } from './config-aliases.ts';

const SCRIPT_EXTENSIONS = ['.ts', '.tsx', '.js', '.mjs', '.jsx', '.cjs', '.mts', '.json'];
const MAX_EXTENDS_DEPTH = 8;
/** An item of a YAML list. */
const PNPM_PATTERN = /(?<=^[ \t]{0,8}- ["']?)[\w./*@-]+/gm;

/** A specifier that matches `pattern` is looked up at each of `targets`. Both may contain one `*`. */
export interface Alias {
  readonly pattern: string;
  readonly baseUri: string;
  readonly targets: readonly string[];
}

type JsonObject = Partial<Record<string, unknown>>;

function toObject(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null ? value : {};
}

export function parseJsonObject(file: SourceText | undefined): JsonObject {
  const tree = file && parseJsonTree(file.text);
  return toObject(tree && getNodeValue(tree));
}

function createAliases(table: unknown, baseUri: string): Alias[] {
  return Object.entries(toObject(table))
    .map(([pattern, target]) => ({ pattern, baseUri, targets: listTargets(target) }))
    .sort((a, b) => getSpecificity(b) - getSpecificity(a));
}

/** The paths of a target in `paths`, `imports` or `exports`, which may have two levels of conditions. */
function listTargets(target: unknown): string[] {
  const expand = (value: unknown): unknown[] =>
    [toObject(value).import, toObject(value).default, value].flat();
  return expand(target)
    .flatMap(expand)
    .filter((item) => typeof item === 'string');
}

/** The dependencies of `manifest` that are packages of the same monorepo. */
async function readWorkspaceAliases(context: GeneratorContext, manifest: JsonObject): Promise<Alias[]> {
  const versions = { ...toObject(manifest.dependencies), ...toObject(manifest.devDependencies) };
  const names = Object.keys(versions).filter((name) => /^(?:workspace:|\*$)/.test(String(versions[name])));
  const aliases: Alias[] = [];
  for (const file of names.length > 0 ? await readWorkspaceManifests(context) : []) {
    const { name, exports, module, main } = parseJsonObject(file);
    if (typeof name !== 'string' || !names.includes(name)) continue;
    const hasSubpaths = Object.keys(toObject(exports))[0]?.startsWith('.');
    const targets = hasSubpaths
      ? toObject(exports)
      : exports
        ? { '.': exports }
        : { '.': module ?? main ?? '.', './*': '*' };
    const table = Object.entries(targets).map(([subpath, target]) => [name + subpath.slice(1), target]);
    aliases.push(...createAliases(Object.fromEntries(table), getParentUri(file.uri)));
  }
  return aliases;
}

/** By `workspaces` in the nearest package.json that has it, or by pnpm-workspace.yaml. */
async function readWorkspaceManifests(context: GeneratorContext): Promise<SourceText[]> {
  for (const rootUri of getAncestorUris(context.rootUri, context.source.uri)) {
    const { workspaces } = parseJsonObject(await context.readFile(`${rootUri}package.json`));
    const pnpmText = (await context.readFile(`${rootUri}pnpm-workspace.yaml`))?.text ?? '';
    const patterns = listTargets(toObject(workspaces).packages ?? workspaces ?? pnpmText.match(PNPM_PATTERN));
    const files: SourceText[] = [];
    for (const pattern of patterns) {
      const [directory = '', ...wildcards] = pattern.split('*');
      const directoryUri = toDirectoryUri(resolveUri(rootUri, directory));
      files.push(
        ...(await context.readMatchingFiles(directoryUri, /\/package\.json$/, Math.min(wildcards.length, 2))),
      );
    }
    if (patterns.length > 0) return files;
  }
  return [];
}

function getSpecificity({ pattern }: Alias): number {
  return pattern.includes('*') ? pattern.indexOf('*') : Number.MAX_SAFE_INTEGER;
}

interface CompilerPaths {
  readonly baseUri?: string;
  readonly paths?: { readonly table: unknown; readonly directoryUri: string };
}

async function readCompilerPaths(
  context: GeneratorContext,
  file: SourceText | undefined,
  depth = 0,
): Promise<CompilerPaths> {
  if (!file || depth > MAX_EXTENDS_DEPTH) return {};
  const config = parseJsonObject(file);
  const directoryUri = getParentUri(file.uri);
  let inherited: CompilerPaths = {};
  for (const path of [config.extends].flat().slice(0, 2))
    if (typeof path === 'string' && path.startsWith('.')) {
      const parent = await context.readFile(
        resolveUri(directoryUri, path.endsWith('.json') ? path : `${path}.json`),
      );
      inherited = { ...inherited, ...(await readCompilerPaths(context, parent, depth + 1)) };
    }
  const { baseUrl, paths } = toObject(config.compilerOptions);
  return {
    ...inherited,
    ...(typeof baseUrl === 'string' && { baseUri: toDirectoryUri(resolveUri(directoryUri, baseUrl)) }),
    ...(paths !== undefined && { paths: { table: paths, directoryUri } }),
  };
}

/** The aliases of the package that contains the generator, in order of precedence. */
export async function readAliases(
  context: GeneratorContext,
  frameworkAliases: Record<string, string[]>,
): Promise<Alias[]> {
  const manifest = await context.findNearestFile('package.json');
  const config = await context.findNearestFile('tsconfig.json', 'jsconfig.json');
  const { baseUri, paths } = await readCompilerPaths(context, config);
  const packageUri = manifest ? getParentUri(manifest.uri) : context.rootUri;
  const configFiles = await context.readMatchingFiles(packageUri, ALIAS_CONFIG_FILE);
  return [
    ...configFiles.flatMap((file) => createAliases(readConfigAliases(file), packageUri)),
    ...(paths ? createAliases(paths.table, baseUri ?? paths.directoryUri) : []),
    ...createAliases(parseJsonObject(manifest).imports, packageUri),
    ...createAliases(frameworkAliases, packageUri),
    ...(baseUri ? createAliases({ '*': '*' }, baseUri) : []),
    ...(await readWorkspaceAliases(context, parseJsonObject(manifest))),
  ];
}

export function isRelativeSpecifier(specifier: string): boolean {
  return /^\.\.?(?:\/|$)/.test(specifier);
}

/** The URIs to try for `specifier`, in order. None for a package. */
export function getCandidateUris(
  specifier: string,
  importerUri: string,
  aliases: readonly Alias[],
): string[] {
  const uris = isRelativeSpecifier(specifier)
    ? [resolveUri(getParentUri(importerUri), specifier)]
    : aliases.flatMap(({ pattern, baseUri, targets }) => {
        const [prefix = '', suffix] = pattern.split('*');
        const isMatch =
          suffix === undefined
            ? specifier === prefix
            : specifier.startsWith(prefix) && specifier.endsWith(suffix);
        const wildcard = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
        return isMatch
          ? targets.map((target) =>
              resolveUri(
                baseUri,
                target.replace('*', () => wildcard),
              ),
            )
          : [];
      });
  return uris
    .filter((uri) => !uri.includes('/node_modules/'))
    .flatMap((uri) => {
      // TypeScript sources are imported by the name of their output.
      if (/\.[cm]?jsx?$/.test(uri)) return [uri, uri.replace(/js(x?)$/, 'ts$1')];
      if (/\.(?:[cm]?tsx?|json|txt)$/.test(uri)) return [uri];
      const base = uri.replace(/\/$/, '');
      return [base, `${base}/index`].flatMap((path) =>
        SCRIPT_EXTENSIONS.map((extension) => path + extension),
      );
    });
}
