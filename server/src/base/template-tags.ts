import { findPartitionPoint } from './collections.ts';
import type { Span } from './span.ts';

/** Template syntax: an expression prints unknown text, a control tag may hide or repeat text. */
export interface TemplateTag extends Span {
  readonly kind: 'expression' | 'control' | 'comment';
}

const OPENER =
  /\{%-?\s{0,9}comment\b|\{\{!--|\{\{--|\{\{|\{!!|\$\{|\{%|\{#(?=[\s-])|<%|<\?(?:php\b|=|(?=\s))/g;

const CLOSERS: Readonly<Record<string, string>> = {
  '{{!--': '--}}',
  '{{--': '--}}',
  '{{': '}}',
  '{!!': '!!}',
  '${': '}',
  '{%': '%}',
  '{#': '#}',
  '<%': '%>',
};

/** Braces also occur in scripts and styles; a pair this far apart is not one tag. */
const MAX_EXPRESSION_LENGTH = 2000;

const COMMENT = /^(?:\{#|<%#|\{\{--|\{\{[-~\s]*(?:!|\/\*)|\{%-?\s*comment\b)/;
const MUSTACHE_CONTROL = /^\{\{[-~\s]*(?:[#^/]|(?:if|else|end|range|with|define|block)\b|\$\w+\s*:?=)/;
const PRINTS =
  /^(?:<%=|<\?=|\$\{|\{!!|<\?(?:php)?\s+(?:echo|print)\b|\{%-?\s*(?:url|static|link|post_url|include|render|trans|translate)\b)/;

/**
 * Finds front matter, `${…}`, and the tags of Liquid, Jinja, Django, Twig, Hugo, Handlebars, ERB, PHP and Blade,
 * in linear time.
 */
export function* findTemplateTags(text: string): Generator<TemplateTag> {
  const frontMatter = findFrontMatter(text);
  if (frontMatter) yield frontMatter;

  // Caching each search keeps the time linear for a run of unclosed openers.
  const closerIndexes = new Map<string, number>();
  const findCloserEnd = (closer: string, from: number): number => {
    let index = closerIndexes.get(closer);
    if (index === undefined || (index !== -1 && index < from))
      closerIndexes.set(closer, (index = text.indexOf(closer, from)));
    return index === -1 ? -1 : index + closer.length;
  };

  const opener = new RegExp(OPENER);
  for (let match; (match = opener.exec(text));) {
    const [mark] = match;
    const start = match.index;
    let end: number;
    if (mark.startsWith('<?')) {
      // PHP may leave its last block open.
      end = findCloserEnd('?>', opener.lastIndex);
      if (end === -1 && mark === '<?php') end = text.length;
    } else if (mark.endsWith('comment')) {
      end = findCloserEnd('endcomment', opener.lastIndex);
      if (end !== -1) end = findCloserEnd('%}', end);
    } else {
      end = findCloserEnd(CLOSERS[mark] ?? '', opener.lastIndex);
      if (/^(?:\{[{%]|\$\{)$/.test(mark) && end - start > MAX_EXPRESSION_LENGTH) end = -1;
    }
    if (end === -1) continue;
    if (text.startsWith('{{{', start) && text[end] === '}') end++;
    if (start >= (frontMatter?.end ?? 0))
      yield { start, end, kind: classifyTag(text.slice(start, Math.min(end, start + 40))) };
    opener.lastIndex = end;
  }
}

function classifyTag(head: string): TemplateTag['kind'] {
  if (COMMENT.test(head)) return 'comment';
  if (head.startsWith('{{')) return MUSTACHE_CONTROL.test(head) ? 'control' : 'expression';
  return PRINTS.test(head) ? 'expression' : 'control';
}

/** The YAML or TOML block that site generators strip from the top of a file. */
export function findFrontMatter(text: string): TemplateTag | undefined {
  const fence = /^\uFEFF?(---|\+\+\+)(?:js|json|toml|yaml)?[ \t]*(?=[\r\n])/.exec(text);
  if (!fence) return undefined;
  const closing = fence[1] === '---' ? /^---[ \t]*$/gm : /^\+\+\+[ \t]*$/gm;
  closing.lastIndex = fence[0].length;
  return closing.test(text) ? { start: 0, end: closing.lastIndex, kind: 'comment' } : undefined;
}

/** Replaces expressions with `_` and other tags with spaces. Offsets and line breaks are preserved. */
export function maskTags(text: string, tags: readonly TemplateTag[]): string {
  let masked = '';
  for (const { start, end, kind } of tags) {
    const filler = kind === 'expression' ? '_' : ' ';
    masked +=
      text.slice(masked.length, start) +
      text.slice(start, end).replace(/[^\r\n]+/g, (run) => filler.repeat(run.length));
  }
  return masked + text.slice(masked.length);
}

/** The tags that overlap a span. The tags must be in text order. */
export function getTagsWithin(tags: readonly TemplateTag[], span: Span): TemplateTag[] {
  return tags.slice(
    findPartitionPoint(tags, (tag) => tag.end <= span.start),
    findPartitionPoint(tags, (tag) => tag.start < span.end),
  );
}
