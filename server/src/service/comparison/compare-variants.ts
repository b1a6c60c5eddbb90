import { groupBy } from '../../base/collections.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { Task } from '../../base/task.ts';
import { formatConditions, isSatisfiable } from '../../generators/conditions.ts';
import type { RobotsVariant, RobotsVariants } from '../../project/generated/robots-variant.ts';
import type { FieldChange, FieldValue } from '../../robots/analysis/compare-fields.ts';
import {
  compareRobots,
  getDecidingRule,
  type ChangeGroup,
  type Comparison,
  type PathChange,
} from '../../robots/analysis/compare.ts';

export const MAX_VARIANT_PAIR_COUNT = 1024;

/** The old and the new text in the environments that meet the conditions of both. */
export interface VariantPair {
  readonly before: RobotsVariant;
  readonly after: RobotsVariant;
  /** Undefined if this is the only pair. */
  readonly label: string | undefined;
}

export function pairVariants(oldVariants: RobotsVariants, newVariants: RobotsVariants): VariantPair[] {
  const pairs: VariantPair[] = [];
  for (const after of newVariants) {
    for (const before of oldVariants) {
      const conditions = [before, after].flatMap(({ generated }) => generated?.conditions ?? []);
      if (!isSatisfiable(conditions)) continue;
      const distinct = new Map(conditions.map((condition) => [JSON.stringify(condition), condition]));
      if (
        pairs.push({ before, after, label: formatConditions([...distinct.values()]) }) >
        MAX_VARIANT_PAIR_COUNT
      ) {
        throw new InputError(
          t(
            'The conditions have more than {0} combinations, which is the limit. Set variables with `--env`.',
            MAX_VARIANT_PAIR_COUNT,
          ),
        );
      }
    }
  }
  // A generator may yield no robots.txt in some environments.
  if (pairs.length === 0)
    throw new InputError(t('There is no environment in which both generate a robots.txt.'));
  return pairs.length === 1 ? pairs.map((pair) => ({ ...pair, label: undefined })) : pairs;
}

/**
 * Compares each pair, with the line numbers of the sources. A change that a hole could reverse is left out, and one
 * that not all pairs have names its `variant`.
 */
export function* compareVariants(
  pairs: readonly VariantPair[],
  crawlers?: readonly string[],
): Task<Comparison> {
  const groups: (ChangeGroup & Pick<PathChange, 'variant'>)[] = [];
  const fields: FieldChange[] = [];
  let complete = true;
  for (const pair of pairs) {
    const { before, after, label } = pair;
    const comparison = yield* compareRobots(before.robotsFile.robots, after.robotsFile.robots, crawlers);
    if (pairs.length === 1 && !before.generated && !after.generated) return comparison;
    complete &&= comparison.complete;
    for (const group of comparison.groups) {
      const getChanges = (crawler: string): PathChange[] =>
        group.changes.flatMap(({ url }) => findPathChange(pair, url, crawler) ?? []);
      // Only a hole makes the crawlers of one group differ.
      const isComplete = before.isComplete && after.isComplete;
      const subgroups = groupBy(
        group.crawlers,
        (crawler) => isComplete || JSON.stringify(getChanges(crawler)),
      );
      for (const names of subgroups.values()) {
        const changes = getChanges(names[0]);
        if (changes.length > 0) groups.push({ crawlers: names, changes, variant: label });
      }
    }
    const mapValue = (value: FieldValue | null, variant: RobotsVariant): FieldValue | null =>
      value && { ...value, line: variant.findSourceLine(value.line) ?? value.line };
    for (const change of dropUnknownChanges(comparison.fields))
      fields.push({
        ...change,
        before: mapValue(change.before, before),
        after: mapValue(change.after, after),
        variant: label,
      });
  }
  const mergeCommon = <Item extends { readonly variant?: string | undefined }>(
    items: readonly Item[],
  ): Item[] =>
    [...groupBy(items, (item) => JSON.stringify({ ...item, variant: undefined })).values()].flatMap(
      (equal) => (equal.length === pairs.length ? { ...equal[0], variant: undefined } : equal),
    );
  const labelledGroups = mergeCommon(groups).map(({ crawlers: names, changes, variant }) => ({
    crawlers: names,
    changes: changes.map((change) => ({ ...change, variant })),
  }));
  return { complete, isForEveryone: !crawlers, groups: labelledGroups, fields: mergeCommon(fields) };
}

/** How the verdict on `path` changes: once if all pairs agree, else for each pair in which it does. */
export function findPathChanges(pairs: readonly VariantPair[], path: string, crawler: string): PathChange[] {
  const changes: PathChange[] = [];
  for (const pair of pairs) {
    const change = findPathChange(pair, path, crawler);
    if (change) changes.push({ ...change, variant: pair.label });
  }
  const [first] = changes;
  const isUnanimous =
    first && changes.length === pairs.length && changes.every(({ allowed }) => allowed === first.allowed);
  return isUnanimous ? [{ ...first, variant: undefined }] : changes;
}

/** Undefined unless both verdicts are certain and differ. */
export function findPathChange(
  { before, after }: VariantPair,
  path: string,
  crawler: string,
): PathChange | undefined {
  const [old, current] = [before.testPath(path, crawler), after.testPath(path, crawler)];
  if (old.allowed === null || current.allowed === null || old.allowed === current.allowed) return undefined;
  return {
    url: path,
    allowed: current.allowed,
    before: getDecidingRule(before.robotsFile.robots, old),
    after: getDecidingRule(after.robotsFile.robots, current),
  };
}

/** `Sitemap: {{url}}/a.xml` may be the `https://example.com/a.xml` of the other side. */
function dropUnknownChanges(changes: readonly FieldChange[]): FieldChange[] {
  const getValue = ({ before, after }: FieldChange): string => (after ?? before)?.value ?? '';
  const mayBeEqual = (generated: FieldChange, other: FieldChange): boolean => {
    const parts = getValue(generated).split(/\{\{[^{}]*\}\}/);
    const isOpposite =
      generated.field === other.field && (generated.after === null) !== (other.after === null);
    return (
      isOpposite && getValue(other).startsWith(parts[0] ?? '') && getValue(other).endsWith(parts.at(-1) ?? '')
    );
  };
  const dropped = new Set<FieldChange>();
  for (const generated of changes
    .filter((change) => change.crawler === null && getValue(change).includes('{{'))
    .slice(0, 100)) {
    const other = dropped.has(generated)
      ? undefined
      : changes.find((change) => !dropped.has(change) && mayBeEqual(generated, change));
    if (other) dropped.add(generated).add(other);
  }
  return changes.filter((change) => !dropped.has(change));
}
