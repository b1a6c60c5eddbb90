import type { SourceSpan } from '../../mapped-text.ts';
import { callMethod, decideException } from '../calls.ts';
import {
  convertToString,
  findUnknown,
  iterateValue,
  requireItems,
  requirePrimitive,
  requireText,
} from '../coercion.ts';
import { escapeValues } from '../effects.ts';
import { copyProperties, getProperty, requireEntries } from '../properties.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { StringValue } from '../string-value.ts';
import {
  ArrayValue,
  FunctionValue,
  ObjectValue,
  PromiseValue,
  RegExpValue,
  ResponseValue,
  Unknown,
  UrlValue,
  isArray,
  isPlainObject,
  unwrapPromise,
  type GetProperty,
  type Invoke,
  type Value,
} from '../values.ts';
import { createSet } from './array-methods.ts';
import { parseJson } from './json.ts';
import { createMap } from './map-methods.ts';

const URL_PROPERTIES = [
  'href',
  'origin',
  'protocol',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const;

/** An object of the platform. Functions among `members` become built-ins, and other properties are unknown. */
export function createPlatformObject(
  runtime: Runtime,
  site: SourceSpan,
  members: Record<string, Value | Invoke>,
  getOtherProperty: GetProperty = (_key, keySite) => runtime.createUnknown(keySite),
): ObjectValue {
  return addMembers(new ObjectValue(site, getOtherProperty), members);
}

function addMembers<Target extends ObjectValue>(
  target: Target,
  members: Record<string, Value | Invoke>,
): Target {
  target.isPlatformObject = true;
  for (const [key, member] of Object.entries(members))
    target.setProperty(key, typeof member === 'function' ? new FunctionValue(target.source, member) : member);
  return target;
}

function createClass(runtime: Runtime, site: SourceSpan, construct: Invoke): FunctionValue {
  const constructor = new FunctionValue(site, (args, callSite) => escapeValues(runtime, args, callSite));
  constructor.construct = construct;
  return constructor;
}

/** A class of which only static `members` are modelled. */
function createStaticClass(
  runtime: Runtime,
  site: SourceSpan,
  members: Record<string, Invoke>,
): FunctionValue {
  return addMembers(
    createClass(runtime, site, () => {
      throw new NotModelled();
    }),
    members,
  );
}

export function createEnvironmentObject(runtime: Runtime, site: SourceSpan): ObjectValue {
  return createPlatformObject(runtime, site, {}, (name, keySite) => runtime.getVariable(name, keySite));
}

export function createUnknownObject(runtime: Runtime, site: SourceSpan, cause?: Unknown): Unknown {
  const unknown = runtime.deriveUnknown(cause, site);
  unknown.isTruthy = true;
  return unknown;
}

/** `new URL(input, base)`. */
export function createUrl(runtime: Runtime, input: Value, base: Value, site: SourceSpan): Value {
  const [inputText, baseText] = [input, base ?? input].map((value) => convertToString(runtime, value, site));
  const cause = findUnknown(inputText) ?? findUnknown(baseText);
  if (cause) return decideException(runtime, createUnknownObject(runtime, site, cause), site);
  const url = URL.parse(
    requireText(runtime, inputText, site),
    base === undefined ? undefined : requireText(runtime, baseText, site),
  );
  if (!url) runtime.throwException(site);
  const href = inputText?.text === url.href ? inputText : runtime.createString(url.href, site);
  const result: UrlValue = new UrlValue(href, site, (key, keySite) => {
    const name = URL_PROPERTIES.find((property) => property === key);
    if (name) return name === 'href' ? href : runtime.createString(url[name], keySite);
    // `searchParams` can change the URL.
    result.setTaint(createUnknownObject(runtime, keySite));
    return runtime.createUnknown(keySite);
  });
  return result;
}

/** `new Response(body, options)`. Options that are unknown as a whole are assumed to carry headers only. */
export function createResponse(runtime: Runtime, [body, options]: readonly Value[], site: SourceSpan): Value {
  const hasStatus = isPlainObject(options) && options.properties.has('status');
  const status = hasStatus ? getProperty(runtime, options, 'status', site) : undefined;
  return new ResponseValue(body, status ?? 200, site, (_key, keySite) => runtime.createUnknown(keySite));
}

export function createResponseClass(runtime: Runtime, site: SourceSpan): FunctionValue {
  return createClass(runtime, site, (args, callSite) => createResponse(runtime, args, callSite));
}

/** `encodeURI` and `encodeURIComponent`, which leave a hole unchanged. */
export function encodeText(
  runtime: Runtime,
  value: Value,
  site: SourceSpan,
  encode: (text: string) => string,
): StringValue {
  const text = convertToString(runtime, value, site);
  runtime.readText(text);
  if (text.segments.every((segment) => segment.text.isWellFormed())) return text.mapText(encode);
  return new StringValue([runtime.createUnknown(site).hole]);
}

function createObjectClass(runtime: Runtime, site: SourceSpan): Value {
  const defineListing =
    (select: (key: StringValue, getValue: () => Value, callSite: SourceSpan) => Value): Invoke =>
    ([object], callSite) =>
      new ArrayValue(
        requireEntries(runtime, object).map(([key, { value, keySource }]) =>
          select(runtime.createString(key, keySource), () => runtime.force(value), callSite),
        ),
        callSite,
      );
  return createStaticClass(runtime, site, {
    keys: defineListing((key) => key),
    values: defineListing((_key, getValue) => getValue()),
    entries: defineListing((key, getValue, callSite) => new ArrayValue([key, getValue()], callSite)),
    freeze: ([object]) => {
      if (isArray(object) || isPlainObject(object)) object.isReadonly = true;
      return object;
    },
    fromEntries: ([entries], callSite) => {
      const object = new ObjectValue(callSite);
      for (const entry of requireItems(runtime, iterateValue(runtime, entries, callSite))) {
        const [key, value] = ['0', '1'].map((index) => getProperty(runtime, entry, index, callSite));
        object.setProperty(requireText(runtime, key, callSite), value);
      }
      return object;
    },
    assign: ([target, ...sources], callSite) => {
      if (!isPlainObject(target) || target.taint) throw new NotModelled(findUnknown(target));
      for (const source of sources) copyProperties(runtime, target, source, callSite);
      return target;
    },
  });
}

/** `Array.from({ length })`. */
function createEmptyItems(runtime: Runtime, source: ObjectValue): undefined[] {
  const [entry, ...others] = requireEntries(runtime, source);
  if (entry?.[0] !== 'length' || others.length > 0) throw new NotModelled();
  const length = Math.max(Number(requirePrimitive(runtime, runtime.force(entry[1].value))) || 0, 0);
  runtime.consumeSteps(length);
  return Array.from({ length });
}

function createArrayClass(runtime: Runtime, site: SourceSpan): Value {
  return createStaticClass(runtime, site, {
    of: (args, callSite) => new ArrayValue([...args], callSite),
    isArray: ([value], callSite) =>
      value instanceof Unknown && value.variable === undefined
        ? runtime.deriveUnknown(value, callSite)
        : isArray(value),
    from: ([source, callback], callSite) => {
      const items =
        source instanceof ObjectValue
          ? createEmptyItems(runtime, source)
          : iterateValue(runtime, source, callSite);
      const array = new ArrayValue(items, callSite);
      return callback === undefined ? array : callMethod(runtime, array, 'map', [callback], callSite);
    },
  });
}

type CreateGlobal = (runtime: Runtime, site: SourceSpan) => Value;

function defineFunction(
  invoke: (runtime: Runtime, args: readonly Value[], site: SourceSpan) => Value,
): CreateGlobal {
  return (runtime, site) => new FunctionValue(site, (args, callSite) => invoke(runtime, args, callSite));
}

function defineCollection(create: typeof createSet): CreateGlobal {
  return (runtime, site) =>
    createClass(runtime, site, ([items], callSite) =>
      create(
        runtime,
        items === undefined || items === null ? [] : iterateValue(runtime, items, callSite),
        callSite,
      ),
    );
}

/** A function whose result is unknown, and that neither changes its arguments nor throws. */
export function createPureFunction(runtime: Runtime, site: SourceSpan): FunctionValue {
  const invoke: Invoke = (args, callSite) => runtime.recordOperands(runtime.createUnknown(callSite), args);
  const pureFunction = new FunctionValue(site, invoke);
  pureFunction.construct = (_args, callSite) => createUnknownObject(runtime, callSite);
  pureFunction.getOtherProperty = (_key, keySite) => createPureFunction(runtime, keySite);
  return pureFunction;
}

export const GLOBALS: ReadonlyMap<string, CreateGlobal> = new Map(
  Object.entries<CreateGlobal>({
    undefined: () => undefined,
    NaN: () => NaN,
    Infinity: () => Infinity,
    Object: createObjectClass,
    Array: createArrayClass,
    Response: createResponseClass,
    console: createPureFunction,
    Error: createPureFunction,
    Date: createPureFunction,
    Math: createPureFunction,
    Intl: createPureFunction,
    Headers: createPureFunction,
    JSON: (runtime, site) =>
      createPlatformObject(runtime, site, {
        stringify: createPureFunction(runtime, site),
        parse: (args, callSite) => parseJson(runtime, args, callSite),
      }),
    process: (runtime, site) =>
      createPlatformObject(runtime, site, { env: createEnvironmentObject(runtime, site) }),
    URL: (runtime, site) =>
      createClass(runtime, site, ([input, base], callSite) => createUrl(runtime, input, base, callSite)),
    Set: defineCollection(createSet),
    Map: defineCollection(createMap),
    RegExp: (runtime, site) =>
      createClass(runtime, site, ([pattern, flags], callSite) => {
        const flagText = flags === undefined ? '' : requireText(runtime, flags, callSite);
        return new RegExpValue(requireText(runtime, pattern, callSite), flagText, callSite);
      }),
    Promise: (runtime, site) =>
      createStaticClass(runtime, site, {
        resolve: ([value], callSite) => new PromiseValue(value, callSite),
        all: ([values], callSite) => {
          const results = requireItems(runtime, iterateValue(runtime, values, callSite)).map(unwrapPromise);
          return new PromiseValue(new ArrayValue(results, callSite), callSite);
        },
      }),
    String: defineFunction((runtime, args, site) =>
      args.length === 0 ? new StringValue([]) : convertToString(runtime, args[0], site),
    ),
    Boolean: defineFunction((runtime, [value]) => runtime.isTruthy(value)),
    Number: defineFunction((runtime, args) =>
      args.length === 0 ? 0 : Number(requirePrimitive(runtime, args[0])),
    ),
    parseInt: defineFunction((runtime, [text, radix], site) =>
      parseInt(requireText(runtime, text, site), Number(requirePrimitive(runtime, radix))),
    ),
    encodeURI: defineFunction((runtime, [value], site) => encodeText(runtime, value, site, encodeURI)),
    encodeURIComponent: defineFunction((runtime, [value], site) =>
      encodeText(runtime, value, site, encodeURIComponent),
    ),
  }),
);
