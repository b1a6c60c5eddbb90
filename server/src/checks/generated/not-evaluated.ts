import { concat, t } from '../../base/message.ts';
import { findSegments } from '../../generators/mapped-text.ts';
import { getHoles } from '../../robots/analysis/holes.ts';
import { defineCheck } from '../check.ts';

export const notEvaluated = defineCheck({
  id: 'not-evaluated',
  meta: {
    target: 'variant',
    severity: 'information',
    description: 'A part of a generator cannot be evaluated, and it could change a verdict.',
  },
  *run({ variant: { generated, robotsFile } }) {
    if (!generated) return;
    for (const { span } of getHoles(robotsFile)) {
      const [hole] = findSegments(generated, span);
      if (hole?.kind !== 'hole') continue;
      const advice = t('Check the built or the live robots.txt, and then ignore this finding.');
      yield {
        span,
        isUnread: true,
        message: concat`${t('This is not evaluated, so some verdicts are unknown.')} ${hole.reason} ${advice}`,
      };
    }
  },
});
