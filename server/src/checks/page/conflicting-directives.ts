import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { ALL_ENGINES, pageDirectives } from '../../catalog/page-directives.ts';
import { isValidArgument } from '../../directives/arguments.ts';
import {
  getEffectiveDirectives,
  getPermissivenessRank,
  type EffectiveDirective,
} from '../../directives/effect.ts';
import type { Page } from '../../directives/page.ts';
import type { CheckResult } from '../diagnostic.ts';
import { createRemovalFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

export const conflictingDirectives = defineCheck({
  id: 'conflicting-directives',
  meta: {
    target: 'page',
    severity: 'warning',
    description: 'Two directives for the same crawler contradict each other.',
  },
  *run({ page }) {
    if (page.tags.reduce((count, { directives }) => count + directives.length, 0) < 2) return;
    for (const tags of groupBy(page.tags, (tag) => tag.branch).values()) {
      const candidates = getEffectiveDirectives(tags, -Infinity).filter(canConflict);
      if (candidates.length < 2) continue;
      const strictestByKey = new Map<string, EffectiveDirective>();
      for (const candidate of candidates.toSorted(
        (a, b) => getPermissivenessRank(b.directive) - getPermissivenessRank(a.directive) || 0,
      )) {
        strictestByKey.set(`${candidate.directive.audience} ${candidate.key}`, candidate);
      }
      const reportedDirectives = new Set();
      for (const overridden of candidates) {
        // A restriction for one crawler may override a permission for all. A permission for one cannot lift a restriction for all.
        const overriding = [overridden.directive.audience, ALL_ENGINES]
          .flatMap((audience) =>
            getOpposingKeys(overridden).flatMap((key) => strictestByKey.get(`${audience} ${key}`) ?? []),
          )
          .find((other) => overrides(other, overridden));
        if (!overriding || reportedDirectives.has(overridden.directive)) continue;
        reportedDirectives.add(overridden.directive);
        yield createConflictResult(page, overridden, overriding);
      }
    }
  },
});

/** `unavailable_after` does not contradict `index`. */
function canConflict({ directive: { known, argument } }: EffectiveDirective): boolean {
  return (
    known !== undefined &&
    known.argument !== 'date' &&
    (!known.argument || isValidArgument(known.argument, argument?.text ?? ''))
  );
}

function getOpposingKeys({ key }: EffectiveDirective): string[] {
  const liftedKey = pageDirectives.get(key)?.lifts;
  if (liftedKey) return [liftedKey];
  return key === 'max-snippet' ? ['nosnippet', key] : [key];
}

function overrides(other: EffectiveDirective, overridden: EffectiveDirective): boolean {
  const permissivenessRank = getPermissivenessRank(overridden.directive);
  if (other.key === 'nosnippet' && overridden.key === 'max-snippet') return permissivenessRank > 0;
  // At Yandex the permissive value wins, so this is the way to let Yandex alone in.
  if (overridden.directive.audience === 'yandex' && other.directive.audience === ALL_ENGINES) return false;
  return other.key !== overridden.key || getPermissivenessRank(other.directive) < permissivenessRank;
}

function createConflictResult(
  { text }: Page,
  overridden: EffectiveDirective,
  overriding: EffectiveDirective,
): CheckResult {
  const [overriddenText, overridingText] = [overridden, overriding].map(({ directive }) =>
    formatCodeSpan(text.slice(directive.start, directive.end)),
  ) as [string, string];
  const yandexDiffers =
    overridden.directive.known?.support.Yandex === 'yes' &&
    [ALL_ENGINES, 'yandex'].includes(overridden.directive.audience);
  return {
    span: overridden.directive,
    message: yandexDiffers
      ? t(
          '{0} contradicts {1}. Google obeys the stricter {1}, and Yandex obeys {0}. Keep one of them.',
          overriddenText,
          overridingText,
        )
      : t('{0} contradicts {1}. The stricter {1} wins. Keep one of them.', overriddenText, overridingText),
    related: [{ span: overriding.directive, message: t('The stricter value') }],
    fixes: () =>
      [overridden, overriding].flatMap(({ tag, directive }) =>
        createRemovalFixes(tag, directive, { changes: 'indexing', manual: true }),
      ),
  };
}
