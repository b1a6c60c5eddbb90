import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { formatConditions, mayBeProduction, type Condition } from './conditions.ts';
import type { GeneratorEnvironment } from './environment.ts';
import { createMappedText, type MappedText, type Segment } from './mapped-text.ts';
import { assertVariantCount } from './limits.ts';
import { Oracle } from './oracle.ts';

/** In UTF-16 code units, for each variant. Crawlers read 500 KiB. */
export const MAX_OUTPUT_LENGTH = 1024 * 1024;

/** The environments in which a generator gives one result. */
export interface VariantScope {
  /** Empty if there is no condition. */
  readonly label: string;
  readonly conditions: readonly Condition[];
  readonly mayBeProduction: boolean;
  /** The well-known variables that took their production value because `--env` does not set them. */
  readonly assumedVariables: readonly string[];
}

export const UNCONDITIONAL: VariantScope = {
  label: '',
  conditions: [],
  mayBeProduction: true,
  assumedVariables: [],
};

export interface Outcome<Result> extends VariantScope {
  readonly result: Result;
}

export interface Variant extends VariantScope, MappedText {}

interface Run<Result> {
  readonly conditions: readonly Condition[];
  readonly result: Result;
}

/**
 * Calls `run` once for each combination of the answers that it requests from its oracle. `run` must be deterministic.
 * A condition is dropped if both of its outcomes give equal results. Possible production outcomes come first.
 * @throws InputError after `MAX_VARIANT_COUNT` runs.
 */
export async function enumerateOutcomes<Result>(
  environment: GeneratorEnvironment,
  run: (oracle: Oracle) => Result | Promise<Result>,
  isEqual: (a: Result, b: Result) => boolean,
): Promise<Outcome<Result>[]> {
  const assumedVariables = new Set<string>();
  let runCount = 0;

  /** Returns the runs that start with `decisions`, with the conditions that follow those. */
  const explore = async (decisions: readonly boolean[]): Promise<Run<Result>[]> => {
    assertVariantCount(++runCount);
    const oracle = new Oracle(environment, decisions);
    let runs: Run<Result>[] = [{ conditions: [], result: await run(oracle) }];
    for (const name of oracle.assumedVariables) assumedVariables.add(name);
    for (const [index, condition] of [...oracle.conditions.entries()].slice(decisions.length).reverse()) {
      const prefix = oracle.conditions.slice(0, index).map(({ isMatch }) => isMatch);
      const otherRuns = await explore([...prefix, false]);
      if (!areRunsEqual(runs, otherRuns, isEqual))
        runs = [
          ...addCondition(runs, condition),
          ...addCondition(otherRuns, { ...condition, isMatch: false }),
        ];
    }
    return runs;
  };

  return (await explore([]))
    .map(({ conditions, result }) => ({
      label: formatConditions(conditions),
      conditions,
      mayBeProduction: mayBeProduction(conditions),
      assumedVariables: [...assumedVariables],
      result,
    }))
    .sort((a, b) => Number(b.mayBeProduction) - Number(a.mayBeProduction));
}

function addCondition<Result>(runs: readonly Run<Result>[], condition: Condition): Run<Result>[] {
  return runs.map(({ conditions, result }) => ({ conditions: [condition, ...conditions], result }));
}

function areRunsEqual<Result>(
  runs: readonly Run<Result>[],
  otherRuns: readonly Run<Result>[],
  isEqual: (a: Result, b: Result) => boolean,
): boolean {
  return (
    runs.length === otherRuns.length &&
    runs.every(({ conditions, result }, index) => {
      const other = otherRuns[index] as Run<Result>;
      return JSON.stringify(conditions) === JSON.stringify(other.conditions) && isEqual(result, other.result);
    })
  );
}

/**
 * @param render Returns undefined where the generator yields no robots.txt; that outcome has no variant.
 * @throws InputError past `MAX_VARIANT_COUNT` or `MAX_OUTPUT_LENGTH`.
 */
export async function enumerateVariants(
  environment: GeneratorEnvironment,
  render: (oracle: Oracle) => readonly Segment[] | undefined | Promise<readonly Segment[] | undefined>,
): Promise<Variant[]> {
  const outcomes = await enumerateOutcomes(
    environment,
    async (oracle) => {
      const segments = await render(oracle);
      if (!segments) return undefined;
      assertOutputLength(segments.reduce((length, { text }) => length + text.length, 0));
      return createMappedText(segments);
    },
    (a, b) => (a && b ? isSameMappedText(a, b) : a === b),
  );
  return outcomes.flatMap(({ result, ...scope }) => (result ? [{ ...scope, ...result }] : []));
}

export function assertOutputLength(length: number): void {
  if (length > MAX_OUTPUT_LENGTH)
    throw new InputError(
      t('The generated text is longer than the limit of {0} characters.', MAX_OUTPUT_LENGTH),
    );
}

function isSameMappedText(a: MappedText, b: MappedText): boolean {
  return (
    a.text === b.text &&
    a.segments.length === b.segments.length &&
    a.segments.every(({ source }, index) => {
      const other = b.segments[index]?.source;
      return source.uri === other?.uri && source.start === other.start;
    })
  );
}
