import type { Node } from '@babel/types';

/** The known start of the lines that a loop over unknown items yields, such as `Sitemap: `. */
export interface LineTemplate {
  readonly prefix: string;
  readonly hasLineEnd: boolean;
}

/** The fields of which a line with a hole stands for any number of lines. `\0` marks an expression. */
const LINE_PATTERN = /^((?:sitemap|allow|disallow):[^\0\r\n#]*)\0[^\r\n]*(\n?)$/i;

/** Undefined unless `node` is a template literal for one line with a computed value. */
export function findLineTemplate(node: Node | undefined): LineTemplate | undefined {
  // A nested condition or literal may add lines.
  const hasPlainValues =
    node?.type === 'TemplateLiteral' &&
    node.expressions.every(({ type }) => /^Identifier$|(?:Member|Call|New)Expression$/.test(type));
  const match = hasPlainValues && LINE_PATTERN.exec(node.quasis.map(({ value }) => value.cooked).join('\0'));
  return match ? { prefix: match[1] ?? '', hasLineEnd: match[2] !== '' } : undefined;
}
