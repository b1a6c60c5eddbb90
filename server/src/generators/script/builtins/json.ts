import type { SourceSpan } from '../../mapped-text.ts';
import { requireText, wrapPrimitive } from '../coercion.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { ArrayValue, ObjectValue, type Primitive, type Value } from '../values.ts';

const MAX_JSON_DEPTH = 32;

/** `JSON.parse(text)`, without a reviver. */
export function parseJson(runtime: Runtime, [input, reviver]: readonly Value[], site: SourceSpan): Value {
  if (reviver !== undefined) throw new NotModelled();
  const convert = (data: unknown, depth: number): Value => {
    runtime.consumeSteps();
    if (depth > MAX_JSON_DEPTH) throw new NotModelled();
    if (typeof data !== 'object' || data === null)
      return wrapPrimitive(runtime, data as Primitive | string, site);
    if (Array.isArray(data))
      return new ArrayValue(
        data.map((item) => convert(item, depth + 1)),
        site,
      );
    const object = new ObjectValue(site);
    for (const [key, value] of Object.entries(data)) object.setProperty(key, convert(value, depth + 1));
    return object;
  };
  const text = requireText(runtime, input, site);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    runtime.throwException(site);
  }
  return convert(data, 0);
}
