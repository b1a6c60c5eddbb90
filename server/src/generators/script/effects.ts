import type { Node } from '@babel/types';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { convertToString, convertUnknownItems } from './coercion.ts';
import type { LineTemplate } from './line-templates.ts';
import { summarizeReferences, type Reference } from './references.ts';
import type { Runtime } from './runtime.ts';
import { StringValue } from './string-value.ts';
import {
  ArrayValue,
  Deferred,
  FunctionValue,
  ObjectValue,
  PromiseValue,
  UnknownItems,
  type Binding,
  type Item,
  type Scope,
  type Slot,
  type Unknown,
} from './values.ts';

/** The state that code which is not followed may change. */
export class Effects {
  private readonly runtime: Runtime;
  private readonly site: SourceSpan;
  private readonly assignedBindings = new Set<Binding>();
  private readonly changedObjects = new Set<ArrayValue | ObjectValue>();
  /** With the line that each append adds, if all add the same one. */
  private readonly appendTargets = new Map<ArrayValue | Binding, LineTemplate | undefined>();
  /** Iterating a set also visits what is added meanwhile, so this is the work list as well. */
  private readonly escapedValues = new Set<Slot | Item>();
  private readonly aliases = new Set<Deferred>();

  constructor(runtime: Runtime, site: SourceSpan) {
    this.runtime = runtime;
    this.site = site;
  }

  /** Adds everything that is reachable from `values`. */
  addValues(values: Iterable<Slot | Item>): this {
    for (const value of values) {
      this.runtime.consumeSteps();
      this.escapedValues.add(value);
    }
    return this;
  }

  addChildren(value: Slot | Item): this {
    if (value instanceof ArrayValue) this.addValues(value.items);
    else if (value instanceof ObjectValue && value.getModuleValues) this.addValues(value.getModuleValues());
    else if (value instanceof PromiseValue) this.addValues([value.result]);
    else if (value instanceof ObjectValue)
      this.addValues(value.properties.values().map((entry) => entry.value));
    return this;
  }

  /** Adds what running `node` may change. */
  addCode(node: Node, scope: Scope, isRepeatable = false): this {
    for (const reference of summarizeReferences(node).references) {
      this.runtime.consumeSteps();
      const binding = scope.findBinding(reference.name);
      if (binding && reference.usage !== 'read') this.addReference(reference, binding, isRepeatable);
    }
    return this;
  }

  /** Whether there is no mutable state that the code can reach. */
  get isEmpty(): boolean {
    this.collectReachable();
    return !this.hasAssignment && this.changedObjects.size + this.aliases.size === 0;
  }

  get hasAssignment(): boolean {
    return this.assignedBindings.size + this.appendTargets.size > 0;
  }

  /** Turns the state into holes. Where the code only appends, what is known so far is kept. */
  applyTaint(cause: Unknown): void {
    this.collectReachable();
    for (const alias of this.aliases) this.runtime.force(alias);
    if (this.isEmpty) return;
    const code = formatCodeSpan(this.runtime.getCode(this.site));
    const reason = t('{0} may change this value. {1}', code, cause.hole.reason);
    const createTaint = (): Unknown => this.runtime.createUnknown(this.site, reason);
    for (const [target, line] of this.appendTargets) {
      const items = new UnknownItems(createTaint(), line);
      if (target instanceof ArrayValue) target.items.push(items);
      else if (target.value instanceof StringValue && /(?:^|\n)$/.test(this.runtime.readText(target.value)))
        target.value = new StringValue([
          target.value,
          convertToString(this.runtime, convertUnknownItems(this.runtime, items), this.site),
          this.runtime.createString(line?.hasLineEnd ? '' : '\n', this.site),
        ]);
      else this.assignedBindings.add(target);
    }
    for (const binding of this.assignedBindings) binding.taint ??= createTaint();
    for (const object of this.changedObjects) object.setTaint(createTaint());
  }

  /** @param isRepeatable The code is a function that may also run later, so that its appends have no known position. */
  private addReference(
    { path, usage, method, line }: Reference,
    binding: Binding,
    isRepeatable: boolean,
  ): void {
    const isPush = method === 'push';
    if (path.length === 0 && !isPush && (usage === 'assign' || usage === 'append')) {
      if (usage === 'append' && !isRepeatable) this.addAppend(binding, line);
      else this.assignedBindings.add(binding);
      return;
    }
    // A module that is loaded later restarts the run, and is then seen here.
    if (binding.imported && !binding.imported.isLoaded()) return;
    let value = binding.imported ? binding.imported.read(this.site) : binding.value;
    const isWrite = usage === 'assign' || (usage === 'append' && !isPush);
    for (const key of isWrite ? path.slice(0, -1) : path) {
      if (value instanceof ObjectValue && value.getModuleValues) return void this.addChildren(value);
      if (!(value instanceof ObjectValue) || !value.properties.has(key)) {
        if (value instanceof Deferred || isWrite) this.addValues([value]);
        else if (value instanceof ArrayValue && key !== 'length') this.addChildren(value);
        return;
      }
      value = value.properties.get(key)?.value;
    }
    if (isPush && value instanceof ArrayValue && !isRepeatable) this.addAppend(value, line);
    else if (usage === 'iterate' && value instanceof ArrayValue) this.addChildren(value);
    else if (usage === 'iterate' && value instanceof ObjectValue && method === undefined)
      this.addChildren(value);
    else this.addValues([value]);
  }

  private addAppend(target: ArrayValue | Binding, line: LineTemplate | undefined): void {
    const other = this.appendTargets.has(target) ? this.appendTargets.get(target) : line;
    const isSame = other?.prefix === line?.prefix && other?.hasLineEnd === line?.hasLineEnd;
    this.appendTargets.set(target, isSame ? line : undefined);
  }

  private collectReachable(): void {
    for (const value of this.escapedValues) {
      if (value instanceof Deferred && value.mayAlias) this.aliases.add(value);
      else if (value instanceof FunctionValue && value.closure)
        this.addCode(value.closure.node, value.closure.scope, true);
      else if (value instanceof ArrayValue || (value instanceof ObjectValue && !value.isPlatformObject)) {
        if (!value.taint && !value.isReadonly) this.changedObjects.add(value);
      }
      this.addChildren(value);
    }
    this.escapedValues.clear();
  }
}

/** Accounts for `node` without following it, and returns its unknown result. */
export function skipCode(runtime: Runtime, node: Node, scope: Scope, cause?: Unknown): Unknown {
  const site = scope.getSite(node);
  const result = runtime.deriveUnknown(cause, site);
  new Effects(runtime, site).addCode(node, scope).applyTaint(result);
  return result;
}

/** Accounts for passing `values` to code that is not followed, and returns its unknown result. */
export function escapeValues(
  runtime: Runtime,
  values: readonly (Slot | Item)[],
  site: SourceSpan,
  cause?: Unknown,
): Unknown {
  const result = runtime.deriveUnknown(cause, site);
  new Effects(runtime, site).addValues(values).applyTaint(result);
  return result;
}
