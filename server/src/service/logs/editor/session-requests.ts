import type { Baseline } from '../../../../../common/protocol.ts';
import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { t, type Message } from '../../../base/message.ts';
import { isComplete } from '../../../base/notice.ts';
import { runTaskAsync, createTimeSlicer } from '../../../base/task.ts';
import { normalizeUri } from '../../../base/uri.ts';
import { BYTE_ORDER_MARK } from '../../../base/utf8.ts';
import { evaluateVersion } from '../../comparison/load-version.ts';
import { getConfiguredOrigins } from '../../configured-origins.ts';
import { loadRobotsForEvaluation, type DocumentParams } from '../../input.ts';
import { renderHtmlBody } from '../../report/render-html.ts';
import { renderReport } from '../../report/render-report.ts';
import type { Workspace } from '../../workspace.ts';
import { createLogReport } from '../report/log-report.ts';
import type { LogTable, RuleProposal } from '../report/log-table.ts';
import { formatLogCsv, type LogGrouping } from '../log-rows.ts';
import { RequestReader } from '../read-requests.ts';
import { createLogSite } from '../replay-logs.ts';
import { LogSession } from './log-session.ts';
import { RequestStore } from './request-store.ts';
import { getSessions, requireSession, type SessionParams } from './sessions.ts';

export interface LoadLogsParams extends SessionParams, DocumentParams {
  readonly logUris: readonly string[];
  readonly verify: boolean;
  readonly onProgress?: (byteCount: number, totalByteCount: number) => void;
}

export interface LogReportView {
  /** The content of the body. All user text in it is escaped. */
  readonly html: string;
  /** For each table, and each of its rows. */
  readonly proposals: readonly (readonly (RuleProposal | null)[])[];
}

/** Reads logs into memory. If it fails or is cancelled, an earlier session with the same id stays. */
export async function loadLogs(
  workspace: Workspace,
  { sessionId, uri, logUris, verify, onProgress }: LoadLogsParams,
  signal?: AbortSignal,
): Promise<null> {
  const robots = await loadRobotsForEvaluation(workspace, { kind: 'file', uri });
  const stats = await Promise.all(logUris.map((logUri) => workspace.host.files.stat(logUri)));
  const totalByteCount = stats.reduce((sum, stat) => sum + (stat?.byteCount ?? 0), 0);
  const site = createLogSite(robots.variants, getConfiguredOrigins(robots));
  const store = new RequestStore(site.resolveCrawler);
  const reader = new RequestReader(
    workspace,
    {
      logs: logUris.map((logUri) => ({ kind: 'file', uri: logUri })),
      verify,
      onProgress: (byteCount) => onProgress?.(byteCount, Math.max(byteCount, totalByteCount)),
    },
    site,
  );
  const yieldIfDue = createTimeSlicer();
  for await (const batch of reader.read(signal)) {
    await runTaskAsync(store.add(batch), signal);
    // A file that is already in memory, as in the browser, never waits for I/O.
    await yieldIfDue();
  }

  signal?.throwIfAborted();
  getSessions(workspace).set(sessionId, new LogSession(workspace, normalizeUri(uri), store, reader, verify));
  return null;
}

export function closeLogs(workspace: Workspace, { sessionId }: SessionParams): Promise<boolean> {
  return Promise.resolve(getSessions(workspace).delete(sessionId));
}

/** @param params.baseline The text that the report states the impact of the edits against. */
export async function getLogReport(
  workspace: Workspace,
  params: SessionParams & { readonly baseline?: Baseline | undefined },
  signal?: AbortSignal,
): Promise<LogReportView> {
  const { host } = workspace;
  const session = requireSession(workspace, params);
  const report = createLogReport(await session.getResult(signal), host);
  const impact = params.baseline && (await describeEdits(workspace, session, params.baseline, signal));
  const blocks = impact
    ? [{ kind: 'paragraph', tone: 'warning', text: impact } as const, ...report.blocks]
    : report.blocks;
  const tables: Partial<LogTable>[] = blocks.filter((block) => block.kind === 'table');
  return {
    html: renderHtmlBody({ ...report, blocks }, host.translate),
    proposals: tables.map(({ proposals = [] }) => proposals),
  };
}

/** Undefined if the text equals `baseline`. */
async function describeEdits(
  workspace: Workspace,
  session: LogSession,
  { kind, text }: Baseline,
  signal?: AbortSignal,
): Promise<Message | undefined> {
  const current = await session.loadRobots();
  if (current.source.text === text) return undefined;
  const impact = await evaluateVersion(workspace, current, text)
    .then(async (version) => {
      const description = await session.describeImpactSince(version.variants, signal);
      return isComplete(version) ? description : t('{0}, apart from edits to imported files', description);
    })
    .catch((error: unknown) => rethrowUnlessInputError(error).userMessage);
  return kind === 'head' ? t('Since HEAD: {0}', impact) : t('Since last save: {0}', impact);
}

/** `format` is `html`, or the grouping of a CSV. */
export async function exportLogs(
  workspace: Workspace,
  { format, ...params }: SessionParams & { readonly format: 'html' | LogGrouping },
  signal?: AbortSignal,
): Promise<{ text: string; isApproximate: boolean }> {
  const { host } = workspace;
  const session = requireSession(workspace, params);
  const result = await session.getResult(signal);
  return {
    // Excel reads a CSV as UTF-8 only if it has a byte order mark.
    text:
      format === 'html'
        ? renderReport(createLogReport(result, host), 'html', host)
        : BYTE_ORDER_MARK + formatLogCsv(result, format),
    isApproximate: session.store.isSampled,
  };
}
