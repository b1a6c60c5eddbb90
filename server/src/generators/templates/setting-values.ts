import type { SourceSpan } from '../mapped-text.ts';
import type { Oracle } from '../oracle.ts';
import { findVariableName } from './environment-names.ts';
import { createText, type Value } from './values.ts';

/** Parsed configuration, with the variables that expose it to a template. */
export interface SettingsLayer {
  /** Matches the start of a variable's name. The remainder is a path in `data`. */
  readonly prefix: RegExp;
  readonly data: unknown;
  /** The only stage in which it applies. */
  readonly stage?: string | undefined;
  /** The build may or may not apply it, so its keys are unknown. */
  readonly isUncertain?: true;
  /** It comes from an environment variable, whose text takes the type of the value that it replaces. */
  readonly isVariable?: true;
}

/** The settings of a static site generator. A later layer overrides an earlier one. */
export interface SiteSettings {
  readonly layers: readonly SettingsLayer[];
  /** The expression that gives the name of the stage. */
  readonly stageExpression: string;
  readonly ignoresCase: boolean;
  /** The layout that wraps the output of the template. */
  readonly layoutName?: string | undefined;
}

/** A YAML alias can make a list exponentially larger than its file. */
const MAX_VALUE_COUNT = 10_000;

/** Deployments override the URL of the site on the command line. */
const URL_SETTING = /[._]url$/i;

/** In YAML 1.1, which Jekyll reads, these are booleans unless they are quoted. */
const AMBIGUOUS_STRING = /^(?:yes|no|on|off)$|^https?:\/\//i;

/** The data behind the variable `name`. A missing key is not known to be unset: a theme or a flag may supply it. */
export function findSetting(settings: SiteSettings, name: string, oracle: Oracle): unknown {
  const normalizeKey = (key: string): string => (settings.ignoresCase ? key.toLowerCase() : key);
  const findChild = (parent: unknown, key: string): unknown =>
    isDictionary(parent)
      ? Object.entries(parent).find(([other]) => normalizeKey(other) === normalizeKey(key))?.[1]
      : undefined;
  for (const [index, { prefix, data, stage, isUncertain, isVariable }] of [
    ...settings.layers.entries(),
  ].reverse()) {
    const value = prefix.test(name) ? name.replace(prefix, '').split('.').reduce(findChild, data) : undefined;
    if (value === undefined) continue;
    if (stage && !oracle.isEqual(findVariableName(settings.stageExpression, oracle) ?? '', stage)) continue;
    if (isUncertain) return undefined;
    if (!isVariable || typeof value !== 'string') return value;
    const layers = settings.layers.slice(0, index).filter((layer) => !layer.isVariable);
    const replaced = findSetting({ ...settings, layers }, name, oracle);
    if (typeof replaced === 'boolean' && /^(?:true|false)$/.test(value)) return value === 'true';
    return typeof replaced === 'string' ? value : undefined;
  }
  return undefined;
}

export function isDictionary(data: unknown): data is object {
  return typeof data === 'object' && data !== null && !Array.isArray(data) && !(data instanceof Date);
}

/** Undefined for a dictionary, which other layers may extend, and for a value that the build may change. */
export function convertSetting(name: string, setting: unknown, source: SourceSpan): Value | undefined {
  let valueCount = 0;
  const convert = (data: unknown, depth: number): Value | undefined => {
    if (++valueCount > MAX_VALUE_COUNT || depth > 3 || data instanceof Date) return undefined;
    if (typeof data === 'string') return AMBIGUOUS_STRING.test(data) ? undefined : createText(data, source);
    if (data === null || typeof data === 'boolean' || typeof data === 'number') return data;
    if (typeof data !== 'object') return undefined;
    const items: Value[] = [];
    for (const child of Object.values(data)) {
      const item = convert(child, depth + 1);
      if (item === undefined) return undefined;
      items.push(item);
    }
    const keys = Array.isArray(data) ? undefined : Object.keys(data).map((key) => createText(key, source));
    return { kind: 'collection', items, ...(keys && { keys }) };
  };
  return isDictionary(setting) || URL_SETTING.test(name) ? undefined : convert(setting, 0);
}
