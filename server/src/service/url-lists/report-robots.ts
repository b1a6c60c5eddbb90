import { getUriPath } from '../../base/uri.ts';
import { SourceFile } from '../../project/source-file.ts';
import { evaluateRobots, type DocumentParams, type EvaluatedRobots } from '../input.ts';
import { parseLiveUri } from '../live/live-uri.ts';
import type { Workspace } from '../workspace.ts';

export interface ReportRobotsParams extends DocumentParams {
  /** The last text of a document that exists only in the editor, for use after its tab is closed. */
  readonly lastText?: string | undefined;
}

/** The robots.txt or the generator of a report, as it is now. */
export async function loadReportRobots(
  workspace: Workspace,
  params: ReportRobotsParams,
): Promise<EvaluatedRobots> {
  const source = await readSource(workspace, params);
  return evaluateRobots(workspace, { source, project: await workspace.findProject(params.uri), notices: [] });
}

function readSource(workspace: Workspace, { uri, lastText }: ReportRobotsParams): Promise<SourceFile> {
  if (workspace.findOpenSource(uri)) return workspace.readSource(uri, 'robots');
  if (lastText !== undefined)
    return Promise.resolve(
      new SourceFile(lastText, { uri, kind: 'robots', path: getUriPath(uri), ...parseLiveUri(uri) }),
    );
  // The editor's report of a change on disk may arrive after this request.
  workspace.didChangeOnDisk(uri, false);
  return workspace.readSource(uri, 'robots');
}
