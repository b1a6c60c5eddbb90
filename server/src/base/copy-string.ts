/** V8 represents a substring as a view of its parent, so storing one retains a whole chunk of input. A copy does not. */
export function copyString(text: string): string {
  // Slicing a concatenation first flattens it into new memory.
  return ` ${text}`.slice(1);
}
