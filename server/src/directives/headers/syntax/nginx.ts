import { t, type Message } from '../../../base/message.ts';
import { createInsertion, createReplacement, type Span, type TextEdit } from '../../../base/span.ts';
import { MAX_PART_COUNT, MAX_TAG_COUNT } from '../../limits.ts';
import { resemblesHeaderName, type Header, type HeaderError, type ParsedHeaders } from '../header.ts';
import {
  createArgument,
  createJoinedArgumentError,
  createUnsentHeaderError,
  findValueListError,
  getOuterSpan,
  MAX_ARGUMENT_COUNT,
  splitJoinedArgument,
  type Argument,
} from './statement.ts';

export interface NginxBlock {
  /** `server`, `location`, `if` and so on. Empty for the file itself. */
  readonly name: string;
  readonly parameters: readonly string[];
  readonly parent: NginxBlock | undefined;
  readonly children: NginxBlock[];
  /** Its own `add_header` statements for X-Robots-Tag. */
  readonly headers: Header[];
  /** Those of `more_set_headers`, which `add_header` in a nested block does not discard. */
  readonly moduleHeaders: Header[];
  /** The last statement of each name in `RECORDED_STATEMENTS`. */
  readonly statements: Map<string, Statement>;
}

export interface NginxFile extends ParsedHeaders {
  readonly syntax: 'nginx';
  /** In text order. The first stands for the file itself. */
  readonly blocks: [NginxBlock, ...NginxBlock[]];
}

interface Statement {
  readonly words: readonly [Argument, ...Argument[]];
  /** `;`, `{` or `}`, or empty if it is missing. */
  readonly terminator: string;
}

const RECORDED_STATEMENTS = /^(?:add_header(?:_inherit)?|server_name|include|return|internal|deny)$/;

/** Real files nest about five blocks. */
const MAX_BLOCK_DEPTH = 100;

const TOKEN = /#.*|"[^]*?(?:(?<!\\)"|$)|'[^]*?(?:(?<!\\)'|$)|[;{}]|[^\s;{]+/g;

/** @param code `text` with its template tags masked. */
export function parseNginx(text: string, code: string): NginxFile {
  let block = createBlock([], undefined);
  const file: NginxFile = { syntax: 'nginx', headers: [], errors: [], blocks: [block] };
  let [depth, blockNumber] = [0, 1];
  for (const { words, terminator } of splitStatements(text, code)) {
    const [keyword] = words;
    if (keyword && terminator === '{' && !resemblesHeaderName(words[1]?.text ?? '')) {
      file.blocks.push((block = createBlock(words, block)));
      depth++;
    } else if (keyword) {
      addStatement(file, block, { words: [keyword, ...words.slice(1)], terminator }, blockNumber, text);
    }
    if (terminator === '}' && block.parent) [block, depth] = [block.parent, depth - 1];
    if (terminator === '{' || terminator === '}') blockNumber++;
    const isOverLimit =
      depth > MAX_BLOCK_DEPTH ||
      file.blocks.length > MAX_PART_COUNT ||
      file.headers.length + file.errors.length > MAX_TAG_COUNT;
    if (isOverLimit) return { ...file, unreadFrom: keyword?.start ?? 0 };
  }
  return file;
}

function createBlock(words: readonly Argument[], parent: NginxBlock | undefined): NginxBlock {
  const [name = '', ...parameters] = words.map(({ text }) => text);
  const block = {
    name,
    parameters,
    parent,
    children: [],
    headers: [],
    moduleHeaders: [],
    statements: new Map(),
  };
  parent?.children.push(block);
  return block;
}

function* splitStatements(text: string, code: string): Generator<{ words: Argument[]; terminator: string }> {
  let words: Argument[] = [];
  let previousEnd = 0;
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    const isTerminator = /^[;{}]$/.test(token);
    // Recovers from a missing semicolon before or after the statement for a header.
    const startsStatement =
      (token === 'add_header' ||
        (words.length > 2 && words[0]?.text === 'add_header' && token !== 'always')) &&
      /[\r\n]/.test(code.slice(previousEnd, index));
    if (isTerminator || startsStatement) {
      yield { words, terminator: isTerminator ? token : '' };
      words = [];
    }
    previousEnd = index + token.length;
    if (!isTerminator && words.length < MAX_ARGUMENT_COUNT)
      words.push(createArgument(text, index, previousEnd));
  }
  yield { words, terminator: '' };
}

function addStatement(
  file: NginxFile,
  block: NginxBlock,
  statement: Statement,
  blockNumber: number,
  text: string,
): void {
  const [keyword, ...parameters] = statement.words;
  if (RECORDED_STATEMENTS.test(keyword.text)) block.statements.set(keyword.text, statement);
  if (keyword.text === 'more_set_headers') {
    for (const parameter of parameters) {
      const [name, value] = splitJoinedArgument(parameter) ?? [];
      if (!name || !value || !resemblesHeaderName(name.text)) continue;
      const header = { ...parameter.outer, name, value, block: -1 - name.start };
      block.moduleHeaders.push(header);
      file.headers.push(header);
    }
    return;
  }
  // A misplaced `always` may precede the name.
  const nameIndex = Number(parameters[0]?.text === 'always');
  const [name, rest] = [parameters[nameIndex], parameters.toSpliced(nameIndex, 1)];
  if (!name) return;
  const joined = splitJoinedArgument(name);
  if (!resemblesHeaderName((joined?.[0] ?? name).text)) return;
  if (keyword.text === 'proxy_set_header')
    file.errors.push(createUnsentHeaderError(getOuterSpan(keyword, name)));
  if (keyword.text !== 'add_header') return;

  const values = rest.filter((word) => word.isQuoted || !/^always$/i.test(word.text));
  const error = joined
    ? createJoinedArgumentError(name, joined)
    : (findArgumentError(name, rest) ?? findValueListError(values) ?? findPositionError(statement, block));
  const [first = name] = values;
  const end = (values.at(-1) ?? name).end;
  const header: Header = {
    ...getOuterSpan(name, values.at(-1)),
    name: joined?.[0] ?? name,
    value: joined?.[1] ?? { start: first.start, end, text: text.slice(first.start, end) },
    isBare: !first.isQuoted,
    isInvalid: error !== undefined,
    block: blockNumber,
  };
  if (error) file.errors.push(error);
  block.headers.push(header);
  file.headers.push(header);
}

function createSyntaxError(span: Span, message: Message, ...edits: TextEdit[]): HeaderError {
  return { code: 'invalid-header-syntax', span, message, edits: edits.length > 0 ? edits : undefined };
}

function findArgumentError(name: Argument, rest: readonly Argument[]): HeaderError | undefined {
  const [first, second] = rest;
  const last = rest.at(-1);
  if (!first || !last)
    return createSyntaxError(name, t('The server rejects this line: the header has no value.'));
  if (!second) return undefined;
  const removeFirst = createReplacement(
    { start: first.outer.start, end: (first.start < name.start ? name : second).outer.start },
    '',
  );
  if (first.text === '=')
    return createSyntaxError(
      first,
      t('nginx rejects this line: no `=` stands before the value.'),
      removeFirst,
    );
  const always = rest.find(({ text, isQuoted }) => !isQuoted && /^always$/i.test(text));
  if (!always || (always === last && always.text === 'always')) return undefined;
  const message = t('nginx rejects this line: `always` must be the last word, in lower case.');
  if (always === last) return createSyntaxError(always, message, createReplacement(always, 'always'));
  return always === first
    ? createSyntaxError(always, message, removeFirst, createInsertion(last.outer.end, ' always'))
    : createSyntaxError(always, message);
}

function findPositionError({ words, terminator }: Statement, block: NginxBlock): HeaderError | undefined {
  const span = getOuterSpan(words[0], words.at(-1));
  if (terminator !== ';')
    return createSyntaxError(
      span,
      t('nginx rejects this line: it must end in a semicolon.'),
      createInsertion(span.end, ';'),
    );
  if (block.name !== 'if' || block.parent?.name !== 'server') return undefined;
  return createSyntaxError(
    span,
    t('nginx rejects `add_header` in an `if` outside a `location`. Move the `if` into one, or use `map`.'),
  );
}

/** The X-Robots-Tag headers that `add_header` sends from `block`, inherited ones included. */
export function getEffectiveHeaders(block: NginxBlock | undefined): Header[] {
  if (!block) return [];
  return [...(discardsInheritedHeaders(block) ? [] : getEffectiveHeaders(block.parent)), ...block.headers];
}

/** Any `add_header` discards all inherited ones, unless `add_header_inherit` says otherwise. */
function discardsInheritedHeaders(block: NginxBlock): boolean {
  const mode = findInheritMode(block);
  return mode === 'off' || (mode !== 'merge' && block.statements.has('add_header'));
}

export function findInheritMode(block: NginxBlock | undefined): string | undefined {
  return (
    block && (block.statements.get('add_header_inherit')?.words[1]?.text ?? findInheritMode(block.parent))
  );
}
