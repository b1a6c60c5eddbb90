import { createComputed, type SourceSpan } from '../mapped-text.ts';
import { convertToString, findUnknown } from '../script/coercion.ts';
import { getProperty } from '../script/properties.ts';
import type { Script } from '../script/script.ts';
import { StringValue } from '../script/string-value.ts';
import {
  ObjectValue,
  Unknown,
  UnknownItems,
  isArray,
  isPrimitive,
  type Item,
  type Value,
} from '../script/values.ts';

/** A value of a configuration, with its location. */
export class Option {
  readonly script: Script;
  readonly value: Value;
  /** The key, which is the source of the field name that a serializer writes. */
  readonly site: SourceSpan;
  readonly valueSite: SourceSpan;

  constructor(script: Script, value: Value, site: SourceSpan, valueSite = site) {
    this.script = script;
    this.value = script.resolveVariable(value);
    this.site = site;
    this.valueSite = valueSite;
  }

  /** `value?.[key]`. */
  get(key: string): Option {
    const { script, value } = this;
    if (isPrimitive(value)) return this.withValue(undefined);
    const property = value instanceof ObjectValue ? value.properties.get(key) : undefined;
    const site = property?.keySource ?? (value instanceof ObjectValue ? value.source : this.site);
    // The placeholder should show the code that is unknown, and not the key that a serializer reads.
    const unknown = findUnknown(value);
    return new Option(
      script,
      getProperty(script, value, key, unknown?.hole.source ?? site),
      site,
      property?.valueSource,
    );
  }

  withValue(value: Value | string): Option {
    const { script, site, valueSite } = this;
    return new Option(
      script,
      typeof value === 'string' ? script.createString(value, site) : value,
      site,
      valueSite,
    );
  }

  /** Whether the value is truthy or may be. Writing a hole for it covers both cases without a further variant. */
  get isSet(): boolean {
    return !this.script.isKnownFalsy(this.value);
  }

  /** Set if nothing is known about the value. */
  get unknown(): Unknown | undefined {
    return this.value instanceof StringValue ? undefined : findUnknown(this.value);
  }

  /** The items of an array, else the value itself. An unknown one stands for any number of items. */
  get items(): Option[] {
    const items: readonly Item[] = isArray(this.value) ? this.value.items : [this.value];
    this.script.consumeSteps(items.length);
    return items.map((item) => this.withValue(item instanceof UnknownItems ? item.unknown : item));
  }

  /** `String(value)`. */
  get string(): StringValue {
    return convertToString(this.script, this.value, this.valueSite);
  }

  /** The text, if the value is a string without a hole. */
  get knownText(): string | undefined {
    return this.value instanceof StringValue && !this.value.hasHole
      ? this.script.readText(this.value)
      : undefined;
  }
}

/** Builds the output of a serializer. */
export class Writer {
  private readonly script: Script;
  private readonly parts: StringValue[] = [];

  constructor(script: Script) {
    this.script = script;
  }

  /** @param site The source of the plain strings among `parts`. */
  write(site: SourceSpan, ...parts: (string | StringValue)[]): void {
    this.script.consumeSteps(parts.length);
    for (const part of parts)
      this.parts.push(typeof part === 'string' ? this.script.createString(part, site) : part);
  }

  /** Starts one or more lines that the framework adds by default. */
  writeImplicit(site: SourceSpan, text: string, ...parts: (string | StringValue)[]): void {
    this.write(site, new StringValue([{ ...createComputed(text, site), isImplicit: true }]), ...parts);
  }

  writeField(name: string, option: Option): void {
    this.write(option.site, `${name}: `, option.string, '\n');
  }

  /** One line for each item of `option`, and none if it is falsy. */
  writeFields(name: string, option: Option): void {
    if (option.isSet) for (const item of option.items) this.writeField(name, item);
  }

  /** Writes a hole for any number of lines if `option` is unknown, and returns whether it is. */
  writeIfUnknown({ unknown, site }: Option): boolean {
    if (unknown) this.write(site, new StringValue([unknown.hole]), '\n');
    return unknown !== undefined;
  }

  get result(): StringValue {
    return new StringValue(this.parts);
  }
}

/** A text of which nothing is known. */
export function createUnknownText({ hole }: Unknown): StringValue {
  return new StringValue([hole]);
}

/** The first of each set of equal options, as `new Set` keeps them. */
export function deduplicate(options: readonly Option[]): Option[] {
  const seen = new Set<Value | string>();
  return options.filter((option) => seen.size < seen.add(option.knownText ?? option.value).size);
}
