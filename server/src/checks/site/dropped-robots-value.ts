import { defineCheck } from '../check.ts';
import { createRewriteFixes } from '../page/directive-fixes.ts';

export const droppedRobotsValue = defineCheck({
  id: 'dropped-robots-value',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'The framework or the search engine drops a value of a `robots` setting.',
  },
  run: ({ droppedValues = [] }) =>
    droppedValues.map(({ uri, span, message, losesNoindex, replacement }) => ({
      uri,
      span,
      message,
      severity: losesNoindex ? 'error' : 'warning',
      fixes: () => createRewriteFixes(span, replacement),
    })),
});
