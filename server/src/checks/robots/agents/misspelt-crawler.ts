import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findSimilarCrawler } from '../../../catalog/crawler-lookup.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const misspeltCrawler = defineCheck({
  id: 'misspelt-crawler',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'warning',
    description: 'A name is a misspelling or an informal name of a known crawler.',
  },
  run({ line, file }) {
    const intended = /^all$/i.test(line.value) ? '*' : findSimilarCrawler(line.value)?.name;
    if (intended === undefined) return undefined;
    const span = getValueSpan(line);
    // Block lists often contain several spellings, and the correct one is enough.
    if (file.maskedRobots.getView(dialects.rfc9309).hasGroupFor(intended) && intended !== '*') {
      return {
        span,
        severity: 'hint',
        message: t('{0} does not answer to this name, only to its own line in this file.', intended),
      };
    }
    return {
      span,
      message: t(
        'No known crawler answers to {0}. Did you mean {1}?',
        formatCodeSpan(line.value),
        formatCodeSpan(intended),
      ),
      fixes: () => createValueFixes(line, intended),
    };
  },
});
