import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { findDependentGenerators } from '../../project/generated/load-variants.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { checkDocument } from '../check/check-document.ts';
import type { Workspace } from '../workspace.ts';

/**
 * The diagnostics to show in the document `source`, given its own. A finding of a generator on an imported value is
 * shown in the imported file while that is open, and else on the generator's import.
 */
export async function includeImportedDiagnostics(
  workspace: Workspace,
  source: SourceFile,
  diagnostics: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  const shown = diagnostics.flatMap((diagnostic) => {
    if (!diagnostic.source) return diagnostic;
    return workspace.findDocument(diagnostic.source.uri)
      ? []
      : moveToImport(diagnostic, diagnostic.source, source);
  });
  const project = await workspace.findProject(source.uri);
  for (const uri of project ? await findDependentGenerators(project, source.uri) : []) {
    const generator = await workspace
      .readSource(uri)
      .catch((error: unknown) => void rethrowUnlessInputError(error));
    const result =
      generator && (await checkDocument(generator, project, workspace.host.now()).getAllDiagnostics());
    shown.push(...(result?.diagnostics.filter((diagnostic) => diagnostic.source?.uri === source.uri) ?? []));
  }
  return shown;
}

function moveToImport(diagnostic: Diagnostic, imported: SourceFile, generator: SourceFile): Diagnostic {
  const { span, related = [], fixes } = diagnostic;
  return {
    ...diagnostic,
    span: findImportSpan(generator.text, imported.name.replace(/\.\w+$/, '')),
    tag: undefined,
    related: [{ location: imported.getLocation(span), message: t('The imported value') }, ...related],
    fixes: fixes && (() => fixes().map((fix) => ({ target: imported, ...fix }))),
  };
}

/** The specifier that names `stem`. For an indirect import, the first line. */
function findImportSpan(text: string, stem: string): Span {
  for (const { 0: specifier, 1: name, index } of text.matchAll(
    /["'][^"'\s]{0,200}\/([^"'\s/]{1,100}?)(?:\.\w+)?["']/g,
  ))
    if (name === stem) return { start: index, end: index + specifier.length };
  return { start: 0, end: text.search(/[\r\n]|$/) };
}
