import type { SourceSpan } from '../mapped-text.ts';
import type { Unknown, Value } from './values.ts';

/** An exception of the evaluated code. */
export class ThrownValue extends Error {
  readonly value: Value;
  readonly site: SourceSpan;

  constructor(value: Value, site: SourceSpan) {
    super('The evaluated code threw an exception.');
    this.value = value;
    this.site = site;
  }
}

/** An operation has operands that its model does not cover. The enclosing expression becomes a hole. */
export class NotModelled extends Error {
  /** The operand that is unknown, if that is the cause. */
  readonly unknown: Unknown | undefined;

  constructor(unknown?: Unknown) {
    super('The operation is not modelled.');
    this.unknown = unknown;
  }
}

/** A deferrable initializer needs a decision or another file. */
export class DeferralRequest extends Error {}

/** The run must start again after `prepare`, which loads a file or makes an initializer eager. */
export class RestartRequest extends Error {
  readonly prepare: () => unknown;

  constructor(prepare: () => unknown) {
    super('The evaluation must restart.');
    this.prepare = prepare;
  }
}
