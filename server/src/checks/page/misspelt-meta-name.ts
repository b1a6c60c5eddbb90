import { mapDefined } from '../../base/collections.ts';
import { t } from '../../base/message.ts';
import { findClosestMatch } from '../../base/spelling.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { findSimilarCrawler, findCrawler, splitCrawlerNames } from '../../catalog/crawler-lookup.ts';
import { metaNames } from '../../catalog/page-directives.ts';
import { findAttribute, type Page } from '../../directives/page.ts';
import { holdsDirective, isRobotsName } from '../../directives/html/meta-tag.ts';
import type { Token } from '../../directives/directive-list.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

export const misspeltMetaName = defineCheck({
  id: 'misspelt-meta-name',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'A meta tag or header addresses a misspelt crawler name.',
  },
  *run({ page }) {
    for (const name of findUnknownNames(page)) {
      if (splitCrawlerNames(name.text).filter((part) => isRobotsName(part, '')).length > 1) {
        yield {
          span: name,
          message: t('Search engines ignore this: a tag takes one name. Give each a tag of its own.'),
        };
        continue;
      }
      const intendedName = findIntendedName(name.text);
      if (intendedName === undefined) continue;
      yield {
        span: name,
        message: t(
          'Search engines ignore this: none answers to the name {0}. Write {1}.',
          formatCodeSpan(name.text),
          formatCodeSpan(intendedName),
        ),
        fixes: () => createRewriteFixes(name, intendedName),
      };
    }
  },
});

/** The meta names and header prefixes that have directives, but name no crawler. */
function findUnknownNames({ metas, tags }: Page): Token[] {
  const names = mapDefined(metas, (meta) => {
    const [name, content = ''] = [findAttribute(meta, 'name'), findAttribute(meta, 'content')?.value.text];
    const isUnknown =
      name && !name.isComputed && holdsDirective(content) && !isRobotsName(name.value.text, content);
    return isUnknown && /^[\w ,.-]+$/.test(name.value.text) ? name.value : undefined;
  });
  const prefixes = tags
    .flatMap((tag) => tag.prefixes)
    .filter(({ text }) => !findCrawler(text) && !metaNames.has(text.toLowerCase()));
  return [...names, ...prefixes];
}

function findIntendedName(name: string): string | undefined {
  if (/^(?:x-)?robots?(?:[.-]?txt|-tag)$/i.test(name)) return 'robots';
  const getMaxDistance = ({ length }: string): number => (length >= 9 ? 2 : 1);
  return (
    findClosestMatch(name.toLowerCase(), metaNames.keys(), getMaxDistance) ??
    findSimilarCrawler(name)?.name.toLowerCase()
  );
}
