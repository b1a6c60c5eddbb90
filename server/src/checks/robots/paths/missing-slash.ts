import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';
import { findIntendedPath } from './intended-path.ts';

export const missingSlash = defineCheck({
  id: 'missing-slash',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A pattern starts with neither `/` nor `*`.',
  },
  run({ line }) {
    if (/^(?:[/*]|$)/.test(line.value)) return undefined;
    const path = findIntendedPath(line.value);
    const message = t('Crawlers ignore this rule: a path must start with `/`.');
    return {
      span: getValueSpan(line),
      message: path === undefined ? message : concat`${message} ${t('Write {0}.', formatCodeSpan(path))}`,
      fixes: () => createValueFixes(line, path),
    };
  },
});
