import type { CodeActionParams } from 'vscode-languageserver';
import {
  CodeActionKind,
  type CodeAction,
  type Command,
  type TextEdit as LspTextEdit,
} from 'vscode-languageserver-types';
import type { TextEdit } from '../../base/span.ts';
import { createFileIgnoreFixes, createIgnoreFixes } from '../../checks/runner/ignore-comments.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { formatFixTitle } from '../../checks/runner/reporting.ts';
import { computeFormattingEdits } from '../../robots/syntax/formatter.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { ClientFeatures } from './client-features.ts';
import { getPreviewActions } from './fix-all-actions.ts';
import { toLspDiagnostic } from './lsp-diagnostic.ts';

export const APPLY_EDIT_COMMAND = 'robotsTxt.applyEdit';

/** Limits the menu for a large selection. */
const MAX_DIAGNOSTIC_COUNT = 20;

export function toTextEdits(edits: readonly TextEdit[], source: SourceFile): LspTextEdit[] {
  return edits.map((edit) => ({ range: source.getRange(edit), newText: edit.text }));
}

export function requestsKind({ context: { only } }: CodeActionParams, kind: string): boolean {
  return only?.some((requested) => kind === requested || kind.startsWith(`${requested}.`)) ?? false;
}

/** In a robots.txt, a fix is offered anywhere on the line of its diagnostic. */
export function getQuickFixes(
  source: SourceFile,
  diagnostics: readonly Diagnostic[],
  { range, textDocument }: CodeActionParams,
  features: ClientFeatures,
): CodeAction[] {
  const isLineWise = source.kind === 'robots';
  const start = source.getOffset(isLineWise ? { line: range.start.line, character: 0 } : range.start);
  const end = source.getOffset(
    isLineWise ? { line: range.end.line, character: Number.MAX_SAFE_INTEGER } : range.end,
  );
  const selected = diagnostics
    .filter(({ span }) => span.start <= end && span.end >= start)
    .slice(0, MAX_DIAGNOSTIC_COUNT);

  const fixes = selected.flatMap((diagnostic) =>
    (diagnostic.fixes?.() ?? []).map((fix, index) => ({
      diagnostic,
      fix,
      isPreferred: index === 0 && !fix.manual,
    })),
  );
  const ignores = selected.flatMap((diagnostic) =>
    (isLineWise
      ? createIgnoreFixes(diagnostic, source.robotsFile)
      : source.generatorKind
        ? createFileIgnoreFixes(diagnostic, source)
        : []
    ).map((fix) => ({
      diagnostic,
      fix,
      isPreferred: false,
    })),
  );
  const actions: CodeAction[] = [...fixes, ...ignores].map(({ diagnostic, fix, isPreferred }) => ({
    title: features.translate(formatFixTitle(fix)),
    kind: CodeActionKind.QuickFix,
    diagnostics: [toLspDiagnostic(diagnostic, source, features)],
    isPreferred,
    edit: {
      changes: { [fix.target?.uri ?? textDocument.uri]: toTextEdits(fix.edits, fix.target ?? source) },
    },
  }));
  return actions.toSpliced(
    fixes.length,
    0,
    ...getPreviewActions(source, selected, textDocument.uri, features),
  );
}

/** For a client that accepts only commands as code actions. The server executes this one. */
export function toApplyEditCommand({ title, edit }: CodeAction): Command {
  return { title, command: APPLY_EDIT_COMMAND, arguments: [edit] };
}

export function getFormattingEdits(source: SourceFile): LspTextEdit[] {
  return toTextEdits(computeFormattingEdits(source.robotsFile), source);
}
