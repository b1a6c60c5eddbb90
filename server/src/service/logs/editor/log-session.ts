import { t, type Message } from '../../../base/message.ts';
import { createNote, type Notice } from '../../../base/notice.ts';
import { runTaskAsync } from '../../../base/task.ts';
import type { RobotsVariant, RobotsVariants } from '../../../project/generated/robots-variant.ts';
import { pairVariants } from '../../comparison/compare-variants.ts';
import { loadRobotsForEvaluation, type EvaluatedRobots } from '../../input.ts';
import type { Workspace } from '../../workspace.ts';
import { createHitComparer, HitImpact, type RobotsPair } from '../hit-changes.ts';
import type { RequestReader } from '../read-requests.ts';
import { describeReplayLimits, type ReplayResult } from '../replay-logs.ts';
import { Replay } from '../replay.ts';
import type { RequestStore } from './request-store.ts';

interface Evaluation {
  /** The texts of the variants. */
  readonly key: string;
  readonly controller: AbortController;
  readonly replays: Promise<Replay[]>;
}

/** A log that was read for one robots.txt, and its counts under the current text. */
export class LogSession {
  readonly uri: string;
  readonly store: RequestStore;
  private readonly workspace: Workspace;
  private readonly reader: RequestReader;
  private readonly isVerified: boolean;
  private evaluation: Evaluation | undefined;

  constructor(
    workspace: Workspace,
    uri: string,
    store: RequestStore,
    reader: RequestReader,
    isVerified: boolean,
  ) {
    this.workspace = workspace;
    this.uri = uri;
    this.store = store;
    this.reader = reader;
    this.isVerified = isVerified;
  }

  /** Concurrent callers share one evaluation, which an edit restarts. */
  async getResult(signal?: AbortSignal): Promise<ReplayResult> {
    for (;;) {
      signal?.throwIfAborted();
      const { variants, notices } = await this.loadRobots();
      const key = JSON.stringify(variants.map(({ text }) => text));
      if (this.evaluation?.key !== key) {
        this.evaluation?.controller.abort();
        const controller = new AbortController();
        const replays = variants.map((variant) => new Replay(variant, { isDetailed: true }));
        const task = this.store.forEach((request) => replays.forEach((replay) => replay.add(request)));
        this.evaluation = {
          key,
          controller,
          replays: runTaskAsync(task, controller.signal).then(() => replays),
        };
      }
      const { controller, replays: pendingReplays } = this.evaluation;
      const replays = await pendingReplays.catch((error: unknown) => {
        if (!controller.signal.aborted) throw error;
      });
      if (!replays) continue;
      // An edit to a generator can move its rules without changing its output.
      for (const [index, replay] of replays.entries()) replay.variant = variants[index] ?? replay.variant;
      const { names: logNames, requestCount } = this.reader;
      return {
        replays,
        logNames,
        requestCount,
        isVerified: this.isVerified,
        notices: [
          ...notices,
          ...this.reader.notices,
          ...this.describeApproximations(),
          ...replays.flatMap(describeReplayLimits),
        ],
      };
    }
  }

  /** Marks a count that depends on sampled URLs. */
  formatCount(count: number): string {
    const text = count.toLocaleString(this.workspace.host.translate(t('en-US')));
    return this.store.isSampled ? `≈${text}` : text;
  }

  /** "would block 1,204 Googlebot hits". `variants` are those that `pairs` come from, if they may have holes. */
  async describeImpact(
    pairs: readonly RobotsPair[],
    signal?: AbortSignal,
    variants: readonly RobotsVariant[] = [],
  ): Promise<Message> {
    const compareHit = createHitComparer(pairs);
    const impact = new HitImpact();
    const task = this.store.forEach((request) => {
      const change = compareHit(request);
      if (change) impact.add(change.crawler.name, change.allowed, request.count);
    });
    await runTaskAsync(task, signal);
    const description = impact.describe(
      (count) => this.formatCount(count),
      this.store.isSampled ? t('would change none of the sampled hits') : undefined,
    );
    return variants.every(({ isComplete }) => isComplete)
      ? description
      : t('{0}, going by the rules that could be evaluated', description);
  }

  /** The impact of the edits since `oldVariants`, in production. */
  async describeImpactSince(oldVariants: RobotsVariants, signal?: AbortSignal): Promise<Message> {
    const { variants } = await this.loadRobots();
    const [first = oldVariants[0], ...others] = oldVariants.filter(
      ({ generated }) => generated?.mayBeProduction ?? true,
    );
    const pairs = pairVariants([first, ...others], variants);
    return this.describeImpact(
      pairs.map(({ before, after }) => [before.robotsFile.robots, after.robotsFile.robots]),
      signal,
      pairs.flatMap(({ before, after }) => [before, after]),
    );
  }

  loadRobots(): Promise<EvaluatedRobots> {
    return loadRobotsForEvaluation(this.workspace, { kind: 'file', uri: this.uri });
  }

  private describeApproximations(): Notice[] {
    const { isSampled, droppedCount } = this.store;
    const messages = [
      isSampled &&
        t(
          'The log has too many distinct URLs to keep in memory, so rare ones were sampled. The hits of each crawler are exact, and counts that depend on the URL are estimates. `robots-txt logs` counts exactly.',
        ),
      droppedCount > 0 &&
        t(
          'The log has too many distinct User-Agents to keep in memory. Requests by unknown clients that were not kept: {0}.',
          droppedCount,
        ),
    ];
    return messages.flatMap((message) => (message ? createNote(message) : []));
  }
}
