import { findPartitionPoint } from '../../base/collections.ts';
import { createSpan, type Span } from '../../base/span.ts';
import { BYTE_ORDER_MARK, countCharactersWithinBytes } from '../../base/utf8.ts';
import { findField, type FieldId } from '../../catalog/fields.ts';
import type { Message } from '../../base/message.ts';

/** One line, without its line end, split into `name: value # comment`. Any text gives a Line. */
export interface Line extends Span {
  /** From 1. */
  readonly number: number;
  /** `space`: no colon and exactly two words. `none`: the name contains all text before the comment. */
  readonly separator: 'colon' | 'space' | 'none';
  readonly name: string;
  readonly nameStart: number;
  readonly value: string;
  readonly valueStart: number;
  /** The offset of `#`, or the end of the line. */
  readonly commentStart: number;
  /** The field for a strict parser: a whole known name and a colon. */
  readonly field: FieldId | undefined;
  /** The field for Google's parser. */
  readonly lenientField: FieldId | undefined;
  /** The truncated line, if Google's parser drops its end. */
  readonly shortened: Line | undefined;
  /** Set for generated text. */
  readonly formatSourceLine?: (line: Line) => Message;
}

/** Google's parser keeps this many bytes of a line. */
export const MAX_LINE_BYTES = 16_663;

/** Google's parser takes any name that starts like one of these. */
const LENIENT_PREFIXES: readonly (readonly [FieldId, RegExp])[] = [
  ['user-agent', /^user[- ]?agent/],
  ['allow', /^allow/],
  ['disallow', /^(?:disallow|dissallow|dissalow|disalow|diasllow|disallaw)/],
  ['sitemap', /^site-?map/],
];

type Spelling = Pick<Line, 'name' | 'field' | 'lenientField'>;

/** Nearly every line has one of these names, which are parsed once in advance. */
const USUAL_SPELLINGS = ['Disallow', '', 'Allow', 'User-agent', 'User-Agent', 'Sitemap'].map(parseFieldName);

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;

export function parseLines(text: string): Line[] {
  const lines: Line[] = [];
  const nextLineFeed = createCharacterScanner(text, '\n');
  const nextCarriageReturn = createCharacterScanner(text, '\r');
  const nextHash = createCharacterScanner(text, '#');
  const nextColon = createCharacterScanner(text, ':');
  const nextNul = createCharacterScanner(text, '\0');

  for (let start = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0; start <= text.length;) {
    const end = Math.min(nextLineFeed(start), nextCarriageReturn(start));
    const [number, hash, colon] = [lines.length + 1, nextHash(start), nextColon(start)];
    // Google's parser holds a line in a C string of fixed size, so a NUL ends it too.
    let kept = Math.min(end, nextNul(start));
    if ((kept - start) * 3 > MAX_LINE_BYTES)
      kept = start + countCharactersWithinBytes(text.slice(start, kept), MAX_LINE_BYTES);
    const shortened = kept < end ? parseLine(text, number, start, kept, hash, colon, undefined) : undefined;
    lines.push(parseLine(text, number, start, end, hash, colon, shortened));
    start =
      end + (text.charCodeAt(end) === CARRIAGE_RETURN && text.charCodeAt(end + 1) === LINE_FEED ? 2 : 1);
  }
  return lines;
}

/** Returns the next index of `character`, or the length of `text`. It never scans the same text twice. */
function createCharacterScanner(text: string, character: string): (from: number) => number {
  let index = -1;
  return (from) => {
    if (index < from) index = text.indexOf(character, from);
    return index === -1 ? (index = text.length) : index;
  };
}

function parseLine(
  text: string,
  number: number,
  start: number,
  end: number,
  hash: number,
  colon: number,
  shortened: Line | undefined,
): Line {
  const commentStart = Math.min(hash, end);
  const nameStart = skipSpace(text, start, commentStart);
  const contentEnd = skipSpaceBack(text, nameStart, commentStart);
  let separator: Line['separator'] = 'none';
  let nameEnd = contentEnd;
  let valueStart = contentEnd;

  if (colon < contentEnd) {
    separator = 'colon';
    nameEnd = skipSpaceBack(text, nameStart, colon);
    valueStart = skipSpace(text, colon + 1, contentEnd);
  } else if (nameStart < contentEnd) {
    const firstWord = /^([^ \t]+)[ \t]+[^ \t]+$/.exec(text.slice(nameStart, contentEnd))?.[1];
    if (firstWord !== undefined) {
      separator = 'space';
      nameEnd = nameStart + firstWord.length;
      valueStart = skipSpace(text, nameEnd, contentEnd);
    }
  }

  const value = text.slice(valueStart, contentEnd);
  const spelling = getSpelling(text.slice(nameStart, nameEnd));
  const { name } = spelling;
  const field = separator === 'colon' ? spelling.field : undefined;
  const lenientField = separator === 'none' ? undefined : spelling.lenientField;
  return {
    number,
    start,
    end,
    separator,
    name,
    nameStart,
    value,
    valueStart,
    commentStart,
    field,
    lenientField,
    shortened,
  };
}

function getSpelling(name: string): Spelling {
  return USUAL_SPELLINGS.find((usual) => usual.name === name) ?? parseFieldName(name);
}

function parseFieldName(name: string): Spelling {
  const lowerCase = name.toLowerCase();
  const lenientField = LENIENT_PREFIXES.find(([, prefix]) => prefix.test(lowerCase))?.[0];
  return { name, field: findField(lowerCase), lenientField };
}

/** ASCII white space only: a no-break space stays in the value, as it does for crawlers. */
function isSpace(charCode: number): boolean {
  return charCode === SPACE || (charCode >= TAB && charCode <= CARRIAGE_RETURN);
}

function skipSpace(text: string, from: number, to: number): number {
  while (from < to && isSpace(text.charCodeAt(from))) from++;
  return from;
}

function skipSpaceBack(text: string, from: number, to: number): number {
  while (to > from && isSpace(text.charCodeAt(to - 1))) to--;
  return to;
}

export function getNameSpan(line: Line): Span {
  return createSpan(line.nameStart, line.name);
}

export function getValueSpan(line: Line): Span {
  return createSpan(line.valueStart, line.value);
}

/** From the name to the end of the value: the line without indentation and comment. */
export function getContentSpan(line: Line): Span {
  return { start: line.nameStart, end: line.valueStart + line.value.length };
}

export function hasContent(line: Line): boolean {
  return line.name !== '' || line.separator === 'colon';
}

export function hasComment(line: Line): boolean {
  return line.commentStart < line.end;
}

/** The line as messages quote it. */
export function formatDirective(line: Line): string {
  if (line.separator === 'space') return `${line.name} ${line.value}`;
  return line.value === '' ? `${line.name}:` : `${line.name}: ${line.value}`;
}

/** The number that messages give for `line`: for generated text, that of its source. */
export function formatLineNumber(line: Line): Message {
  return line.formatSourceLine?.(line) ?? String(line.number);
}

export function findLineAtOffset(lines: readonly Line[], offset: number): Line | undefined {
  return lines[findPartitionPoint(lines, (line) => line.end < offset)];
}
