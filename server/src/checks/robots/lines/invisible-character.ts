import { t } from '../../../base/message.ts';
import { createReplacement, createSpan } from '../../../base/span.ts';
import { decidesCrawling } from '../../../catalog/fields.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { getAgentNames } from '../../../robots/syntax/groups.ts';
import { getContentSpan, hasContent, parseLines, type Line } from '../../../robots/syntax/lines.ts';
import type { Severity } from '../../diagnostic.ts';
import { defineCheck } from '../../check.ts';

/** `ï»¿` is a byte order mark that went through a wrong encoding. */
const INVISIBLE = /ï»¿|(?![\t ])[\p{Cf}\p{Cc}\p{Z}]/gu;

export const invisibleCharacter = defineCheck({
  id: 'invisible-character',
  meta: {
    target: 'line',
    fields: 'all',
    severity: 'error',
    description: 'A directive contains an invisible character.',
  },
  run({ line, file }) {
    const content = file.getLineContent(line);
    if (!/[^\t -~]/.test(content)) return undefined;
    let first: { character: string; index: number } | undefined;
    const cleaned = content
      .replace(INVISIBLE, (character, index: number) => {
        if (isPartOfWord(content, index)) return character;
        first ??= { character, index };
        return /\p{Z}/u.test(character) ? ' ' : '';
      })
      .trim();
    const [intended] = parseLines(cleaned);
    if (!first || !intended) return undefined;

    const name = `U+${(first.character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
    const severity = getSeverity(line, intended);
    const what =
      first.character === 'ï»¿' ? t('a garbled byte order mark') : t('the invisible character {0}', name);
    return {
      span: hasContent(intended)
        ? getContentSpan(line)
        : createSpan(line.nameStart + first.index, first.character),
      severity,
      message:
        severity === 'hint'
          ? t('Crawlers skip this line, which holds nothing but {0}.', what)
          : t('Crawlers misread this line because of {0}. Retype it with plain characters.', what),
      fixes: () => [
        {
          title: t('Remove the invisible characters'),
          edits: [createReplacement(getContentSpan(line), cleaned.replace(/^([^:]*:) +/, '$1 '))],
          ...(hasContent(intended) && { changes: 'crawling' }),
        },
      ],
    };
  },
});

/** Persian words and emoji hold joiners, and Japanese names wide spaces. In a path they are deliberate. */
function isPartOfWord(content: string, index: number): boolean {
  return /^[^\0-\xFF\p{Cf}\p{Z}](?:\u200C|\u200D|\u3000)[^\0-\xFF\p{Cf}\p{Z}]$/u.test(
    content.slice(Math.max(0, index - 1), index + 2).replace(/[\uD800-\uDFFF]/g, '字'),
  );
}

function getSeverity(line: Line, intended: Line): Severity {
  if (!hasContent(intended)) return 'hint';
  const isAcceptedByGoogle =
    line.lenientField === 'user-agent' &&
    getAgentNames(line, dialects.google)[0] === intended.value.toLowerCase();
  return !isAcceptedByGoogle && (decidesCrawling(intended.field) || intended.field === 'sitemap')
    ? 'error'
    : 'warning';
}
