import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { getNamePattern, parseExpression, parseExpressionList } from './infix-expressions.ts';
import { Scanner } from './scanner.ts';
import {
  createCall,
  createNegation,
  createUnsupported,
  type Expression,
  type Statement,
} from './syntax-tree.ts';
import { scanTags, type TagSyntax } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

const END_OF_STATEMENT = /[ \t]*(?:;|then\b|(?=[\r\n#]|when\b|$))/y;
const BLOCK_OPENER = /(?:\bdo|\{)\s*(?:\|[^|]*\|)?$|^(?:begin|while|until|def)\b/;

/** ERB, with the white space rules of Erubi, which Rails uses. */
export function parseErb(source: SourceText, start: number): Statement[] {
  const builder = new TreeBuilder();
  const syntax: TagSyntax = {
    opener: /(<%={1,2}|<%#|<%)()-?/g,
    getCloser: () => /()-?%>/g,
    getTrimming: ({ opener, code }) =>
      opener.includes('=') ? (source.text[code.end] === '-' ? 'newline' : undefined) : 'standalone-line',
  };
  for (const tag of scanTags(source, start, syntax, builder)) {
    const scanner = new Scanner(source, tag.code, 'ruby');
    if (tag.opener === '<%') while (!scanner.isAtEnd) parseStatement(scanner, tag, builder);
    else if (tag.opener === '<%#') continue;
    else if (scanner.peek(/render\b|yield\b|[^]*\bdo\s*(?:\|[^|]*\|\s*)?$/y))
      skipStatement(scanner, tag, builder);
    else builder.add({ type: 'output', value: scanner.parseRest(parseExpression) });
  }
  return builder.finish();
}

function parseStatement(scanner: Scanner, tag: Span, builder: TreeBuilder): void {
  const keyword = scanner.accept(/(?:if|unless|elsif|else|case|when|end)\b|[;}]/y)?.[0];
  if (keyword === 'if') builder.openBlock(tag, 'if', parseLine(scanner));
  else if (keyword === 'unless') builder.openBlock(tag, 'if', createNegation(parseLine(scanner)));
  else if (keyword === 'elsif') builder.addElse(tag, parseLine(scanner));
  else if (keyword === 'else') builder.addElse(tag);
  else if (keyword === 'case') builder.openCase(tag, parseLine(scanner));
  else if (keyword === 'when') builder.addWhen(tag, parseLine(scanner, parseExpressionList));
  else if (keyword === 'end' || keyword === '}') builder.close(tag);
  else if (!keyword && !scanner.attempt(() => parseSimpleStatement(scanner, tag, builder)))
    skipStatement(scanner, tag, builder);
}

/** An assignment, `<<`, `next`, or the start of a loop. */
function parseSimpleStatement(scanner: Scanner, tag: Span, builder: TreeBuilder): true {
  const jump = scanner.accept(/(next|break)\s+(if|unless)\b/y);
  const loopVariable = scanner.accept(/for\s+(\w+)\s+in\b/y)?.[1];
  if (jump) {
    const condition = parseLine(scanner);
    const type = jump[1] === 'next' ? 'continue' : 'break';
    builder.addJump(tag, type, jump[2] === 'if' ? condition : createNegation(condition));
    return true;
  }
  const subject = parseExpression(scanner);
  const operator = scanner.accept(/=|\+=|<<|\|\|=/y)?.[0];
  if (loopVariable) {
    scanner.accept(/do\b/y);
    builder.openBlock(tag, 'loop', subject, [loopVariable]);
  } else if (operator && subject.type === 'variable' && !scanner.peek(/(?:if|unless|case|begin)\b/y)) {
    builder.add({
      type: 'assign',
      name: subject.name,
      value: parseAssignedValue(scanner, subject, operator),
    });
  } else if (
    !operator &&
    subject.type === 'call' &&
    /^each(?:_pair|_with_index)?$|^find_each$/.test(subject.name)
  ) {
    scanner.expect(/(?:do|\{)\s*\|/y);
    const names = [scanner.expect(getNamePattern(scanner))[0]];
    if (scanner.accept(/,/y)) names.push(scanner.expect(getNamePattern(scanner))[0]);
    scanner.expect(/\|/y);
    const [collection = subject] = subject.args;
    const hasIndex = subject.name === 'each_with_index';
    const converter = names.length === 2 && !hasIndex ? 'unpack_pairs' : 'items';
    const items = createCall(converter, [collection], collection);
    builder.openBlock(tag, 'loop', items, hasIndex ? names : names.reverse());
  } else {
    scanner.fail();
  }
  return true;
}

function parseAssignedValue(scanner: Scanner, target: Expression, operator: string): Expression {
  const operand = parseLine(scanner);
  const name = operator === '+=' ? '+' : operator === '<<' ? 'append' : 'or';
  const combine = (value: Expression): Expression =>
    operator === '=' ? value : createCall(name, [target, value], value);
  // In `a = b if c`, the modifier applies to the whole assignment.
  const [condition, value, alternate] =
    operand.type === 'call' && operand.name === 'cond' ? operand.args : [];
  const isModifier = condition && value && alternate?.type === 'constant' && alternate.start === value.start;
  return isModifier ? createCall('cond', [condition, combine(value), target], operand) : combine(operand);
}

/** The expression up to the end of the statement. Its value is unknown if it cannot be parsed. */
function parseLine(scanner: Scanner, parse = parseExpression): Expression {
  const start = scanner.getTokenStart();
  const expression = scanner.attempt(() => {
    const value = parse(scanner);
    return scanner.acceptAdjacent(END_OF_STATEMENT) ? value : scanner.fail();
  });
  return expression ?? { type: 'unparsed', start, end: start + scanner.expect(/.*/y)[0].trimEnd().length };
}

/** The body of an unknown block still runs, so that its lines are checked. */
function skipStatement(scanner: Scanner, tag: Span, builder: TreeBuilder): void {
  const line = scanner.expect(/[^\r\n]+/y)[0].trimEnd();
  // Rails's `cache` prints only its block.
  if (!/^cache\b/.test(line)) builder.add(createUnsupported(tag));
  if (BLOCK_OPENER.test(line.slice(-200))) builder.openConstantBlock(tag, true);
}
