import type { Project } from '../../project/project.ts';
import type { runSavedTests } from '../../project/saved-tests/run-tests.ts';
import type { SourceFile } from '../../project/source-file.ts';

export interface SavedTestsCheckContext {
  /** A test file, or the robots.txt under test. */
  readonly source: SourceFile;
  /** One for each test file that concerns `source`. */
  readonly runs: readonly SavedTestsRun[];
}

export type SavedTestsRun = Awaited<ReturnType<typeof runSavedTests>> & { readonly tests: SourceFile };

/** A file of any kind. */
export interface SourceCheckContext {
  readonly source: SourceFile;
  readonly checkIds: readonly string[];
}

export interface ConfigCheckContext extends SourceCheckContext {
  readonly project: Project;
}
