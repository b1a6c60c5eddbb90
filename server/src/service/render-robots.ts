import type { WithNotices } from '../base/notice.ts';
import { getHoleNotices, loadRobotsForEvaluation, type Input } from './input.ts';
import type { Workspace } from './workspace.ts';

/** A row of the public JSON format. */
export interface RenderRow {
  /** Empty if it has no condition. */
  readonly variant: string;
  readonly text: string;
  /** False if a hole could change a verdict. */
  readonly complete: boolean;
}

export async function renderRobots(
  workspace: Workspace,
  { robots }: { readonly robots: Input },
  signal?: AbortSignal,
): Promise<WithNotices & { readonly rows: RenderRow[] }> {
  const { variants, notices } = await loadRobotsForEvaluation(workspace, robots, {}, signal);
  return {
    rows: variants.map(({ label, text, isComplete }) => ({ variant: label, text, complete: isComplete })),
    notices: [...notices, ...getHoleNotices(variants)],
  };
}
