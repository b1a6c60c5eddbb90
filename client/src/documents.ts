import {
  languages,
  TabInputText,
  window,
  workspace,
  type DocumentFilter,
  type Tab,
  type TextDocument,
  type Uri,
} from 'vscode';
import { PAGE_LANGUAGES } from '../../common/page-languages.ts';
import { findGeneratorKind } from '../../common/generator-files.ts';

export const ROBOTS_LANGUAGE = 'robots-txt';
export const TESTS_LANGUAGE = 'robots-tests';
export const LIVE_SCHEME = 'robots-txt-live';
export const PREVIEW_SCHEME = 'robots-txt-preview';

/** Many of these are plain text to VS Code until another extension is installed. */
const PAGE_PATTERNS = [
  '**/*.{vue,svelte,astro,liquid,j2,jinja,jinja2,njk,twig,hbs,mustache,erb,ejs,tmpl,tpl,gohtml,gotmpl}',
  '**/{.htaccess,_headers,netlify.toml,vercel.json,firebase.json,*.conf,*.conf.*,*.nginx,*.vhost}',
  '**/sites-{available,enabled}/*',
  '**/next.config.{ts,mts}',
];

/** Files that are ours, whatever they hold. */
export const OWN_DOCUMENTS: DocumentFilter[] = [
  { language: ROBOTS_LANGUAGE },
  { language: TESTS_LANGUAGE },
  { pattern: '**/robots-txt.config.json' },
];

/** Files that may hold a robots tag or header. No filter names a scheme, so that virtual files count too. */
export const PAGE_DOCUMENTS: DocumentFilter[] = [
  ...Object.values(PAGE_LANGUAGES)
    .flat()
    .map((language) => ({ language })),
  ...PAGE_PATTERNS.map((pattern) => ({ pattern })),
];

export const ALL_DOCUMENTS: DocumentFilter[] = [
  ...OWN_DOCUMENTS,
  ...PAGE_DOCUMENTS,
  { pattern: '**/*sitemap*.xml' },
  // Generators, and the files that they may import.
  { language: 'typescript' },
  { language: 'json' },
];

export function findTabs(matchesUri: (uri: Uri) => boolean): Tab[] {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof TabInputText && matchesUri(input.uri));
}

/** A document outlives its last tab by some minutes, so `workspace.textDocuments` cannot tell this. */
export function hasTab(uri: Uri): boolean {
  return findTabs((other) => other.toString() === uri.toString()).length > 0;
}

/** Reads the text only if the path fits, since it is called for every document. */
export function isGeneratorDocument(document: TextDocument): boolean {
  const { path } = document.uri;
  return findGeneratorKind(path) !== undefined && findGeneratorKind(path, document.getText()) !== undefined;
}

/** A robots.txt or a generator. */
export function isRobotsDocument(document: TextDocument): boolean {
  return document.languageId === ROBOTS_LANGUAGE || isGeneratorDocument(document);
}

export async function openAsRobots(uri: Uri): Promise<TextDocument> {
  const document = await workspace.openTextDocument(uri);
  return isRobotsDocument(document) ? document : languages.setTextDocumentLanguage(document, ROBOTS_LANGUAGE);
}
