import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t } from '../../base/message.ts';
import { pageDirectives } from '../../catalog/page-directives.ts';
import { findSimilarDirective } from '../../directives/directive-list.ts';
import { holdsDirective, isRobotsName } from '../../directives/html/meta-tag.ts';
import { createRemovalFixes, createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

/** What people write for a directive, by analogy with robots.txt or with another directive. */
const DIRECTIVE_ALIASES = new Map([
  ['disallow', 'noindex'],
  ['allow', 'index'],
  ['dofollow', 'follow'],
  ['doindex', 'index'],
]);

export const unknownDirective = defineCheck({
  id: 'unknown-directive',
  meta: {
    target: 'directive',
    severity: 'error',
    description: 'A page directive is unknown.',
  },
  run({ directive, tag }) {
    const { known, name, key, audience } = directive;
    // The name `google` also holds values that have nothing to do with crawling.
    if (known || audience === 'google') return undefined;
    const intendedKey = DIRECTIVE_ALIASES.get(key) ?? findSimilarDirective(key);
    const statement = t('Search engines ignore {0}: they know no such value.', formatCodeSpan(name.text));
    if (directive.argument && isRobotsName(name.text, directive.argument.text)) {
      const message = t(
        'Search engines ignore this: only a header may start with a crawler. In a tag, write {0} as its `name`.',
        formatCodeSpan(name.text),
      );
      return { span: directive, message };
    }
    if (intendedKey === undefined && holdsDirective(name.text)) return { span: name, message: statement };
    if (intendedKey === undefined) {
      return {
        span: name,
        severity: 'warning',
        message: statement,
        fixes: () => createRemovalFixes(tag, directive, { manual: true }),
      };
    }
    const { lifts, dead } = pageDirectives.get(intendedKey) ?? {};
    return {
      span: name,
      // A misspelt default does no harm.
      severity: (lifts ?? dead) ? 'warning' : 'error',
      message: concat`${statement} ${t('Write {0}.', formatCodeSpan(intendedKey))}`,
      fixes: () => createRewriteFixes(name, intendedKey),
    };
  },
});
