import { memoizeWeakly } from '../../../base/collections.ts';
import { InputError } from '../../../base/input-error.ts';
import { t } from '../../../base/message.ts';
import { normalizeUri } from '../../../base/uri.ts';
import type { Workspace } from '../../workspace.ts';
import type { LogSession } from './log-session.ts';

export interface SessionParams {
  /** Chosen by the client. */
  readonly sessionId: string;
}

/** In the order in which they were loaded. */
export const getSessions = memoizeWeakly((_workspace: Workspace) => new Map<string, LogSession>());

export function requireSession(workspace: Workspace, { sessionId }: SessionParams): LogSession {
  const session = getSessions(workspace).get(sessionId);
  if (!session) throw new InputError(t('The log is no longer in memory. Run Replay Access Log again.'));
  return session;
}

/** The session whose counts the editor of a robots.txt shows. */
export function findLatestSession(workspace: Workspace, robotsUri: string): LogSession | undefined {
  return [...getSessions(workspace).values()].findLast(({ uri }) => uri === normalizeUri(robotsUri));
}
