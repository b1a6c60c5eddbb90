import { t } from '../../../base/message.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const emptyAgent = defineCheck({
  id: 'empty-agent',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'error',
    description: 'A User-agent line has no value.',
  },
  run({ line }) {
    if (line.value !== '' && !line.value.startsWith('/')) return undefined;
    const span = getContentSpan(line);
    return {
      span,
      message: t('This line addresses no crawler: it holds no name. Write a name, or `*` for all crawlers.'),
      fixes: () => [createReplacementFix(span, 'User-agent: *', { changes: 'crawling', manual: true })],
    };
  },
});
