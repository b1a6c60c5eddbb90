import { majorEngines } from '../../catalog/crawler-lookup.ts';
import type { Host } from '../../project/host.ts';
import { auditSite, type AuditParams } from '../audit/audit-site.ts';
import { checkFiles, type CheckFilesParams } from '../check/check-files.ts';
import { createCheckReport } from '../check/check-report.ts';
import { inspectUrls } from '../live/inspect-urls.ts';
import { createInspectionReport } from '../live/inspection-report.ts';
import type { Workspace } from '../workspace.ts';
import { renderReport } from './render-report.ts';
import type { Report, ReportFormat } from './report.ts';

/** Every format at once, so that an export equals what is on screen. */
export type RenderedReport = Readonly<Record<ReportFormat, string>>;

export async function renderInspection(
  workspace: Workspace,
  { url, crawlers = [] }: { readonly url: string; readonly crawlers?: readonly string[] },
  signal?: AbortSignal,
): Promise<RenderedReport> {
  const result = await inspectUrls(
    workspace,
    { urls: [url], crawlers: [...crawlers, ...majorEngines.map(({ name }) => name)] },
    signal,
  );
  return renderAllFormats(createInspectionReport(result, workspace.host), workspace.host);
}

export async function renderAudit(
  workspace: Workspace,
  params: AuditParams,
  signal?: AbortSignal,
): Promise<RenderedReport> {
  return renderAllFormats((await auditSite(workspace, params, signal)).createReport(), workspace.host);
}

/** The findings of `check` on every workspace folder, with unsaved text. */
export async function renderWorkspaceCheck(
  workspace: Workspace,
  { onProgress }: Pick<CheckFilesParams, 'onProgress'>,
  signal?: AbortSignal,
): Promise<RenderedReport> {
  const inputs = workspace.folders.map((uri) => ({ kind: 'file', uri }) as const);
  const result = await checkFiles(workspace, { inputs, onProgress }, signal);
  return renderAllFormats(await createCheckReport(workspace, result), workspace.host);
}

function renderAllFormats(report: Report, host: Host): RenderedReport {
  return { html: renderReport(report, 'html', host), markdown: renderReport(report, 'markdown', host) };
}
