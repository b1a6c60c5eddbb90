import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { decidesCrawling } from '../../../catalog/fields.ts';
import { parseMalformedDirective } from '../../../robots/syntax/error-recovery.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix, formatField } from '../../fixes/line-fixes.ts';
import type { Fix } from '../../diagnostic.ts';
import { defineCheck } from '../../check.ts';

export const missingColon = defineCheck({
  id: 'missing-colon',
  meta: {
    target: 'line',
    fields: 'unknown',
    severity: 'error',
    description: 'A field name is not followed by a colon.',
  },
  run({ line, file }) {
    const intended = parseMalformedDirective(file.getLineContent(line));
    if (!intended) return undefined;
    const span = getContentSpan(line);
    const corrected = formatField(intended.field, intended.value);
    const fixes = (): Fix[] => [createReplacementFix(span, corrected, { changes: 'crawling' })];

    if (line.lenientField === intended.field && line.value === intended.value) {
      const message = t(
        'Google accepts the missing colon, but other crawlers ignore this line. Write {0}.',
        formatCodeSpan(corrected),
      );
      return { span, severity: 'warning', message, fixes };
    }
    const message = intended.separator
      ? t(
          'Crawlers do not understand this line: it has {0} in place of a colon. Write {1}.',
          formatCodeSpan(intended.separator),
          formatCodeSpan(corrected),
        )
      : t(
          'Crawlers do not understand this line: the colon is missing. Write {0}.',
          formatCodeSpan(corrected),
        );
    const matters =
      (decidesCrawling(intended.field) || intended.field === 'sitemap') && intended.value !== '';
    return { span, severity: matters ? 'error' : 'warning', message, fixes };
  },
});
