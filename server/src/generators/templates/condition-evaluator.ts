import { isWellKnownVariable } from '../environment.ts';
import type { Oracle } from '../oracle.ts';
import { findVariableName, getStageSynonyms } from './environment-names.ts';
import type { CodeSyntax } from './scanner.ts';
import { createText, findString, formatValue, getItems, isKind, type Value } from './values.ts';

/** Truthiness and equality by the rules of one language. The oracle decides a test on an unknown value. */
export class ConditionEvaluator {
  protected readonly oracle: Oracle;
  /** In Liquid and Ruby, only false and nil are falsy. */
  protected readonly isEmptyTruthy: boolean;
  private readonly syntax: CodeSyntax;

  constructor(syntax: CodeSyntax, oracle: Oracle) {
    this.syntax = syntax;
    this.oracle = oracle;
    this.isEmptyTruthy = syntax === 'liquid' || syntax === 'ruby';
  }

  isTruthy(value: Value, isEmptyTruthy = this.isEmptyTruthy): boolean {
    value = this.applyFallback(value);
    if (isKind(value, 'unknown')) {
      if (value.isTruthy) return true;
      // `--env debug=false` can only mean the boolean, unless it names a real environment variable.
      const isFalse = this.oracle.findValue(value.name)?.value === 'false' && !/^[A-Z\d_]+$/.test(value.name);
      return !isFalse && this.oracle.isTruthy(value.name);
    }
    if (typeof value !== 'object' || value === null) return value === 0 ? isEmptyTruthy : Boolean(value);
    if (isEmptyTruthy) return true;
    if (value.kind === 'collection')
      return value.items.length > 0 || /^(?:javascript|nunjucks)$/.test(this.syntax);
    if (this.syntax === 'php' && findString(value) === '0') return false;
    if (value.segments.some(({ kind, text }) => kind !== 'hole' && text !== '')) return true;
    return findString(value) === undefined && this.oracle.isTruthy(formatValue(value));
  }

  /** `value`, or the text that `--env` or an earlier condition gives it. */
  resolve(value: Value): Value {
    const known = isKind(value, 'unknown') && this.oracle.findValue(value.name);
    if (!known) return value;
    const actual = this.applyFallback(value);
    if (!isKind(actual, 'unknown')) return actual;
    return actual.name === value.name ? createText(known.value ?? '', value.source) : this.resolve(actual);
  }

  /** As `resolve`, but a well-known variable first gets a variant in which it has its production value. */
  protected resolveStage(value: Value): Value {
    if (isKind(value, 'unknown') && isWellKnownVariable(value.name))
      this.oracle.isEqual(value.name, 'production');
    return this.resolve(value);
  }

  /** Undefined unless `name` is a test, which gives a boolean. */
  protected evaluateTest(name: string, [first = null, ...others]: readonly Value[]): Value | undefined {
    const [second = null] = others;
    switch (name) {
      case 'not':
        return !this.isTruthy(first);
      case 'eq':
      case 'is_sameas':
        return this.isOneOf(first, others);
      case 'ne':
        return !this.isOneOf(first, others);
      case 'in':
      case 'in?':
      case 'in_array':
        return this.contains(second, first);
      case 'contains':
      case 'include?':
      case 'includes':
      case 'str_contains':
        return this.contains(first, second);
      case 'empty':
      case 'is_empty':
      case 'empty?':
      case 'blank?':
        return !this.isTruthy(first, false);
      case 'present?':
        return this.isTruthy(first, false);
      case 'nil?':
      case 'is_none':
      case 'is_null':
        return this.isOneOf(first, [null]);
      case 'is_defined':
        return !this.isOneOf(first, [null]);
      case 'isset':
        // Hugo's function of this name takes a dictionary and a key.
        return this.syntax === 'php'
          ? [first, ...others].every((value) => !this.isOneOf(value, [null]))
          : undefined;
    }
    if (!isKind(first, 'unknown')) return undefined;
    // `Rails.env.production?` and `app()->environment('production')`.
    if (name.endsWith('?') && isWellKnownVariable(first.name) && others.length === 0)
      return this.oracle.isOneOf(
        first.name,
        name === 'local?' ? ['development', 'test'] : [name.slice(0, -1)],
      );
    const variable =
      name === 'environment' && second !== null
        ? findVariableName(`${first.name}.${name}`, this.oracle)
        : undefined;
    return variable === undefined
      ? undefined
      : this.isOneOf({ ...first, name: variable }, others.flatMap(getItems).flatMap(getItems));
  }

  private contains(container: Value, item: Value): boolean | undefined {
    if (isKind(container, 'collection')) {
      const searchesValues = this.syntax === 'php' || this.syntax === 'twig';
      return this.isOneOf(item, searchesValues ? container.items : (container.keys ?? container.items));
    }
    const [text, part] = [container, item].map((value) => findString(this.resolveStage(value)));
    return text === undefined || part === undefined ? undefined : text.includes(part);
  }

  protected isOneOf(value: Value, candidates: readonly Value[]): boolean {
    value = this.applyFallback(value);
    const strings = candidates.map(findString).filter((text) => text !== undefined);
    if (!isKind(value, 'unknown') || strings.length < candidates.length)
      return candidates.some((candidate) => this.isEqual(value, candidate));
    return this.oracle.isOneOf(
      value.name,
      isWellKnownVariable(value.name) ? strings.flatMap(getStageSynonyms) : strings,
    );
  }

  private isEqual(left: Value, right: Value): boolean {
    // Liquid compares with these keywords to test for emptiness.
    if (isKind(right, 'unknown') && /^(?:blank|empty)$/.test(right.name)) {
      if (this.isTruthy(left, false)) return false;
      // In Jekyll nothing equals `blank`, unless a plugin loads Active Support.
      return right.name === 'empty' || isKind(left, 'unknown') || this.oracle.isTruthy('"" == blank');
    }
    if (isKind(left, 'collection') && right === null) return false;
    if (isKind(right, 'unknown') && !isKind(left, 'unknown')) return this.isOneOf(right, [left]);
    if (isKind(left, 'unknown')) {
      if (left.isTruthy && right === null) return false;
      if (right === null) return this.oracle.isEqual(left.name, undefined);
      if (right === true) return this.isTruthy(left);
      if (right === false) return this.oracle.isEqual(left.name, 'false');
    }
    const [a, b] = [left, right].map((value) =>
      typeof value === 'object' && value ? findString(this.resolve(value)) : value,
    );
    // These convert the operands of `==`, which the parser does not distinguish from `===`.
    const isCoerced =
      typeof a !== typeof b && /^(?:php|javascript)$/.test(this.syntax) && a !== null && b !== null;
    if (a !== undefined && b !== undefined && !isCoerced) return a === b;
    return this.oracle.isTruthy(`${formatValue(left)} == ${formatValue(right)}`);
  }

  /** Decides whether an unknown value with a fallback is set. */
  private applyFallback(value: Value): Value {
    if (!isKind(value, 'unknown') || !value.fallback) return value;
    const { fallback, ...unknown } = value;
    const isSet = fallback.replacesFalsy ? this.isTruthy(unknown) : !this.isOneOf(unknown, [null]);
    return isSet ? unknown : fallback.value;
  }
}
