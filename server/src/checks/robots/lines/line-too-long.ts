import { t } from '../../../base/message.ts';
import { decidesCrawling, isRuleField } from '../../../catalog/fields.ts';
import { getContentSpan, MAX_LINE_BYTES } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';

const MAX_YANDEX_RULE_LENGTH = 1024;

/** The longest URL that a sitemap may hold, and a field name. Later checks can rely on lines being short. */
const MAX_PLAUSIBLE_LENGTH = 2100;

export const lineTooLong = defineCheck({
  id: 'line-too-long',
  meta: {
    target: 'line',
    fields: 'all',
    severity: 'error',
    description: 'A line exceeds the length limit of a crawler.',
  },
  run({ line }) {
    if (line.end - line.start <= MAX_YANDEX_RULE_LENGTH) return undefined;
    const span = getContentSpan(line);
    if (line.shortened && line.shortened.end < span.end && decidesCrawling(line.lenientField)) {
      const message = t(
        'Googlebot reads only the first {0} bytes of a line, and obeys what is left of it. Shorten the line.',
        MAX_LINE_BYTES,
      );
      return { span, message };
    }
    if (isRuleField(line.field) && line.value.length > MAX_YANDEX_RULE_LENGTH) {
      const message = t(
        'Yandex rejects a rule of more than {0} characters. Shorten it: the start of a path is enough to match the whole.',
        MAX_YANDEX_RULE_LENGTH,
      );
      return { span, severity: 'warning', message };
    }
    if (span.end - span.start <= MAX_PLAUSIBLE_LENGTH) return undefined;
    return {
      span,
      severity: 'warning',
      message: t('This line is too long to be of use to a crawler. Check it for lost line breaks.'),
    };
  },
});
