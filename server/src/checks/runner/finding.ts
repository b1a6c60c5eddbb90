import { type Translate } from '../../base/message.ts';
import type { Range } from '../../base/span.ts';
import { BYTE_ORDER_MARK } from '../../base/utf8.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Diagnostic, Severity } from '../diagnostic.ts';

/** Lines and columns count from 1, columns in UTF-16 units. The end is exclusive. */
export interface Extent {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Finding extends Extent {
  /** The id of the check. */
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
}

export function toFinding(
  { code, severity, message, span }: Diagnostic,
  source: SourceFile,
  translate: Translate,
): Finding {
  return {
    code,
    severity,
    message: translate(message),
    ...toExtent(source.getRange(span), source.text.startsWith(BYTE_ORDER_MARK)),
  };
}

/** A byte order mark takes up no column, since no editor shows it. */
export function toExtent({ start, end }: Range, hasByteOrderMark = false): Extent {
  const getColumn = ({ line, character }: Range['start']): number =>
    Math.max(1, character + (hasByteOrderMark && line === 0 ? 0 : 1));
  return { line: start.line + 1, column: getColumn(start), endLine: end.line + 1, endColumn: getColumn(end) };
}
