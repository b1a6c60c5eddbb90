import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { parseLiteral } from './infix-expressions.ts';
import { Scanner } from './scanner.ts';
import {
  assertNestingDepth,
  createCall,
  createUnsupported,
  type Expression,
  type Statement,
} from './syntax-tree.ts';
import { scanTags, type TagSyntax } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

/** The variable that `range` and `with` bind. */
const DOT = '.';

const SYNTAX: TagSyntax = {
  // The opener includes a comment, which may contain `}}`.
  opener: /(\{\{)(-\s+)?(?:\/\*[^]*?(?:\*\/|$))?/g,
  getCloser: () => /((?<=\s)-)?\}\}/g,
};

/** Go's text/template, as Hugo uses it. */
export function parseGoTemplate(source: SourceText, start: number): Statement[] {
  const builder = new TreeBuilder();
  for (const tag of scanTags(source, start, SYNTAX, builder)) {
    const scanner = new Scanner(source, tag.code, 'go');
    if (!scanner.isAtEnd) parseAction(scanner, tag, builder);
  }
  return builder.finish();
}

function parseAction(scanner: Scanner, tag: Span, builder: TreeBuilder): void {
  const keyword = scanner
    .accept(
      /(?:if|else(?:\s+(?:if|with))?|end|range|with|define|block|template|partial\w*|break|continue)\b/y,
    )?.[0]
    .replace(/\s+/, ' ');
  const assignment = scanner.accept(/(\$\w+(?:\s*,\s*\$\w+)?)\s*(:?)=/y);
  const names = assignment?.[1]?.split(/\s*,\s*/).reverse();
  const value = scanner.parseRest(parsePipeline);
  if (names?.[0] && keyword !== 'range')
    builder.add({ type: 'assign', name: names[0], value, isLocal: assignment?.[2] === ':' });
  switch (keyword) {
    case undefined:
      return names ? undefined : builder.add({ type: 'output', value });
    case 'if':
      return builder.openBlock(tag, 'scope', value);
    case 'else if':
      return builder.addElse(tag, value);
    case 'else':
      return builder.addElse(tag);
    case 'with':
    case 'else with':
      if (keyword === 'with') builder.openBlock(tag, 'scope', value);
      else builder.addElse(tag, value);
      return builder.add({ type: 'assign', name: DOT, value, isLocal: true });
    case 'range': {
      const [name = DOT, ...others] = names ?? [];
      builder.openBlock(tag, 'loop', value, [DOT, ...others]);
      return builder.add({
        type: 'assign',
        name,
        isLocal: true,
        value: { type: 'variable', name: DOT, start: tag.start, end: tag.end },
      });
    }
    case 'end':
      return builder.close(tag);
    case 'break':
    case 'continue':
      return builder.add({ type: keyword });
    default:
      builder.add(createUnsupported(tag));
      if (keyword === 'define' || keyword === 'block') builder.openConstantBlock(tag, false);
  }
}

/** `f a b | g c`, in which each result becomes the last argument of the next call. Handlebars calls look the same. */
export function parsePipeline(scanner: Scanner): Expression {
  const start = scanner.getTokenStart();
  assertNestingDepth(++scanner.depth, { start, end: start + 1 });
  let piped: Expression | undefined;
  do {
    const head = parseOperand(scanner);
    const args: Expression[] = [];
    while (!scanner.peek(/[|)]|$/y)) args.push(parseOperand(scanner));
    if (piped) args.push(piped);
    piped = args.length === 0 ? head : createFunctionCall(scanner, head, args, scanner.getSpanFrom(start));
  } while (scanner.accept(/\|/y));
  scanner.depth--;
  return piped;
}

function createFunctionCall(scanner: Scanner, head: Expression, args: Expression[], span: Span): Expression {
  if (head.type === 'call' && head.isMember)
    return createCall(head.name, [...head.args, ...args], span, true);
  if (head.type !== 'variable') scanner.fail();
  // These take their operands in the opposite order to the filters of the same name.
  const isReversed = head.name === 'default' || head.name === 'in';
  const name = head.name === 'slice' ? 'list' : head.name;
  return createCall(
    name,
    isReversed ? args.reverse() : name === 'append' ? [...args.splice(-1), ...args] : args,
    span,
  );
}

function parseOperand(scanner: Scanner): Expression {
  const start = scanner.getTokenStart();
  let value = parseLiteral(scanner, parsePipeline);
  if (value) return value;
  if (scanner.accept(/\(/y)) {
    value = parsePipeline(scanner);
    scanner.expect(/\)/y);
  } else {
    const name = scanner.expect(/\$\w*|@?[a-z_][\w-]*|(?=\.\w)|\./iy)[0] || DOT;
    const span = scanner.getSpanFrom(start);
    value =
      name === 'slice' && scanner.peek(/[|)]|$/y)
        ? createCall('list', [], span)
        : { type: 'variable', name, ...span };
  }
  for (let field; (field = scanner.acceptAdjacent(/\.([\w-]+)/y)?.[1]);)
    value = createCall(field, [value], scanner.getSpanFrom(start), true);
  return value;
}
