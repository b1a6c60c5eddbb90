import type { Agent } from './user-agent.ts';

export const MS_PER_DAY = 86_400_000;

export type Verification = 'verified' | 'false' | 'unverifiable';

/** GET or HEAD requests of one agent for one URL. It has no client address. */
export interface BotRequest {
  readonly agent: Agent;
  /** Path and query, encoded. */
  readonly path: string;
  /** Of the latest request, in milliseconds since the epoch. 0 if the log has no time. */
  time: number;
  count: number;
  /** Undefined unless verification was requested. */
  verification: Verification | undefined;
}

/** Crawlers may always fetch it, whatever the rules say. */
export function isRobotsTxtPath(path: string): boolean {
  return path === '/robots.txt' || path.startsWith('/robots.txt?');
}

/** `2026-11-17`, in UTC. */
export function formatDate(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
