import type { FieldId } from '../../catalog/fields.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import type { Robots } from '../../robots/robots.ts';
import type { Line } from '../../robots/syntax/lines.ts';

export interface FileCheckContext {
  readonly file: RobotsFile;
}

/** One line of a robots.txt. Only its first finding is reported. */
export interface LineCheckContext extends FileCheckContext {
  readonly line: Line;
}

export interface LineSelector {
  /** `unknown` selects the lines without a well-formed, known field. */
  readonly fields: 'all' | 'unknown' | readonly FieldId[];
  /** The check ignores the value, so it also runs where a template computes the value. */
  readonly nameOnly?: true;
}

export const RULE_FIELDS: readonly FieldId[] = ['allow', 'disallow'];

/** A robots.txt whose rules are known, for checks of their combined effect. */
export interface RulesCheckContext extends FileCheckContext {
  readonly robots: Robots;
  /** Lines that have a finding already. Their consequences are not reported again. */
  readonly invalidLines: ReadonlySet<Line>;
}
