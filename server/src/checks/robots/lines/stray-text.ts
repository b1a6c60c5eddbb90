import { t } from '../../../base/message.ts';
import { createInsertion } from '../../../base/span.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { fields, type FieldId } from '../../../catalog/fields.ts';
import { getContentSpan, hasContent, parseLines } from '../../../robots/syntax/lines.ts';
import { createReplacementFix, blocksWholeSite, createCommentOutFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Bullets, numbers and tags in rules that were copied from a web page. */
const PASTED_PREFIX = /^(?:[-*•>+]|\d+[.)]?|<\w+>)\s*/;

export const strayText = defineCheck({
  id: 'stray-text',
  meta: {
    target: 'line',
    fields: 'unknown',
    severity: 'error',
    description: 'A line is neither a directive nor a comment.',
  },
  run({ line, file }) {
    if (!hasContent(line)) return undefined;
    const span = getContentSpan(line);
    const content = file.getLineContent(line);

    const bare = content.replace(/^\*\*([\w-]+)(?::\*\*|\*\*:)/, '$1:').replace(PASTED_PREFIX, '');
    if (parseLines(bare)[0]?.field) {
      return {
        span,
        message: t(
          'Crawlers ignore this line, since it does not start with the field name. Write {0}.',
          formatCodeSpan(bare),
        ),
        fixes: () => [createReplacementFix(span, bare, { changes: 'crawling' })],
      };
    }
    const field = guessMissingField(content);
    if (!field) {
      const message = t(
        'Crawlers ignore this line: it is not of the form `Field: value`. If it is a note, start it with `#`.',
      );
      return { span, severity: 'warning', message, fixes: () => [createCommentOutFix(line)] };
    }
    const prefix = `${fields[field].name}: `;
    return {
      span,
      severity: 'warning',
      message: t(
        'Crawlers ignore this line: it has no field name. Put one before it, such as {0}.',
        formatCodeSpan(prefix.trim()),
      ),
      fixes: () => [
        {
          title: t('Put {0} before it', formatCodeSpan(prefix.trim())),
          edits: [createInsertion(span.start, prefix)],
          changes: 'crawling',
          manual: true,
        },
        createCommentOutFix(line),
      ],
    };
  },
});

function guessMissingField(content: string): FieldId | undefined {
  if (/^\/\S+$/.test(content) && !blocksWholeSite('disallow', content)) return 'disallow';
  return /^https?:\/\/\S*(?:sitemap|\.xml)\S*$/i.test(content) ? 'sitemap' : undefined;
}
