import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { WILDCARD_CRAWLER, getDisplayName } from '../../catalog/crawler-lookup.ts';
import { MAX_COMPARISON_STEPS, hasChanges, type Comparison, type DecidingRule } from '../analysis/compare.ts';
import type { FieldChange } from '../analysis/compare-fields.ts';

/** "2 paths newly blocked, 1 path newly allowed". It says "no change" only where that is proved. */
export function summarizeComparison(comparison: Comparison): Message {
  const { groups, fields, complete } = comparison;
  if (!hasChanges(comparison))
    return complete ? describeNoChange(comparison) : t('too complex to compare in full');
  const changes = groups.flatMap((group) => group.changes);
  const countPaths = (allowed: boolean): number =>
    new Set(changes.filter((change) => change.allowed === allowed).map(({ url }) => url)).size;
  const [blockedCount, allowedCount] = [countPaths(false), countPaths(true)];
  return joinMessages(
    [
      blockedCount > 0 &&
        (blockedCount === 1 ? t('1 path newly blocked') : t('{0} paths newly blocked', blockedCount)),
      allowedCount > 0 &&
        (allowedCount === 1 ? t('1 path newly allowed') : t('{0} paths newly allowed', allowedCount)),
      ...[...new Set(fields.map(({ field }) => field))].map((field) => t('{0} changed', field)),
      !complete && t('and perhaps more'),
    ],
    ', ',
  );
}

function describeNoChange({ isForEveryone }: Comparison): Message {
  return isForEveryone ? t('no change for any crawler') : t('no change for the crawlers asked about');
}

export function describeIncompleteComparison(): Message {
  return t(
    'The comparison reached its work limit of {0} steps, so more may have changed than is listed.',
    MAX_COMPARISON_STEPS,
  );
}

export function describeRule({ rule, line, status }: DecidingRule): Message {
  if (status !== undefined) return t('status {0}', status);
  return rule === null || line === null ? t('no rule') : t('{0} (line {1})', formatCodeSpan(rule), line);
}

export function describeForVariant(description: Message, variant: string | undefined): Message {
  return variant ? t('{0} if {1}', description, formatCodeSpan(variant, 300)) : description;
}

export function describeFieldChange(change: FieldChange): Message {
  return describeForVariant(describeFieldValues(change), change.variant);
}

function describeFieldValues({ field, crawler, before, after }: FieldChange): Message {
  if (crawler === null) {
    return after
      ? t('{0} added: {1}', field, formatCodeSpan(after.value, 300))
      : t('{0} removed: {1}', field, formatCodeSpan(before?.value ?? '', 300));
  }
  const [old, current] = [before, after].map((setting) =>
    setting ? formatCodeSpan(setting.value) : t('none'),
  ) as [string, string];
  return t(
    '{0} for {1}: {2} → {3}',
    field,
    crawler === '*' ? getDisplayName(crawler) : formatCodeSpan(crawler),
    old,
    current,
  );
}

/** "Googlebot, Bingbot and any other crawler". A long list is truncated, but keeps the entry for `*`. */
export function describeCrawlers(
  crawlers: readonly string[],
  quote: (name: string) => string,
  maxNameCount = 6,
): Message {
  const names = crawlers.filter((name) => name !== WILDCARD_CRAWLER.name).map(quote);
  const shown =
    names.length > maxNameCount + 1
      ? [...names.slice(0, maxNameCount), t('{0} more', names.length - maxNameCount)]
      : names;
  return formatList(
    names.length < crawlers.length ? [...shown, getDisplayName(WILDCARD_CRAWLER.name)] : shown,
    Infinity,
  );
}
