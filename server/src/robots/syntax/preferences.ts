import type { Line } from './lines.ts';

/** One `key=value` of a Content-Signal or Content-Usage line. */
export interface Preference {
  readonly key: string;
  readonly start: number;
  /** Undefined where the `=` is missing. */
  readonly value: string | undefined;
  readonly valueStart: number;
}

export function parsePreferences({ value, valueStart }: Line): Preference[] {
  const pathLength = /^\/\S*/.exec(value)?.[0].length ?? 0;
  return Array.from(value.slice(pathLength).matchAll(/[^,\s][^,]*/g), (match) => {
    const start = valueStart + pathLength + match.index;
    // Parameters after `;` are legal and ignored, but `a=y; b=n` is a list with the wrong separator.
    const item = match[0].trimEnd().replace(/;(?!\s*(?:search|ai-|train-)).*/, '');
    const equals = item.indexOf('=');
    return equals === -1
      ? { key: item, start, value: undefined, valueStart: start + item.length }
      : { key: item.slice(0, equals), start, value: item.slice(equals + 1), valueStart: start + equals + 1 };
  });
}
