import type { Diagnostic as LspDiagnostic, Range } from 'vscode-languageserver-types';
import { MAX_DIAGNOSTICS_PER_CHECK } from '../../checks/diagnostic.ts';
import { getChecks } from '../../checks/registry.ts';
import { applySeverityOverrides, sortAndTruncateDiagnostics } from '../../checks/runner/reporting.ts';
import { checkLines } from '../../checks/runner/robots-checks.ts';
import type { Config } from '../../project/config.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { ClientFeatures } from './client-features.ts';
import { toLspDiagnostic } from './lsp-diagnostic.ts';

const LINE_CHECK_IDS: ReadonlySet<unknown> = new Set(getChecks('line').map(({ id }) => id));

/**
 * `shown`, with the line checks run again on the lines of `edited`. All other diagnostics stay until the full check
 * confirms or drops them, so that none flickers.
 */
export function checkEditedLines(
  source: SourceFile,
  shown: readonly LspDiagnostic[],
  edited: Range,
  config: Config | undefined,
  features: ClientFeatures,
): LspDiagnostic[] {
  let [firstLine, lastLine] = [edited.start.line, edited.end.line];
  const kept = shown.filter(({ code, range: { start, end } }) => {
    if (!LINE_CHECK_IDS.has(code) || end.line < edited.start.line || start.line > edited.end.line)
      return true;
    // A diagnostic may span lines, as for a block comment.
    [firstLine, lastLine] = [Math.min(firstLine, start.line), Math.max(lastLine, end.line)];
    return false;
  });
  const extraFields = new Set(config?.extraFields.map((name) => name.toLowerCase()));
  const { diagnostics } = checkLines(source.robotsFile, extraFields, firstLine, lastLine + 1);
  const keptByCode = Map.groupBy(kept, ({ code }) => code);
  const added = sortAndTruncateDiagnostics(applySeverityOverrides(diagnostics, source, config))
    // The full check might truncate one more.
    .filter(({ code }) => (keptByCode.get(code)?.length ?? 0) < MAX_DIAGNOSTICS_PER_CHECK)
    .map((diagnostic) => toLspDiagnostic(diagnostic, source, features));
  return [...kept, ...added].sort((a, b) => a.range.start.line - b.range.start.line);
}
