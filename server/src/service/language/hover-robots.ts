import { concat, t, type Message } from '../../base/message.ts';
import { createSpan, containsOffset, type Span } from '../../base/span.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { findCrawler, resolveCrawler, splitCrawlerNames } from '../../catalog/crawler-lookup.ts';
import { fields, isRuleField } from '../../catalog/fields.ts';
import { vocabularies } from '../../catalog/preferences.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import { explainGroup } from '../../robots/explain/explain-verdict.ts';
import { findLineAtOffset, getNameSpan, getValueSpan, type Line } from '../../robots/syntax/lines.ts';
import { compilePattern, escapePattern } from '../../robots/matching/pattern.ts';
import { describePattern, generateExamplePaths } from '../../robots/explain/describe-pattern.ts';
import { parsePreferences } from '../../robots/syntax/preferences.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import { formatCrawlerDoc, formatFieldDoc, joinParagraphs } from './catalog-docs.ts';

export interface Explanation {
  readonly span: Span;
  readonly markdown: Message;
}

export function findRobotsHover(file: RobotsFile, offset: number): Explanation | undefined {
  const line = findLineAtOffset(file.maskedRobots.lines, offset);
  const field = line?.field ?? line?.lenientField;
  if (!line || !field) return undefined;
  // The colon has no hover, so that "Test URL" can show its explanation there alone.
  if (offset >= line.nameStart && offset < getNameSpan(line).end)
    return { span: getNameSpan(line), markdown: formatFieldDoc(fields[field]) };
  if (line.value === '' || !containsOffset(getValueSpan(line), offset) || file.hasTemplateSyntax(line))
    return undefined;

  if (isRuleField(field)) return getPatternHover(line, field, offset);
  if (field === 'user-agent') return findAgentHover(line, file);
  if (field !== 'content-signal' && field !== 'content-usage') return undefined;
  const preference = parsePreferences(line).findLast(({ start }) => start <= offset);
  const key = vocabularies[field].keys.find(({ name }) => name === preference?.key);
  return (
    key &&
    preference && {
      span: createSpan(preference.start, key.name),
      markdown: concat`**${formatCodeSpan(key.name)}** ${key.meaning()}`,
    }
  );
}

function findAgentHover(line: Line, { maskedRobots }: RobotsFile): Explanation | undefined {
  const span = getValueSpan(line);
  if (line.value === '*') {
    const markdown = joinParagraphs(
      concat`**\`*\`** ${t('Every crawler that has no group of its own. A crawler that the file names ignores this group completely.')}`,
      t('A few crawlers, such as AdsBot-Google, never obey it and must be named.'),
    );
    return { span, markdown };
  }
  // The line is invalid if it lists several crawlers, and its diagnostic says which of them obeys it.
  if (line.value.trim() === '' || splitCrawlerNames(line.value).length > 1) return undefined;
  const crawler = resolveCrawler(line.value);
  const groupExplanation = explainGroup(maskedRobots, maskedRobots.getCrawlerView(crawler), crawler);
  const known = findCrawler(crawler.name);
  const unknown = t('This crawler is not in our catalogue. It is assumed to follow RFC 9309.');
  return {
    span,
    markdown: known
      ? formatCrawlerDoc(known, groupExplanation)
      : joinParagraphs(concat`**${formatCodeSpan(crawler.name)}** ${unknown}`, groupExplanation),
  };
}

function getPatternHover(line: Line, field: 'allow' | 'disallow', offset: number): Explanation {
  const index = offset - line.valueStart;
  const symbol = findSymbolDoc(line.value, index);
  const meaning = formatPatternDoc(line.value, field);
  return symbol === undefined
    ? { span: getValueSpan(line), markdown: meaning }
    : { span: { start: offset, end: offset + 1 }, markdown: joinParagraphs(symbol, '---', meaning) };
}

function findSymbolDoc(value: string, index: number): Message | undefined {
  const isLast = index === value.length - 1;
  if (value[index] === '*') {
    const atEnd = t(
      'At the end it matches nothing extra, but it makes the rule longer, which can decide a conflict.',
    );
    return concat`**\`*\`** ${t('Wildcard: any run of characters, slashes included, or none at all.')}${isLast ? concat` ${atEnd}` : ''}`;
  }
  if (value[index] !== '$') return undefined;
  return isLast
    ? concat`**\`$\`** ${t('The end of the URL: nothing may follow, not even a query.')}`
    : concat`**\`$\`** ${t('A plain dollar sign here. It means the end of the URL only as the last character of a rule.')}`;
}

function formatPatternDoc(value: string, field: 'allow' | 'disallow'): Message {
  const pattern = compilePattern(escapePattern(value), dialects.google);
  if (!pattern) return t('This matches nothing: every path starts with `/`.');
  const { hits, misses } = generateExamplePaths(pattern);
  if (hits.length === 0)
    return t('This matches nothing: crawlers send some of these characters in another form.');
  const formatPaths = (paths: readonly string[]): string =>
    paths.map((path) => formatCodeSpan(path)).join(', ');
  const description = describePattern(pattern);
  return joinParagraphs(
    field === 'allow'
      ? t('Allows {0}, unless a longer rule blocks it.', description)
      : t('Blocks {0}, unless an Allow rule that is at least as long matches too.', description),
    concat`**${t('Matches:')}** ${formatPaths(hits)}`,
    misses.length > 0 && concat`**${t('Does not match:')}** ${formatPaths(misses)}`,
  );
}
