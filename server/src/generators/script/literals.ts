import type { StringLiteral, TemplateElement } from '@babel/types';
import { createComputed, createLiteral, type Segment } from '../mapped-text.ts';
import type { Runtime } from './runtime.ts';
import { StringValue } from './string-value.ts';
import type { Scope } from './values.ts';

/** An escape sequence, or a line end that a template literal normalizes. */
const ESCAPE = /\\(?:u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|[^])|\r\n?/gi;

const ESCAPED_CHARACTERS = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' }));

function decodeEscape(escape: string): string {
  if (escape.startsWith('\r')) return '\n';
  const body = escape.slice(1);
  if (/^[\r\n\u2028\u2029]/.test(body)) return '';
  if (/^[ux]./.test(body)) return String.fromCodePoint(parseInt(body.replace(/[ux{}]/g, ''), 16));
  return /^[0-7]/.test(body)
    ? String.fromCharCode(parseInt(body, 8))
    : (ESCAPED_CHARACTERS.get(body) ?? body);
}

/**
 * The value of a string literal or of one part of a template literal.
 * @param isRaw Escape sequences are kept, as by `String.raw`.
 */
export function evaluateStringLiteral(
  runtime: Runtime,
  node: StringLiteral | TemplateElement,
  scope: Scope,
  isRaw = false,
): StringValue {
  const { uri, start, end } = scope.getSite(node);
  const quoteLength = node.type === 'StringLiteral' ? 1 : 0;
  const quote = quoteLength ? scope.file.text[start] : '`';
  const contentStart = start + quoteLength;
  const content = scope.file.text.slice(contentStart, end - quoteLength);
  runtime.consumeSteps(content.length / 256);
  const segments: Segment[] = [];
  let offset = 0;
  for (const { 0: escape, index } of content.matchAll(isRaw ? /\r\n?/g : ESCAPE)) {
    runtime.consumeSteps();
    const source = { uri, start: contentStart + index, end: contentStart + index + escape.length };
    segments.push(createLiteral(content.slice(offset, index), uri, contentStart + offset, quote));
    segments.push(createComputed(decodeEscape(escape), source));
    offset = index + escape.length;
  }
  segments.push(createLiteral(content.slice(offset), uri, contentStart + offset, quote));
  return new StringValue(segments);
}
