import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { parseExpression, parseExpressionList } from './infix-expressions.ts';
import { Scanner, type JinjaDialect } from './scanner.ts';
import {
  createCall,
  createConstant,
  createNegation,
  createUnsupported,
  type Expression,
  type Statement,
} from './syntax-tree.ts';
import { scanTags, type TagSyntax } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

interface TagContext {
  readonly builder: TreeBuilder;
  readonly language: JinjaDialect;
  /** Those for which the template has an end tag. That tells a custom block from a custom tag. */
  readonly closedKeywords: ReadonlySet<string | undefined>;
}

const CLOSERS: Readonly<Record<string, RegExp>> = {
  '{{': /(-?)\}\}/g,
  '{%': /(?:(-)|[+~])?%\}/g,
  '{#': /(-?)#\}/g,
};

const OPENERS: Partial<Record<JinjaDialect, RegExp>> = {
  liquid: /(\{[{%])(-?)/g,
  // Django prints a comment that spans lines as text.
  django: /(\{[{%]|\{#(?=(?:(?!\{#).)*?#\}))/g,
};

/** Tags that print one value. */
const VALUE_TAG = /^(?:url|static|link|post_url|trans|translate|now|get_\w+|\w+_url)$/;

/** Blocks that print their body unchanged. */
const TRANSPARENT_BLOCK = /^(?:raw|verbatim|autoescape|language|localize|ifchanged|cache|spaceless)$/;

/** Liquid, and Jinja with its relatives: Django, Nunjucks and Twig. No keyword has conflicting meanings in them. */
export function parseJinja(source: SourceText, start: number, language: JinjaDialect): Statement[] {
  const { text } = source;
  const builder = new TreeBuilder();
  const createScanner = (code: Span): Scanner => new Scanner(source, code, language);
  const closedKeywords = new Set(text.matchAll(/\{%[-+~]?\s*end(\w+)/g).map(([, keyword]) => keyword));
  const syntax: TagSyntax = {
    opener: OPENERS[language] ?? /(\{[{%#])(?:(-)|[+~])?/g,
    getCloser: (opener) => CLOSERS[opener] as RegExp,
    getTrimming: ({ opener }) => (language === 'twig' && opener !== '{{' ? 'newline' : undefined),
    findVerbatimEnd({ opener, code }) {
      const keyword = opener === '{%' && createScanner(code).accept(/(?:raw|verbatim|comment)\b/y)?.[0];
      return keyword ? new RegExp(String.raw`\{%-?\s*end${keyword}\b`, 'g') : undefined;
    },
  };
  for (const tag of scanTags(source, start, syntax, builder)) {
    const scanner = createScanner(tag.code);
    if (tag.opener === '{{') builder.add({ type: 'output', value: parseOutput(scanner) });
    else if (tag.opener === '{#') continue;
    else if (!scanner.accept(/liquid\b/y)) parseTag(scanner, tag, { builder, language, closedKeywords });
    else
      for (const { 0: line, index } of text.slice(scanner.offset, scanner.end).matchAll(/\S.*/g)) {
        const span = { start: scanner.offset + index, end: scanner.offset + index + line.length };
        parseTag(createScanner(span), span, { builder, language, closedKeywords });
      }
  }
  return builder.finish();
}

/** Nunjucks escapes HTML in every type of file, unless the filter `safe` is applied. */
function parseOutput(scanner: Scanner): Expression {
  const isEscaped = scanner.syntax === 'nunjucks' && !scanner.peek(/[^]*?\|\s*safe\b/y);
  const value = scanner.parseRest(parseExpression);
  return isEscaped ? createCall('e', [value], value) : value;
}

/** Liquid separates the values of `when` with commas or with `or`. */
function parseWhenValues(scanner: Scanner): Expression {
  const splitAlternatives = (value: Expression): Expression[] =>
    value.type === 'call' && /^(?:list|or)$/.test(value.name)
      ? value.args.flatMap(splitAlternatives)
      : [value];
  const list = parseExpressionList(scanner);
  return createCall('list', splitAlternatives(list), list);
}

/** What a `for` with `nameCount` variables iterates over. Twig binds values, and keys or indexes, as `Block` does. */
function createLoopSubject(collection: Expression, nameCount: number, language: JinjaDialect): Expression {
  if (language === 'twig') return collection;
  if (nameCount > 2) return { type: 'unparsed', start: collection.start, end: collection.end };
  const name = nameCount === 2 ? 'unpack_pairs' : language === 'liquid' ? 'items' : 'iterate_keys';
  return createCall(name, [collection], collection);
}

/** The assignments of `with a=1 b=2` and of Django's `with 1 as a`. */
function parseWithAssignments(scanner: Scanner): Statement[] {
  const assignments: Statement[] = [];
  while (!scanner.isAtEnd) {
    const prefix = scanner.accept(/,?\s*(\w+)\s*=/y);
    const value = parseExpression(scanner);
    const [, name = ''] = prefix ?? scanner.expect(/as\s+(\w+)/y);
    assignments.push({ type: 'assign', name, value, isLocal: true });
  }
  return assignments;
}

function parseTag(scanner: Scanner, tag: Span, { builder, language, closedKeywords }: TagContext): void {
  const keyword = scanner.accept(/\w+|#/y)?.[0] ?? '';
  const parseValue = (): Expression => scanner.parseRest(parseExpression);
  switch (keyword) {
    case '#':
    case 'load':
    case 'import':
    case 'from':
    case 'layout':
      return;
    case 'if':
      return builder.openBlock(tag, 'if', parseValue());
    case 'unless':
      return builder.openBlock(tag, 'if', createNegation(parseValue()));
    case 'elif':
    case 'elsif':
    case 'elseif':
      return builder.addElse(tag, parseValue());
    case 'else':
    case 'empty':
      return builder.addElse(tag);
    case 'case':
      return builder.openCase(tag, parseValue());
    case 'when':
      return builder.addWhen(tag, scanner.parseRest(parseWhenValues));
    case 'for': {
      const names = scanner.expect(/(\w+(?:\s*,\s*\w+)*)\s+in\b/y)[1]?.split(/\s*,\s*/) ?? [];
      const collection = parseValue();
      // In this position an `if` without `else` filters the items, except in Nunjucks.
      const [filter, items, alternate] =
        collection.type === 'call' && collection.name === 'cond' ? collection.args : [];
      const isFiltered =
        language !== 'nunjucks' &&
        filter &&
        items &&
        items.start < filter.start &&
        alternate?.type === 'constant';
      const subject = createLoopSubject(isFiltered ? items : collection, names.length, language);
      return isFiltered
        ? builder.openFilteredLoop(tag, subject, names.reverse(), filter)
        : builder.openBlock(tag, 'loop', subject, names.reverse());
    }
    case 'assign':
    case 'set':
    case 'capture': {
      const assignment = scanner.accept(/([\w-]+)\s*(=|$)/y);
      if (!assignment?.[1]) return builder.add(createUnsupported(tag));
      const isLocal = language === 'jinja';
      if (!assignment[2]) return builder.openCapture(tag, assignment[1], isLocal);
      return builder.add({ type: 'assign', name: assignment[1], value: parseValue(), isLocal });
    }
    case 'with': {
      const statements = scanner.attempt(() => parseWithAssignments(scanner)) ?? [createUnsupported(tag)];
      builder.openBlock(tag, 'scope', createConstant(true, tag));
      return statements.forEach((statement) => builder.add(statement));
    }
    case 'block':
      return builder.openBlock(tag, 'scope', createConstant(true, tag));
    case 'echo':
      return builder.add({ type: 'output', value: parseValue() });
    case 'break':
    case 'continue':
      return builder.add({ type: keyword });
    case 'comment':
    case 'macro':
      return builder.openConstantBlock(tag, false);
  }
  if (keyword.startsWith('end')) return builder.close(tag);
  if (TRANSPARENT_BLOCK.test(keyword)) return builder.openConstantBlock(tag, true);
  if (VALUE_TAG.test(keyword) && !closedKeywords.has(keyword)) {
    const value: Expression = { type: 'unparsed', start: tag.start, end: tag.end };
    const name = /\sas\s+(\w+)\s*$/.exec(scanner.source.text.slice(scanner.offset, scanner.end))?.[1];
    return builder.add(name ? { type: 'assign', name, value } : { type: 'output', value });
  }
  builder.add(createUnsupported(tag));
  if (closedKeywords.has(keyword)) builder.openConstantBlock(tag, false);
}
