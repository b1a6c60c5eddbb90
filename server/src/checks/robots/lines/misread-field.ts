import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { fields } from '../../../catalog/fields.ts';
import { getContentSpan, getNameSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix, createCommentOutFix, formatField } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const misreadField = defineCheck({
  id: 'misread-field',
  meta: {
    target: 'line',
    fields: 'all',
    nameOnly: true,
    severity: 'error',
    description: 'Google reads an unknown field as a known field with the same prefix.',
  },
  run({ line }) {
    const read = line.lenientField;
    if (!read || read === line.field || line.separator !== 'colon') return undefined;
    const asRead = formatCodeSpan(formatField(read, line.value));
    const advice = /ai(?:$|[^a-z])|train/i.test(line.name)
      ? t('To state a choice about AI training, use a group for `__usage_ai-training`.')
      : t('Write {0}, or remove the line.', formatCodeSpan(fields[read].name));
    // Such a value matches no path, so the misreading does no harm.
    const isHarmless = read === 'sitemap' || (read !== 'user-agent' && !/^[/*]/.test(line.value));
    return {
      span: getContentSpan(line),
      severity: isHarmless ? 'warning' : 'error',
      message: concat`${t('Google looks only at how a field name starts, and reads this line as {0}. Other crawlers ignore it.', asRead)} ${advice}`,
      fixes: () => [
        { ...createCommentOutFix(line), changes: 'crawling' },
        createReplacementFix(getNameSpan(line), fields[read].name, { changes: 'crawling', manual: true }),
      ],
    };
  },
});
