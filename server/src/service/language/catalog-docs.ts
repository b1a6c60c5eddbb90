import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import type { Crawler } from '../../catalog/crawler.ts';
import type { Field } from '../../catalog/fields.ts';
import { engines, type PageDirective } from '../../catalog/page-directives.ts';
import { purposeLabels } from '../../catalog/purposes.ts';

/** Renders catalogue rows as Markdown, for hover and completion alike. */

export function joinParagraphs(...parts: readonly (Message | false | undefined)[]): Message {
  return joinMessages(parts, '\n\n');
}

function formatSourceLink(url: string): Message {
  return concat`${t('Source:')} [${new URL(url).host}](${url})`;
}

export function formatFieldDoc({ name, meaning, readBy, example, source }: Field): Message {
  return joinParagraphs(
    concat`**${formatCodeSpan(name)}** ${meaning()}`,
    concat`${t('Who reads it:')} ${readBy()}`,
    `\`\`\`robots-txt\n${example}\n\`\`\``,
    formatSourceLink(source),
  );
}

/** @param groupExplanation Which group it obeys. */
export function formatCrawlerDoc(crawler: Crawler, groupExplanation?: Message): Message {
  const {
    name,
    operator,
    purpose,
    obeys,
    crawlDelay,
    status,
    successor,
    fallbacks,
    skipsWildcard,
    note,
    source,
  } = crawler;
  const obedience = {
    yes: t('Obeys robots.txt.'),
    partly: t('Does not always obey robots.txt.'),
    no: t('Does not obey robots.txt.'),
  };
  const facts = [
    status === 'retired' &&
      (successor === undefined ? t('Retired.') : t('Retired; its successor is {0}.', successor)),
    crawler.controlOnly
      ? t('Fetches nothing itself.')
      : obeys
        ? obedience[obeys]
        : t('It is not known whether it obeys robots.txt.'),
    crawlDelay !== undefined && (crawlDelay ? t('Honours Crawl-delay.') : t('Ignores Crawl-delay.')),
    fallbacks && t('Without a group of its own it obeys that of {0}.', formatList(fallbacks)),
    skipsWildcard && t('Never obeys the `*` group.'),
  ];
  const heading = [
    `**${formatCodeSpan(name)}**`,
    operator,
    purpose && purpose !== 'other' && purposeLabels[purpose](),
  ];
  return joinParagraphs(
    joinMessages(heading, ' · '),
    groupExplanation,
    joinMessages(facts),
    note?.(),
    formatSourceLink(source),
  );
}

export function formatDirectiveDoc(
  name: string,
  { meaning, support, remarks, source }: PageDirective,
): Message {
  const labels = {
    yes: t('honours it'),
    default: t('does so by default'),
    retired: t('no longer honours it'),
    unconfirmed: t('unconfirmed'),
  };
  const byEngine = engines.map(
    (engine) =>
      concat`- **${engine}**: ${support[engine] ? labels[support[engine]] : t('not in its documentation')}`,
  );
  return joinParagraphs(
    concat`**${formatCodeSpan(name)}** ${meaning()}`,
    joinMessages(byEngine, '\n'),
    remarks?.(),
    formatSourceLink(source),
  );
}
