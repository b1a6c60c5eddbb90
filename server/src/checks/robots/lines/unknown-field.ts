import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { fields, type FieldId } from '../../../catalog/fields.ts';
import { getNameSpan, type Line } from '../../../robots/syntax/lines.ts';
import { createReplacementFix, createCommentOutFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const unknownField = defineCheck({
  id: 'unknown-field',
  meta: {
    target: 'line',
    fields: 'unknown',
    nameOnly: true,
    severity: 'warning',
    description: 'A field name is unknown.',
  },
  run({ line }) {
    const looksLikeField = /^[a-z][\w-]*(?: [\w-]+){0,2}$/i.test(line.name) && !line.value.startsWith('//');
    if (line.separator !== 'colon' || !looksLikeField) return undefined;
    const span = getNameSpan(line);
    const guess = guessField(line);
    const cause = t('Search engines ignore this line: they know no field {0}.', formatCodeSpan(line.name));
    return {
      span,
      message: guess ? concat`${cause} ${t('Did you mean {0}?', formatCodeSpan(fields[guess].name))}` : cause,
      fixes: () => [
        ...(guess
          ? [
              createReplacementFix(span, fields[guess].name, {
                manual: true,
                ...(guess !== 'sitemap' && { changes: 'crawling' }),
              }),
            ]
          : []),
        createCommentOutFix(line),
      ],
    };
  },
});

function guessField({ name }: Line): FieldId | undefined {
  if (/site ?map/i.test(name)) return 'sitemap';
  if (/^(?:deny|block|disable|exclude|forbid)$/i.test(name)) return 'disallow';
  return /^(?:permit|include|enable)$/i.test(name) ? 'allow' : undefined;
}
