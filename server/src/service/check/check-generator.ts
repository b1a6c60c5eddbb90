import type { Diagnostic } from '../../checks/diagnostic.ts';
import { applyAllFixes, MAX_FIX_PASS_COUNT, type FixResult } from '../../checks/fixes/fix-all.ts';
import { checkVariants } from '../../checks/runner/generator-checks.ts';
import { loadVariants } from '../../project/generated/load-variants.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { memoizeWeakly } from '../../base/collections.ts';
import { checkSource } from '../../checks/runner/check-source.ts';

/** @param variables The values of `--env`. Every variant that they leave is checked. */
export async function checkGenerator(
  source: SourceFile,
  project: Project | undefined,
  variables = project?.environment.variables ?? {},
): Promise<Diagnostic[]> {
  const config = project?.config;
  const diagnostics = checkVariants(await loadVariants(project, source, 'all', variables), config, variables);
  // A static file that the generator merges has been checked by itself.
  const getOwnKeys = memoizeWeakly(
    (file: SourceFile) => new Set(checkSource(file, { config, now: 0 }).map((own) => getKey(own, file))),
  );
  return diagnostics.filter(
    (diagnostic) =>
      diagnostic.source?.kind !== 'robots' ||
      !getOwnKeys(diagnostic.source).has(getKey(diagnostic, diagnostic.source)),
  );
}

function getKey({ code, span }: Diagnostic, file: SourceFile): string {
  return `${code} ${file.getRange(span).start.line}`;
}

/** Ignores `--env`, since a fix is safe only if it is so in every variant. It changes no imported file. */
export async function fixGenerator(
  source: SourceFile,
  project: Project | undefined,
  unsafe: boolean,
): Promise<FixResult> {
  let { text } = source;
  const applied: string[] = [];
  for (let pass = 0; pass < MAX_FIX_PASS_COUNT; pass++) {
    const diagnostics = await checkGenerator(source.withText(text), project, {});
    const checkedText = text;
    const result = applyAllFixes(text, (current) => (current === checkedText ? diagnostics : []), unsafe);
    if (result.text === text) break;
    text = result.text;
    applied.push(...result.applied);
  }
  return { text, applied };
}
