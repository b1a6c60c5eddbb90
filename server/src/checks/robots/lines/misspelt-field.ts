import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { decidesCrawling, fields } from '../../../catalog/fields.ts';
import { findSimilarField } from '../../../robots/syntax/error-recovery.ts';
import { getNameSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix } from '../../fixes/line-fixes.ts';
import type { Fix } from '../../diagnostic.ts';
import { defineCheck } from '../../check.ts';

export const misspeltField = defineCheck({
  id: 'misspelt-field',
  meta: {
    target: 'line',
    fields: 'unknown',
    nameOnly: true,
    severity: 'error',
    description: 'A field name is misspelt.',
  },
  run({ line }) {
    // A bullet or a number before the name is `stray-text`.
    if (/^[-*•>+\d]/.test(line.name)) return undefined;
    const lacksColonToo = line.separator === 'space' && /^[/*]/.test(line.value);
    const intended = line.separator === 'colon' || lacksColonToo ? findSimilarField(line.name) : undefined;
    // `Disallow-AI` is not a typo for Disallow, although Google reads it so.
    if (!intended || (line.lenientField && /allow[-_ ]?(?!ed$)[a-z]{2}/i.test(line.name))) return undefined;
    const span = getNameSpan(line);
    const name = fields[intended].name + (lacksColonToo ? ':' : '');
    const changesCrawling = decidesCrawling(intended) || decidesCrawling(line.lenientField) || lacksColonToo;
    const fixes = (): Fix[] => [
      createReplacementFix(span, name, changesCrawling ? { changes: 'crawling' } : undefined),
    ];

    if (line.lenientField === intended) {
      const message = t(
        'Google accepts {0}, but other crawlers ignore this line. Write {1}.',
        formatCodeSpan(line.name),
        formatCodeSpan(name),
      );
      return { span, severity: 'warning', message, fixes };
    }
    if (decidesCrawling(intended) || intended === 'sitemap') {
      const message = t(
        'Crawlers ignore this line: not even Google accepts {0}. Write {1}.',
        formatCodeSpan(line.name),
        formatCodeSpan(name),
      );
      return { span, message, fixes };
    }
    const message = t(
      'Crawlers ignore this line: they know no field {0}. Write {1}.',
      formatCodeSpan(line.name),
      formatCodeSpan(name),
    );
    return { span, severity: 'warning', message, fixes };
  },
});
