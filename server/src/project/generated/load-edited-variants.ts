import type { SourceText } from '../../generators/context.ts';
import { ALL_ENVIRONMENTS } from '../../generators/environment.ts';
import type { Project } from '../project.ts';
import type { SourceFile } from '../source-file.ts';
import { listDirectory } from './list-directory.ts';
import { readDependency } from './load-variants.ts';
import { RobotsVariant } from './robots-variant.ts';

/**
 * All variants that `generator` would have with other texts in itself and in the files that it reads.
 * The result is not cached.
 * @param getText Undefined keeps the current text of `file`.
 */
export async function loadEditedVariants(
  project: Project | undefined,
  generator: SourceFile,
  getText: (file: SourceText) => Promise<string | undefined> | string | undefined,
): Promise<RobotsVariant[]> {
  const applyText = async (file: SourceFile): Promise<SourceFile> =>
    file.withText((await getText(file)) ?? file.text);
  const source = await applyText(generator);
  if (!source.generatorKind) return source.kind === 'robots' ? [new RobotsVariant(source)] : [];
  const files = new Map<string, SourceFile>();
  const { evaluateGenerator } = await import('./evaluate-generator.ts');
  const variants = await evaluateGenerator(
    source,
    ALL_ENVIRONMENTS,
    project?.scanRoot ?? source.uri,
    async (uri) => {
      const file = await readDependency(project, uri);
      return file && files.set(uri, await applyText(file)).get(uri);
    },
    (uri) => listDirectory(project, uri),
  );
  return variants.map((variant) => new RobotsVariant(source, variant, files));
}
