const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
const DIGIT_ZERO = 48;

const COMMON_LOG_TIME = /^\d\d\/\w{3}\/\d{4}[: ]\d\d:\d\d:\d\d(?:\.\d+)?(?: ?[+-]\d{4})?$/;
const ISO_TIME = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(Z|[+-]\d\d:?\d\d)?/;

/** Epoch times below this are seconds or milliseconds. It is the year 5138 in seconds, and 1973 in milliseconds. */
const MAX_EPOCH_SECONDS = 1e11;

/** Milliseconds since the epoch, or NaN. A time without an offset is UTC. */
export function parseTimestamp(value: string): number {
  if (COMMON_LOG_TIME.test(value)) return parseCommonLogTime(value);
  const iso = ISO_TIME.exec(value);
  if (iso) return Date.parse(`${iso[1]}-${iso[2]}-${iso[3]}T${iso[4]}${iso[5] ?? 'Z'}`);
  if (!/^\d{9,19}(?:\.\d+)?$/.test(value)) return NaN;
  // The magnitude tells seconds, milliseconds, microseconds and nanoseconds apart.
  let milliseconds = Number(value) * 1000;
  while (milliseconds >= MAX_EPOCH_SECONDS * 1000) milliseconds /= 1000;
  return Math.round(milliseconds);
}

/** `17/Nov/2026:11:00:01 +0100`. Reading at fixed offsets is several times as fast as capturing groups. */
function parseCommonLogTime(text: string): number {
  const parsePair = (offset: number): number =>
    (text.charCodeAt(offset) - DIGIT_ZERO) * 10 + text.charCodeAt(offset + 1) - DIGIT_ZERO;
  const monthOffset = MONTHS.indexOf(text.slice(3, 6));
  if (monthOffset % 3 !== 0) return NaN;
  const sign = text.charAt(text.length - 5);
  const offsetMinutes =
    sign === '+' || sign === '-' ? parsePair(text.length - 4) * 60 + parsePair(text.length - 2) : 0;
  const minute = parsePair(15) + (sign === '-' ? offsetMinutes : -offsetMinutes);
  return Date.UTC(
    parsePair(7) * 100 + parsePair(9),
    monthOffset / 3,
    parsePair(0),
    parsePair(12),
    minute,
    parsePair(18),
  );
}
