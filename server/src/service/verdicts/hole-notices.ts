import { getOrCreate } from '../../base/collections.ts';
import { createUnreadNotice, type Notice } from '../../base/notice.ts';
import type { HoleSegment } from '../../generators/mapped-text.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';

/** Collects an `unread` notice for each expression that made a verdict unknown. */
export class HoleNotices {
  private readonly noticesBySource = new Map<string, Notice>();

  add(variant: RobotsVariant, hole: HoleSegment): void {
    getOrCreate(this.noticesBySource, `${hole.source.uri} ${hole.source.start}`, () =>
      createUnreadNotice(variant.describeHole(hole), variant.uri),
    );
  }

  toArray(): Notice[] {
    return [...this.noticesBySource.values()];
  }
}
