import { t } from '../../../base/message.ts';
import { createInsertion } from '../../../base/span.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { formatDirective, getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { blocksWholeSite, createCommentOutFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const hashInPath = defineCheck({
  id: 'hash-in-path',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A `#` inside a path truncates the rule.',
  },
  run({ line, file }) {
    if (line.value === '' && file.text.startsWith('#/', line.commentStart)) {
      return {
        span: line,
        severity: 'warning',
        message: t(
          'This rule is empty, since `#` starts a comment. Crawlers never request what follows `#` in a URL.',
        ),
      };
    }
    if (line.value === '' || line.commentStart !== getValueSpan(line).end || line.commentStart === line.end)
      return undefined;
    const fragment = /^#\S*/.exec(file.text.slice(line.commentStart, line.end))?.[0] ?? '#';
    const isCatchAll = blocksWholeSite(line.field, line.value);
    const isSpacedComment = /^#+$/.test(fragment) && line.commentStart + fragment.length < line.end;
    if (isSpacedComment && !(isCatchAll && line.value.endsWith('*'))) return undefined;
    const asRead = formatCodeSpan(formatDirective(line));
    return {
      span: { start: line.valueStart, end: line.commentStart + fragment.length },
      severity: isCatchAll ? 'error' : 'warning',
      message: isCatchAll
        ? t(
            'This blocks the whole site: `#` starts a comment, so crawlers read {0}. They never request what follows `#` in a URL, so remove the rule.',
            asRead,
          )
        : t(
            'Crawlers read this as {0}, since `#` starts a comment. They never request what follows `#` in a URL, so a rule cannot match it.',
            asRead,
          ),
      fixes: () => [
        { ...createCommentOutFix(line), changes: 'crawling' },
        {
          title: t('Keep the rule, and put a space before the comment'),
          edits: [createInsertion(line.commentStart, ' ')],
          manual: true,
        },
      ],
    };
  },
});
