import { findPartitionPoint, groupBy } from '../../base/collections.ts';
import { t, type Translate } from '../../base/message.ts';
import type { Position, Range, Span } from '../../base/span.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { toExtent, type Extent, type Finding } from '../../checks/runner/finding.ts';
import { sortAndTruncateDiagnostics } from '../../checks/runner/reporting.ts';
import type { SourceFile } from '../../project/source-file.ts';

/** A row of the public JSON format. */
export interface AuditRow extends Finding {
  readonly url: string;
  readonly related: readonly (Extent & { readonly url: string; readonly message: string })[];
}

/** Collects the findings of an audit. It retains the line offsets of each fetched file, not its text. */
export class AuditFindings {
  private readonly rows: AuditRow[] = [];
  private readonly lineStartsByUrl = new Map<string, Uint32Array>();
  private readonly translate: Translate;

  constructor(translate: Translate) {
    this.translate = translate;
  }

  addFile({ uri, text }: SourceFile): void {
    const lineStarts = text.matchAll(/\r\n?|\n/g).map((match) => match.index + match[0].length);
    this.lineStartsByUrl.set(uri, Uint32Array.from(lineStarts));
  }

  addDiagnostics(url: string, diagnostics: readonly Diagnostic[]): void {
    for (const { code, severity, message, span, related = [] } of sortAndTruncateDiagnostics(diagnostics)) {
      const relatedRows = related.map((other) => {
        const { uri, range } =
          'location' in other ? other.location : { uri: url, range: this.getRange(url, other.span) };
        return { url: uri, ...toExtent(range), message: this.translate(other.message) };
      });
      const row = {
        url,
        code,
        severity,
        message: this.translate(message),
        ...toExtent(this.getRange(url, span)),
        related: relatedRows,
      };
      // A substring would keep the whole page alive.
      this.rows.push(structuredClone(row));
    }
  }

  /** A layout repeats its error on every page, so equal findings on several pages become one. */
  getRows(): AuditRow[] {
    const sortedRows = this.rows.toSorted((a, b) => (a.url < b.url ? -1 : Number(a.url > b.url)));
    return [...groupBy(sortedRows, ({ code, message }) => `${code} ${message}`).values()].flatMap((group) => {
      const [first] = group;
      const others = [...groupBy(group, ({ url }) => url).values()].slice(1).map(([row]) => row);
      if (others.length === 0) return group;
      const message = this.translate(t('Another occurrence'));
      const related = others.map(({ url, line, column, endLine, endColumn }) => ({
        url,
        line,
        column,
        endLine,
        endColumn,
        message,
      }));
      return {
        ...first,
        message: `${first.message} ${this.translate(t('Other URLs with the same finding: {0}.', others.length))}`,
        related: [...first.related, ...related],
      };
    });
  }

  private getRange(url: string, { start, end }: Span): Range {
    const lineStarts = this.lineStartsByUrl.get(url) ?? [];
    const getPosition = (offset: number): Position => {
      const line = findPartitionPoint(lineStarts, (lineStart) => lineStart <= offset);
      return { line, character: offset - (lineStarts[line - 1] ?? 0) };
    };
    return { start: getPosition(start), end: getPosition(end) };
  }
}
