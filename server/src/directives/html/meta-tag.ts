import { findCrawler } from '../../catalog/crawler-lookup.ts';
import { metaNames, pageDirectives } from '../../catalog/page-directives.ts';
import {
  createTrimmedToken,
  findSimilarDirective,
  hasPlaceholder,
  parseDirectives,
} from '../directive-list.ts';
import { findAttribute, type Element, type PageSyntax, type RobotsTag } from '../page.ts';

/** Whether a meta name addresses crawlers. The names of some crawlers, such as `pinterest`, have other uses. */
export function isRobotsName(name: string, content: string): boolean {
  const lowerCase = name.trim().toLowerCase();
  if (metaNames.has(lowerCase) || lowerCase === 'google') return true;
  const crawler = findCrawler(lowerCase);
  return crawler !== undefined && (crawler.purpose === 'search' || holdsDirective(content));
}

export function holdsDirective(content: string): boolean {
  return content
    .toLowerCase()
    .split(/[^\w-]+/, 20)
    .some(
      (word) =>
        pageDirectives.has(word) ||
        (word.length >= 6 && word.startsWith('no') && findSimilarDirective(word) !== undefined),
    );
}

/** @param isServed The element is part of a response body, so its content has no placeholders. */
export function findMetaTag(
  meta: Element,
  text: string,
  syntax: PageSyntax,
  isServed = false,
): RobotsTag | undefined {
  const name = findAttribute(meta, 'name');
  const content = findAttribute(meta, 'content');
  if (!name || name.isComputed || !isRobotsName(name.value.text, content?.value.text ?? '')) return undefined;
  // A second `content`, or a bound one, shows that a template chooses the value. With a `>`, a quote is missing.
  const isKnown =
    content !== undefined &&
    !content.isComputed &&
    !meta.attributes.some((other) => other !== content && /(?:^|[:[])content\]?$/.test(other.name)) &&
    !hasPlaceholder(content.value.text) &&
    !content.value.text.includes('>');
  const { start, end, branch } = meta;
  const value = isServed
    ? (content?.value ?? createTrimmedToken('', start))
    : isKnown
      ? content.value
      : undefined;
  const { directives, prefixes } = parseDirectives(
    value ?? createTrimmedToken('', start),
    name.value.text.trim().toLowerCase(),
  );
  return {
    directives,
    prefixes,
    start,
    end,
    branch,
    name: name.value,
    content: value,
    separator: content?.end === content?.value.end ? ',' : ', ',
    isRemovable: syntax === 'html' && branch >= 0 && !/^\s*<\/meta/i.test(text.slice(end, end + 20)),
  };
}
