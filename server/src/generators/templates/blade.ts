import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { createWord, parseExpression, parseExpressionList } from './infix-expressions.ts';
import { parseCode, parseCondition, parseForeachHead } from './php.ts';
import { Scanner } from './scanner.ts';
import {
  createCall,
  createNegation,
  createUnsupported,
  type Expression,
  type Statement,
} from './syntax-tree.ts';
import { findMatch } from './tags.ts';
import { createTextOutput, createUnclosedError, TreeBuilder } from './tree-builder.ts';

const CLOSERS: Readonly<Record<string, string>> = {
  '{{--': '--}}',
  '{{': '}}',
  '{!!': '!!}',
  '<?=': '?>',
  '<?php': '?>',
  '@php': '@endphp',
  '@verbatim': '@endverbatim',
};

/** Blade prints an unknown `@name` as text, but an application may define it. So it counts only at the start of a line. */
const OPENER =
  /\{\{--|\{\{|\{!!|<\?=|<\?php\b|\B@(?:php\b(?![ \t]*\()|verbatim\b|(?:if|else|elseif|unless|isset|empty|env|production|foreach|forelse|include\w*|yield|end[a-z]+)\b)|@(?<=^[ \t]{0,80}@)\w+/gm;

/** Laravel's Blade. */
export function parseBlade(source: SourceText, start: number): Statement[] {
  const { text } = source;
  const builder = new TreeBuilder();
  const scanner = new Scanner(source, { start, end: text.length }, 'php');
  for (let match; (match = findMatch(OPENER, text, scanner.offset));) {
    const [opener] = match;
    builder.add(createTextOutput(source, scanner.offset, match.index));
    scanner.offset = match.index + opener.length;
    const tag = scanner.getSpanFrom(match.index);
    const closer = opener === '@php' && scanner.peek(/\(/y) ? undefined : CLOSERS[opener];
    if (closer) {
      const closerIndex = text.indexOf(closer, tag.end);
      if (closerIndex === -1 && opener !== '<?php') throw createUnclosedError(tag);
      const code = { start: tag.end, end: closerIndex === -1 ? text.length : closerIndex };
      for (const statement of parseEnclosed(source, opener, code)) builder.add(statement);
      scanner.offset = Math.min(code.end + closer.length, text.length);
    } else {
      parseDirective(scanner, opener.slice(1), tag, builder);
    }
    // A directive compiles to PHP, whose `?>` consumes a newline.
    if (!opener.startsWith('{')) scanner.acceptAdjacent(/\r?\n/y);
  }
  builder.add(createTextOutput(source, scanner.offset, text.length));
  return builder.finish();
}

function parseEnclosed(source: SourceText, opener: string, code: Span): Statement[] {
  if (opener === '{{--') return [];
  if (opener === '@verbatim') return [createTextOutput(source, code.start, code.end)];
  const scanner = new Scanner(source, code, 'php');
  if (opener.endsWith('php')) return parseCode(scanner);
  const value = scanner.parseRest(parseExpression);
  return [{ type: 'output', value: opener === '{{' ? createCall('e', [value], value) : value }];
}

function parseDirective(scanner: Scanner, name: string, tag: Span, builder: TreeBuilder): void {
  const hasArguments = scanner.acceptAdjacent(/[ \t]*(?=\()/y) !== undefined;
  const openIf = (condition: Expression): void => builder.openBlock(tag, 'if', condition);
  const testEnvironment = (names: Expression): Expression =>
    createCall('environment', [createCall('app', [], tag), names], tag, true);
  switch (name) {
    case 'if':
      return openIf(parseCondition(scanner));
    case 'isset':
      return openIf(createCall('isset', [parseCondition(scanner)], tag));
    case 'unless':
    case 'empty':
      return hasArguments ? openIf(createNegation(parseCondition(scanner))) : builder.addElse(tag);
    case 'elseif':
      return builder.addElse(tag, parseCondition(scanner));
    case 'else':
      return builder.addElse(tag);
    case 'production':
      return openIf(testEnvironment(createWord(scanner, name, tag.start)));
    case 'env':
      return openIf(testEnvironment(parseCondition(scanner, parseExpressionList)));
    case 'php': {
      const { start, end } = parseCondition(scanner, (inner) => inner.fail());
      return parseCode(new Scanner(scanner.source, { start, end }, 'php')).forEach((statement) =>
        builder.add(statement),
      );
    }
    case 'foreach':
    case 'forelse': {
      scanner.expect(/\(/y);
      const { subject, names } = parseForeachHead(scanner);
      return builder.openBlock(tag, 'loop', subject, names);
    }
  }
  if (/^end(?:if|isset|unless|empty|production|env|foreach|forelse)$/.test(name)) return builder.close(tag);
  if (hasArguments && !scanner.accept(/\(\s*\)/y)) parseCondition(scanner);
  builder.add(createUnsupported(scanner.getSpanFrom(tag.start)));
}
