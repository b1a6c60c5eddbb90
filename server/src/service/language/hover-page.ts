import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import { containsOffset } from '../../base/span.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { findCrawler } from '../../catalog/crawler-lookup.ts';
import { engines, metaNames, type Engine } from '../../catalog/page-directives.ts';
import { getTagsInSameBranch, getRestrictions } from '../../directives/effect.ts';
import type { Page, RobotsTag } from '../../directives/page.ts';
import { formatCrawlerDoc, formatDirectiveDoc, joinParagraphs } from './catalog-docs.ts';
import type { Explanation } from './hover-robots.ts';

export function findPageHover(page: Page, offset: number, now: number): Explanation | undefined {
  const tag = page.tags.find((candidate) => containsOffset(candidate, offset));
  if (!tag) return undefined;
  const directive = tag.directives.find((candidate) => containsOffset(candidate, offset));
  if (directive)
    return (
      directive.known && { span: directive, markdown: formatDirectiveDoc(directive.key, directive.known) }
    );

  const prefix = tag.prefixes.find((candidate) => containsOffset(candidate, offset));
  const crawler = prefix && findCrawler(prefix.text);
  if (crawler) return { span: prefix, markdown: formatCrawlerDoc(crawler) };
  return { span: tag, markdown: describeCombinedEffect(page, tag, now) };
}

function describeCombinedEffect(page: Page, tag: RobotsTag, now: number): Message {
  if (!tag.content) return t('The value is computed, so what it does cannot be told from this file.');
  const tags = getTagsInSameBranch(page, tag);
  const audience = tag.name && metaNames.get(tag.name.text.toLowerCase());
  return joinParagraphs(
    concat`**${tag.name ? t('What the robots tags of this page do together') : t('What this header does')}**`,
    joinMessages(
      engines.map((engine) => concat`- **${engine}**: ${describeEngineEffect(engine, tags, now)}`),
      '\n',
    ),
    audience && concat`${t('This tag addresses:')} ${audience()}`,
    tag.name &&
      (tags.length < page.tags.length || tags.some((other) => !other.content)) &&
      t('Computed values, and tags in other branches of the template, are left out.'),
  );
}

function describeEngineEffect(engine: Engine, tags: readonly RobotsTag[], now: number): Message {
  const restrictions = getRestrictions(engine, tags, now);
  const hasRestriction = (key: string): boolean =>
    restrictions.some((restriction) => restriction.key === key);
  const others = restrictions
    .filter(({ key }) => key !== 'noindex' && key !== 'nofollow')
    .map(({ key, directive: { argument } }) => formatCodeSpan(argument ? `${key}:${argument.text}` : key));
  return joinMessages(
    [
      hasRestriction('noindex') ? t('not indexed') : t('may be indexed'),
      hasRestriction('nofollow') ? t('links not followed') : t('links followed'),
      ...others,
    ],
    ', ',
  );
}
