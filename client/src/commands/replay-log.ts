import { l10n, Uri, window, workspace } from 'vscode';
import { findRobots } from '../find-robots.ts';
import { LogReportPanel } from '../log-report/panel.ts';
import { LogSession } from '../log-report/session.ts';
import type { Services } from '../services.ts';

/** The explorer's menu in package.json has the same pattern. */
const LOG_NAME = /\.(?:log|ndjson|jsonl)(?:[.-][\d-]+)?(?:\.gz)?$|access_log[^/]*$/i;

/**
 * @param argument From a menu: a log, or the robots.txt.
 * @param selection From the explorer: all selected files.
 */
export async function replayLog(services: Services, argument?: unknown, selection?: unknown): Promise<void> {
  const isLog = argument instanceof Uri && LOG_NAME.test(argument.path);
  const robots = await findRobots(services.server, isLog ? undefined : argument);
  if (!robots) return;
  const logs = isLog
    ? (Array.isArray(selection) ? selection : [argument]).filter((uri) => uri instanceof Uri)
    : await window.showOpenDialog({
        title: l10n.t('Access logs to replay'),
        openLabel: l10n.t('Replay'),
        canSelectMany: true,
        defaultUri: workspace.getWorkspaceFolder(robots.uri)?.uri,
      });
  if (!logs?.length) return;
  const session = new LogSession(services, robots.uri, logs);
  await session.load({ verify: false });
  await window.showTextDocument(robots, { preview: false });
  new LogReportPanel(services, session).show();
}
