import { groupBy } from '../base/collections.ts';
import { truncateText } from '../base/format-text.ts';
import type { Message } from '../base/message.ts';
import { computeMinimalEdit, type Range } from '../base/span.ts';
import { runTaskAsync } from '../base/task.ts';
import { isAtLeast } from '../checks/diagnostic.ts';
import { requireVariants } from '../project/generated/load-variants.ts';
import { compareRobots, flattenChanges, type Comparison } from '../robots/analysis/compare.ts';
import { describeCrawlers, summarizeComparison } from '../robots/explain/describe-comparison.ts';
import { checkDocument, fixDocument } from './check/check-document.ts';
import type { DocumentParams } from './input.ts';
import type { Workspace } from './workspace.ts';

export interface FixPlan {
  readonly text: string;
  /** Undefined if no fix applies. */
  readonly edit: { readonly range: Range; readonly newText: string } | undefined;
  readonly fixCount: number;
  /** The errors and warnings that are left afterwards. */
  readonly remainingCount: number;
  readonly summary: Message;
  /** One example path for each changed rule. */
  readonly changes: readonly {
    readonly path: string;
    readonly allowed: boolean;
    readonly crawlers: Message;
  }[];
}

/** Plans every bulk fix of a robots.txt, including those that change what is crawled. Writes nothing. */
export async function planFixes(
  workspace: Workspace,
  { uri }: DocumentParams,
  signal?: AbortSignal,
): Promise<FixPlan> {
  const source = await workspace.readSource(uri, 'robots');
  const project = await workspace.findProject(uri);
  const { text, applied } = await fixDocument(source, project, true);
  const fixed = source.withText(text);
  const before = await requireVariants(project, source, 'all');
  const after = await requireVariants(project, fixed, 'all');
  // A fix changes no condition of a template, so the variants correspond by index.
  const comparisons: Comparison[] = [];
  for (const [index, { robotsFile }] of before.entries())
    comparisons.push(
      await runTaskAsync(
        compareRobots(robotsFile.robots, (after[index] ?? after[0]).robotsFile.robots),
        signal,
      ),
    );
  const comparison: Comparison = {
    complete: comparisons.every(({ complete }) => complete) && before.every(({ isComplete }) => isComplete),
    isForEveryone: true,
    groups: comparisons.flatMap(({ groups }) => groups),
    fields: comparisons.flatMap(({ fields }) => fields),
  };
  const { diagnostics } = await checkDocument(fixed, project, workspace.host.now()).getAllDiagnostics();
  const edit = text === source.text ? undefined : computeMinimalEdit(source.text, text);
  return {
    text,
    edit: edit && { range: source.getRange(edit), newText: edit.text },
    fixCount: applied.length,
    remainingCount: diagnostics.filter(({ severity }) => isAtLeast(severity, 'warning')).length,
    summary: summarizeComparison(comparison),
    changes: Array.from(
      groupBy(flattenChanges(comparison).changes, ({ allowed, url }) => `${allowed} ${url}`).values(),
      (changes) => ({
        path: truncateText(changes[0].url, 200),
        allowed: changes[0].allowed,
        crawlers: describeCrawlers(
          [...new Set(changes.map(({ crawler }) => crawler))],
          (name) => truncateText(name, 40),
          2,
        ),
      }),
    ),
  };
}
