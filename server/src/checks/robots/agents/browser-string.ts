import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { findCrawler, findNameInHeader } from '../../../catalog/crawler-lookup.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const browserString = defineCheck({
  id: 'browser-string',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'error',
    description: 'A User-agent line contains an HTTP header value instead of a crawler name.',
  },
  run({ line }) {
    if (!/^mozilla\/|\(?compatible ?;/i.test(line.value)) return undefined;
    const name = findNameInHeader(line.value);
    if (name !== undefined && line.value.startsWith(name)) return undefined;
    const cause = t('No crawler answers to a whole User-Agent header: each looks for its short name.');
    return {
      span: getValueSpan(line),
      severity: name !== undefined && findCrawler(name) ? 'error' : 'warning',
      message: name === undefined ? cause : concat`${cause} ${t('Write {0}.', formatCodeSpan(name))}`,
      fixes: () => createValueFixes(line, name),
    };
  },
});
