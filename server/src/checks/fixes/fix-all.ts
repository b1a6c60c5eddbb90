import { applyEdits, type TextEdit } from '../../base/span.ts';
import type { Diagnostic, Fix } from '../diagnostic.ts';

/** A fix can reveal the next error on its line. Real files need two or three passes. */
export const MAX_FIX_PASS_COUNT = 10;

export interface FixResult {
  readonly text: string;
  /** The id of the check behind each fix that was applied. */
  readonly applied: readonly string[];
}

/**
 * Applies the first fix of every finding, if it is safe, until none is left.
 * @param unsafe Also applies fixes that change what crawlers do. Guesses and decisions never run in bulk.
 */
export function applyAllFixes(
  text: string,
  check: (text: string) => readonly Diagnostic[],
  unsafe: boolean,
): FixResult {
  const applied: string[] = [];
  for (let pass = 0; pass < MAX_FIX_PASS_COUNT; pass++) {
    const fixes = check(text)
      .flatMap((diagnostic) => {
        const fix = findBulkFix(diagnostic);
        return fix && (unsafe || !fix.changes) ? { code: diagnostic.code, ...fix } : [];
      })
      .sort((a, b) => (a.edits[0]?.start ?? 0) - (b.edits[0]?.start ?? 0));

    // A fix that changes a verdict can give a needless rule an effect, so the safe fixes run last.
    const selected = fixes.some((fix) => fix.changes) ? fixes.filter((fix) => fix.changes) : fixes;
    const edits: TextEdit[] = [];
    for (const fix of selected) {
      if ((fix.edits[0]?.start ?? 0) < (edits.at(-1)?.end ?? 0)) continue;
      edits.push(...fix.edits);
      applied.push(fix.code);
    }
    if (edits.length === 0) break;
    text = applyEdits(text, edits);
  }
  return { text, applied };
}

export function findBulkFix({ fixes }: Diagnostic): Fix | undefined {
  const fix = fixes?.()[0];
  return fix?.manual ? undefined : fix;
}
