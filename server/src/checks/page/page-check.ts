import type { Directive } from '../../directives/directive-list.ts';
import type { Page, RobotsTag } from '../../directives/page.ts';

export interface PageCheckContext {
  readonly page: Page;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

/** One directive of a tag or header. Only its first finding is reported. */
export interface DirectiveCheckContext extends PageCheckContext {
  readonly directive: Directive;
  readonly tag: RobotsTag;
}
