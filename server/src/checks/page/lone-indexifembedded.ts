import { memoizeWeakly } from '../../base/collections.ts';
import { t } from '../../base/message.ts';
import { createInsertion } from '../../base/span.ts';
import { findSimilarDirective } from '../../directives/directive-list.ts';
import { addressesEngine, getEffectiveDirectives } from '../../directives/effect.ts';
import type { Page } from '../../directives/page.ts';
import { createRemovalFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

const mayHoldNoindex = memoizeWeakly(
  ({ tags }: Page): boolean =>
    tags.some((tag) => !tag.content) ||
    getEffectiveDirectives(tags, Infinity).some(
      ({ key, directive }) =>
        findSimilarDirective(key) === 'noindex' && addressesEngine(directive.audience, 'Google'),
    ),
);

export const loneIndexifembedded = defineCheck({
  id: 'lone-indexifembedded',
  meta: {
    target: 'directive',
    severity: 'warning',
    description: '`indexifembedded` is used without `noindex`.',
  },
  run({ directive, tag, page }) {
    if (directive.key !== 'indexifembedded' || mayHoldNoindex(page)) return undefined;
    return {
      span: directive,
      message: t(
        'Google indexes this page as usual: `indexifembedded` works only beside `noindex`. Add that, or remove this.',
      ),
      fixes: () => [
        {
          title: t('Add {0}', '`noindex`'),
          edits: [createInsertion(directive.start, `noindex${tag.separator}`)],
          changes: 'indexing',
          manual: true,
        },
        ...createRemovalFixes(tag, directive, { manual: true }),
      ],
    };
  },
});
