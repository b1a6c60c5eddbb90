import { t } from '../../../base/message.ts';
import { createInsertion } from '../../../base/span.ts';
import { getTrailingRules } from '../../../robots/analysis/ai-policy-block.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';
import { blocksWholeSite } from '../../fixes/line-fixes.ts';

export const ruleAfterAiPolicy = defineCheck({
  id: 'rule-after-ai-policy',
  meta: {
    target: 'rules',
    severity: 'error',
    description: 'A rule below the AI crawler policy applies only to the crawlers of that policy.',
  },
  *run({ robots, file }) {
    for (const lines of getTrailingRules(robots)) {
      const [first] = lines;
      if (!first) continue;
      // An Allow may be meant as an exception for the AI crawlers.
      const hasDisallow = lines.some(({ field, value }) => field === 'disallow' && value !== '');
      const isGuess = !hasDisallow || lines.some(({ field, value }) => blocksWholeSite(field, value));
      // Without a rule, the new group would merge with the next one.
      const header = lines.some(({ field }) => field !== 'crawl-delay')
        ? ['User-agent: *']
        : ['User-agent: *', 'Disallow:'];
      yield {
        span: getContentSpan(first),
        severity: hasDisallow ? 'error' : 'warning',
        message: t(
          'Search engines do not obey this line: a comment does not end a group, so it belongs to the AI crawlers above. Put `User-agent: *` above it, or move it to the group that it is for.',
        ),
        fixes: () => [
          {
            title: t('Add `User-agent: *`'),
            edits: [createInsertion(first.start, [...header, ''].join(file.lineEnd))],
            changes: 'crawling',
            ...(isGuess && { manual: true }),
          },
        ],
      };
    }
  },
});
