import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { GeneratorEnvironment } from '../../generators/environment.ts';
import type { Project } from '../project.ts';
import type { SourceFile } from '../source-file.ts';
import { listDirectory } from './list-directory.ts';
import { RobotsVariant, type RobotsVariants } from './robots-variant.ts';
import { isUnrenderedTemplate } from './served-files.ts';

export type VariantScope = GeneratorEnvironment['scope'];

interface Evaluation {
  readonly text: string;
  readonly variants: readonly RobotsVariant[];
  /** Every file that was requested, except the generator. Undefined stands for a missing one. */
  readonly dependencies: ReadonlyMap<string, SourceFile | undefined>;
  /** The entries of each directory that was listed. */
  readonly listings: ReadonlyMap<string, readonly string[]>;
}

/** The latest evaluation of each generator. An entry is compared with the current files on use, so it needs no invalidation. */
class EvaluationCache {
  readonly evaluations = new Map<string, Promise<Evaluation | undefined>>();

  invalidateFile(): void {}
}

const createStaticVariant = (source: SourceFile): RobotsVariant => new RobotsVariant(source);

/**
 * The texts that `source` may serve: itself, unless it is a generator. None if it yields no robots.txt, as a
 * configuration without the plugin. A generator that is invalid or exceeds a limit has one variant, which is a hole.
 * @param project Without it, no other file is read.
 * @param variables The values of `--env`.
 */
export async function loadVariants(
  project: Project | undefined,
  source: SourceFile,
  scope: VariantScope,
  variables = project?.environment.variables ?? {},
): Promise<readonly RobotsVariant[]> {
  if (!source.generatorKind) return [source.getDerived(createStaticVariant)];
  if (source.kind === 'robots' && isUnrenderedTemplate(source, await project?.findSite(source.uri)))
    return [source.getDerived(createStaticVariant)];
  const evaluations =
    project?.getCache(EvaluationCache).evaluations ?? new Map<string, Promise<Evaluation | undefined>>();
  const key = JSON.stringify([source.uri, scope, variables, source.options.origin]);
  const cached = await evaluations.get(key);
  if (cached?.text === source.text && (await areDependenciesCurrent(project, cached))) return cached.variants;
  const evaluation = evaluate(project, source, { scope, variables });
  // A failed evaluation is not cached.
  evaluations.set(
    key,
    evaluation.catch(() => undefined),
  );
  return (await evaluation).variants;
}

/** As `loadVariants`, for verdicts. Throws an InputError if `source` can give none. */
export async function requireVariants(...args: Parameters<typeof loadVariants>): Promise<RobotsVariants> {
  const [, source] = args;
  source.assertRobotsContent();
  const [first, ...others] = await loadVariants(...args);
  if (!first) throw new InputError(t('{0} generates no robots.txt.', source.name));
  return [first, ...others];
}

/** The generators whose latest evaluation read `uri`. */
export async function findDependentGenerators(project: Project, uri: string): Promise<string[]> {
  const evaluations = await Promise.all(project.getCache(EvaluationCache).evaluations.values());
  const uris = evaluations.flatMap((evaluation) =>
    evaluation?.dependencies.get(uri) ? (evaluation.variants[0]?.uri ?? []) : [],
  );
  return [...new Set(uris)];
}

async function evaluate(
  project: Project | undefined,
  source: SourceFile,
  environment: GeneratorEnvironment,
): Promise<Evaluation> {
  const dependencies = new Map<string, SourceFile | undefined>();
  const listings = new Map<string, string[]>();
  const { evaluateGenerator } = await import('./evaluate-generator.ts');
  const variants = await evaluateGenerator(
    source,
    environment,
    project?.scanRoot ?? source.uri,
    async (uri) => {
      dependencies.set(uri, undefined);
      const file = await readDependency(project, uri);
      dependencies.set(uri, file);
      return file;
    },
    async (uri) => {
      const entryUris = await listDirectory(project, uri);
      listings.set(uri, entryUris);
      return entryUris;
    },
  );
  return {
    text: source.text,
    dependencies,
    listings,
    variants: variants.map((variant) => new RobotsVariant(source, variant, dependencies)),
  };
}

async function areDependenciesCurrent(
  project: Project | undefined,
  { dependencies, listings }: Evaluation,
): Promise<boolean> {
  for (const [uri, file] of dependencies) {
    const current = await readDependency(project, uri).catch(
      (error: unknown) => void rethrowUnlessInputError(error),
    );
    if (current?.text !== file?.text) return false;
  }
  for (const [uri, entryUris] of listings)
    if ((await listDirectory(project, uri)).join() !== entryUris.join()) return false;
  return true;
}

export async function readDependency(
  project: Project | undefined,
  uri: string,
): Promise<SourceFile | undefined> {
  const isFile =
    project?.environment.findOpenSource(uri) ?? (await project?.tree.findEntry(uri))?.isDirectory === false;
  return isFile
    ? project?.readSource(uri, project.findKind(uri) === 'robots' ? 'robots' : 'script')
    : undefined;
}
