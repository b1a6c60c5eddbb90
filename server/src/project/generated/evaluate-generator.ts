import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { GeneratorContext, type ListDirectory, type ReadSourceText } from '../../generators/context.ts';
import type { GeneratorEnvironment } from '../../generators/environment.ts';
import { createHole, createMappedText } from '../../generators/mapped-text.ts';
import { evaluateNginx, evaluateTemplate } from '../../generators/templates/evaluate-template.ts';
import { TemplateError } from '../../generators/templates/syntax-tree.ts';
import { UNCONDITIONAL, type Variant } from '../../generators/variants.ts';
import type { SourceFile } from '../source-file.ts';
import { findScriptGeneratorId } from '../../../../common/generator-files.ts';

/** Every variant is parsed and checked, so this bounds the time and memory of a generator. */
export const MAX_TOTAL_LINE_COUNT = 200_000;

/** A generator that is invalid or exceeds a limit has one variant, which is a hole with that reason. */
export async function evaluateGenerator(
  source: SourceFile,
  environment: GeneratorEnvironment,
  rootUri: string,
  read: ReadSourceText,
  list: ListDirectory,
): Promise<Variant[]> {
  try {
    const variants = await evaluateByKind(
      source,
      new GeneratorContext(source, environment, rootUri, read, list),
    );
    let lineCount = 0;
    for (const { text } of variants)
      if ((lineCount += text.split(/\r\n?|\n/).length) > MAX_TOTAL_LINE_COUNT)
        throw new InputError(
          t('The variants have more than {0} lines in total, which is the limit.', MAX_TOTAL_LINE_COUNT),
        );
    return variants;
  } catch (error) {
    const { userMessage } = rethrowUnlessInputError(error);
    const span =
      error instanceof TemplateError ? error.span : { start: 0, end: source.text.search(/[\r\n]|$/) };
    const code = (error instanceof TemplateError && source.text.slice(span.start, span.end)) || source.name;
    const hole = createHole(code, { uri: source.uri, ...span }, userMessage);
    return [{ ...UNCONDITIONAL, ...createMappedText([hole]) }];
  }
}

async function evaluateByKind(source: SourceFile, context: GeneratorContext): Promise<Variant[]> {
  const id = findScriptGeneratorId(source.options.path, source.text);
  if (id) return (await import('../../generators/frameworks/index.ts')).evaluateScriptGenerator(id, context);
  return (source.generatorKind === 'nginx' ? evaluateNginx : evaluateTemplate)(context);
}
