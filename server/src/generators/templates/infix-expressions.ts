import { createComputed } from '../mapped-text.ts';
import { isJinjaFamily, type CodeSyntax, type Scanner } from './scanner.ts';
import { parseStringLiteral } from './string-literals.ts';
import {
  assertNestingDepth,
  createCall,
  createConstant,
  createNegation,
  type Expression,
} from './syntax-tree.ts';

interface Operator {
  readonly pattern: RegExp;
  readonly precedence: number;
  /** The default is the matched text. */
  readonly name?: string;
  readonly isNegated?: true;
}

const NOT_PRECEDENCE = 3;
const UNARY_PRECEDENCE = 8;

const OPERATORS: readonly Operator[] = [
  { pattern: /\|\|(?!=)|or\b|\?:/y, precedence: 1, name: 'or' },
  { pattern: /\?\?(?!=)/y, precedence: 1 },
  { pattern: /&&|and\b/y, precedence: 2, name: 'and' },
  { pattern: /===?/y, precedence: 4, name: 'eq' },
  { pattern: /!==?|<>/y, precedence: 4, name: 'eq', isNegated: true },
  { pattern: /not\s+in\b/y, precedence: 4, name: 'in', isNegated: true },
  { pattern: /in\b|contains\b|=~|<=|>=|<(?!<)|>/y, precedence: 4 },
  { pattern: /~|\.(?!=)/y, precedence: 5, name: 'concat' },
  { pattern: /[+*/%-](?![=>+-]|%>)/y, precedence: 6 },
];

const CONSTANTS = new Map<string, boolean | null>([
  ['true', true],
  ['false', false],
  ['nil', null],
  ['null', null],
  ['none', null],
]);

const NAMES: Partial<Record<CodeSyntax, RegExp>> = {
  liquid: /[a-z_][\w-]*\??/iy,
  ruby: /@{0,2}[a-z_]\w*(?:[?!](?!=))?/iy,
  php: /[$\\]?[a-z_][\w\\]*/iy,
};

export function getNamePattern({ syntax }: Scanner): RegExp {
  return NAMES[syntax] ?? /[a-z_$][\w$]*/iy;
}

/** An expression of Liquid, the Jinja family, Ruby, PHP or JavaScript. Their grammars differ in few tokens. */
export function parseExpression(scanner: Scanner): Expression {
  const start = scanner.getTokenStart();
  assertNestingDepth(++scanner.depth, { start, end: start + 1 });
  let value = parseBinary(scanner, 0);
  if (scanner.accept(/\?(?!>)/y)) {
    const consequent = parseExpression(scanner);
    const alternate = scanner.accept(/:/y) ? parseExpression(scanner) : createConstant(null, value);
    value = createCall('cond', [value, consequent, alternate], scanner.getSpanFrom(start));
  } else if (isJinjaFamily(scanner.syntax) || scanner.syntax === 'ruby') {
    const keyword = scanner.acceptAdjacent(/[ \t]+(if|unless)\b/y)?.[1];
    if (keyword) {
      const condition = parseBinary(scanner, 0);
      const hasElse = scanner.syntax !== 'ruby' && scanner.accept(/else\b/y);
      const alternate = hasElse ? parseExpression(scanner) : createConstant(null, value);
      const args = [keyword === 'if' ? condition : createNegation(condition), value, alternate];
      value = createCall('cond', args, scanner.getSpanFrom(start));
    }
  }
  scanner.depth--;
  return value;
}

/** Expressions with commas between them, as a list. */
export function parseExpressionList(scanner: Scanner): Expression {
  const start = scanner.getTokenStart();
  const items = [parseExpression(scanner)];
  while (scanner.accept(/,/y)) items.push(parseExpression(scanner));
  return createCall('list', items, scanner.getSpanFrom(start));
}

function parseBinary(scanner: Scanner, minPrecedence: number): Expression {
  const start = scanner.getTokenStart();
  assertNestingDepth(++scanner.depth, { start, end: start + 1 });
  const negation = scanner.accept(/!|not\b/y)?.[0];
  let left = negation
    ? createNegation(parseBinary(scanner, negation === '!' ? UNARY_PRECEDENCE : NOT_PRECEDENCE))
    : parsePostfix(scanner);
  for (;;) {
    const operator = OPERATORS.find(
      ({ pattern, precedence }) => precedence > minPrecedence && scanner.peek(pattern),
    );
    if (!operator) break;
    const name = scanner.expect(operator.pattern)[0];
    // Liquid gives `and` and `or` equal precedence, and groups them from the right.
    const isLiquidLogic = scanner.syntax === 'liquid' && operator.precedence < NOT_PRECEDENCE;
    const right = parseBinary(scanner, isLiquidLogic ? 0 : operator.precedence);
    left = createCall(operator.name ?? name, [left, right], scanner.getSpanFrom(start));
    if (operator.isNegated) left = createNegation(left);
  }
  scanner.depth--;
  return left;
}

function parsePostfix(scanner: Scanner, allowsFilters = true): Expression {
  const start = scanner.getTokenStart();
  const hasFilters = allowsFilters && (scanner.syntax === 'liquid' || isJinjaFamily(scanner.syntax));
  let value = parsePrimary(scanner);
  for (;;) {
    if (scanner.accept(scanner.syntax === 'php' ? /\??->|::/y : /[&?]?\.(?!\.)|::/y)) {
      const name = scanner.accept(/\d+/y)?.[0] ?? scanner.expect(getNamePattern(scanner))[0];
      value = createCall(name, [value, ...(parseArguments(scanner) ?? [])], scanner.getSpanFrom(start), true);
    } else if (scanner.acceptAdjacent(/\[(?!\])/y)) {
      const key = parseExpression(scanner);
      scanner.expect(/\]/y);
      value = createCall('index', [value, key], scanner.getSpanFrom(start));
    } else if (hasFilters && scanner.accept(/\|(?!\|)/y)) {
      const [name] = scanner.expect(/\w+/y);
      const args = parseArguments(scanner) ?? [];
      // Liquid and Django put the arguments after a colon.
      if (scanner.acceptAdjacent(/:/y))
        do args.push(parsePostfix(scanner, false));
        while (scanner.syntax === 'liquid' && scanner.accept(/,/y));
      value = createCall(name, [value, ...args], scanner.getSpanFrom(start));
    } else if (hasFilters && scanner.accept(/is\b/y)) {
      const isNegated = scanner.accept(/not\b/y);
      const name = scanner
        .expect(/same\s+as|\w+/y)[0]
        .toLowerCase()
        .replace(/\s+/, '');
      const args = parseArguments(scanner) ?? [];
      value = createCall(`is_${name}`, [value, ...args], scanner.getSpanFrom(start));
      if (isNegated) value = createNegation(value);
    } else {
      return value;
    }
  }
}

function parseArguments(scanner: Scanner): Expression[] | undefined {
  const hasArguments = scanner.syntax === 'php' ? scanner.accept(/\(/y) : scanner.acceptAdjacent(/\(/y);
  return hasArguments && parseItems(scanner, /\)/y).items;
}

/** For a dictionary, keys and values alternate in `items`. */
function parseItems(scanner: Scanner, closer: RegExp): { name: 'list' | 'dict'; items: Expression[] } {
  const items: Expression[] = [];
  let [itemCount, keyCount] = [0, 0];
  for (; !scanner.accept(closer); itemCount++) {
    const start = scanner.getTokenStart();
    const bareKey = scanner.accept(/(\w+):(?!:)/y)?.[1];
    items.push(bareKey ? createWord(scanner, bareKey, start) : parseExpression(scanner));
    if (bareKey || scanner.accept(/=>|:/y)) {
      keyCount++;
      items.push(parseExpression(scanner));
    }
    if (!scanner.peek(closer)) scanner.expect(/,/y);
  }
  if (keyCount > 0 && keyCount < itemCount) scanner.fail();
  return { name: keyCount > 0 ? 'dict' : 'list', items };
}

function parsePrimary(scanner: Scanner): Expression {
  const start = scanner.getTokenStart();
  const literal = parseLiteral(scanner, parseExpression);
  if (literal) return literal;
  const symbol = scanner.syntax === 'ruby' ? scanner.accept(/:(\w+)/y)?.[1] : undefined;
  if (symbol) return createWord(scanner, symbol, start);
  const opener = scanner.accept(/[[({]|array\s*\(/y)?.[0];
  if (opener) {
    const { name, items } = parseItems(scanner, opener === '[' ? /\]/y : opener === '{' ? /\}/y : /\)/y);
    const parenthesized = opener === '(' && items.length === 1 ? items[0] : undefined;
    return parenthesized ?? createCall(name, items, scanner.getSpanFrom(start));
  }
  const name = scanner.expect(getNamePattern(scanner))[0].replace(/^\\/, '');
  const args = parseArguments(scanner);
  const span = scanner.getSpanFrom(start);
  return args ? createCall(name, args, span) : { type: 'variable', name, ...span };
}

/** A string, a number, a boolean or null, if one is next. */
export function parseLiteral(
  scanner: Scanner,
  parse: (scanner: Scanner) => Expression,
): Expression | undefined {
  const start = scanner.getTokenStart();
  const token = scanner.accept(/(?:-?\d+(?:\.\d+)?|true|false|nil|null|none)(?![\w?-])/iy)?.[0].toLowerCase();
  if (token === undefined) return parseStringLiteral(scanner, parse);
  const value = CONSTANTS.get(token);
  return createConstant(value === undefined ? Number(token) : value, scanner.getSpanFrom(start));
}

export function createWord(scanner: Scanner, word: string, start: number): Expression {
  const span = scanner.getSpanFrom(start);
  return { type: 'text', segments: [createComputed(word, { uri: scanner.source.uri, ...span })], ...span };
}
