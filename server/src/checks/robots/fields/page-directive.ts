import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { createCommentOutFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const pageDirective = defineCheck({
  id: 'page-directive',
  meta: {
    target: 'line',
    fields: ['noindex', 'nofollow', 'noarchive'],
    nameOnly: true,
    severity: 'warning',
    description: 'A page directive such as Noindex is used in a robots.txt.',
  },
  run({ line }) {
    const tag = formatCodeSpan(`<meta name="robots" content="${line.name.toLowerCase()}">`);
    return {
      span: getContentSpan(line),
      message: t(
        'Search engines ignore {0} in a robots.txt. Put {1} on those pages, and allow crawling of them.',
        formatCodeSpan(line.name),
        tag,
      ),
      fixes: () => [createCommentOutFix(line)],
    };
  },
});
