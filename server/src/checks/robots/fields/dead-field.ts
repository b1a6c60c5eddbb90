import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { removeLine } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const deadField = defineCheck({
  id: 'dead-field',
  meta: {
    target: 'line',
    fields: ['host', 'domain', 'revisit-after', 'visit-time', 'robot-version', 'comment', 'acap-'],
    severity: 'hint',
    description: 'No major search engine supports the field.',
  },
  run({ line, file }) {
    return {
      span: getContentSpan(line),
      tag: 'deprecated',
      message:
        line.field === 'host'
          ? t(
              'No search engine reads Host: Yandex stopped in 2018. Redirect other hosts to the main one with status 301.',
            )
          : t('No major search engine reads {0}. You can remove the line.', formatCodeSpan(line.name)),
      fixes: () => [{ title: t('Remove the line'), edits: [removeLine(line, file)], manual: true }],
    };
  },
});
