import type { SourceText } from '../context.ts';
import { createUnsupported, type Statement } from './syntax-tree.ts';
import { createTextOutput } from './tree-builder.ts';

/** `${NAME}` as in envsubst, any other `${…}` or `{$…}`, and the control tags of Smarty and Terraform. */
const PLACEHOLDER =
  /\$\{(\w+)\}|(\$\{|\{\$)[^{}\r\n]*\}|(?:%\{|\{\/?(?:if|else|elseif|foreach|include)\b)[^{}\r\n]*\}/g;

/** A template that has values but no logic that could be evaluated. */
export function parsePlaceholders(source: SourceText, start: number): Statement[] {
  const statements: Statement[] = [];
  let offset = start;
  for (const { 0: placeholder, 1: name, 2: valueOpener, index } of source.text.matchAll(PLACEHOLDER)) {
    const span = { start: index, end: index + placeholder.length };
    statements.push(
      createTextOutput(source, offset, index),
      name || valueOpener
        ? {
            type: 'output',
            value: name ? { type: 'variable', name, ...span } : { type: 'unparsed', ...span },
          }
        : createUnsupported(span),
    );
    offset = span.end;
  }
  return [...statements, createTextOutput(source, offset, source.text.length)];
}
