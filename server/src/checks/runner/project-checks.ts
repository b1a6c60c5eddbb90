import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import { createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import type { Project } from '../../project/project.ts';
import { getSavedTests } from '../../project/saved-tests/parse-tests.ts';
import { resolveRobotsUri, runSavedTests } from '../../project/saved-tests/run-tests.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Line } from '../../robots/syntax/lines.ts';
import { createDiagnostic, runChecks } from '../check.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { SavedTestsRun } from '../project/project-check.ts';
import { checkIds, getChecks } from '../registry.ts';

/**
 * @param source A test file, or a robots.txt, which gets the failures that its lines cause. Any other has no tests.
 * @param checkedUris The files that report their own errors. In an editor every test file does.
 */
export async function checkSavedTests(
  project: Project,
  source: SourceFile,
  checkedUris: ReadonlySet<string> | undefined,
): Promise<WithNotices & { diagnostics: Diagnostic[] }> {
  const runs: SavedTestsRun[] = [];
  const notices: Notice[] = [];
  if (source.kind === 'tests') {
    const run = await runSavedTests(project, source);
    runs.push({ tests: source, ...run });
    notices.push(...run.notices);
  } else if (source.kind === 'robots' || source.generatorKind) {
    for (const uri of await project.listFilesOfKind('tests')) {
      const tests = await project.readSource(uri).catch(rethrowUnlessInputError);
      const run =
        tests instanceof InputError ? undefined : { tests, ...(await runSavedTests(project, tests, source)) };
      if (run) runs.push(run);
      const cause = tests instanceof InputError ? tests.userMessage : run && findErrorAbout(run, source);
      if (cause && checkedUris?.has(uri) === false)
        notices.push(createUnreadNotice(t('Not all saved tests ran. {0}', cause), uri));
    }
  }
  return { diagnostics: runChecks(getChecks('saved-tests'), { source, runs }), notices };
}

/** An error that may have kept a test of `robots` from running. A file that is past its limits has no lines. */
function findErrorAbout({ tests, errors }: SavedTestsRun, robots: SourceFile): Message | undefined {
  const { lines } = getSavedTests(tests);
  const namesRobots = (line: Line): boolean =>
    line.name.toLowerCase() === 'robots' && resolveRobotsUri(tests, line) === robots.uri;
  return errors[0] && (lines.length === 0 || lines.some(namesRobots)) ? errors[0].message : undefined;
}

export async function checkConfig(project: Project, source: SourceFile): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (const check of getChecks('config')) {
    for (const result of await check.run({ source, project, checkIds }))
      diagnostics.push(createDiagnostic(result, check));
  }
  return diagnostics;
}
