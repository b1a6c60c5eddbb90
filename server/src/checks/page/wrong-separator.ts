import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { pageDirectives } from '../../catalog/page-directives.ts';
import { findSimilarDirective } from '../../directives/directive-list.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

const MAX_LIST_LENGTH = 200;

export const wrongSeparator = defineCheck({
  id: 'wrong-separator',
  meta: {
    target: 'directive',
    severity: 'error',
    description: 'Directives or their arguments have the wrong separator.',
  },
  run({ directive, tag, page: { text } }) {
    const { start, end, known, argument } = directive;
    const isWellFormed = known && (known.argument === 'date' || !argument);
    if (isWellFormed || end - start > MAX_LIST_LENGTH) return undefined;
    const sourceText = text.slice(start, end);
    // `no index` and `max_snippet:5` are one misspelt value, not two.
    if (
      !known &&
      findSimilarDirective(directive.name.text) &&
      !/[;|/&+.=:]$|(?:=|[^:] )-?\d/.test(sourceText)
    )
      return undefined;
    const items = parseItems(sourceText);
    const corrected = items?.join(tag.separator);
    if (
      !items ||
      corrected === undefined ||
      corrected === sourceText ||
      (known?.argument && items.length === 1)
    )
      return undefined;
    return {
      span: directive,
      severity: /\bno(?:index|ne|follow)\b/.test(corrected) ? 'error' : 'warning',
      message: t(
        'Search engines may not understand this: only commas separate values, and only a colon comes before an argument. Write {0}.',
        formatCodeSpan(corrected),
      ),
      fixes: () => createRewriteFixes(directive, corrected),
    };
  },
});

/** The values in a text with any separators, or undefined if one of its words is no value. */
function parseItems(sourceText: string): string[] | undefined {
  const words = sourceText.split(/[\s;|/&+.=:，、]+/).filter((word) => !/^(?:and|true|yes|)$/i.test(word));
  const items: string[] = [];
  for (let word; (word = words.shift());) {
    const name = findSimilarDirective(word);
    if (name === undefined) return undefined;
    items.push(
      pageDirectives.get(name)?.argument && words.length > 0 ? `${name}:${words.shift() ?? ''}` : name,
    );
  }
  return items.length > 0 ? items : undefined;
}
