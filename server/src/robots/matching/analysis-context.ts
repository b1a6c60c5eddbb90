import type { Line } from '../syntax/lines.ts';

/**
 * The state of an analysis that runs many matcher queries. Its budget counts steps, not time,
 * so the same input gives the same result on every machine. A step is about one rule tried on a short path.
 */
export class AnalysisContext {
  /** The matcher skips the rules of these lines, as if they were deleted. */
  readonly deleted = new Set<Line>();
  /** The line under analysis, which the matcher also skips. */
  examined: Line | undefined;
  private stepsLeft: number;

  constructor(stepsLeft: number) {
    this.stepsLeft = stepsLeft;
  }

  isLineExcluded(line: Line | undefined): boolean {
    return line !== undefined && (line === this.examined || this.deleted.has(line));
  }

  consumeSteps(steps: number): void {
    this.stepsLeft -= steps;
  }

  get isExhausted(): boolean {
    return this.stepsLeft < 0;
  }
}
