import { getOrCreate } from '../../../base/collections.ts';
import { copyString } from '../../../base/copy-string.ts';
import type { Task } from '../../../base/task.ts';
import { MS_PER_DAY, type BotRequest } from '../bot-request.ts';
import type { Agent, CrawlerResolver } from '../user-agent.ts';

/** About 350,000 distinct requests. */
const MAX_STORE_BYTES = 96 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 220;
const MAX_AGENT_COUNT = 2000;
/** Above this, sampling also merges the requests of different days. */
const MAX_DAILY_THRESHOLD = 1024;
const REQUESTS_PER_STEP = 1000;

interface StoredAgent {
  readonly id: number;
  readonly agent: Agent;
}

/** The requests of a log, merged by agent, day and URL, so that an edit can be evaluated without reading it again. */
export class RequestStore {
  /** Rare URLs were sampled. The total of each agent is still exact. */
  isSampled = false;
  /** Requests by agents that were not crawlers when the log was read, and that exceeded `MAX_AGENT_COUNT`. */
  droppedCount = 0;
  private readonly requests = new Map<string, BotRequest>();
  private readonly agentsByNames = new Map<string, StoredAgent>();
  /** Requests with the same header share one `Agent`. */
  private readonly storedAgents = new WeakMap<Agent, StoredAgent | undefined>();
  private readonly resolveCrawler: CrawlerResolver;
  private readonly maxBytes: number;
  private byteCount = 0;
  private threshold = 2;
  private seed = 1;

  constructor(resolveCrawler: CrawlerResolver, maxBytes = MAX_STORE_BYTES) {
    this.resolveCrawler = resolveCrawler;
    this.maxBytes = maxBytes;
  }

  *add(batch: readonly BotRequest[]): Task<void> {
    for (const { agent, path, time, verification } of batch) {
      const stored = getOrCreate(this.storedAgents, agent, () => this.internAgent(agent));
      if (!stored) {
        this.droppedCount++;
        continue;
      }
      const key = `${stored.id} ${verification?.charAt(0) ?? ''} ${Math.floor(time / MS_PER_DAY)} ${path}`;
      const request = this.requests.get(key);
      if (request) {
        request.count++;
        request.time = Math.max(request.time, time);
      } else {
        const copy = copyString(key);
        this.requests.set(copy, {
          agent: stored.agent,
          path: copy.slice(-path.length),
          time,
          count: 1,
          verification,
        });
        this.byteCount += key.length + ENTRY_OVERHEAD_BYTES;
      }
    }
    if (this.byteCount <= this.maxBytes) return;
    this.isSampled = true;
    for (
      yield* this.sample();
      this.byteCount > this.maxBytes * 0.7 && this.threshold < Infinity;
      yield* this.sample()
    )
      this.threshold = this.threshold > MAX_DAILY_THRESHOLD ? Infinity : this.threshold * 2;
  }

  *forEach(visit: (request: BotRequest) => void): Task<void> {
    let index = 0;
    for (const request of this.requests.values()) {
      visit(request);
      if (++index % REQUESTS_PER_STEP === 0) yield;
    }
  }

  private internAgent(agent: Agent): StoredAgent | undefined {
    const key = `${agent.crawler?.name ?? ''}/${agent.botName ?? ''}/${agent.names.join('/')}`;
    const addAgent = (kept: Agent): StoredAgent => ({ id: this.agentsByNames.size, agent: kept });
    if (this.agentsByNames.size < MAX_AGENT_COUNT)
      return getOrCreate(this.agentsByNames, key, () => addAgent(agent));
    const crawler = this.resolveCrawler(agent);
    // Only the name that resolves now is kept.
    const reduceAgent = (name: string): Agent =>
      crawler === agent.crawler
        ? { crawler, names: [], botName: undefined }
        : { crawler: undefined, names: [name.toLowerCase()], botName: name };
    return (
      this.agentsByNames.get(key) ??
      (crawler && getOrCreate(this.agentsByNames, crawler.name, () => addAgent(reduceAgent(crawler.name))))
    );
  }

  /**
   * Merges pairs of entries whose counts are below the threshold. Each survives with a probability in proportion to its
   * count and takes the sum, so the expected count of any set of URLs is unchanged.
   */
  private *sample(): Task<void> {
    const pendingByGroup = new Map<string, [string, BotRequest]>();
    let index = 0;
    for (const entry of this.requests) {
      if (++index % REQUESTS_PER_STEP === 0) yield;
      const [key, request] = entry;
      if (request.count >= this.threshold) continue;
      const group = key.split(' ', this.threshold > MAX_DAILY_THRESHOLD ? 2 : 3).join(' ');
      const pending = pendingByGroup.get(group);
      if (!pending) {
        pendingByGroup.set(group, entry);
        continue;
      }
      const count = request.count + pending[1].count;
      const [survivor, [removedKey, removed]] =
        this.getRandom() * count < request.count ? [entry, pending] : [pending, entry];
      survivor[1].count = count;
      survivor[1].time = Math.max(survivor[1].time, removed.time);
      this.requests.delete(removedKey);
      this.byteCount -= removedKey.length + ENTRY_OVERHEAD_BYTES;
      if (count < this.threshold) pendingByGroup.set(group, survivor);
      else pendingByGroup.delete(group);
    }
  }

  /** Seeded, so that a log always gives the same counts. */
  private getRandom(): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  }
}
