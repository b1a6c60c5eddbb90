import { t } from '../../base/message.ts';
import { hasExpired } from '../../directives/effect.ts';
import { defineCheck } from '../check.ts';

export const pastDate = defineCheck({
  id: 'past-date',
  meta: {
    target: 'directive',
    severity: 'information',
    description: 'The date of `unavailable_after` has passed.',
  },
  run({ directive, now }) {
    if (!hasExpired(directive, now)) return undefined;
    const message = t(
      'This date has passed, so Google keeps the page out of its results. Remove the value if it should be listed.',
    );
    return { span: directive, message };
  },
});
