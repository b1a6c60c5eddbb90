import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { decidesCrawling } from '../../../catalog/fields.ts';
import { getContentSpan, parseLines, getValueSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix, createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const QUOTED = /^["'`“”„‘’«»<[]\s?(.*?)\s?["'`“”‘’«»>\]][,;]?$/s;

export const quotedValue = defineCheck({
  id: 'quoted-value',
  meta: {
    target: 'line',
    fields: 'all',
    severity: 'error',
    description: 'A value is enclosed in quotes or brackets.',
  },
  run({ line, file }) {
    const inner = QUOTED.exec(line.field ? line.value : file.getLineContent(line))?.[1];
    if (inner === undefined || line.field === 'comment') return undefined;
    const field = line.field ?? parseLines(inner)[0]?.field;
    if (!field) return undefined;
    const span = line.field ? getValueSpan(line) : getContentSpan(line);
    return {
      span,
      severity: inner !== '' && (decidesCrawling(field) || field === 'sitemap') ? 'error' : 'warning',
      message:
        inner === ''
          ? t('Crawlers take quotes and brackets literally. Remove them.')
          : t(
              'Crawlers take quotes and brackets literally, so this line does nothing. Write {0} without them.',
              formatCodeSpan(inner),
            ),
      fixes: () =>
        line.field
          ? createValueFixes(line, inner)
          : [createReplacementFix(span, inner, { changes: 'crawling' })],
    };
  },
});
