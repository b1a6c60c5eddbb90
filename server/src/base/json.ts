import { parseTree, type Node, type ParseError } from 'jsonc-parser';

/** Accepts comments and trailing commas. Null where it nests too deeply for the parser's stack. */
export function parseJsonTree(text: string, errors: ParseError[] = []): Node | undefined | null {
  try {
    return parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
