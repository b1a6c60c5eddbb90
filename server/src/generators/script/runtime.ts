import { getOrCreate } from '../../base/collections.ts';
import { formatCodeSpan, truncateText } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import { FALSY_VALUES, type VariableValue } from '../conditions.ts';
import type { SourceText } from '../context.ts';
import { isWellKnownVariable, normalizeVariableName } from '../environment.ts';
import { createComputed, createHole, type SourceSpan } from '../mapped-text.ts';
import type { Oracle } from '../oracle.ts';
import { DeferralRequest, RestartRequest, ThrownValue } from './signals.ts';
import { StringValue } from './string-value.ts';
import { Deferred, RegExpValue, Unknown, isPrimitive, type Slot, type Value } from './values.ts';

/** For all variants of one evaluation together. A step is about one syntax node, item or short string. */
export const MAX_STEP_COUNT = 500_000;

const CHARACTERS_PER_STEP = 16;
const MAX_OPERAND_COUNT = 8;

/** The state that persists across the restarts of one run. */
export interface RunState {
  readonly oracle: Oracle;
  /** Shared by all runs of one evaluation. */
  readonly budget: { stepCount: number };
  /** The files that were requested so far, with `undefined` for those that do not exist. */
  readonly files: Map<string, SourceText | undefined>;
  /** The initializers that may not be deferred. */
  readonly eagerInitializers: Set<object>;
}

/** The step budget, unknown values, and the decisions about them. */
export class Runtime {
  readonly state: RunState;
  /** Whether an initializer is being evaluated that can be deferred instead of adding variants or reading files. */
  isSpeculating = false;
  /** Whether an exception would be caught. */
  isInTryBlock = false;
  private readonly conditionNames = new Map<object, string>();
  private readonly nameCounts = new Map<string, number>();

  constructor(state: RunState) {
    this.state = state;
  }

  consumeSteps(stepCount = 1): void {
    if ((this.state.budget.stepCount += stepCount) > MAX_STEP_COUNT)
      throw new InputError(
        t('The evaluation takes more than {0} steps, which is the limit.', MAX_STEP_COUNT),
      );
  }

  /** The text of `value`, charged to the step budget. */
  readText(value: StringValue): string {
    this.consumeSteps(value.segmentCount + value.length / CHARACTERS_PER_STEP);
    return value.text;
  }

  getCode({ uri, start, end }: SourceSpan): string {
    const code = this.state.files.get(uri)?.text.slice(start, Math.min(end, start + 400)) ?? '';
    return truncateText(code.replace(/\s+/g, ' '), 80);
  }

  createString(text: string, site: SourceSpan): StringValue {
    this.consumeSteps(1 + text.length / CHARACTERS_PER_STEP);
    return new StringValue([createComputed(text, site)]);
  }

  createUnknown(site: SourceSpan, reason?: Message): Unknown {
    const code = this.getCode(site);
    reason ??= t('{0} cannot be computed without running the code.', formatCodeSpan(code));
    return new Unknown(createHole(code, site, reason));
  }

  /** A value that depends on `cause`, and is unknown for the same reason. */
  deriveUnknown(cause: Unknown | undefined, site: SourceSpan): Unknown {
    return this.createUnknown(site, cause?.hole.reason);
  }

  /** Records the literals and environment variables from which `result` is computed, and returns it. */
  recordOperands(result: Unknown, values: readonly Value[]): Unknown {
    const operands = values.flatMap((value) => {
      if (value instanceof Unknown) return value.variable ?? value.operands;
      if (value instanceof RegExpValue) return value.pattern;
      if (value instanceof StringValue) return truncateText(this.readText(value));
      return typeof value === 'number' ? String(value) : [];
    });
    result.operands = [...new Set(operands)].slice(-MAX_OPERAND_COUNT);
    return result;
  }

  getVariable(name: string, site: SourceSpan): Value {
    const reason = t('The environment variable {0} is not known. Set it with `--env`.', formatCodeSpan(name));
    return new Unknown(createHole(name, site, reason), name);
  }

  throwException(site: SourceSpan): never {
    throw new ThrownValue(this.createUnknown(site), site);
  }

  requestRestart(prepare: () => unknown): never {
    throw this.isSpeculating ? new DeferralRequest() : new RestartRequest(prepare);
  }

  force(slot: Slot): Value {
    if (slot instanceof Deferred)
      this.requestRestart(() => this.state.eagerInitializers.add(slot.initializer));
    return slot;
  }

  /** Replaces an environment variable by its value, where that is known or may be the production value. */
  resolveVariable(value: Value): Value {
    if (!(value instanceof Unknown) || value.variable === undefined) return value;
    if (isWellKnownVariable(normalizeVariableName(value.variable)))
      this.decide(value.variable, ['production']);
    const known = this.state.oracle.findValue(value.variable);
    if (!known) return value;
    return known.value === undefined ? undefined : this.createString(known.value, value.hole.source);
  }

  /** Whether the variable or expression `name` has one of `values`. */
  decide(name: string, values: readonly VariableValue[]): boolean {
    const { oracle } = this.state;
    if (this.isSpeculating && oracle.findAnswer(name, values) === undefined) throw new DeferralRequest();
    return oracle.isOneOf(name, values);
  }

  /** Decides a condition that is independent of all others. */
  decideExpression(code: string): boolean {
    return !this.decide(this.createConditionName(code), FALSY_VALUES);
  }

  isTruthy(value: Value): boolean {
    if (isPrimitive(value)) return Boolean(value);
    if (value instanceof Unknown) {
      const resolved = this.resolveVariable(value);
      if (resolved !== value) return this.isTruthy(resolved);
      return value.isTruthy || !this.decide(this.getConditionName(value), FALSY_VALUES);
    }
    if (!(value instanceof StringValue)) return true;
    if (!value.hasHole) return value.length > 0;
    this.consumeSteps(value.segmentCount);
    return (
      value.segments.some(({ kind }) => kind !== 'hole') ||
      !this.decide(this.getConditionName(value), FALSY_VALUES)
    );
  }

  /** Whether `value` is falsy according to the decisions so far. This never adds a variant. */
  isKnownFalsy(value: Value): boolean {
    value = this.resolveVariable(value);
    if (!(value instanceof Unknown)) return value instanceof StringValue ? value.length === 0 : !value;
    const name = value.variable ?? this.conditionNames.get(value);
    return name !== undefined && this.state.oracle.findAnswer(name, FALSY_VALUES) === true;
  }

  isNullish(value: Value): boolean {
    value = this.resolveVariable(value);
    if (!(value instanceof Unknown)) return value === undefined || value === null;
    return !value.isTruthy && this.decide(this.getConditionName(value), [undefined]);
  }

  isStrictlyEqual(left: Value, right: Value, site: SourceSpan): boolean {
    if (isUncertain(right) && !isUncertain(left)) [left, right] = [right, left];
    if (!isUncertain(left)) {
      if (left instanceof StringValue && right instanceof StringValue)
        return left.length === right.length && this.readText(left) === this.readText(right);
      return left === right;
    }
    if (isUncertain(right)) {
      const [resolvedLeft, resolvedRight] = [this.resolveVariable(left), this.resolveVariable(right)];
      if (resolvedLeft !== left || resolvedRight !== right)
        return this.isStrictlyEqual(resolvedLeft, resolvedRight, site);
    } else if (right instanceof StringValue) {
      return this.decide(this.getConditionName(left as Unknown | StringValue), [this.readText(right)]);
    } else if (left instanceof StringValue) {
      return false;
    } else if (left instanceof Unknown && isPrimitive(right)) {
      if (left.isTruthy) return false;
      if (left.variable !== undefined && right === undefined) return this.isNullish(left);
      if (left.variable !== undefined && right === null) return false;
      return !this.decide(`${this.getConditionName(left)} === ${String(right)}`, FALSY_VALUES);
    }
    return this.decideExpression(this.getCode(site));
  }

  private getConditionName(value: Unknown | StringValue): string {
    if (value instanceof Unknown && value.variable !== undefined) return value.variable;
    return getOrCreate(this.conditionNames, value, () =>
      this.createConditionName(
        value instanceof Unknown ? this.formatUnknown(value) : truncateText(this.readText(value)),
      ),
    );
  }

  private formatUnknown({ hole, operands }: Unknown): string {
    const code = this.getCode(hole.source);
    const hiddenOperands = operands.filter((operand) => !code.includes(operand));
    return hiddenOperands.length > 0 ? `/* ${hiddenOperands.join(', ')} */ ${code}` : code;
  }

  /** The same code can yield different values, as in a loop, so each occurrence after the first gets a number. */
  private createConditionName(code: string): string {
    const count = (this.nameCounts.get(code) ?? 0) + 1;
    this.nameCounts.set(code, count);
    return count === 1 ? code : `${code} /* ${count} */`;
  }
}

export function isUncertain(value: Value): boolean {
  return value instanceof Unknown || (value instanceof StringValue && value.hasHole);
}
