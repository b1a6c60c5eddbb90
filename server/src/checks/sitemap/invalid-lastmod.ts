import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { TextEdit } from '../../base/span.ts';
import { isPlaceholder } from '../../sitemap/entry-url.ts';
import { isProtocolFormat } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { createFixes, replaceWithin, reportOccurrences } from './sitemap-check.ts';

/** https://www.w3.org/TR/NOTE-datetime, and the date with a time zone that sitemap.xsd accepts. */
const W3C_DATETIME =
  /^(\d{4})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01])(?:(?:T(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d))?)?)?$/;

/** A date that starts with its year is unambiguous. */
const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:(Z|UTC|GMT)|([+-]\d\d):?(\d\d)?)?)?$/;

export const invalidLastmod = defineCheck({
  id: 'invalid-lastmod',
  meta: { target: 'sitemap', severity: 'warning', description: 'A `lastmod` is not a W3C date.' },
  run({ text, sitemap: { format, entries }, isFetched }) {
    const fields = (isProtocolFormat(format) ? entries : []).flatMap(({ lastmod }) =>
      lastmod && !isW3cDatetime(lastmod.text) && (isFetched || !isPlaceholder(lastmod.text)) ? lastmod : [],
    );
    const createEdits = (): TextEdit[] =>
      fields.flatMap((field) => {
        const converted = convertDatetime(field.text);
        return converted === undefined ? [] : replaceWithin(text, field, field.text, converted);
      });
    return reportOccurrences(fields, {
      message: t(
        'Search engines ignore the date {0}. Write a date such as `2025-03-02`, or a time with its zone such as `2025-03-02T14:30:00Z`.',
        formatCodeSpan(fields[0]?.text ?? ''),
      ),
      fixes: () => createFixes(text, createEdits(), { title: t('Write the dates in W3C format') }),
    });
  },
});

function isW3cDatetime(text: string): boolean {
  const [match, year, month, day = '01'] = W3C_DATETIME.exec(text) ?? [];
  if (match === undefined) return false;
  return (
    day <= '28' ||
    new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day)
  );
}

/** A time without a zone is dropped, since the zone cannot be known. */
function convertDatetime(text: string): string | undefined {
  const [, year, month = '', day = '', time, utc, hours, minutes = '00'] = YEAR_FIRST.exec(text) ?? [];
  const zone = utc ? 'Z' : hours && `${hours}:${minutes}`;
  const converted = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}${zone ? `T${time}${zone}` : ''}`;
  return isW3cDatetime(converted) ? converted : undefined;
}
