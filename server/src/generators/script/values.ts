import type { Function as FunctionNode } from '@babel/types';
import type { SourceText } from '../context.ts';
import type { HoleSegment, SourceSpan } from '../mapped-text.ts';
import type { LineTemplate } from './line-templates.ts';
import type { StringValue } from './string-value.ts';

/** Evaluated code sees only these. None of them exposes a prototype or an object of the host. */
export type Value = Primitive | StringValue | ArrayValue | ObjectValue | Unknown;

export type Primitive = undefined | null | boolean | number;

/** The content of a variable or property. `Runtime.force` turns it into a value. */
export type Slot = Value | Deferred;

/** A value that cannot be computed. */
export class Unknown {
  readonly hole: HoleSegment;
  /** The environment variable that it stands for. Its type is then `string | undefined`. */
  readonly variable: string | undefined;
  /** Two reads of one property give one value, so that conditions on it agree. */
  readonly children = new Map<string, Unknown>();
  /** Set for an object, or a string that cannot be empty. */
  isTruthy = false;
  /** The inputs that its code does not show. With them, conditions of two versions are equal only if their inputs are. */
  operands: readonly string[] = [];

  constructor(hole: HoleSegment, variable?: string) {
    this.hole = hole;
    this.variable = variable;
  }
}

/** Any number of unknown items in an array. */
export class UnknownItems {
  readonly unknown: Unknown;
  /** Set if each item is one line of this form. */
  readonly line: LineTemplate | undefined;

  constructor(unknown: Unknown, line?: LineTemplate) {
    this.unknown = unknown;
    this.line = line;
  }
}

export type Item = Value | UnknownItems;

/** An initializer that was skipped because it needs a decision or another file, and nothing has read it yet. */
export class Deferred {
  readonly initializer: object;
  /** Whether its value may refer to a mutable object that exists already. */
  readonly mayAlias: boolean;

  constructor(initializer: object, mayAlias: boolean) {
    this.initializer = initializer;
    this.mayAlias = mayAlias;
  }
}

export class ArrayValue {
  items: Item[];
  readonly source: SourceSpan;
  /** Set once code that is not followed may change the array. Later writes are then ignored. */
  taint: Unknown | undefined;
  readonly isSet: boolean;
  /** Frozen, or declared `as const`, so that code which is not followed cannot change it. */
  isReadonly = false;

  constructor(items: Item[], source: SourceSpan, isSet = false) {
    this.items = items;
    this.source = source;
    this.isSet = isSet;
  }

  setTaint(unknown: Unknown): void {
    this.taint ??= unknown;
    this.items = [new UnknownItems(this.taint)];
  }
}

/** Its items are arrays of a key and a value, in the order of insertion. */
export class MapValue extends ArrayValue {
  constructor(entries: Item[], source: SourceSpan) {
    super(entries, source, true);
  }
}

export interface Property {
  readonly value: Slot;
  readonly keySource: SourceSpan;
  readonly valueSource: SourceSpan;
}

export type GetProperty = (key: string, site: SourceSpan) => Value;

export class ObjectValue {
  readonly properties = new Map<string, Property>();
  readonly source: SourceSpan;
  /** Supplies the properties that are not listed. With it, the set of keys is unknown. */
  getOtherProperty: GetProperty | undefined;
  /** Set once code that is not followed may change the object. Later writes are then ignored. */
  taint: Unknown | undefined;
  /** A model of the platform, such as `process.env`, which other code is assumed not to change. */
  isPlatformObject = false;
  /** Frozen, or declared `as const`, so that code which is not followed cannot change it. */
  isReadonly = false;
  /** For a module namespace: the variables of the module, if it has been evaluated. */
  getModuleValues: (() => Slot[]) | undefined;

  constructor(source: SourceSpan, getOtherProperty?: GetProperty) {
    this.source = source;
    this.getOtherProperty = getOtherProperty;
  }

  setProperty(key: string, value: Slot, keySource = this.source, valueSource = keySource): this {
    if (!this.taint) this.properties.set(key, { value, keySource, valueSource });
    return this;
  }

  /** In the order of `Object.keys`: array indexes first. */
  getEntries(): [string, Property][] {
    const getRank = (key: string): number => (/^(?:0|[1-9]\d{0,8})$/.test(key) ? Number(key) : 1e9);
    return [...this.properties].sort(([a], [b]) => getRank(a) - getRank(b));
  }

  setTaint(unknown: Unknown): void {
    this.taint ??= unknown;
    this.properties.clear();
  }
}

export type Invoke = (args: readonly Value[], site: SourceSpan, thisValue?: Value) => Value;

export class FunctionValue extends ObjectValue {
  readonly invoke: Invoke;
  /** The handler of `new`. */
  construct: Invoke | undefined;
  /** Absent for a built-in function. */
  readonly closure: { readonly node: FunctionNode; readonly scope: Scope } | undefined;

  constructor(source: SourceSpan, invoke: Invoke, closure?: FunctionValue['closure']) {
    super(source);
    this.invoke = invoke;
    this.closure = closure;
    this.isPlatformObject = !closure;
  }
}

export class PromiseValue extends ObjectValue {
  readonly result: Value;

  constructor(result: Value, source: SourceSpan) {
    super(source);
    this.result = result instanceof PromiseValue ? result.result : result;
  }
}

export class RegExpValue extends ObjectValue {
  readonly pattern: string;
  readonly flags: string;

  constructor(pattern: string, flags: string, source: SourceSpan) {
    super(source);
    this.pattern = pattern;
    this.flags = flags;
    this.isPlatformObject = true;
  }
}

export class UrlValue extends ObjectValue {
  readonly href: StringValue;

  constructor(href: StringValue, source: SourceSpan, getProperty: GetProperty) {
    super(source, getProperty);
    this.href = href;
  }
}

export class ResponseValue extends ObjectValue {
  readonly body: Value;
  readonly status: Value;

  constructor(body: Value, status: Value, source: SourceSpan, getProperty: GetProperty) {
    super(source, getProperty);
    this.body = body;
    this.status = status;
    this.isPlatformObject = true;
  }
}

export interface Binding {
  value: Slot;
  /** Set once code that is not followed may assign to the variable. */
  taint?: Unknown;
  /** For an import, which is resolved when it is read. */
  readonly imported?: { readonly isLoaded: () => boolean; readonly read: (site: SourceSpan) => Slot };
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  readonly file: SourceText;
  readonly parent: Scope | undefined;

  constructor(file: SourceText, parent?: Scope) {
    this.file = file;
    this.parent = parent;
  }

  createChild(): Scope {
    return new Scope(this.file, this);
  }

  findBinding(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.findBinding(name);
  }

  getSite({ start, end }: { readonly start?: number | null; readonly end?: number | null }): SourceSpan {
    return { uri: this.file.uri, start: start ?? 0, end: end ?? 0 };
  }
}

/** Marks a guard that rejects some instances of its class, so that the compiler keeps the class in the other branch. */
interface Narrowed {
  readonly isNarrowed: true;
}

export function isPrimitive(value: Slot | Item): value is Primitive {
  return typeof value !== 'object' || value === null;
}

export function isPlainObject(value: Slot | Item): value is ObjectValue & Narrowed {
  return value instanceof ObjectValue && value.constructor === ObjectValue;
}

export function isArray(value: Slot | Item): value is ArrayValue & Narrowed {
  return value instanceof ArrayValue && !value.isSet;
}

/** The result of `await value`. */
export function unwrapPromise(value: Value): Value {
  return value instanceof PromiseValue ? (value.taint ?? value.result) : value;
}
