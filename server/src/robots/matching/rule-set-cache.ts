import { appendToMultimap } from '../../base/collections.ts';
import type { Dialect } from './dialects.ts';
import type { Line } from '../syntax/lines.ts';
import { RuleSet } from './rule-set.ts';
import { compileRules, compilesAlike } from './rules.ts';

interface Compiled {
  readonly lines: readonly Line[];
  readonly dialect: Dialect;
  readonly set: RuleSet;
}

/** The rule sets of one file. Most groups mean the same in every dialect, and are then compiled and indexed once. */
export class RuleSetCache {
  private readonly byFirstLine = new Map<Line | undefined, Compiled[]>();

  getRuleSet(lines: readonly Line[], dialect: Dialect): RuleSet {
    const isSame = (other: Compiled): boolean =>
      other.lines.length === lines.length &&
      lines.every(
        (line, index) => line === other.lines[index] && compilesAlike(line, dialect, other.dialect),
      );
    const known = this.byFirstLine.get(lines[0])?.find(isSame);
    if (known) return known.set;
    const set = new RuleSet(compileRules(lines, dialect));
    appendToMultimap(this.byFirstLine, lines[0], { lines, dialect, set });
    return set;
  }
}
