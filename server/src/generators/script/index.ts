import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import type { GeneratorContext } from '../context.ts';
import type { Segment, SourceSpan } from '../mapped-text.ts';
import { UNCONDITIONAL, enumerateOutcomes, type Outcome } from '../variants.ts';
import { createUnknownObject } from './builtins/globals.ts';
import { convertToString } from './coercion.ts';
import { parseScript } from './parse.ts';
import { NUXT_ALIASES, defineImportMeta, definePackage, type Platform } from './platform.ts';
import { getProperty, hasKnownKeys } from './properties.ts';
import { ScriptSession, getFileSite, type Script } from './script.ts';
import { ThrownValue } from './signals.ts';
import { StringValue } from './string-value.ts';
import {
  FunctionValue,
  Unknown,
  UnknownItems,
  UrlValue,
  isArray,
  isPlainObject,
  isPrimitive,
  unwrapPromise,
  type Item,
  type Primitive,
  type Value,
} from './values.ts';

const MAX_DATA_DEPTH = 16;

export interface UnknownData {
  readonly kind: 'unknown';
  readonly reason: Message;
  readonly source: SourceSpan;
  /** The evaluation ended in an exception. */
  readonly isThrown?: true;
}

/** A value of evaluated code, with the location of each part. An unknown item of an array may be any number of items. */
export type PresentData =
  | UnknownData
  | { readonly kind: 'primitive'; readonly value: Primitive; readonly source: SourceSpan }
  | {
      readonly kind: 'string';
      readonly text: string;
      readonly segments: readonly Segment[];
      readonly hasHole: boolean;
      readonly source: SourceSpan;
    }
  | { readonly kind: 'array'; readonly items: readonly PresentData[]; readonly source: SourceSpan }
  | {
      readonly kind: 'object';
      readonly properties: ReadonlyMap<string, PresentData & { readonly keySource: SourceSpan }>;
      /** False if it may have further properties. */
      readonly isComplete: boolean;
      readonly source: SourceSpan;
    };

/** `absent` is an export or property that does not exist, as opposed to one whose value is `undefined`. */
export type Data = PresentData | { readonly kind: 'absent' };

/**
 * The value at `path` below the export `name` of `context.source`. Functions on the way are called with unknown
 * arguments and awaited.
 */
export function evaluateExport(
  context: GeneratorContext,
  name: string,
  path: readonly string[],
): Promise<Outcome<Data>[]> {
  return evaluateData<Data>(
    context,
    {},
    (failure) => failure,
    (script) => {
      script.seesThroughPlugins = /\/next\.config\.\w+$/.test(context.source.uri);
      const found = script.findExport(context.source, name);
      return found ? selectData(script, found.value, path, found.site) : { kind: 'absent' };
    },
  );
}

/** The value at `path` below the first argument of each call of the global or imported `name` at the top level. */
export function evaluateCalls(
  context: GeneratorContext,
  name: string,
  path: readonly string[],
): Promise<Outcome<Data[]>[]> {
  const callsByRun = new WeakMap<object, [Value, SourceSpan][]>();
  const createRecorder = (runtime: object, site: SourceSpan): Value =>
    new FunctionValue(site, ([argument], callSite) => {
      callsByRun.set(runtime, [...(callsByRun.get(runtime) ?? []), [argument, callSite]]);
      return undefined;
    });
  const createPackage = definePackage({ [name]: createRecorder });
  const platform = {
    // A crawler gets the page that the server renders.
    globals: { [name]: createRecorder, 'import.meta': defineImportMeta({}, { server: () => true }) },
    packages: Object.fromEntries(
      ['#imports', '#app', '@unhead/vue'].map((specifier) => [specifier, createPackage]),
    ),
  };
  return evaluateData<Data[]>(
    context,
    platform,
    (failure) => [failure],
    (script) => {
      const { source } = context;
      const program = parseScript(source);
      if (program.type === 'ParseFailure')
        return [{ kind: 'unknown', reason: program.reason, source: getFileSite(source) }];
      if (program.type === 'Program') script.modules.evaluateModule(source, program);
      return (callsByRun.get(script) ?? []).map(([argument, site]) =>
        selectData(script, argument, path, site),
      );
    },
  );
}

/** The results of `action` for each set of answers. `wrapFailure` gives the result of a run that throws or exceeds a limit. */
export async function evaluateData<Result>(
  context: GeneratorContext,
  platform: Platform,
  wrapFailure: (failure: UnknownData) => Result,
  action: (script: Script) => Result,
): Promise<Outcome<Result>[]> {
  const session = new ScriptSession(context, { aliases: NUXT_ALIASES, ...platform });
  const serialize = (result: Result): string =>
    JSON.stringify(result, (_key, value: unknown) => (value instanceof Map ? [...value] : value));
  const evaluateOnce = (script: Script): Result => {
    try {
      return action(script);
    } catch (error) {
      if (!(error instanceof ThrownValue)) throw error;
      return wrapFailure({
        kind: 'unknown',
        reason: t('The code throws an exception here.'),
        source: error.site,
        isThrown: true,
      });
    }
  };
  try {
    return await enumerateOutcomes(
      context.environment,
      (oracle) => session.run(oracle, evaluateOnce),
      (a, b) => serialize(a) === serialize(b),
    );
  } catch (error) {
    const reason = rethrowUnlessInputError(error).userMessage;
    const result = wrapFailure({ kind: 'unknown', reason, source: getFileSite(context.source) });
    return [{ ...UNCONDITIONAL, result }];
  }
}

function selectData(script: Script, root: Value, path: readonly string[], rootSite: SourceSpan): Data {
  let site = rootSite;
  const resolveValue = (value: Value): Value =>
    value instanceof FunctionValue
      ? script.call(value, [createUnknownObject(script, site), createUnknownObject(script, site)], site)
      : unwrapPromise(value);
  let value = resolveValue(root);
  for (const key of path) {
    if (value instanceof Unknown) break;
    if (!isPlainObject(value) || (hasKnownKeys(value) && !value.properties.has(key)))
      return { kind: 'absent' };
    site = value.properties.get(key)?.valueSource ?? value.source;
    value = resolveValue(getProperty(script, value, key, site));
  }
  return convertToData(script, value, site, 0);
}

function convertToData(script: Script, item: Item, source: SourceSpan, depth: number): PresentData {
  script.consumeSteps(4);
  const value = script.resolveVariable(item instanceof UnknownItems ? item.unknown : item);
  if (isPrimitive(value)) return { kind: 'primitive', value, source };
  if (value instanceof StringValue || value instanceof UrlValue) {
    const string = convertToString(script, value, source);
    return {
      kind: 'string',
      text: script.readText(string),
      segments: string.segments,
      hasHole: string.hasHole,
      source,
    };
  }
  const unknown = value instanceof Unknown ? value : value.taint;
  if (!unknown && depth < MAX_DATA_DEPTH) {
    if (isArray(value)) {
      const items = value.items.map((child) => convertToData(script, child, value.source, depth + 1));
      return { kind: 'array', items, source: value.source };
    }
    if (isPlainObject(value)) {
      const entries = value.getEntries().map(([key, { value: slot, keySource, valueSource }]) => {
        return [
          key,
          { ...convertToData(script, script.force(slot), valueSource, depth + 1), keySource },
        ] as const;
      });
      return {
        kind: 'object',
        properties: new Map(entries),
        isComplete: hasKnownKeys(value),
        source: value.source,
      };
    }
  }
  const { hole } = unknown ?? script.createUnknown(source);
  return { kind: 'unknown', reason: hole.reason, source: hole.source };
}
