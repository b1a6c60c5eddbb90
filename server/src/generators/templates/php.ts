import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { getNamePattern, parseExpression, parseExpressionList } from './infix-expressions.ts';
import { Scanner } from './scanner.ts';
import {
  assertNestingDepth,
  createBlock,
  createCall,
  createUnsupported,
  type Block,
  type Expression,
  type Statement,
} from './syntax-tree.ts';
import { createTextOutput } from './tree-builder.ts';

/** Functions that print nothing and change no variable. */
const SILENT_FUNCTION =
  /(?:header|header_remove|http_response_code(?=\s*\(\s*200)|ini_set|error_reporting|date_default_timezone_set|set_time_limit|session_start|defined)\s*\(/y;

const END_OF_STATEMENT = /;|(?=\?>|-?%>|\}|$)/y;
const END_OF_BLOCK = /\}|(?:else(?:if)?|end(?:if|foreach))\b|$/y;

/** PHP and EJS. The text between two code blocks is a statement that prints it. */
export function parsePhp(source: SourceText, start: number, syntax: 'php' | 'javascript'): Statement[] {
  const scanner = new Scanner(source, { start, end: source.text.length }, syntax);
  return [...parseText(scanner), ...parseCode(scanner)];
}

/** All remaining statements. */
export function parseCode(scanner: Scanner): Statement[] {
  const statements = parseStatements(scanner);
  return scanner.isAtEnd ? statements : scanner.fail();
}

function parseText(scanner: Scanner): Statement[] {
  const isPhp = scanner.syntax === 'php';
  const start = scanner.offset;
  scanner.acceptAdjacent(isPhp ? /[^]*?(?=<\?|$)/y : /[^]*?(?=<%|$)/y);
  const text = createTextOutput(scanner.source, start, scanner.offset);
  const opener = scanner.acceptAdjacent(isPhp ? /<\?(?:php\b|(=))?/iy : /<%(?:([=-])|_|#[^]*?(?=%>|$))?/y);
  return opener?.[1] ? [text, { type: 'output', value: parseValue(scanner) }] : [text];
}

function parseStatements(scanner: Scanner): Statement[] {
  const statements: Statement[][] = [];
  while (!scanner.peek(END_OF_BLOCK)) statements.push(parseStatement(scanner));
  return statements.flat();
}

function parseStatement(scanner: Scanner): Statement[] {
  const start = scanner.getTokenStart();
  if (scanner.accept(/;|(?:declare\s*\(|use\s|namespace\s)[^;{]*;/y)) return [];
  if (scanner.accept(/\?>(?:\r?\n)?|[-_]%>(?:\r?\n)?|%>/y)) return parseText(scanner);
  assertNestingDepth(++scanner.depth, { start, end: start + 1 });
  let statements: Statement[];
  if (scanner.accept(/if\b/y)) statements = [parseIf(scanner)];
  else if (scanner.accept(/foreach\s*\(/y)) statements = [parseBody(scanner, parseForeachHead(scanner))];
  else if (scanner.accept(/switch\b/y)) statements = parseSwitch(scanner);
  else
    statements = parseJavaScriptLoop(scanner) ??
      scanner.attempt(() => parseSimpleStatement(scanner)) ?? [createUnsupported(skipCode(scanner, true))];
  scanner.depth--;
  return statements;
}

function parseIf(scanner: Scanner): Block {
  const block = parseBody(scanner, createBlock('if', parseCondition(scanner)));
  if (scanner.accept(/else(?=\s*if\b)/y)) block.elseBody.push(...parseStatement(scanner));
  else if (scanner.accept(/else\b/y)) parseBody(scanner, { ...block, body: block.elseBody });
  return block;
}

export function parseCondition(scanner: Scanner, parse = parseExpression): Expression {
  scanner.expect(/\(/y);
  return parseClosed(scanner, parse, /\)/y);
}

/** `$items as $key => $value)`. */
export function parseForeachHead(scanner: Scanner): Block {
  const collection = parseExpression(scanner);
  const [, first = '', second] = scanner.expect(/as\s+&?(\$\w+)(?:\s*=>\s*&?(\$\w+))?\s*\)/y);
  return createBlock('loop', collection, second ? [second, first] : [first]);
}

/** `for (const item of items) {` and `items.forEach((item) => {`. */
function parseJavaScriptLoop(scanner: Scanner): Statement[] | undefined {
  if (scanner.syntax !== 'javascript') return undefined;
  const name = scanner.accept(/for\s*\(\s*(?:const|let|var)\s+(\w+)\s+of\b/y)?.[1];
  if (name)
    return [parseBody(scanner, createBlock('loop', parseClosed(scanner, parseExpression, /\)/y), [name]))];
  const start = scanner.getTokenStart();
  const head = scanner.accept(/([\w.$]+|\[[^[\]]*\])\.forEach\(\s*(?:function\s*)?\(?(\w+)\)?\s*(?:=>)?/y);
  if (!head) return undefined;
  const span = { start, end: start + (head[1]?.length ?? 0) };
  const collection = new Scanner(scanner.source, span, 'javascript').parseRest(parseExpression);
  const block = parseBody(scanner, createBlock('loop', collection, head.slice(2)));
  scanner.expect(/\)/y);
  return [block];
}

/** Fills `block.body`, from braces, from the syntax with a colon, or from one statement. */
function parseBody(scanner: Scanner, block: Block): Block {
  const opener = scanner.accept(/[{:]/y)?.[0];
  for (const statement of opener ? parseStatements(scanner) : parseStatement(scanner))
    block.body.push(statement);
  if (opener === '{') scanner.expect(/\}/y);
  else if (opener && !scanner.peek(/else/y)) scanner.expect(/end(?:if|foreach)\b/y);
  return block;
}

/** A loop of one iteration, so that `break` leaves it. Each case also runs the later ones, up to a `break`. */
function parseSwitch(scanner: Scanner): Statement[] {
  const subject = parseCondition(scanner);
  const loop = createBlock('loop', createCall('list', [subject], subject));
  const labels: Expression[] = [];
  let isAfterDefault = false;
  scanner.expect(/\{/y);
  while (!scanner.accept(/\}/y)) {
    if (scanner.accept(/default\s*:/y)) isAfterDefault = true;
    else if (isAfterDefault) scanner.fail();
    else labels.push((scanner.expect(/case\b/y), parseClosed(scanner, parseExpression, /:/y)));
    assertNestingDepth(labels.length, subject);
    const block = createBlock(
      'if',
      createCall('in', [subject, createCall('list', [...labels], subject)], subject),
    );
    loop.body.push(block);
    while (!scanner.peek(/case\b|default\b/y) && !scanner.peek(END_OF_BLOCK))
      for (const statement of parseStatement(scanner)) (isAfterDefault ? loop : block).body.push(statement);
  }
  return [loop];
}

function parseSimpleStatement(scanner: Scanner): Statement[] {
  const keyword = scanner.accept(/(?:echo|print|break|continue|return|exit|die)\b/y)?.[0];
  if (keyword === 'echo' || keyword === 'print') return [{ type: 'output', value: parseValue(scanner) }];
  if (keyword) {
    const hasValue =
      (keyword === 'exit' || keyword === 'die') && !scanner.accept(/\(\s*\d*\s*\)/y) && scanner.peek(/\(/y);
    const output: Statement[] = hasValue ? [{ type: 'output', value: parseExpression(scanner) }] : [];
    scanner.expect(END_OF_STATEMENT);
    return [...output, { type: keyword === 'break' || keyword === 'continue' ? keyword : 'exit' }];
  }
  if (scanner.peek(SILENT_FUNCTION)) {
    skipCode(scanner, true);
    return [];
  }
  if (scanner.peek(/printf\s*\(/y))
    return [{ type: 'output', value: parseClosed(scanner, parseExpression, END_OF_STATEMENT) }];
  const constant = scanner.accept(/define\s*\(\s*["'](\w+)["']\s*,/y)?.[1];
  if (constant)
    return [{ type: 'assign', name: constant, value: parseClosed(scanner, parseExpression, /\)/y) }];

  scanner.accept(/(?:const|let|var)\b/y);
  const start = scanner.getTokenStart();
  const [name] = scanner.expect(getNamePattern(scanner));
  const target: Expression = { type: 'variable', name, ...scanner.getSpanFrom(start) };
  const [operator] = scanner.expect(/[.+]?=(?!=)|\[\]\s*=|\.push(?=\()/y);
  const operand = parseClosed(scanner, parseExpression, END_OF_STATEMENT);
  const combiner = operator === '.=' ? 'concat' : operator === '+=' ? '+' : 'append';
  return [
    {
      type: 'assign',
      name,
      value: operator === '=' ? operand : createCall(combiner, [target, operand], operand),
    },
  ];
}

/** The operands of `echo`, joined. */
function parseValue(scanner: Scanner): Expression {
  const list = parseClosed(scanner, parseExpressionList, END_OF_STATEMENT);
  return list.type === 'call' ? { ...list, name: 'concat' } : list;
}

/** The expression before `closer`. Its value is unknown if it cannot be parsed. */
function parseClosed(scanner: Scanner, parse: (scanner: Scanner) => Expression, closer: RegExp): Expression {
  const parsed = scanner.attempt(() => {
    const value = parse(scanner);
    return scanner.peek(closer) ? value : scanner.fail();
  });
  const expression: Expression = parsed ?? { type: 'unparsed', ...skipCode(scanner, false) };
  scanner.expect(closer);
  return expression;
}

/** Skips to the end of a statement or of the enclosing parentheses. A statement also ends with its block. */
function skipCode(scanner: Scanner, isStatement: boolean): Span {
  const start = scanner.getTokenStart();
  for (let depth = 0; depth > 0 || !scanner.peek(/[;)\]}]|\?>|-?%>|$/y);) {
    const [token] = scanner.expect(
      /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|[?%]>[^]*?(?:<[?%]|$)|\w+|[^"']/y,
    );
    if (/^[([{]$/.test(token)) depth++;
    else if (/^[)\]}]$/.test(token) && --depth === 0 && token === '}' && isStatement) break;
  }
  return scanner.offset > start ? scanner.getSpanFrom(start) : scanner.fail();
}
