import { decodeHTMLStrict } from 'entities/decode';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const ENTITY = /&#?\w{2,9};/g;

export const htmlEntity = defineCheck({
  id: 'html-entity',
  meta: {
    target: 'line',
    fields: [...RULE_FIELDS, 'sitemap'],
    severity: 'error',
    description: 'A path or URL contains an HTML entity.',
  },
  run({ line, file }) {
    if (!line.value.includes('&')) return undefined;
    // The `#` of a numeric entity starts a comment, so the rest of the value is in that comment.
    const truncatedText =
      /^#x?[\da-f]{1,7};\S*/i.exec(file.text.slice(getValueSpan(line).end, line.end))?.[0] ?? '';
    const value = line.value + truncatedText;
    const entity = value.match(ENTITY)?.find((candidate) => decodeHTMLStrict(candidate) !== candidate);
    if (entity === undefined) return undefined;
    const span = { start: line.valueStart, end: line.valueStart + value.length };
    const decoded = decodeHTMLStrict(value)
      .trim()
      .replace(/["<>#\s]/g, encodeURIComponent);
    return {
      span,
      severity: value.startsWith('&') ? 'error' : 'warning',
      message: t(
        'Crawlers do not decode {0}: a robots.txt is not HTML. Write the character itself.',
        formatCodeSpan(entity),
      ),
      fixes: () => createValueFixes(line, decoded, span),
    };
  },
});
