import { appendToMultimap, findPartitionPoint } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createInsertion, createSpan, detectLineEnd, type Span, type TextEdit } from '../../base/span.ts';
import { findFrontMatter } from '../../base/template-tags.ts';
import { BYTE_ORDER_MARK, isWithinByteLimit } from '../../base/utf8.ts';
import { findKindByPath } from '../../project/file-kinds.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import { MAX_ROBOTS_BYTES } from '../../robots/robots.ts';
import { hasComment, findLineAtOffset } from '../../robots/syntax/lines.ts';
import type { Fix, Diagnostic } from '../diagnostic.ts';
import { findGeneratorKind } from '../../../../common/generator-files.ts';

export const LINE_KEYWORD = 'robots-txt-ignore';
export const FILE_KEYWORD = `${LINE_KEYWORD}-file`;

/** A word, with the separator before it. The next keyword starts another comment. */
const NEXT_WORD = /([ \t,:]+)(?!robots-txt-ignore)([a-z](?:[\w-]*\w)?)/giy;

/** The 500 KiB that crawlers read cannot contain this many. */
export const MAX_IGNORED_ID_COUNT = 100_000;

export interface IgnoreWord extends Span {
  readonly text: string;
}

export interface IgnoreComment {
  /** `LINE_KEYWORD`, `FILE_KEYWORD`, or a misspelling that starts like them. */
  readonly keyword: IgnoreWord;
  /** A word that is neither first nor after a comma may be part of an explanation. */
  readonly words: readonly (IgnoreWord & { readonly isId: boolean })[];
  readonly line: Span;
}

/** The keyword works in any comment syntax, so in pages and server configurations too. */
export function getIgnoreComments(source: SourceFile): readonly IgnoreComment[] {
  return source.getDerived(parseIgnoreComments);
}

function parseIgnoreComments({ text }: SourceFile): IgnoreComment[] {
  const comments: IgnoreComment[] = [];
  if (!text.includes(LINE_KEYWORD)) return comments;
  let remainingCount = MAX_IGNORED_ID_COUNT;
  for (const { 0: content, index: lineStart } of text.matchAll(/[^\r\n]+/g)) {
    if (!content.includes(LINE_KEYWORD)) continue;
    for (const { 0: keyword, index } of content.matchAll(/robots-txt-ignore(?:-\w+)*/g)) {
      if (remainingCount <= 0) return comments;
      const keywordSpan = createSpan(lineStart + index, keyword);
      const words = content
        .slice(index + keyword.length)
        .matchAll(NEXT_WORD)
        .take(remainingCount)
        .map(({ 1: separator = '', 2: word = '', index: offset }) => ({
          ...createSpan(keywordSpan.end + offset + separator.length, word),
          text: word,
          isId: offset === 0 || separator.includes(','),
        }))
        .toArray();
      remainingCount -= words.length || 1;
      comments.push({
        keyword: { ...keywordSpan, text: keyword },
        words,
        line: createSpan(lineStart, content),
      });
    }
  }
  return comments;
}

/** The sorted, disjoint spans in which each check is ignored. */
function listIgnoredSpans(source: SourceFile): Map<string, Span[]> {
  const spansById = new Map<string, Span[]>();
  for (const { keyword, words, line } of getIgnoreComments(source)) {
    for (const id of words.map(({ text }) => text.toLowerCase())) {
      if (keyword.text === FILE_KEYWORD) spansById.set(id, [{ start: 0, end: Infinity }]);
      else if (keyword.text === LINE_KEYWORD && spansById.get(id)?.[0]?.end !== Infinity)
        appendToMultimap(spansById, id, line);
    }
  }
  return spansById;
}

export function isIgnoredAt(source: SourceFile, id: string, { start }: Span): boolean {
  const spans = source.getDerived(listIgnoredSpans).get(id);
  const span = spans?.[findPartitionPoint(spans, ({ end }) => end < start)];
  return span !== undefined && span.start <= start;
}

/** Empty where the comment could change a verdict: near the size limit, or in UTF-16. */
export function createIgnoreFixes({ code: id, span }: Diagnostic, file: RobotsFile): Fix[] {
  const line = findLineAtOffset(file.robots.lines, span.start);
  const fileEdit = createFileIgnoreEdit(id, { path: 'robots.txt', text: file.text });
  if (!line || !fileEdit || file.isUtf16) return [];
  return [
    {
      title: t('Ignore {0} on this line', formatCodeSpan(id)),
      edits: [createInsertion(line.end, `${hasComment(line) ? ' ' : ' # '}${LINE_KEYWORD} ${id}`)],
      manual: true,
    },
    { title: t('Ignore {0} in this file', formatCodeSpan(id)), edits: [fileEdit], manual: true },
  ];
}

/** For source code, where a comment at the end of a line may be inside a string. */
export function createFileIgnoreFixes({ code: id }: Diagnostic, { options, text }: SourceFile): Fix[] {
  const edit = createFileIgnoreEdit(id, { path: options.path, text });
  return edit
    ? [{ title: t('Ignore {0} in this file', formatCodeSpan(id)), edits: [edit], manual: true }]
    : [];
}

/** Inserts a file-wide ignore comment in the syntax that `path` implies. Undefined for JSON and near the size limit. */
export function createFileIgnoreEdit(
  id: string,
  { path, text }: { readonly path: string; readonly text: string },
  explanation = '',
): TextEdit | undefined {
  if (path.endsWith('.json')) return undefined;
  const comment = `${explanation}${FILE_KEYWORD} ${id}`;
  const lineEnd = detectLineEnd(text);
  const kind = findKindByPath(path) ?? 'robots';
  const isScript = /\.[cm]?[jt]sx?$/i.test(path);
  if (!isScript && (kind === 'html' || kind === 'component')) {
    // A comment at the start would precede the doctype or the front matter.
    const isInPhpCode = text.lastIndexOf('<?php') > text.lastIndexOf('?>');
    const isRobotsTemplate = findGeneratorKind(path, text) !== undefined;
    const line = isInPhpCode ? `// ${comment}` : isRobotsTemplate ? `# ${comment}` : `<!-- ${comment} -->`;
    return createInsertion(text.length, (/[\r\n]$/.test(text) ? '' : lineEnd) + line + lineEnd);
  }
  const line = `${isScript ? '//' : '#'} ${comment}${lineEnd}`;
  if (!isWithinByteLimit(text, MAX_ROBOTS_BYTES - line.length)) return undefined;
  const frontMatterEnd = findFrontMatter(text)?.end;
  const bodyStart = frontMatterEnd
    ? frontMatterEnd + lineEnd.length
    : Number(text.startsWith(BYTE_ORDER_MARK));
  return createInsertion(Math.min(bodyStart, text.length), line);
}
