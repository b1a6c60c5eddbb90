import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { isUnderRightName } from '../../directives/effect.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

export const misaddressedDirective = defineCheck({
  id: 'misaddressed-directive',
  meta: {
    target: 'directive',
    severity: 'error',
    description: 'A directive is addressed to a crawler that does not support it.',
  },
  run({ directive, tag }) {
    if (!directive.known || isUnderRightName(directive)) return undefined;
    const audience = directive.known.onlyUnder ?? 'googlebot';
    return {
      span: directive,
      severity: directive.key === 'noindex' ? 'error' : 'warning',
      message: t(
        '{0} has no effect here: it is read only where it is addressed to {1}.',
        formatCodeSpan(directive.name.text),
        formatCodeSpan(audience),
      ),
      fixes: () => (tag.name && tag.directives.length === 1 ? createRewriteFixes(tag.name, audience) : []),
    };
  },
});
