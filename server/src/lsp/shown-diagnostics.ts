import type { Diagnostic, Position, Range } from 'vscode-languageserver';

export interface RangeChange {
  readonly range: Range;
  readonly text: string;
}

/** The diagnostics that the client shows for one file. Their ranges follow each edit until a check replaces them. */
export class ShownDiagnostics {
  items: readonly Diagnostic[] = [];
  /** The checks across files took long for the last version. */
  isSlowToCheck = false;
  /** The last notification, as JSON. */
  sentJson = '';
  /** The URI as the client spells it. */
  readonly clientUri: string;
  private readonly normalizedUri: string;
  private editedRange: Range | undefined;
  /** The codes that the checks across files added to the local diagnostics, or removed from them. */
  private crossFileCodes: ReadonlySet<unknown> = new Set();

  constructor(clientUri: string, normalizedUri: string) {
    this.clientUri = clientUri;
    this.normalizedUri = normalizedUri;
  }

  /** Call it when `items` is the result of a full check, with the codes that the file had by itself. */
  recordLocalCodes(codes: readonly unknown[]): void {
    this.crossFileCodes = new Set<unknown>(this.items.map(({ code }) => code)).symmetricDifference(
      new Set(codes),
    );
  }

  /** New `local` diagnostics, with the last outcome of the checks across files. */
  mergeLocal(local: readonly Diagnostic[]): Diagnostic[] {
    const isCrossFile = ({ code }: Diagnostic): boolean => this.crossFileCodes.has(code);
    return [...local.filter((item) => !isCrossFile(item)), ...this.items.filter(isCrossFile)];
  }

  applyChange(change: RangeChange): void {
    const inserted = { start: change.range.start, end: getInsertionEnd(change) };
    const move = (range: Range): Range => moveRange(range, change.range, inserted);
    this.editedRange = this.editedRange ? joinRanges(move(this.editedRange), inserted) : inserted;
    this.items = this.items
      .filter(({ range }) => !isReplaced(range, change.range))
      .map((item) => ({
        ...item,
        range: move(item.range),
        relatedInformation: item.relatedInformation?.map(({ message, location: { uri, range } }) => ({
          message,
          location: { uri, range: uri === this.normalizedUri ? move(range) : range },
        })),
      }));
  }

  /** The range that was edited since the last call. */
  takeEditedRange(): Range | undefined {
    const range = this.editedRange;
    this.editedRange = undefined;
    return range;
  }
}

function joinRanges(a: Range, b: Range): Range {
  return {
    start: comparePositions(a.start, b.start) < 0 ? a.start : b.start,
    end: comparePositions(a.end, b.end) > 0 ? a.end : b.end,
  };
}

function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

function getInsertionEnd({ range: { start }, text }: RangeChange): Position {
  const lines = text.split(/\r\n?|\n/);
  const character = (lines.length === 1 ? start.character : 0) + (lines.at(-1)?.length ?? 0);
  return { line: start.line + lines.length - 1, character };
}

function isReplaced({ start, end }: Range, removed: Range): boolean {
  return (
    comparePositions(removed.start, start) <= 0 &&
    comparePositions(start, removed.end) < 0 &&
    comparePositions(end, removed.end) <= 0
  );
}

/** Text that is inserted at either end of `range` stays outside it. */
function moveRange(range: Range, removed: Range, inserted: Range): Range {
  const shift = ({ line, character }: Position): Position => ({
    line: line + inserted.end.line - removed.end.line,
    character: character + (line === removed.end.line ? inserted.end.character - removed.end.character : 0),
  });
  if (comparePositions(range.start, removed.end) >= 0)
    return { start: shift(range.start), end: shift(range.end) };
  if (comparePositions(range.end, removed.start) <= 0) return range;
  return {
    start: comparePositions(range.start, removed.start) < 0 ? range.start : inserted.end,
    end: comparePositions(range.end, removed.end) > 0 ? shift(range.end) : inserted.start,
  };
}
