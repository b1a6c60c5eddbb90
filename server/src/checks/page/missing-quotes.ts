import { t } from '../../base/message.ts';
import { findAttribute, type Element } from '../../directives/page.ts';
import { holdsDirective, isRobotsName } from '../../directives/html/meta-tag.ts';
import type { CheckResult } from '../diagnostic.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';
import { getHeaderResults } from './header-errors.ts';

export const missingQuotes = defineCheck({
  id: 'missing-quotes',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'A list of directives has missing or unclosed quotes.',
  },
  *run({ page }) {
    yield* getHeaderResults(page, 'missing-quotes');
    for (const meta of page.metas) {
      const result = findUnclosedQuote(meta) ?? findUnquotedList(meta, page.text);
      if (result) yield result;
    }
  },
});

/** A value that lacks its closing quote runs on into the next attribute or tag. */
function findUnclosedQuote(meta: Element): CheckResult | undefined {
  const [name, content] = [findAttribute(meta, 'name'), findAttribute(meta, 'content')];
  if (!name || name.isComputed || content?.isComputed) return undefined;
  const [firstWord = ''] = name.value.text.split(' ', 1);
  const unclosedAttribute = /^\S+ content=$/.test(name.value.text)
    ? name
    : content?.value.text.includes('>')
      ? content
      : undefined;
  if (!unclosedAttribute || !isRobotsName(firstWord, content?.value.text ?? '')) return undefined;
  const end =
    unclosedAttribute.value.start +
    unclosedAttribute.value.text.search(unclosedAttribute === name ? / / : / ?\/?>/);
  return {
    span: { start: unclosedAttribute.start, end },
    message: t('Search engines misread this tag: the closing quote of this value is missing.'),
  };
}

/** In `content=noindex, nofollow` the second value becomes an attribute of its own. */
function findUnquotedList(meta: Element, text: string): CheckResult | undefined {
  const [name, content] = [findAttribute(meta, 'name'), findAttribute(meta, 'content')];
  if (!name || !content || content.isComputed || !isRobotsName(name.value.text, content.value.text))
    return undefined;
  const last = meta.attributes.findLast(
    (other) => other.start >= content.end && other.value.text === '' && holdsDirective(other.name),
  );
  if (!last || /[“”‘’]/.test(content.value.text)) return undefined;
  const span = { start: text.indexOf('=', content.nameSpan.end) + 1, end: last.nameSpan.end };
  const values = text
    .slice(span.start, span.end)
    .split(/["',\s]+/)
    .filter(Boolean);
  return {
    span,
    message: t('Only the first of these values counts. Put one pair of quotes around the list.'),
    fixes: () => createRewriteFixes(span, `"${values.join(', ')}"`),
  };
}
