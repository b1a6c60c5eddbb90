import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, t } from '../../../base/message.ts';
import { findSimilarCrawler, findCrawler } from '../../../catalog/crawler-lookup.ts';
import { getLeadingToken } from '../../../robots/syntax/groups.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const agentCutShort = defineCheck({
  id: 'agent-cut-short',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'error',
    description: 'Google truncates a name to the name of another crawler.',
  },
  run({ line }) {
    const token = getLeadingToken(line.value);
    const reader = token === line.value || findCrawler(line.value) ? undefined : findCrawler(token);
    const isTruncated =
      reader?.dialect === 'google' ||
      ((reader?.main ?? reader?.family) && /^\s/.test(line.value.slice(token.length)));
    if (!reader || !isTruncated) return undefined;
    const intended = findSimilarCrawler(line.value)?.name;
    const cause = t(
      '{0} obeys this group, since it reads the name only as far as {1}.',
      reader.name,
      formatCodeSpan(token),
    );
    return {
      span: getValueSpan(line),
      severity: intended === undefined || intended === reader.name || reader.family ? 'warning' : 'error',
      message: concat`${cause} ${intended === undefined ? t('If you mean that crawler, write just its name.') : t('Write {0}.', formatCodeSpan(intended))}`,
      fixes: () => createValueFixes(line, intended ?? reader.name),
    };
  },
});
