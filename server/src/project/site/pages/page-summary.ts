import { decodeHTMLAttribute } from 'entities/decode';
import { getOrCreate } from '../../../base/collections.ts';
import { copyString } from '../../../base/copy-string.ts';
import type { Span } from '../../../base/span.ts';
import { findAttribute, type Element, type Page } from '../../../directives/page.ts';
import { getRequestPath, type RequestTarget } from '../../../robots/url.ts';
import type { Noindex } from './noindex.ts';

/** `resource` is a stylesheet or a script. */
export type LinkKind = 'resource' | 'og:image' | 'twitter:image' | 'icon' | 'canonical' | 'hreflang';

/** `host` is undefined for a relative URL. Pages that have the same link share one object. */
export interface PageLink extends RequestTarget {
  readonly kind: LinkKind;
}

/** A URL as a page writes it. */
export interface Reference extends Span {
  readonly kind: LinkKind;
  readonly text: string;
}

/** What the site checks need of a page. It does not retain the text. */
export interface PageSummary {
  readonly uri: string;
  /** The URL paths that serve it, the usual one first. WILDCARD_SENTINEL stands for a dynamic segment. */
  readonly paths: readonly [string, ...string[]];
  /** From its tags and layouts, and for a fetched page from its headers too. */
  readonly noindex: Noindex | undefined;
  /** It only forwards to another URL, with `<meta http-equiv="refresh">`. */
  readonly isRedirect: boolean;
  /** The URL in that tag. */
  readonly redirectTarget?: RequestTarget | undefined;
  readonly links: readonly PageLink[];
  /** The start and end offset of each of `links`. A site has millions, so they are not objects. */
  readonly linkOffsets: readonly number[];
}

export function getLinkSpan({ linkOffsets }: PageSummary, index: number): Span {
  return { start: linkOffsets[2 * index] ?? 0, end: linkOffsets[2 * index + 1] ?? 0 };
}

const PLACEHOLDER_HOST = 'site.invalid';
/** Independent of the page that contains it. */
const ABSOLUTE_REFERENCE = /^(?:https?:\/\/|\/)/i;
/** The variables of build tools, such as `%PUBLIC_URL%`. */
const BUILD_VARIABLE = /%[A-Z_]{3,}%|\$\{/;
const MAX_CACHED_LINK_COUNT = 100_000;

const IMAGE_KINDS = new Map<string, LinkKind>([
  ['og:image', 'og:image'],
  ['og:image:url', 'og:image'],
  ['og:image:secure_url', 'og:image'],
  ['twitter:image', 'twitter:image'],
  ['twitter:image:src', 'twitter:image'],
]);

/** Summarizes the pages of one site, and resolves each distinct link once. */
export class PageSummarizer {
  private readonly linksByReference = new Map<string, PageLink | null>();

  summarize(
    page: Page,
    { uri, paths, noindex }: Pick<PageSummary, 'uri' | 'paths' | 'noindex'>,
    references = listReferences(page),
  ): PageSummary {
    const { links, linkOffsets } = this.resolveLinks(references, paths[0], page.base);
    const refreshUrl = findRefreshUrl(page);
    const target = refreshUrl && this.resolveLinks([refreshUrl], paths[0], page.base).links[0];
    // A refresh to the page's own URL only reloads it.
    const isReload = target !== undefined && target.host === undefined && target.path === paths[0];
    const isRedirect = refreshUrl !== undefined && !isReload;
    return {
      uri,
      paths,
      noindex,
      isRedirect,
      redirectTarget: isRedirect ? target : undefined,
      links,
      linkOffsets,
    };
  }

  /** @param baseHref That of the page's base element. */
  resolveLinks(
    references: readonly Reference[],
    pagePath: string,
    baseHref?: string,
  ): Pick<PageSummary, 'links' | 'linkOffsets'> {
    const pageUrl = `https://${PLACEHOLDER_HOST}${pagePath}`;
    const base = baseHref === undefined ? pageUrl : (URL.parse(baseHref, pageUrl)?.href ?? pageUrl);
    const links: PageLink[] = [];
    const linkOffsets: number[] = [];
    for (const { kind, text, start, end } of references) {
      const link = this.resolveLink(kind, text, base, baseHref === undefined);
      if (!link) continue;
      links.push(link);
      linkOffsets.push(start, end);
    }
    return { links, linkOffsets };
  }

  private resolveLink(kind: LinkKind, text: string, base: string, isDefaultBase: boolean): PageLink | null {
    const scope =
      isDefaultBase && ABSOLUTE_REFERENCE.test(text)
        ? ''
        : /^[?#]/.test(text)
          ? base
          : base.slice(0, base.lastIndexOf('/') + 1);
    const key = `${kind} ${scope} ${text}`;
    const cached = this.linksByReference.get(key);
    if (cached !== undefined) return cached;
    if (this.linksByReference.size >= MAX_CACHED_LINK_COUNT) this.linksByReference.clear();
    return getOrCreate(this.linksByReference, copyString(key), () => {
      const url = BUILD_VARIABLE.test(text) ? null : URL.parse(decodeHTMLAttribute(text), base);
      return url?.protocol.startsWith('http')
        ? { kind, path: getRequestPath(url), host: url.host === PLACEHOLDER_HOST ? undefined : url.host }
        : null;
    });
  }
}

export function listReferences({ resources, links, metas }: Page): Reference[] {
  const references = resources.map(({ text, start, end }): Reference => ({
    kind: 'resource',
    text,
    start,
    end,
  }));
  const add = (kind: LinkKind | undefined, element: Element, name: string): void => {
    const attribute = kind && findAttribute(element, name);
    if (attribute && !attribute.isComputed && attribute.value.text.trim() !== '')
      references.push({ kind, ...attribute.value });
  };
  for (const link of links) add(findLinkKind(link), link, 'href');
  for (const meta of metas)
    add(IMAGE_KINDS.get(getValue(meta, 'property') || getValue(meta, 'name')), meta, 'content');
  return references;
}

/** False for a relative URL and for one in `/src/`, which in source code are usually imports of the bundler. */
export function isRouteIndependent({ text }: Reference): boolean {
  return /^(?:https?:\/\/|\/(?!src\/))/i.test(text);
}

function findLinkKind(link: Element): LinkKind | undefined {
  const relations = getValue(link, 'rel').split(/\s+/);
  if (relations.includes('canonical')) return 'canonical';
  if (
    relations.includes('alternate') &&
    findAttribute(link, 'hreflang') &&
    !/xml|json/.test(getValue(link, 'type'))
  )
    return 'hreflang';
  return relations.some((name) => name === 'icon' || name.startsWith('apple-touch-icon'))
    ? 'icon'
    : undefined;
}

/** The URL of `<meta http-equiv="refresh">`, which search engines treat as a canonical URL. */
function findRefreshUrl({ metas }: Page): Reference | undefined {
  const meta = metas.find((element) => getValue(element, 'http-equiv') === 'refresh');
  const content = meta && findAttribute(meta, 'content')?.value;
  const text = content && /[;,]\s*(?:url\s*=\s*)?["']?([^"'\s]+)/i.exec(content.text)?.[1];
  return content && text ? { ...content, kind: 'canonical', text } : undefined;
}

/** In lower case, and empty if the attribute is absent. */
function getValue(element: Element, name: string): string {
  return findAttribute(element, name)?.value.text.trim().toLowerCase() ?? '';
}
