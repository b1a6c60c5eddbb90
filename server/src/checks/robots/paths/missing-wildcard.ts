import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Real dot files, such as `/.env`, have other names. */
const BARE_FILE_TYPE =
  /^\/\.(?:pdf|docx?|xlsx?|pptx?|zip|jpe?g|png|gif|svg|css|js|json|php|aspx?|html|xml)\$?$/i;

export const missingWildcard = defineCheck({
  id: 'missing-wildcard',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'warning',
    description: 'A pattern for a file extension lacks its `*`.',
  },
  run({ line }) {
    if (!BARE_FILE_TYPE.test(line.value)) return undefined;
    const intended = line.value.replace('/', '/*');
    return {
      span: getValueSpan(line),
      message: t(
        'This matches no file of that type, only a name that starts with the dot. Write {0}.',
        formatCodeSpan(intended),
      ),
      fixes: () => createValueFixes(line, intended),
    };
  },
});
