import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { findExamplePath } from '../../../robots/analysis/examples.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { compilePattern, escapePattern } from '../../../robots/matching/pattern.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const NORMALIZED_TEXT = /["<>`{}\\]|\/\.\.?(?=\/|\$$)/;

export const unencodedCharacter = defineCheck({
  id: 'unencoded-character',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'warning',
    description: 'A path contains a character that crawlers encode or normalize in URLs.',
  },
  run({ line }) {
    const text = NORMALIZED_TEXT.exec(line.value)?.[0];
    const pattern =
      text === undefined ? undefined : compilePattern(escapePattern(line.value), dialects.google);
    if (text === undefined || !pattern || findExamplePath(pattern) !== undefined) return undefined;
    const span = getValueSpan(line);
    if (text.startsWith('/')) {
      const message = t(
        'This rule never matches: crawlers resolve {0} before they request a URL. Write the path without it.',
        formatCodeSpan(`${text}/`),
      );
      return { span, message };
    }
    const sent = text === '\\' ? '/' : encodeURIComponent(text);
    return {
      span,
      message: t(
        'This rule never matches: in a path, crawlers send {0} as {1}.',
        formatCodeSpan(text),
        formatCodeSpan(sent),
      ),
      fixes: () =>
        createValueFixes(line, line.value.replaceAll('\\', '/').replace(/["<>`{}]/g, encodeURIComponent)),
    };
  },
});
