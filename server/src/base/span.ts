/** A range of UTF-16 offsets. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** Zero-based, as in LSP. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A range in a file. It does not retain the text. */
export interface Location {
  readonly uri: string;
  readonly range: Range;
}

export function createSpan(start: number, text: string): Span {
  return { start, end: start + text.length };
}

/** Includes the end, where a cursor stands after typing the last character. */
export function containsOffset(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function createReplacement({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

export function createInsertion(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** One edit that spans every difference, so that an editor keeps its cursors and folds elsewhere. */
export function computeMinimalEdit(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head > 0 && !isBoundary(before, head)) head--;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (tail > 0 && !isBoundary(before, before.length - tail)) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

/** Editors cannot address the middle of a CRLF or of a surrogate pair. */
function isBoundary(text: string, offset: number): boolean {
  return !/^(?:\r\n|[\u{10000}-\u{10FFFF}])$/u.test(text.slice(Math.max(0, offset - 1), offset + 1));
}

/** The line end that new lines in this text should get. */
export function detectLineEnd(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}
