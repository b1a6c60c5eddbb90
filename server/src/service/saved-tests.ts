import { groupBy } from '../base/collections.ts';
import { formatList, truncateText } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { joinMessages, t, type Message } from '../base/message.ts';
import type { Range } from '../base/span.ts';
import { getDisplayName } from '../catalog/crawler-lookup.ts';
import { getSavedTests } from '../project/saved-tests/parse-tests.ts';
import { findEnforcementWarning, runSavedTests } from '../project/saved-tests/run-tests.ts';
import { formatDirective, getContentSpan } from '../robots/syntax/lines.ts';
import type { DocumentParams } from './input.ts';
import type { Workspace } from './workspace.ts';

export interface TestResult {
  readonly label: Message;
  readonly description: Message;
  readonly range: Range;
  readonly state: 'passed' | 'failed' | 'errored';
  readonly messages: readonly Message[];
}

export async function findTests(workspace: Workspace, _params: object): Promise<string[]> {
  const lists = await Promise.all(
    (await workspace.getProjects()).map((project) => project.listFilesOfKind('tests')),
  );
  return [...new Set(lists.flat())];
}

/** An invalid line is a result too, so that a file with errors never appears to pass. */
export async function runTests(workspace: Workspace, { uri }: DocumentParams): Promise<TestResult[]> {
  const [source, project] = [await workspace.readSource(uri, 'tests'), await workspace.findProject(uri)];
  if (!project) throw new InputError(t('Save the test file first, so that its paths can be followed.'));
  const { tests, errors } = getSavedTests(source);
  const { failures, errorsByTest, crossHostTests } = await runSavedTests(project, source);
  const failuresByTest = groupBy(failures, ({ test }) => test);
  return [
    ...tests.map((test): TestResult => {
      const error = errorsByTest.get(test);
      const messages = failuresByTest.get(test)?.map(({ message }) => message()) ?? [];
      return {
        label: truncateText(formatDirective(test.line)),
        description: joinMessages(
          [
            formatList(test.crawlers.map((name) => getDisplayName(truncateText(name, 40)))),
            findEnforcementWarning(test),
            crossHostTests.has(test) && t('on another host'),
          ],
          ' · ',
        ),
        range: source.getRange(getContentSpan(test.line)),
        state: error !== undefined ? 'errored' : messages.length > 0 ? 'failed' : 'passed',
        messages: error === undefined ? messages : [error],
      };
    }),
    ...errors.map(({ span, message }): TestResult => {
      const range = source.getRange(span);
      const label = t('Error on line {0}', range.start.line + 1);
      return { label, description: '', range, state: 'errored', messages: [message] };
    }),
  ];
}
