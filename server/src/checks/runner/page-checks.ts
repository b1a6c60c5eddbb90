import type { Page } from '../../directives/page.ts';
import { createDiagnostic, runChecks } from '../check.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { findCurlyQuoteSpans } from '../page/curly-quotes.ts';
import { getChecks } from '../registry.ts';

const pageChecks = getChecks('page');
const directiveChecks = getChecks('directive');

export function checkPage(page: Page, now: number): Diagnostic[] {
  const diagnostics = runChecks(pageChecks, { page, now });
  const malformedTagOffsets = new Set(findCurlyQuoteSpans(page).map(({ start }) => start));
  for (const tag of page.tags.filter(({ start }) => !malformedTagOffsets.has(start))) {
    for (const directive of tag.directives) {
      const context = { directive, tag, page, now };
      for (const check of directiveChecks) {
        const result = check.run(context);
        if (!result) continue;
        diagnostics.push(createDiagnostic(result, check));
        break;
      }
    }
  }
  return diagnostics;
}
