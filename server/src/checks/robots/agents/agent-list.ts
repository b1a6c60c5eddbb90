import { t } from '../../../base/message.ts';
import { splitCrawlerNames } from '../../../catalog/crawler-lookup.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createSplitFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const agentList = defineCheck({
  id: 'agent-list',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'error',
    description: 'A User-agent line contains more than one name.',
  },
  run({ line, file }) {
    const names = splitCrawlerNames(line.value);
    if (names.length < 2) return undefined;
    return {
      span: getValueSpan(line),
      message: t(
        'At most the first of these crawlers obeys this group: a User-agent line takes one name. Give each a line of its own.',
      ),
      fixes: () => [
        createSplitFix(
          line,
          names.map((name) => `${line.name}: ${name}`),
          file,
        ),
      ],
    };
  },
});
