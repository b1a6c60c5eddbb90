import { isWellKnownVariable } from './environment.ts';

/** `undefined` stands for a variable that is not set. */
export type VariableValue = string | undefined;

/** One outcome of the test "`name` is one of `values`". `name` is a variable, or the source text of an expression. */
export interface Condition {
  readonly name: string;
  readonly values: readonly VariableValue[];
  readonly isMatch: boolean;
}

export const FALSY_VALUES: readonly VariableValue[] = [undefined, ''];

const PRODUCTION_NAME = /^(?:prod(?:uction)?|live)$/i;
const NON_PRODUCTION_NAME = /^(?:dev(?:elop(?:ment)?)?|test(?:ing)?|stag(?:e|ing)|preview|local|qa|uat)$/i;

/** The values of `name` that `conditions` leave. Undefined if there are infinitely many. */
export function findPossibleValues(
  conditions: readonly Condition[],
  name: string,
): VariableValue[] | undefined {
  return conditions
    .find((condition) => condition.name === name && condition.isMatch)
    ?.values.filter((value) => permitsValue(conditions, name, value));
}

function permitsValue(conditions: readonly Condition[], name: string, value: VariableValue): boolean {
  return conditions.every(
    (condition) => condition.name !== name || condition.values.includes(value) === condition.isMatch,
  );
}

/** Whether one environment can meet all `conditions`. Use it to pair the variants of two generators. */
export function isSatisfiable(conditions: readonly Condition[]): boolean {
  return new Set(conditions.map(({ name }) => name))
    .values()
    .every((name) => findPossibleValues(conditions, name)?.length !== 0);
}

export function isUnsetCondition({ values, isMatch }: Condition): boolean {
  return isMatch && values.includes(undefined);
}

/** False if a well-known variable lacks its production value, or another variable names a different stage. */
export function mayBeProduction(conditions: readonly Condition[]): boolean {
  return conditions.every(({ name, values, isMatch }) => {
    if (isWellKnownVariable(name)) return values.includes('production') === isMatch;
    return isMatch
      ? !values.every((value) => NON_PRODUCTION_NAME.test(value ?? ''))
      : !values.some((value) => PRODUCTION_NAME.test(value ?? ''));
  });
}

/** Code in JavaScript notation, which needs no translation: `VERCEL_ENV == "preview" && !ALLOW_INDEXING`. */
export function formatConditions(conditions: readonly Condition[]): string {
  // A later match on the same variable implies the earlier tests.
  return conditions
    .filter(({ name }, index) => !conditions.slice(index + 1).some((c) => c.name === name && c.isMatch))
    .map(formatCondition)
    .join(' && ');
}

function formatCondition({ name, values, isMatch }: Condition): string {
  const operand = /\s/.test(name) ? `(${name})` : name;
  if (values === FALSY_VALUES) return isMatch ? `!${operand}` : name;
  const tests = values.map(
    (value) =>
      `${operand} ${isMatch ? '==' : '!='} ${value === undefined ? 'undefined' : JSON.stringify(value)}`,
  );
  return isMatch && tests.length > 1 ? `(${tests.join(' || ')})` : tests.join(' && ');
}
