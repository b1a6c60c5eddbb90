import type { SourceText } from '../context.ts';
import { parsePipeline } from './go-template.ts';
import { Scanner } from './scanner.ts';
import { createNegation, createUnsupported, type Expression, type Statement } from './syntax-tree.ts';
import { scanTags } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

/** Handlebars and Mustache. */
export function parseHandlebars(source: SourceText, start: number): Statement[] {
  const builder = new TreeBuilder();
  const tags = scanTags(
    source,
    start,
    {
      opener: /(\{\{\{|\{\{!--|\{\{)(~?)/g,
      getCloser: (opener) =>
        opener === '{{{' ? /(~?)\}\}\}/g : opener === '{{' ? /(~?)\}\}/g : /--(~?)\}\}/g,
      getTrimming: ({ opener, code }) =>
        opener === '{{!--' || new Scanner(source, code, 'go').peek(/[#^/!]|else\b/y)
          ? 'standalone-line'
          : undefined,
    },
    builder,
  );
  for (const tag of tags) {
    const scanner = new Scanner(source, tag.code, 'go');
    if (tag.opener === '{{!--' || scanner.accept(/!/y)) continue;
    const parseValue = (): Expression => scanner.parseRest(parsePipeline);
    if (scanner.accept(/\//y)) builder.close(tag);
    else if (scanner.accept(/else\s+if\b/y)) builder.addElse(tag, parseValue());
    else if (scanner.accept(/(?:else|\^)\s*$/y)) builder.addElse(tag);
    else if (scanner.accept(/#each\b/y)) builder.openBlock(tag, 'loop', parseValue(), ['this']);
    else if (scanner.accept(/#unless\b|\^/y)) builder.openBlock(tag, 'if', createNegation(parseValue()));
    else if (scanner.accept(/#(?:if\b|with\b)?/y)) builder.openBlock(tag, 'if', parseValue());
    else if (scanner.accept(/>|else\b/y)) builder.add(createUnsupported(tag));
    else builder.add({ type: 'output', value: parseValue() });
  }
  return builder.finish();
}
