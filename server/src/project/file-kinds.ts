import { PAGE_LANGUAGES } from '../../../common/page-languages.ts';
import type { PageSyntax } from '../directives/page.ts';
import { TEMPLATE_EXTENSIONS } from '../robots/syntax/template.ts';
import { findScriptGeneratorId } from '../../../common/generator-files.ts';

/** `script` is a generator, or a module that one may import, unless it is a page too. */
export type FileKind = 'robots' | 'tests' | 'config' | 'sitemap' | 'script' | PageSyntax;

export const CONFIG_NAME = 'robots-txt.config.json';

const STAGES =
  'dist|example|sample|default|template|dev|development|local|test|stage|staging|preview|prod|production|live';

const KINDS_BY_NAME: readonly (readonly [FileKind, RegExp])[] = [
  [
    'robots',
    new RegExp(
      String.raw`^(?:.*[._-])?robots(?:[._-].*)?\.txt(?:\.(?:${TEMPLATE_EXTENSIONS}|${STAGES}))?$`,
      'i',
    ),
  ],
  ['robots', /^(?:robot\.txt|robots\.(?:text(?:\.erb)?|liquid|njk|txt\.body))$/i],
  ['tests', /\.robots-tests$/],
  ['config', /^robots-txt\.config\.json$/],
  ['sitemap', /sitemap.*\.xml$/i],
  ['component', /\.(?:svelte|astro)$/i],
  ['jsx', /\.(?:jsx|tsx|js)$/i],
  [
    'headers',
    /^(?:\.?htaccess(?:\..*)?|_headers|netlify\.toml|(?:vercel|firebase)\.json|.*\.(?:conf|nginx|vhost)(?:\.\w+)?)$/i,
  ],
  ['html', new RegExp(String.raw`\.(?:[psx]?html?|vue|gohtml|${TEMPLATE_EXTENSIONS})$`, 'i')],
];

const MODULE_EXTENSION = /\.(?:[cm]?[jt]s|json)$/i;
const SOURCE_CODE_EXTENSION =
  /\.(?:[cm]?[jt]sx?|json|py|rb|php|go|rs|java|kt|cs|exs?|sh|ya?ml|toml|mdx?|astro|svelte|vue|conf)$/i;

const LANGUAGES: Partial<Record<FileKind, readonly string[]>> = {
  robots: ['robots-txt', 'robots', 'robots.txt', 'robots_txt'],
  tests: ['robots-tests'],
  ...PAGE_LANGUAGES,
};

export function getBaseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function findKindByPath(path: string): FileKind | undefined {
  const name = getBaseName(path);
  const kind = KINDS_BY_NAME.find(([, pattern]) => pattern.test(name))?.[0];
  if (!kind && (findScriptGeneratorId(path) ?? /^(?:next|docusaurus)\.config\.[cm]?[jt]s$/.test(name)))
    return 'script';
  return kind ?? (/(?:^|[\\/])sites-(?:available|enabled)[\\/][^\\/]+$/.test(path) ? 'headers' : undefined);
}

/** Our own language ids override the name. Others apply only where the name matches no pattern, as for an untitled file. */
export function findDocumentKind(path: string, languageId: string): FileKind | undefined {
  const byLanguage = (Object.keys(LANGUAGES) as FileKind[]).find((kind) =>
    LANGUAGES[kind]?.includes(languageId),
  );
  return byLanguage === 'robots' || byLanguage === 'tests'
    ? byLanguage
    : (findKindByPath(path) ?? byLanguage ?? (MODULE_EXTENSION.test(path) ? 'script' : undefined));
}

export function hasSourceCodeExtension(name: string): boolean {
  return SOURCE_CODE_EXTENSION.test(name);
}

export function isPageKind(kind: FileKind | undefined): kind is PageSyntax {
  return kind === 'html' || kind === 'component' || kind === 'jsx' || kind === 'headers';
}

/** A typo of `robots.txt`, as opposed to a deliberate name such as `robots.staging.txt`. */
export function isMisnamedRobots(name: string): boolean {
  return name !== 'robots.txt' && /^robots?\.te?xt(?:\.txt)?$/i.test(name);
}
