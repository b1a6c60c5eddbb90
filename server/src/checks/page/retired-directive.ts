import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createRemovalFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

export const retiredDirective = defineCheck({
  id: 'retired-directive',
  meta: {
    target: 'directive',
    severity: 'hint',
    description: 'The search engines addressed no longer support a directive.',
  },
  run({ directive, tag }) {
    const { known, name, audience } = directive;
    const isOnlyForGoogle = audience.startsWith('google') && known?.support.Google === 'retired';
    if (!known || !(known.dead ?? isOnlyForGoogle)) return undefined;
    return {
      span: directive,
      tag: 'deprecated',
      message: known.dead
        ? t('No search engine acts on {0} any more. You can remove it.', formatCodeSpan(name.text))
        : t('Google no longer acts on {0}. You can remove it.', formatCodeSpan(name.text)),
      fixes: () => createRemovalFixes(tag, directive),
    };
  },
});
