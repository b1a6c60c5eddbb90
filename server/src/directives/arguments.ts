import type { PageDirective } from '../catalog/page-directives.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?`;
const MONTH = `(?<month>${MONTHS.join('|')})[a-z]*\\.?`;
const TIME = String.raw`(?:(?:t|,?\s+)(?<hour>[01]?\d|2[0-4]):(?<minute>[0-5]\d)(?::(?<second>[0-6]\d)(?:\.\d+)?)?(?:\s*(?<meridiem>[ap])m)?)?`;
const BASIC_TIME = String.raw`t(?<hour>[01]\d|2[0-4])(?<minute>[0-5]\d)(?<second>[0-6]\d)?`;
const ZONE = String.raw`(?:\s*(?<zone>[a-z]{1,4})?(?:(?<sign>[+-])(?<zoneHours>\d\d)(?::?(?<zoneMinutes>\d\d))?)?)?`;
const BASIC_DATE = String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)`;

/** ISO 8601, RFC 822 and RFC 850, the American order, and asctime. `Date.parse` accepts "soon 1" and rejects `20200625`. */
const DATE_FORMATS = [
  String.raw`(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d?)${TIME}`,
  BASIC_DATE + TIME,
  BASIC_DATE + BASIC_TIME,
  String.raw`${WEEKDAY}(?<day>\d\d?)[\s-]+${MONTH}[\s-]+(?<year>\d{4}|\d\d)${TIME}`,
  String.raw`${WEEKDAY}${MONTH}\s+(?<day>\d\d?),?\s+(?<year>\d{4})${TIME}`,
  String.raw`${WEEKDAY}${MONTH}\s+(?<day>\d\d?)${TIME}${ZONE.replace(/\?<\w+>/g, '?:')},?\s+(?<year>\d{4})`,
].map((date) => new RegExp(`^${date}${ZONE}$`, 'i'));

const MAX_DATE_LENGTH = 100;

/** In hours. Any other zone counts as UTC, as RFC 5322 says, which is wrong by less than a day. */
// prettier-ignore
const ZONE_OFFSETS: Readonly<Record<string, number>> = {
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7,
  bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9, aest: 10, aedt: 11,
};

export function isValidArgument(expected: NonNullable<PageDirective['argument']>, text: string): boolean {
  if (expected === 'number') return /^(?:-1|\d+)$/.test(text);
  return expected === 'date' ? parseDate(text) !== undefined : expected.includes(text.toLowerCase());
}

/** Milliseconds since the epoch, or undefined if `text` is not a date. A date without a zone is in UTC. */
export function parseDate(text: string): number | undefined {
  if (text.length > MAX_DATE_LENGTH) return undefined;
  const parts = DATE_FORMATS.map((format) => format.exec(text.toLowerCase())?.groups).find(Boolean);
  if (!parts) return undefined;
  const { month = '', meridiem, zone = '', sign } = parts;
  const getNumber = (name: string): number => Number(parts[name] ?? 0);
  const century = parts.year?.length === 2 ? (getNumber('year') < 70 ? 2000 : 1900) : 0;
  const monthIndex = /^\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month);
  const date = new Date(Date.UTC(century + getNumber('year'), monthIndex, getNumber('day')));
  if (date.getUTCMonth() !== monthIndex || date.getUTCDate() !== getNumber('day')) return undefined;
  const hour = meridiem ? (getNumber('hour') % 12) + (meridiem === 'p' ? 12 : 0) : getNumber('hour');
  const offsetMinutes = sign
    ? Number(`${sign}1`) * (60 * getNumber('zoneHours') + getNumber('zoneMinutes'))
    : 60 * (ZONE_OFFSETS[zone] ?? 0);
  return date.setUTCHours(hour, getNumber('minute') - offsetMinutes, getNumber('second'));
}
