import { globSync, readFileSync } from 'node:fs';
import { parseSync, Visitor } from 'oxc-parser';

/** Every template that the source passes to `t` or `l10n.t`, in source order. */
export function extractSourceMessages() {
  const messages = new Set();
  for (const path of ['server/src', 'client/src'].flatMap((directory) =>
    globSync(`${directory}/**/*.ts`).sort(),
  )) {
    const text = readFileSync(path, 'utf8');
    new Visitor({
      CallExpression({ callee, arguments: [template], start, end }) {
        if (!/^(?:l10n\.)?t$/.test(text.slice(callee.start, callee.end))) return;
        if (typeof template.value !== 'string')
          throw new Error(`${path}: the template must be a string literal: ${text.slice(start, end)}`);
        messages.add(template.value);
      },
    }).visit(parseSync(path, text).program);
  }
  return [...messages];
}
