// The tag states of the HTML standard's tokenizer. Regular expressions skip irrelevant markup several times
// as fast as a tokenizer that visits each character, and most of a page is irrelevant.
import type { Span } from '../../base/span.ts';
import { MAX_PART_COUNT } from '../limits.ts';

export interface RawAttribute extends Span {
  readonly nameEnd: number;
  /** Without quotes. Empty, at `end`, if there is no value. */
  readonly value: Span;
}

export interface Tag extends Span {
  /** In lower case. */
  readonly name: string;
  readonly isEndTag: boolean;
  readonly isSelfClosing: boolean;
  readonly attributes: readonly RawAttribute[];
}

const RAW_TEXT_NAMES = ['script', 'style', 'textarea', 'title', 'xmp', 'iframe', 'noembed', 'noframes'];
const RAW_TEXT_ENDS = new Map(RAW_TEXT_NAMES.map((name) => [name, new RegExp(`</${name}[\\s/>]`, 'gi')]));

const MARKUP = /<(?:!--(?:-?>|[^]*?(?:--!?>|$))|[!?][^>]*|(\/?)([a-z][^\s/>]*))/gi;
const ATTRIBUTE = /([\s/]*)(?:>|([^\s/>][^\s/>=]*)(?:(\s*=\s*)("[^"]*"?|'[^']*'?|[^\s>]*))?)/y;

/** A pattern for `TagScanner` that skips text, and the plainly written tags that have none of these names. */
export function createSkipPattern(tagNames: readonly string[], attributeNames: readonly string[]): RegExp {
  const relevantName = [...new Set([...tagNames, ...RAW_TEXT_NAMES])].join('|');
  // The bounded repetitions keep the backtracking stack small.
  const attributes = String.raw`(?:(?<!${attributeNames.join('|')})="[^"]*"[^<>"'=]*){0,99}`;
  const plainTag = String.raw`<(?!(?:${relevantName})[\s/>])[a-z/][^<>"'=]*${attributes}>`;
  return new RegExp(`[^<]*(?:${plainTag}[^<]*){0,999}`, 'iy');
}

/** Reads the tags outside comments and raw text, in text order. */
export class TagScanner {
  private offset = 0;
  private readonly text: string;
  private readonly allowsSelfClosing: boolean;

  /** @param allowsSelfClosing `<script />` has no content, as in Svelte and Astro. */
  constructor(text: string, allowsSelfClosing: boolean) {
    this.text = text;
    this.allowsSelfClosing = allowsSelfClosing;
  }

  /** Undefined at the end of the text. @param skipPattern From `createSkipPattern`. */
  readTag(skipPattern?: RegExp): Tag | undefined {
    const { text } = this;
    for (;;) {
      if (skipPattern) {
        skipPattern.lastIndex = this.offset;
        if (skipPattern.test(text)) this.offset = skipPattern.lastIndex;
      }
      const markup = matchAt(MARKUP, text, this.offset);
      if (!markup) return undefined;
      this.offset = markup.index + markup[0].length;
      if (markup[2] === undefined) continue;
      const tag = parseTag(text, markup.index, this.offset, markup[2].toLowerCase(), markup[1] === '/');
      if (!tag) return undefined;
      const hasContent = !tag.isEndTag && !(tag.isSelfClosing && this.allowsSelfClosing);
      const endPattern = hasContent ? RAW_TEXT_ENDS.get(tag.name) : undefined;
      this.offset = endPattern ? (matchAt(endPattern, text, tag.end)?.index ?? text.length) : tag.end;
      return tag;
    }
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Undefined if the text ends inside the tag. */
function parseTag(
  text: string,
  start: number,
  nameEnd: number,
  name: string,
  isEndTag: boolean,
): Tag | undefined {
  const attributes: RawAttribute[] = [];
  for (let end = nameEnd, match; (match = matchAt(ATTRIBUTE, text, end));) {
    const { 1: space = '', 2: attributeName, 4: value = '' } = match;
    end += match[0].length;
    if (attributeName === undefined)
      return { start, end, name, isEndTag, isSelfClosing: space.endsWith('/'), attributes };
    if (attributes.length > MAX_PART_COUNT) continue;
    const quoteLength = Number(value.startsWith('"') || value.startsWith("'"));
    attributes.push({
      start: match.index + space.length,
      end,
      nameEnd: match.index + space.length + attributeName.length,
      value: { start: end - value.length + quoteLength, end: end - quoteLength },
    });
  }
  return undefined;
}
