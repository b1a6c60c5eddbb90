import { formatCodeSpan } from '../../base/format-text.ts';
import { createSizeError } from '../../base/limits.ts';
import { t } from '../../base/message.ts';
import { createSpan } from '../../base/span.ts';
import { findFrontMatter } from '../../base/template-tags.ts';
import { BYTE_ORDER_MARK } from '../../base/utf8.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { createComputed, createHole } from '../mapped-text.ts';
import { enumerateVariants, MAX_OUTPUT_LENGTH, type Variant } from '../variants.ts';
import { parseBlade } from './blade.ts';
import { parseErb } from './erb.ts';
import { parseGoTemplate } from './go-template.ts';
import { parseHandlebars } from './handlebars.ts';
import { TemplateInterpreter } from './interpreter.ts';
import { parseJinja } from './jinja.ts';
import { parseNginx } from './nginx.ts';
import { parsePhp } from './php.ts';
import { parsePlaceholders } from './placeholders.ts';
import type { SiteSettings } from './setting-values.ts';
import type { Statement } from './syntax-tree.ts';
import type { CodeSyntax, JinjaDialect } from './scanner.ts';

interface TemplateLanguage {
  readonly parse: (source: SourceText, start: number) => Statement[];
  /** Decides truthiness, equality and scopes. */
  readonly syntax: CodeSyntax;
  /** The end of a URI that determines the language. */
  readonly extension?: RegExp;
  /** Text that identifies the language if no extension matches. */
  readonly marker?: RegExp;
}

const defineJinja = (dialect: JinjaDialect, extension?: RegExp, marker?: RegExp): TemplateLanguage => ({
  parse: (source, start) => parseJinja(source, start, dialect),
  syntax: dialect,
  extension,
  marker,
});

const definePhp = (syntax: 'php' | 'javascript', extension: RegExp, marker: RegExp): TemplateLanguage => ({
  parse: (source, start) => parsePhp(source, start, syntax),
  syntax,
  extension,
  marker,
});

const JINJA = defineJinja('jinja', /\.(?:j2|jinja2?)$/, /\{[{%#]/);
const DJANGO = defineJinja('django', undefined, /\{%\s*(?:load|url|comment|empty)\b|\|default:|\bforloop\./);

/** The first match counts, so distinctive markers come first. */
const LANGUAGES: readonly TemplateLanguage[] = [
  {
    parse: parseBlade,
    syntax: 'php',
    extension: /\.blade\.php$/,
    marker: /\{\{--|\{!!|^@(?:if|production|env|foreach)\b/m,
  },
  definePhp('php', /\.php$/, /<\?(?:php\b|=|\s)/),
  definePhp('javascript', /\.ejs$/, /\)\s*\{\s*[-_]?%>/),
  { parse: parseErb, syntax: 'ruby', extension: /\.erb$/, marker: /<%/ },
  {
    parse: parseHandlebars,
    syntax: 'jinja',
    extension: /\.(?:hbs|handlebars|mustache)$/,
    marker: /\{\{~?[#>!^]/,
  },
  {
    parse: parseGoTemplate,
    syntax: 'go',
    extension: /\.gotmpl$/,
    marker:
      /\{\{-?\s*(?:[.$]|\/\*|hugo\.|site\.[A-Z]|(?:if|range|with|define|template|block|partial|printf?|getenv|absURL|relURL)\s+[^\s|}-])/,
  },
  defineJinja('liquid', /\.liquid$/, /^\uFEFF?---|\{%-?\s*(?:assign|capture|unless|elsif|case)\b|\bjekyll\./),
  defineJinja('twig', /\.twig$/),
  defineJinja('nunjucks', /\.njk$/),
  JINJA,
];

/** @throws InputError past a limit. A TemplateError also has the span of its cause. */
export async function evaluateTemplate(context: GeneratorContext): Promise<Variant[]> {
  const language = await findLanguage(context);
  return evaluateLanguage(context, language ?? { parse: parsePlaceholders, syntax: 'jinja' });
}

async function findLanguage(context: GeneratorContext): Promise<TemplateLanguage | undefined> {
  const { uri, text } = context.source;
  const name = uri.toLowerCase().replace(/\.txt$/, '');
  const named = LANGUAGES.find(({ extension }) => extension?.test(name));
  if (named) return named;
  const marked = LANGUAGES.find(({ marker }) => marker?.test(text));
  // Django and Flask both render `templates/robots.txt`. Only Jinja has `{%-`.
  if (marked !== JINJA || !uri.includes('/templates/') || text.includes('{%-')) return marked;
  if (DJANGO.marker?.test(text)) return DJANGO;
  return /django/i.test((await context.findNearestFile('manage.py'))?.text ?? '') ? DJANGO : JINJA;
}

/** Resolves to no variant if no location returns a robots.txt. */
export function evaluateNginx(context: GeneratorContext): Promise<Variant[]> {
  return evaluateLanguage(context, { parse: parseNginx, syntax: 'jinja' });
}

async function evaluateLanguage(
  context: GeneratorContext,
  { parse, syntax }: TemplateLanguage,
): Promise<Variant[]> {
  const { source, environment } = context;
  const { text } = source;
  if (text.length > MAX_OUTPUT_LENGTH) throw createSizeError(t('The template'), MAX_OUTPUT_LENGTH);
  const frontMatterEnd = findFrontMatter(text)?.end;
  const start =
    frontMatterEnd === undefined
      ? Number(text.startsWith(BYTE_ORDER_MARK))
      : frontMatterEnd + (text[frontMatterEnd] === '\r' ? 2 : 1);
  const statements = parse(source, Math.min(start, text.length));
  if (statements.length === 0) return [];
  const settings = await loadSettings(context, syntax);
  if (settings?.layoutName !== undefined) statements.unshift(createLayoutOutput(source, settings.layoutName));
  const templateContext = { source, syntax, settings, stepCount: 0 };
  return enumerateVariants(environment, (oracle) =>
    new TemplateInterpreter(templateContext, oracle).render(statements),
  );
}

/** A line with a hole, at the key `layout` of the front matter or else at the start of that. */
function createLayoutOutput({ uri, text }: SourceText, layoutName: string): Statement {
  const match = /^layout:.*/m.exec(text);
  const span = createSpan(match?.index ?? text.indexOf('---'), match?.[0] ?? '---');
  const source = { uri, ...span };
  const reason = t(
    'The layout {0} wraps this text, and is not evaluated. To use no layout, write `layout: null` in the front matter.',
    formatCodeSpan(layoutName),
  );
  const segments = [createHole('layout', source, reason), createComputed('\n', source)];
  return { type: 'output', value: { type: 'text', segments, ...span } };
}

async function loadSettings(
  context: GeneratorContext,
  syntax: CodeSyntax,
): Promise<SiteSettings | undefined> {
  const { text } = context.source;
  if (syntax === 'go' && /\b(?:Params|Data)\b|\brelURL\b/.test(text))
    return (await import('./site-settings.ts')).loadHugoSettings(context);
  if (findFrontMatter(text)) return (await import('./site-settings.ts')).loadFrontMatterSettings(context);
  return undefined;
}
