import type { Program } from '@babel/types';
import { mapDefined } from '../base/collections.ts';
import type { Span } from '../base/span.ts';
import { findFrontMatter, type TemplateTag } from '../base/template-tags.ts';
import { getHeaderTag } from './headers/header-tag.ts';
import { HEADER_NAME } from './headers/header.ts';
import { parseServerConfig } from './headers/parse-config.ts';
import { parseHtmlElements } from './html/html.ts';
import { findJsxElements, guessJsxElements } from './html/jsx.ts';
import { findMetaTag, isRobotsName } from './html/meta-tag.ts';
import { findPageTemplateTags, needsTemplateEngine } from './html/templates.ts';
import type { Token } from './directive-list.ts';
import { MAX_PART_COUNT, MAX_TAG_COUNT } from './limits.ts';
import { findAttribute, type Element, type Page, type PageSyntax } from './page.ts';

export interface PageOptions {
  /** Tells the syntax of a server configuration, and a Vue component from HTML. */
  readonly path?: string;
  /** `text` is a response body, so nothing in it is template syntax. */
  readonly isServed?: boolean;
  /** The syntax tree of JSX, if it has no syntax error. */
  readonly program?: Program;
}

const LOADED_LINK = /\b(?:stylesheet|modulepreload)\b|^preload (?:style|script)$/i;

/** Never throws. Past a limit, it sets `unreadFrom`. */
export function parsePage(
  text: string,
  syntax: PageSyntax,
  { path = '', isServed, program }: PageOptions = {},
): Page {
  if (syntax === 'headers') {
    if (!HEADER_NAME.test(text)) return createEmptyPage(text, syntax);
    const config = parseServerConfig(text, path);
    const [headers, unreadFrom = config.unreadFrom] = takeWithinLimits(
      config.headers,
      ({ value }) => value.text.length,
    );
    return { ...createEmptyPage(text, syntax), config, unreadFrom, tags: headers.map(getHeaderTag) };
  }
  if (syntax === 'jsx' && !/<meta/i.test(text)) return createEmptyPage(text, syntax);

  const templateTags = syntax === 'jsx' || isServed ? [] : findPageTemplateTags(text, syntax);
  const templateLimitOffset = templateTags.splice(MAX_PART_COUNT)[0]?.start;
  const [elements, unreadFrom = templateLimitOffset] = takeWithinLimits(
    syntax === 'jsx'
      ? program
        ? findJsxElements(program, text)
        : guessJsxElements(text)
      : parseHtmlElements(
          text.slice(0, templateLimitOffset),
          templateTags,
          syntax === 'component',
          path.endsWith('.vue'),
        ),
    (element) => element.attributes.length + getDirectiveTextLength(element),
  );
  const metas = elements.filter(({ name }) => name === 'meta');
  const [base] = mapDefined(elements, (element) =>
    element.name === 'base' ? findAttribute(element, 'href') : undefined,
  );
  return {
    text,
    syntax,
    config: undefined,
    metas,
    links: elements.filter(({ name }) => name === 'link'),
    tags: mapDefined(metas, (meta) => findMetaTag(meta, text, syntax, isServed)),
    resources: base?.isComputed ? [] : mapDefined(elements, findResource),
    base: base?.value.text,
    form: syntax === 'html' ? getForm(text, templateTags) : 'template',
    headerOffset: findHeaderInCode(text, templateTags),
    unreadFrom,
  };
}

function createEmptyPage(text: string, syntax: PageSyntax): Page {
  return {
    text,
    syntax,
    metas: [],
    links: [],
    config: undefined,
    tags: [],
    resources: [],
    base: undefined,
    form: 'template',
    headerOffset: undefined,
    unreadFrom: undefined,
  };
}

/** Returns the items within the limits, and the offset of the first one beyond them. */
function takeWithinLimits<Item extends Span>(
  items: Iterable<Item>,
  countParts: (item: Item) => number,
): [Item[], number | undefined] {
  const taken: Item[] = [];
  let partCount = 0;
  for (const item of items) {
    partCount += countParts(item);
    if (taken.length === MAX_TAG_COUNT || partCount > MAX_PART_COUNT) return [taken, item.start];
    taken.push(item);
  }
  return [taken, undefined];
}

/** Other meta tags may hold an image or the state of an application, which must not count towards the limit. */
function getDirectiveTextLength(element: Element): number {
  const content = findAttribute(element, 'content')?.value.text ?? '';
  return content && isRobotsName(findAttribute(element, 'name')?.value.text ?? '', content)
    ? content.length
    : 0;
}

function getForm(text: string, templateTags: readonly TemplateTag[]): Page['form'] {
  if (findFrontMatter(text)) return 'template';
  const isDocument = /<(?:!doctype|html)\b/i.test(text);
  if (templateTags.length === 0) return isDocument ? 'static' : 'partial';
  return isDocument && !needsTemplateEngine(text, templateTags) ? 'partial' : 'template';
}

/** Finds a statement such as `header('X-Robots-Tag: noindex')` in PHP or in Astro's front matter. */
function findHeaderInCode(text: string, templateTags: readonly TemplateTag[]): number | undefined {
  for (const { start, end } of templateTags) {
    const index = text.slice(start, end).search(/["'`]x-robots-tag/i);
    if (index !== -1) return start + index;
  }
  return undefined;
}

function findResource(element: Element): Token | undefined {
  const getValue = (name: string): string => findAttribute(element, name)?.value.text ?? '';
  const isLoadedLink = element.name === 'link' && LOADED_LINK.test(`${getValue('rel')} ${getValue('as')}`);
  const url = findAttribute(element, element.name === 'script' ? 'src' : 'href');
  return (isLoadedLink || element.name === 'script') && url && !url.isComputed && url.value.text !== ''
    ? url.value
    : undefined;
}
