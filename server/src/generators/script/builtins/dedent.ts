import type { SourceSpan } from '../../mapped-text.ts';
import { convertToString, findUnknown, requireItems } from '../coercion.ts';
import type { Runtime } from '../runtime.ts';
import { NotModelled } from '../signals.ts';
import { StringValue } from '../string-value.ts';
import { FunctionValue, isArray, type Value } from '../values.ts';

/** The default export of dedent 1, as a function or as the tag of a template without escape sequences. */
export function createDedent(runtime: Runtime, site: SourceSpan): Value {
  return new FunctionValue(site, ([strings, ...values], callSite) => {
    if (!isArray(strings) && !(strings instanceof StringValue)) throw new NotModelled(findUnknown(strings));
    const parts = isArray(strings) ? requireItems(runtime, strings.items) : [strings];
    const joined = new StringValue(
      parts
        .flatMap((part, index) => [part, ...values.slice(index, index + 1)])
        .map((value) => convertToString(runtime, value, callSite)),
    );
    const lines = runtime.readText(joined).split('\n');
    runtime.consumeSteps(lines.length);
    const indentWidth = lines.reduce(
      (width, line) => (line.search(/\S/) > 0 ? Math.min(width, line.search(/\S/)) : width),
      Infinity,
    );
    let offset = 0;
    const result = new StringValue(
      lines.flatMap((line) => {
        const removedLength =
          /^[ \t]/.test(line) && indentWidth < Infinity ? Math.min(indentWidth, line.length) : 0;
        return joined.slice(offset + removedLength, (offset += line.length + 1));
      }),
    );
    const { text } = result;
    return result.slice(text.length - text.trimStart().length, text.trimEnd().length);
  });
}
