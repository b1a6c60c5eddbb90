import { t } from '../../../base/message.ts';
import { getContentSpan, getValueSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const SECONDS_PER_DAY = 86_400;

/** The most that Bing has ever documented. */
const MAX_USUAL_DELAY_SECONDS = 30;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:|s|se[ck]\w*\.?)$/i, 1],
  [/^(?:ms|milli\w+)$/i, 0.001],
  [/^(?:m|min\w*)$/i, 60],
];

export const invalidCrawlDelay = defineCheck({
  id: 'invalid-crawl-delay',
  meta: {
    target: 'line',
    fields: ['crawl-delay'],
    severity: 'warning',
    description: 'A Crawl-delay is not a number of seconds, or is very long.',
  },
  run({ line }) {
    if (!/^(?:\d+(?:\.\d*)?|\.\d+)$/.test(line.value)) {
      return {
        span: line.value === '' ? getContentSpan(line) : getValueSpan(line),
        message: t(
          'Crawlers may ignore this delay: it must be a plain number of seconds, such as `5` or `0.5`.',
        ),
        fixes: () => createValueFixes(line, parseSeconds(line.value)),
      };
    }
    const seconds = Number(line.value);
    if (seconds <= MAX_USUAL_DELAY_SECONDS) return undefined;
    return {
      span: getValueSpan(line),
      severity: 'information',
      message: t(
        'With {0} seconds between requests, a crawler fetches no more than {1} of your pages a day. Bing supports 1 to 20 seconds.',
        seconds,
        Math.ceil(SECONDS_PER_DAY / seconds),
      ),
    };
  },
});

/** `1,000` may be a thousand or one, so it gets no fix. */
function parseSeconds(value: string): string | undefined {
  const [, number, unit = ''] = /^(\d+(?:\.\d+|,\d{1,2})?) ?([a-z.]*);?$/i.exec(value) ?? [];
  const factor = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
  if (number === undefined || factor === undefined) return undefined;
  return String(Number((Number(number.replace(',', '.')) * factor).toFixed(3)));
}
