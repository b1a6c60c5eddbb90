import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { getLeadingToken } from '../../../robots/syntax/groups.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const agentWildcard = defineCheck({
  id: 'agent-wildcard',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'error',
    description: 'A crawler name contains `*`.',
  },
  run({ line }) {
    if (line.value === '*' || !line.value.includes('*')) return undefined;
    const span = getValueSpan(line);
    const token = getLeadingToken(line.value);
    if (token === '*') {
      const message = t(
        'Every crawler obeys this group: what follows `*` is ignored. Write `*` alone, or one name.',
      );
      return { span, severity: 'warning', message };
    }
    const bare = line.value.replace(/^\*+|\.?\*+$/g, '').trim();
    if (findCrawler(token)?.dialect === 'google') {
      const message = t(
        'Google reads this as {0}: in a name, `*` is no wildcard. Write the name alone.',
        formatCodeSpan(token),
      );
      return { span, severity: 'information', message, fixes: () => createValueFixes(line, token) };
    }
    const intended = /^\W*$/.test(bare) ? '*' : findCrawler(bare)?.name;
    const cause = t('Crawlers do not answer to this: in a name, `*` is no wildcard.');
    return {
      span,
      severity: intended === undefined ? 'warning' : 'error',
      message: concat`${cause} ${intended === undefined ? t('Name each crawler in full.') : t('Write {0}.', formatCodeSpan(intended))}`,
      fixes: () => createValueFixes(line, intended),
    };
  },
});
