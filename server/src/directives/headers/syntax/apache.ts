import { t } from '../../../base/message.ts';
import { createInsertion, createReplacement, type Span } from '../../../base/span.ts';
import { MAX_PART_COUNT, MAX_TAG_COUNT } from '../../limits.ts';
import { resemblesHeaderName, type Header, type HeaderError, type ParsedHeaders } from '../header.ts';
import {
  createArgument,
  createJoinedArgumentError,
  createUnsentHeaderError,
  findValueListError,
  getOuterSpan,
  MAX_ARGUMENT_COUNT,
  moveCommentAbove,
  splitJoinedArgument,
  type Argument,
} from './statement.ts';

export interface ApacheSection {
  /** In lower case: `files`, `virtualhost` and so on. */
  readonly name: string;
  readonly parameters: readonly string[];
  /** From `ServerName` and `ServerAlias`. */
  readonly serverNames: string[];
}

/** A `Header` statement for X-Robots-Tag. */
export interface ApacheStatement extends Span {
  /** In lower case: `set`, `append`, `unset` and so on. */
  readonly action: string;
  readonly isAlways: boolean;
  /** Its `env=` or `expr=` argument. */
  readonly condition: string | undefined;
  /** The sections that enclose it, outermost first. */
  readonly sections: readonly ApacheSection[];
  /** Undefined for `unset` and `edit`. */
  readonly header: Header | undefined;
}

export interface ApacheFile extends ParsedHeaders {
  readonly syntax: 'apache';
  readonly statements: ApacheStatement[];
}

const MAX_SECTION_DEPTH = 100;
const RELEVANT_LINE =
  /^[^\S\r\n]*(?:<|header|requestheader|add_header|server(?:name|alias)|x-robots-tag).*/gim;
const WORD = /".*?(?:(?<!\\)"|$)|'.*?(?:(?<!\\)'|$)|\S+/g;
const SETTING_ACTION = /^(?:set|add|append|merge|setifempty)$/i;
const OTHER_ACTION = /^(?:unset|edit\*?|echo|note)$/i;
const TABLE = /^(?:always|onsuccess)$/i;

/** @param maskedText `text` with its template tags masked. */
export function parseApache(text: string, maskedText: string): ApacheFile {
  const file: ApacheFile = { syntax: 'apache', headers: [], errors: [], statements: [] };
  const code = maskedText.replace(/\\\r?\n/g, (continuation) => ' '.repeat(continuation.length));
  let sections: readonly ApacheSection[] = [];
  let lineCount = 0;
  for (const { 0: line, index } of code.matchAll(RELEVANT_LINE)) {
    const isOverLimit =
      ++lineCount > MAX_PART_COUNT ||
      sections.length > MAX_SECTION_DEPTH ||
      file.statements.length + file.errors.length > MAX_TAG_COUNT;
    if (isOverLimit) return { ...file, unreadFrom: index };
    const isSection = line.trimStart().startsWith('<');
    const [keyword, ...parameters] = (isSection ? line.trimEnd().replace(/>$/, '') : line)
      .matchAll(WORD)
      .take(MAX_ARGUMENT_COUNT)
      .map((word) => createArgument(text, index + word.index, index + word.index + word[0].length));
    if (!keyword) continue;
    const name = keyword.text.toLowerCase();
    const values = parameters.map((parameter) => parameter.text);
    if (name.startsWith('</')) sections = sections.slice(0, -1);
    else if (isSection)
      sections = [...sections, { name: name.slice(1), parameters: values, serverNames: [] }];
    else if (name.startsWith('server'))
      sections.find((section) => section.name === 'virtualhost')?.serverNames.push(...values);
    else addStatement(file, text, [keyword, ...parameters], sections);
  }
  return file;
}

function addStatement(
  file: ApacheFile,
  text: string,
  allWords: readonly [Argument, ...Argument[]],
  sections: readonly ApacheSection[],
): void {
  const [keyword] = allWords;
  const comment = allWords.find((word) => !word.isQuoted && word.text.startsWith('#'));
  const words = allWords.slice(0, comment && allWords.indexOf(comment));
  const nameIndex = words
    .slice(0, 4)
    .findIndex((word) => resemblesHeaderName((splitJoinedArgument(word)?.[0] ?? word).text));
  const name = words[nameIndex];
  if (!name) return;
  const modifiers = words.slice(1, nameIndex);
  const action = modifiers.find((word) => SETTING_ACTION.test(word.text) || OTHER_ACTION.test(word.text));
  if (keyword.text.toLowerCase() !== 'header' || !action) {
    if (!action || SETTING_ACTION.test(action.text))
      file.errors.push(createUnsentHeaderError(getOuterSpan(keyword, name)));
    return;
  }

  const rest = words.slice(nameIndex + 1);
  const setsValue = SETTING_ACTION.test(action.text);
  const conditionIndex = rest.findIndex(
    (word, index) => (index > 0 || !setsValue) && /^(?:env=|expr=|early$)/i.test(word.text),
  );
  const values = rest.slice(0, conditionIndex === -1 ? undefined : conditionIndex);
  const joined = splitJoinedArgument(name);
  const error =
    findTableError(words, action) ??
    (joined && createJoinedArgumentError(name, joined)) ??
    (setsValue ? findValueError(name, values) : undefined) ??
    (comment && createCommentError(text, allWords, comment));
  if (error) file.errors.push(error);

  const [first = name] = values;
  const { end } = values.at(-1) ?? name;
  const span = getOuterSpan(name, values.at(-1));
  const header = setsValue
    ? {
        ...span,
        // Apache removes a colon after the name.
        name:
          joined?.[0] ??
          (name.text.endsWith(':') ? { ...name, text: name.text.slice(0, -1), end: name.end - 1 } : name),
        value: joined?.[1] ?? { start: first.start, end, text: text.slice(first.start, end) },
        isBare: !first.isQuoted,
        isInvalid: error !== undefined,
        // A later statement may replace an earlier one, so no two are sure to be sent together.
        block: file.headers.length + 1,
      }
    : undefined;
  if (header) file.headers.push(header);
  const condition = rest[conditionIndex]?.text;
  file.statements.push({
    ...span,
    action: action.text.toLowerCase(),
    isAlways: modifiers[0]?.text.toLowerCase() === 'always',
    condition: condition?.includes('=') ? condition : undefined,
    sections,
    header,
  });
}

function findTableError(words: readonly Argument[], action: Argument): HeaderError | undefined {
  const index = words.findIndex(
    (word) => word.start > action.start && !word.isQuoted && TABLE.test(word.text),
  );
  const [previous, table] = [words[index - 1], words[index]];
  if (!previous || !table) return undefined;
  return {
    code: 'invalid-header-syntax',
    span: table,
    message: t('Apache rejects this line: `always` must come before the action, as in `Header always set`.'),
    edits: [
      ...(words[1] === action ? [createInsertion(action.outer.start, `${table.text} `)] : []),
      createReplacement({ start: previous.outer.end, end: table.end }, ''),
    ],
  };
}

function findValueError(name: Argument, values: readonly Argument[]): HeaderError | undefined {
  const code = 'invalid-header-syntax';
  const [first, second] = values;
  if (!first)
    return { code, span: name, message: t('The server rejects this line: the header has no value.') };
  if (second?.text !== ';') return findValueListError(values);
  return {
    code,
    span: second,
    message: t('Apache rejects this line: it must not end in a semicolon.'),
    edits: [createReplacement({ start: first.outer.end, end: second.end }, '')],
  };
}

function createCommentError(text: string, words: readonly Argument[], comment: Argument): HeaderError {
  const span = getOuterSpan(comment, words.at(-1));
  const [start = 0, codeEnd = 0] = [words[0]?.start, words[words.indexOf(comment) - 1]?.outer.end];
  return {
    code: 'invalid-header-syntax',
    span,
    message: t('Apache rejects this line: a comment must have a line of its own.'),
    edits: moveCommentAbove(text, { start, end: codeEnd }, span),
  };
}
