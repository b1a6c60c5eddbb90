import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { findFrontMatter } from '../../base/template-tags.ts';
import type { Project, Site } from '../project.ts';
import type { SourceFile } from '../source-file.ts';

/** With this option, outside of a comment, the Nuxt module leaves the static file as it is. */
const DISABLED_OUTPUT = /\brobotsTxt["']?\s*:\s*false\b(?<!\/\/[^\n]{0,200})/;

/** Whether `source` has template syntax, but is the file that its framework publishes unchanged. */
export function isUnrenderedTemplate(
  { uri, text, generatorKind }: SourceFile,
  site: Site | undefined,
): boolean {
  const { staticDirectory, framework, hasCustomLayout } = site?.application ?? {};
  if (generatorKind !== 'template' || staticDirectory === undefined || uri !== `${staticDirectory}robots.txt`)
    return false;
  // A build step that the configuration mentions may render it, and a deployment script may replace `${NAME}`.
  return (framework?.id === 'jekyll' || !hasCustomLayout) && !findFrontMatter(text) && /\{[{%]|<%/.test(text);
}

/** The generator that merges the static file `source` into its own output, as the Nuxt module does. */
export async function findMergingGenerator(
  project: Project,
  { uri, name }: SourceFile,
): Promise<string | undefined> {
  if (!/^_?robots\.txt$/.test(name)) return undefined;
  const generators = (await project.findSite(uri))?.application?.generators;
  const generator = generators?.find(
    ({ definition, isEnabled }) => isEnabled && definition.precedence === 'merge',
  );
  if (!generator) return undefined;
  // The check of the generator reports why it cannot be read.
  const config = await project
    .readSource(generator.uri)
    .catch((error: unknown) => void rethrowUnlessInputError(error));
  return DISABLED_OUTPUT.test(config?.text ?? '') ? undefined : generator.uri;
}
