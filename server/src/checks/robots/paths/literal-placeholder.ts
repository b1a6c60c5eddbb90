import { t } from '../../../base/message.ts';
import { findTemplateTags } from '../../../base/template-tags.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { defineCheck } from '../../check.ts';

/** Nothing else marks the file as a template, but it may be one, so this is a hint without a fix. */
export const literalPlaceholder = defineCheck({
  id: 'literal-placeholder',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'hint',
    description: 'A path contains template syntax in a file that is not a template.',
  },
  run({ line }) {
    const tag = /[{<]/.test(line.value)
      ? [...findTemplateTags(line.value)].find(({ kind }) => kind === 'expression')
      : undefined;
    if (!tag) return undefined;
    return {
      span: getValueSpan(line),
      message: t(
        'Unless a template engine fills in {0}, crawlers take it literally.',
        formatCodeSpan(line.value.slice(tag.start, tag.end)),
      ),
    };
  },
});
