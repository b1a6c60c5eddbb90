import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { createTextOutput, createUnclosedError, type TreeBuilder } from './tree-builder.ts';

export interface Tag extends Span {
  /** Without white space control: `{{` for `{{-`. */
  readonly opener: string;
  readonly code: Span;
}

export interface TagSyntax {
  /** Global. The first group is the opener, and the second a mark that trims the white space before the tag. */
  readonly opener: RegExp;
  /** A global pattern for the end of the tag. Its first group is a mark that trims the white space after it. */
  readonly getCloser: (opener: string) => RegExp;
  /** What else the engine removes around a tag. */
  readonly getTrimming?: (tag: Tag) => 'newline' | 'standalone-line' | undefined;
  /** A global pattern for the next tag, if `tag` starts verbatim text. */
  readonly findVerbatimEnd?: (tag: Tag) => RegExp | undefined;
}

/** Yields the tags from `start` on, and adds the text between them to `builder`. */
export function* scanTags(
  source: SourceText,
  start: number,
  syntax: TagSyntax,
  builder: TreeBuilder,
): Generator<Tag> {
  const { text } = source;
  let textStart = start;
  for (let opening = findMatch(syntax.opener, text, start); opening;) {
    const [mark, opener = '', leftTrim] = opening;
    const codeStart = opening.index + mark.length;
    const closing = findMatch(syntax.getCloser(opener), text, codeStart);
    if (!closing) throw createUnclosedError({ start: opening.index, end: codeStart });
    const end = closing.index + closing[0].length;
    const tag = { start: opening.index, end, opener, code: { start: codeStart, end: closing.index } };

    const before = text.slice(textStart, tag.start);
    let textEnd = leftTrim ? textStart + before.trimEnd().length : tag.start;
    let nextStart = closing[1] ? skipMatch(/\s*/y, text, end) : end;
    const trimming = syntax.getTrimming?.(tag);
    if (trimming === 'newline') nextStart = Math.max(nextStart, skipMatch(/\r?\n/y, text, end));
    if (trimming === 'standalone-line') {
      let lineStart = tag.start;
      while (lineStart > textStart && /[ \t]/.test(text.charAt(lineStart - 1))) lineStart--;
      const lineEnd = skipMatch(/[ \t]*\r?\n/y, text, end);
      if (lineEnd > end && (lineStart === start || text[lineStart - 1] === '\n'))
        [textEnd, nextStart] = [Math.min(textEnd, lineStart), Math.max(nextStart, lineEnd)];
    }
    builder.add(createTextOutput(source, textStart, textEnd));
    yield tag;
    textStart = nextStart;
    const verbatimEnd = syntax.findVerbatimEnd?.(tag);
    opening = findMatch(
      syntax.opener,
      text,
      verbatimEnd ? (findMatch(verbatimEnd, text, end)?.index ?? text.length) : end,
    );
  }
  builder.add(createTextOutput(source, textStart, text.length));
}

export function findMatch(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The offset after the sticky `pattern`, or `offset` if it does not match there. */
function skipMatch(pattern: RegExp, text: string, offset: number): number {
  return offset + (findMatch(pattern, text, offset)?.[0].length ?? 0);
}
