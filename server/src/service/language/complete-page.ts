import { CompletionItemKind } from 'vscode-languageserver-types';
import { containsOffset } from '../../base/span.ts';
import { metaNames, pageDirectives } from '../../catalog/page-directives.ts';
import { isUnderRightName } from '../../directives/effect.ts';
import { findAttribute, type Page, type RobotsTag } from '../../directives/page.ts';
import { formatDirectiveDoc } from './catalog-docs.ts';
import { getWordSpan, type Suggestions } from './suggestion.ts';

export function completePage(page: Page, offset: number): Suggestions | undefined {
  const tag = page.tags.find(({ content }) => content && containsOffset(content, offset));
  if (tag) return completeDirective(page.text, tag, offset);
  const name = page.metas
    .map((meta) => findAttribute(meta, 'name'))
    .find((attribute) => attribute && containsOffset(attribute.value, offset));
  if (!name || name.isComputed) return undefined;
  const items = [...metaNames].map(([label, audience]) => ({
    label,
    kind: CompletionItemKind.Value,
    markdown: audience(),
  }));
  return { span: name.value, items };
}

function completeDirective(
  text: string,
  { name: tagName, content, directives }: RobotsTag,
  offset: number,
): Suggestions {
  const span = getWordSpan(text, offset, /[\w-]/, content ?? { start: offset, end: offset });
  const current = directives.findLast(({ start }) => start <= offset);
  if (
    current?.known &&
    current.argument &&
    offset > current.name.end &&
    !text.slice(current.name.end, offset).includes(',')
  ) {
    const { argument } = current.known;
    const values = argument === 'number' ? ['-1', '0'] : argument === 'date' ? [] : (argument ?? []);
    return { span, items: values.map((label) => ({ label, kind: CompletionItemKind.Value })) };
  }
  const present = new Set(
    directives.filter(({ name }) => !containsOffset(name, offset)).map(({ key }) => key),
  );
  const items = [...pageDirectives]
    .filter(([key, known]) => !known.dead && !present.has(key))
    .filter(
      ([key, known]) => !tagName || isUnderRightName({ key, known, audience: tagName.text.toLowerCase() }),
    )
    .map(([name, directive]) => {
      const needsColon = directive.argument !== undefined && text[span.end] !== ':';
      const markdown = formatDirectiveDoc(name, directive);
      return {
        label: name,
        kind: CompletionItemKind.Keyword,
        text: needsColon ? `${name}:` : name,
        markdown,
        continues: needsColon && directive.argument !== 'date',
      };
    });
  return { span, items };
}
