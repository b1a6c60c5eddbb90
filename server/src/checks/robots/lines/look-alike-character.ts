import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { decidesCrawling, findField, isRuleField } from '../../../catalog/fields.ts';
import { getNameSpan, getValueSpan, type Line } from '../../../robots/syntax/lines.ts';
import { createReplacementFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Cyrillic and Greek letters, dashes and stars that Unicode does not itself equate with ASCII. */
const HOMOGLYPHS = 'аеорсухіѕԁАВЕКМНОРСТХЅοΑΒΕΟ‐‑‒–—−∗⁎✱∕⁄';
const ASCII_EQUIVALENTS = 'aeopcyxisdABEKMHOPCTXSoABEO------***//';

export const lookAlikeCharacter = defineCheck({
  id: 'look-alike-character',
  meta: {
    target: 'line',
    fields: 'all',
    severity: 'error',
    description: 'A directive contains a character that only looks like ASCII.',
  },
  run({ line, file }) {
    if (line.separator !== 'colon' || !/[^\0-\x7F]/.test(file.getLineContent(line))) return undefined;
    const field = line.field ?? findField(toAscii(line.name).toLowerCase());
    if (!field) return undefined;
    const [span, written, intended] = line.field
      ? [getValueSpan(line), line.value, findIntendedValue(line)]
      : [getNameSpan(line), line.name, toAscii(line.name)];
    const homoglyph = Array.from(written).find((character) => !intended.includes(character));
    if (homoglyph === undefined) return undefined;
    return {
      span,
      severity: decidesCrawling(field) || field === 'sitemap' ? 'error' : 'warning',
      message: t(
        'Crawlers do not recognize this: {0} only looks like {1}. Write {2}.',
        formatCodeSpan(homoglyph),
        formatCodeSpan(toAscii(homoglyph)),
        formatCodeSpan(intended),
      ),
      fixes: () => [createReplacementFix(span, intended, { changes: 'crawling' })],
    };
  },
});

function toAscii(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[^\0-\x7F]/g, (character) => ASCII_EQUIVALENTS[HOMOGLYPHS.indexOf(character)] ?? character);
}

/** A path may contain any letter, so only syntax characters and a single Cyrillic letter in a Latin word are replaced. */
function findIntendedValue({ field, value }: Line): string {
  if (isRuleField(field)) {
    return value
      .replace(/^[／∕⁄].*|[＊∗⁎✱]|＄$/g, (text) => text.replace(/[／∕⁄＊∗⁎✱＄]/g, toAscii))
      .replace(
        /(?<![\u0400-\u04FF])[\u0400-\u04FF](?![\u0400-\u04FF])(?:(?=[a-z]{2})|(?<=[a-z]{2}.))/g,
        toAscii,
      );
  }
  const plain = toAscii(value);
  return field === 'user-agent' && (plain === '*' || findCrawler(plain)) ? plain : value;
}
