import {
  FALSY_VALUES,
  findPossibleValues,
  isSatisfiable,
  type Condition,
  type VariableValue,
} from './conditions.ts';
import { isWellKnownVariable, normalizeVariableName, type GeneratorEnvironment } from './environment.ts';
import { assertVariantCount } from './limits.ts';

/**
 * Answers the tests of one run of a generator that cannot be decided statically. Answers about one name are
 * consistent with each other, and `enumerateOutcomes` repeats the run until every combination has occurred.
 */
export class Oracle {
  /** The tests that could have had either outcome, in order. */
  readonly conditions: Condition[] = [];
  /** The well-known variables that took their production value because `--env` does not set them. */
  readonly assumedVariables = new Set<string>();
  private readonly variables: ReadonlyMap<string, string>;
  private readonly scope: GeneratorEnvironment['scope'];
  private readonly decisions: readonly boolean[];

  /** @param decisions The outcomes of the first conditions. Later ones match. */
  constructor({ variables, scope }: GeneratorEnvironment, decisions: readonly boolean[]) {
    this.variables = new Map(
      Object.entries(variables).map(([name, value]) => [normalizeVariableName(name), value]),
    );
    this.scope = scope;
    this.decisions = decisions;
  }

  /** The value of `name`, if the environment or earlier answers fix it. This never adds a variant. */
  findValue(name: string): { readonly value: VariableValue } | undefined {
    name = normalizeVariableName(name);
    if (this.variables.has(name)) return { value: this.variables.get(name) };
    if (this.scope === 'production' && isWellKnownVariable(name)) {
      this.assumedVariables.add(name);
      return { value: 'production' };
    }
    const values = findPossibleValues(this.conditions, name);
    return values?.length === 1 ? { value: values[0] } : undefined;
  }

  /** The answer of `isOneOf`, if the environment or earlier answers imply it. This never adds a variant. */
  findAnswer(name: string, values: readonly VariableValue[]): boolean | undefined {
    const known = this.findValue(name);
    if (known) return values.includes(known.value);
    name = normalizeVariableName(name);
    const related = this.conditions.filter((condition) => condition.name === name);
    return [true, false].find((isMatch) => !isSatisfiable([...related, { name, values, isMatch: !isMatch }]));
  }

  /** @throws InputError if the run has so many conditions that the variants must exceed their limit. */
  isOneOf(name: string, values: readonly VariableValue[]): boolean {
    const answer = this.findAnswer(name, values);
    if (answer !== undefined) return answer;
    assertVariantCount(this.conditions.length + 2);
    const isMatch = this.decisions[this.conditions.length] ?? true;
    this.conditions.push({ name: normalizeVariableName(name), values, isMatch });
    return isMatch;
  }

  isEqual(name: string, value: VariableValue): boolean {
    return this.isOneOf(name, [value]);
  }

  /** @param name A variable, or the source text of any other condition. */
  isTruthy(name: string): boolean {
    return !this.isOneOf(name, FALSY_VALUES);
  }

  /** The variable behind a framework's own flag: the first of `names` that `--env` sets, else `NODE_ENV`. */
  selectStageVariable(...names: string[]): string {
    return names.find((name) => this.variables.has(name)) ?? 'NODE_ENV';
  }
}
