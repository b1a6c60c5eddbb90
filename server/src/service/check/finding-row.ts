import type { Span } from '../../base/span.ts';
import { BYTE_ORDER_MARK } from '../../base/utf8.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { toExtent, toFinding, type Extent, type Finding } from '../../checks/runner/finding.ts';
import { formatFixTitle } from '../../checks/runner/reporting.ts';
import type { Host } from '../../project/host.ts';
import type { SourceFile } from '../../project/source-file.ts';

/** A row of the public JSON format, plus `excerpt`. */
export interface FindingRow extends Finding {
  readonly file: string;
  /** Its first fix. `bulk` tells what applies it: `--fix`, `--fix --unsafe`, or only an editor. */
  readonly fix: { readonly title: string; readonly bulk: 'safe' | 'unsafe' | 'never' } | null;
  readonly related: readonly (Extent & { readonly file: string; readonly message: string })[];
  /** The source line around the finding, and where in it the finding lies. */
  readonly excerpt: { readonly text: string; readonly start: number; readonly end: number };
}

/** A minified page is one long line. */
const EXCERPT_BEFORE = 60;
const EXCERPT_LENGTH = 160;

export function toFindingRow(
  diagnostic: Diagnostic,
  source: SourceFile,
  { translate, formatUri }: Host,
): FindingRow {
  const fix = diagnostic.fixes?.()[0];
  const row: FindingRow = {
    file: formatUri(source.uri),
    ...toFinding(diagnostic, source, translate),
    fix: fix
      ? {
          title: translate(formatFixTitle(fix)),
          bulk: fix.manual ? 'never' : fix.changes ? 'unsafe' : 'safe',
        }
      : null,
    related: (diagnostic.related ?? []).map((related) => {
      const { uri, range } = 'location' in related ? related.location : source.getLocation(related.span);
      return { file: formatUri(uri), ...toExtent(range), message: translate(related.message) };
    }),
    excerpt: getExcerpt(source.text, diagnostic.span),
  };
  // A slice of a string keeps the whole string alive, which for a large site would be every page.
  return structuredClone(row);
}

function getExcerpt(text: string, span: Span): FindingRow['excerpt'] {
  const before =
    /[^\r\n]*$/
      .exec(text.slice(Math.max(0, span.start - EXCERPT_BEFORE), span.start))?.[0]
      .replace(BYTE_ORDER_MARK, '') ?? '';
  const after =
    /^[^\r\n]*/.exec(text.slice(span.start, span.start + EXCERPT_LENGTH - before.length))?.[0] ?? '';
  const marked = Math.min(span.end - span.start, after.length);
  return { text: before + after, start: before.length, end: before.length + marked };
}
