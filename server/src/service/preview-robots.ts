import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Message } from '../base/message.ts';
import type { Location, Range } from '../base/span.ts';
import { loadVariants, requireVariants } from '../project/generated/load-variants.ts';
import { formatAccessSummary } from '../robots/explain/describe-access.ts';
import type { DocumentParams } from './input.ts';
import type { Workspace } from './workspace.ts';

export interface PreviewParams extends DocumentParams {
  /** The label of the variant to show. The default is the first, which may be production if any is. */
  readonly label?: string | undefined;
}

export interface Preview {
  readonly variants: readonly {
    readonly label: string;
    readonly mayBeProduction: boolean;
    /** Undefined if a hole could change it. */
    readonly summary: Message | undefined;
  }[];
  readonly selectedIndex: number;
  readonly text: string;
  /** The source of each line of `text`. Null for a blank line. */
  readonly lineSources: readonly (Location | null)[];
  readonly holes: readonly { readonly range: Range; readonly reason: Message }[];
}

export async function previewRobots(workspace: Workspace, { uri, label }: PreviewParams): Promise<Preview> {
  const source = await workspace.readSource(uri, 'robots');
  const variants = await requireVariants(await workspace.findProject(uri), source, 'all');
  const selected = variants.find((variant) => variant.label === label) ?? variants[0];
  const { text, generated, robotsFile } = selected;
  const positions = TextDocument.create(uri, '', 0, text);
  return {
    variants: variants.map((variant) => ({
      label: variant.label,
      mayBeProduction: variant.generated?.mayBeProduction ?? true,
      summary: variant.isComplete ? formatAccessSummary(variant.robotsFile.robots) : undefined,
    })),
    selectedIndex: variants.indexOf(selected),
    text,
    lineSources: robotsFile.robots.lines.map((line) =>
      text.slice(line.start, line.end).trim() ? selected.getLocation(line) : null,
    ),
    holes: (generated?.segments ?? [])
      .filter((segment) => segment.kind === 'hole')
      .map(({ start, end, reason }) => ({
        range: { start: positions.positionAt(start), end: positions.positionAt(end) },
        reason,
      })),
  };
}

/** The other files that the generator at `uri` reads. None for a static file. */
export async function listImports(workspace: Workspace, { uri }: DocumentParams): Promise<string[]> {
  const source = await workspace.readSource(uri, 'robots');
  const [variant] = await loadVariants(await workspace.findProject(uri), source, 'all');
  return variant?.dependencyUris ?? [];
}
