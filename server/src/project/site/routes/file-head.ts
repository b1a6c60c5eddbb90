import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { t, type Message } from '../../../base/message.ts';
import { findFrontMatter } from '../../../base/template-tags.ts';
import { createSyntheticTag, getPageTags, type AppliedTag } from '../../../directives/indexability.ts';
import type { DroppedValue, HeadSetting } from '../../../generators/pages/head.ts';
import { loadPage } from '../../page-source.ts';
import type { Project } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { createUnreadableTag, readProjectFile } from '../headers/host-files.ts';
import { findComponentUses, type ComponentUse } from './components.ts';
import type { EvaluationOptions, HeadSyntax } from './evaluate-file.ts';
import { findNuxtReferences, type NuxtReferences } from './nuxt-references.ts';
import type { Router } from './routers.ts';

/** What one page, layout or component contributes to the head. */
export interface FileHead {
  /** Undefined if the file contributes no tag, so that its text is not retained. */
  readonly source: SourceFile | undefined;
  /** Its meta elements. */
  readonly tags: readonly AppliedTag[];
  readonly settings: readonly HeadSetting[];
  readonly droppedValues: readonly DroppedValue[];
  readonly components: readonly ComponentUse[];
  readonly nuxtReferences?: NuxtReferences | undefined;
}

/** A property, an attribute or a string that a component or a library probably turns into a tag. */
const MENTION =
  /\bno_?index(?:\s*[:=]|\s*\/?>|\s+[\w-]+=|[ \t]*\r?$)|\brobots\s*[:=]|["'`](?:noindex|x-robots-tag)/im;

/** A plain block comment is left out, since a glob in a string looks like one. */
const COMMENT = /<!--[^]*?(?:-->|$)|\{\/\*(?:(?!\*\/|\{\/\*)[^]){0,2000}\*\/\}|^[ \t]*\/\/.*/gm;

/** Next.js ignores the `metadata` export of a component. */
const METADATA_FILE = /\/(?:page|layout)\.[jt]sx?$/;

/** An object literal that takes no properties from elsewhere. */
const PLAIN_METADATA = /export const metadata\b[^=]{0,40}=\s*\{/;

/** @param files Every file of the application. */
export async function loadFileHead(
  project: Project,
  uri: string,
  router: Router,
  files: readonly string[],
  options: EvaluationOptions,
): Promise<FileHead> {
  let source: SourceFile;
  let components: ComponentUse[];
  try {
    source = await readProjectFile(project, uri);
    components = findComponentUses(source, files);
  } catch (error) {
    return createUnreadHead(uri, rethrowUnlessInputError(error).userMessage);
  }
  const page = await loadPage(source);
  const tags = page ? getPageTags(page) : [];
  const syntax = findHeadSyntax(source, router);
  const {
    settings = [],
    droppedValues = [],
    parseError,
  } = syntax ? await (await import('./evaluate-file.ts')).evaluateHead(project, source, syntax, options) : {};
  if (parseError) return createUnreadHead(uri, parseError);
  const changesHead = settings.some(({ changes }) =>
    changes.some((change) => change.tags.length + change.replacedNames.length > 0),
  );
  // Metadata of the app router and the configuration of a framework are evaluated in full.
  const mayHideTag =
    tags.length === 0 && !changesHead && router.id !== 'next-app' && !isConfig(source, router);
  if (mayHideTag) tags.push(...findMention(source));
  return {
    source: tags.length > 0 || changesHead ? source : undefined,
    tags,
    settings: changesHead ? settings : [],
    droppedValues,
    components,
    nuxtReferences: router.id === 'nuxt' ? findNuxtReferences(source) : undefined,
  };
}

function createUnreadHead(uri: string, error: Message): FileHead {
  const { source, ...tag } = createUnreadableTag(uri, error);
  return { source, tags: [tag], settings: [], droppedValues: [], components: [] };
}

function isConfig({ name }: SourceFile, router: Router): boolean {
  return router.configName.test(name);
}

/** Undefined if the file cannot set a robots tag by script, so that it need not be parsed. */
function findHeadSyntax(source: SourceFile, router: Router): HeadSyntax | undefined {
  const { text, uri } = source;
  if (router.id === 'nuxt' && isConfig(source, router))
    return /\bhead\b|@nuxtjs\/(?:robots|seo)\b/.test(text) ? 'nuxt-config' : undefined;
  if (router.id === 'docusaurus' && isConfig(source, router))
    return /noIndex|robots/.test(text) ? 'docusaurus-config' : undefined;
  if (router.id === 'nuxt' && uri.endsWith('.vue'))
    return /\buse(?:Server)?(?:SeoMeta|Head|RobotsRule)\b|robots/.test(text) ? 'nuxt' : undefined;
  if (router.id !== 'next-app' || !METADATA_FILE.test(uri) || !/[mM]etadata|export\s*\*/.test(text))
    return undefined;
  return PLAIN_METADATA.test(text) && !/robots|\.\.\./.test(text) ? undefined : 'next';
}

function findMention({ uri, text }: SourceFile): AppliedTag[] {
  const code = /\.(?:mdx?|svx)$/.test(uri) ? text.slice(0, findFrontMatter(text)?.end ?? 0) : text;
  const start = code.replace(COMMENT, (comment) => ' '.repeat(comment.length)).search(MENTION);
  const tag = createSyntheticTag({ start, end: start }, undefined, 'robots');
  return start === -1 ? [] : [{ tag, uncertainty: t('a component or a library may make a tag of it') }];
}
