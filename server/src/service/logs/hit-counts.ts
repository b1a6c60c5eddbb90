import { copyString } from '../../base/copy-string.ts';
import type { BotRequest } from './bot-request.ts';

/** Times are in milliseconds since the epoch, and 0 if there is none. */
export class HitCounts {
  hitCount = 0;
  blockedHitCount = 0;
  /** Hits whose verdict depends on a hole of a generator. */
  unknownHitCount = 0;
  lastTime = 0;
  lastBlockedTime = 0;
  verifiedHitCount = 0;
  falseHitCount = 0;
  verifiedBlockedHitCount = 0;

  get unverifiableHitCount(): number {
    return this.hitCount - this.verifiedHitCount - this.falseHitCount;
  }

  add({ count, time, verification }: BotRequest, isBlocked: boolean): void {
    this.hitCount += count;
    if (time > this.lastTime) this.lastTime = time;
    if (verification === 'verified') this.verifiedHitCount += count;
    if (verification === 'false') this.falseHitCount += count;
    if (!isBlocked) return;
    this.blockedHitCount += count;
    if (time > this.lastBlockedTime) this.lastBlockedTime = time;
    if (verification === 'verified') this.verifiedBlockedHitCount += count;
  }
}

export function createHitCounts(): HitCounts {
  return new HitCounts();
}

export function sortByHitCount<Key>(entries: Iterable<[Key, HitCounts]>): [Key, HitCounts][] {
  return [...entries].sort(([, a], [, b]) => b.hitCount - a.hitCount);
}

const MAX_COUNTER_BYTES = 8 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 200;

/** Counts the most frequent keys in bounded memory. When it is full, it evicts the less frequent half. */
export class TopCounter {
  /** After an eviction, the counts are lower bounds. */
  isApproximate = false;
  private counts = new Map<string, HitCounts>();
  private byteCount = 0;

  add(key: string, request: BotRequest, isBlocked: boolean): void {
    let counts = this.counts.get(key);
    if (!counts) {
      if (this.byteCount > MAX_COUNTER_BYTES) this.evictRareKeys();
      this.insert(copyString(key), (counts = new HitCounts()));
    }
    counts.add(request, isBlocked);
  }

  getTop(maxCount: number): [string, HitCounts][] {
    return sortByHitCount(this.counts).slice(0, maxCount);
  }

  private insert(key: string, counts: HitCounts): void {
    this.counts.set(key, counts);
    this.byteCount += key.length + ENTRY_OVERHEAD_BYTES;
  }

  private evictRareKeys(): void {
    const entries = sortByHitCount(this.counts);
    [this.counts, this.byteCount, this.isApproximate] = [new Map<string, HitCounts>(), 0, true];
    for (const [key, counts] of entries) if (this.byteCount < MAX_COUNTER_BYTES / 2) this.insert(key, counts);
  }
}
