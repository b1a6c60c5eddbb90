// The bridge to the script evaluator. It is large, so import this module lazily.
import type { Message } from '../../../base/message.ts';
import { parseScript } from '../../../generators/script/parse.ts';
import { GeneratorContext, type ReadSourceText } from '../../../generators/context.ts';
import { TagFactory, type DroppedValue, type HeadSetting } from '../../../generators/pages/head.ts';
import { evaluateDocusaurusHead } from '../../../generators/pages/docusaurus-head.ts';
import { evaluateNextMetadata } from '../../../generators/pages/next-metadata.ts';
import {
  evaluateNuxtConfigHead,
  evaluateNuxtHead,
  extractVueScripts,
} from '../../../generators/pages/nuxt-head.ts';
import type { ConfigHeaders } from '../../../generators/pages/config-headers.ts';
import { listDirectory } from '../../generated/list-directory.ts';
import type { Project } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { readProjectFile } from '../headers/host-files.ts';

export type HeadSyntax = 'next' | 'nuxt' | 'nuxt-config' | 'docusaurus-config';

export interface EvaluationOptions {
  readonly variables: Readonly<Record<string, string>>;
  /** Receives every URI that the evaluation requests, missing files included. */
  readonly dependencies: Set<string>;
}

interface Evaluation<Result> {
  /** Undefined if no file that was read mentions the setting, so that no computed value is likely to hold it. */
  readonly result: Result | undefined;
  readonly droppedValues: readonly DroppedValue[];
}

const HEAD_EVALUATORS = {
  next: { evaluate: evaluateNextMetadata, anchor: /(?<=export[^;\n]{1,40}\b)(?:generateM|m)etadata\b/ },
  nuxt: { evaluate: evaluateNuxtHead, anchor: /\buse(?:Server)?(?:SeoMeta|Head|RobotsRule)(?=\s*\()/ },
  'nuxt-config': { evaluate: evaluateNuxtConfigHead, anchor: /\bhead\b/ },
  'docusaurus-config': { evaluate: evaluateDocusaurusHead, anchor: /\bnoIndex\b/ },
};

export async function evaluateHead(
  project: Project,
  source: SourceFile,
  syntax: HeadSyntax,
  options: EvaluationOptions,
): Promise<{
  settings: readonly HeadSetting[];
  droppedValues: readonly DroppedValue[];
  parseError?: Message;
}> {
  const { evaluate, anchor } = HEAD_EVALUATORS[syntax];
  const file = syntax === 'nuxt' ? { uri: source.uri, text: extractVueScripts(source.text) } : source;
  const tree = parseScript(file);
  if (tree.type === 'ParseFailure' && /robots/.test(file.text))
    return { settings: [], droppedValues: [], parseError: tree.reason };
  const factory = new TagFactory(file, anchor);
  const settings = await evaluate(createContext(project, file, options, []), factory);
  return { settings, droppedValues: [...factory.droppedValues.values()] };
}

/** @throws InputError past the limit on rules. */
export async function evaluateConfigHeaders(
  project: Project,
  source: SourceFile,
  basePath: string,
  options: EvaluationOptions,
): Promise<Evaluation<ConfigHeaders>> {
  const { evaluateNextHeaders, evaluateNuxtRouteRules } =
    await import('../../../generators/pages/config-headers.ts');
  const texts = [source.text];
  const context = createContext(project, source, options, texts);
  const factory = new TagFactory(source, /\b(?:headers|routeRules)\b/);
  const isNext = /\/next\.config\.\w+$/.test(source.uri);
  const result = await (isNext
    ? evaluateNextHeaders(context, factory, basePath)
    : evaluateNuxtRouteRules(context, factory));
  const isMentioned = texts.some((text) => (isNext ? /x-robots-tag/i : /robots/i).test(text));
  return { result: isMentioned ? result : undefined, droppedValues: [...factory.droppedValues.values()] };
}

/** @param texts Receives the text of each imported file. */
export function createContext(
  project: Project,
  file: Pick<SourceFile, 'uri' | 'text'>,
  { variables, dependencies }: EvaluationOptions,
  texts: string[],
): GeneratorContext {
  const read: ReadSourceText = async (uri) => {
    dependencies.add(uri);
    if ((await project.tree.findEntry(uri))?.isDirectory !== false) return undefined;
    const source = await readProjectFile(project, uri);
    texts.push(source.text);
    return source;
  };
  return new GeneratorContext(file, { variables, scope: 'production' }, project.scanRoot, read, (uri) =>
    listDirectory(project, uri),
  );
}
