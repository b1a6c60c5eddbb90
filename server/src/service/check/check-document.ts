import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { createUnreadNotice, type WithNotices } from '../../base/notice.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { checkSource, fixSource } from '../../checks/runner/check-source.ts';
import { checkFileInProject } from '../../checks/runner/project-checker.ts';
import { sortAndTruncateDiagnostics } from '../../checks/runner/reporting.ts';
import { loadPage, needsScriptParser } from '../../project/page-source.ts';
import type { Project } from '../../project/project.ts';
import type { ScanProgress } from '../../project/site/pages/site-index.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { FixResult } from '../../checks/fixes/fix-all.ts';

export interface DocumentCheck {
  /** What the file shows by itself. */
  readonly getLocalDiagnostics: () => Diagnostic[];
  /** Also runs the checks that span files. Each call sees the current state of the other files. */
  readonly getAllDiagnostics: (
    onProgress?: ScanProgress,
    checkedUris?: ReadonlySet<string>,
  ) => Promise<WithNotices & { readonly diagnostics: Diagnostic[] }>;
}

/** The check pipeline for one version of one file. Without `project`, no other file is read. */
export function checkDocument(
  source: SourceFile,
  project: Project | undefined,
  now: number,
  variables = project?.environment.variables,
): DocumentCheck {
  const checkLocally = (): Diagnostic[] =>
    checkSource(source, { config: project?.config, now, isEvaluated: source.generatorKind !== undefined });
  let isApproximate = needsScriptParser(source);
  let local = checkLocally();
  return {
    getLocalDiagnostics: () => sortAndTruncateDiagnostics(local),
    async getAllDiagnostics(onProgress, checkedUris) {
      if (isApproximate && (await loadPage(source))) [local, isApproximate] = [checkLocally(), false];
      try {
        const generated =
          source.generatorKind &&
          (await (await import('./check-generator.ts')).checkGenerator(source, project, variables));
        const own = generated ? local.concat(generated) : local;
        const { diagnostics, notices } = project
          ? await checkFileInProject(project, source, own, { now, onProgress, checkedUris })
          : { diagnostics: own, notices: [] };
        return {
          diagnostics: sortAndTruncateDiagnostics(diagnostics),
          notices,
        };
      } catch (error) {
        const notice = createUnreadNotice(rethrowUnlessInputError(error).userMessage, source.uri);
        return { diagnostics: sortAndTruncateDiagnostics(local), notices: [notice] };
      }
    },
  };
}

/** Applies the safe fixes, and with `unsafe` also those that change verdicts. */
export async function fixDocument(
  source: SourceFile,
  project: Project | undefined,
  unsafe: boolean,
): Promise<FixResult> {
  await loadPage(source);
  if (!source.generatorKind) return fixSource(source, project?.config, unsafe);
  const generated = await (await import('./check-generator.ts')).fixGenerator(source, project, unsafe);
  if (source.kind === 'robots') return generated;
  // Source code may also hold robots tags or headers.
  const { text, applied } = fixSource(source.withText(generated.text), project?.config, unsafe);
  return { text, applied: [...generated.applied, ...applied] };
}
