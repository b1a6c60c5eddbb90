import { groupBy } from '../../base/collections.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { formatCodeSpan, formatList, truncateText } from '../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../base/message.ts';
import { createNote, type Notice, type WithNotices } from '../../base/notice.ts';
import { findCrawler, getDisplayName } from '../../catalog/crawler-lookup.ts';
import { explainPath, findDecidingLine } from '../../robots/explain/explain-verdict.ts';
import { findCrossHostWarning } from '../../robots/origin.ts';
import { getValueSpan, type Line } from '../../robots/syntax/lines.ts';
import type { Project } from '../project.ts';
import { getSavedTests, type TestFileError, type SavedTest } from './parse-tests.ts';
import type { SourceFile } from '../source-file.ts';
import { getParentUri, resolveUri } from '../../base/uri.ts';
import { requireVariants } from '../generated/load-variants.ts';
import { testVariants, type RobotsVariant, type VariantVerdict } from '../generated/robots-variant.ts';

const MAX_EXPLAINED_FAILURE_COUNT = 100;

export interface TestFailure {
  readonly test: SavedTest;
  readonly robots: RobotsVariant;
  readonly decidingLine: Line;
  /** The expectation and, for the first failures, the explanation of the verdict. It is lazy because that is expensive. */
  readonly message: () => Message;
}

export interface CrossHostWarning {
  readonly message: Message;
  /** The host of the site is configured, not inferred from Sitemap lines. */
  readonly isCertain: boolean;
}

export interface TestRun extends WithNotices {
  readonly failures: readonly TestFailure[];
  /** Invalid lines, unreadable files and unknown verdicts. Any of them fails the run. */
  readonly errors: readonly TestFileError[];
  /** The tests that could not run, and why. */
  readonly errorsByTest: ReadonlyMap<SavedTest, Message>;
  readonly crossHostTests: ReadonlyMap<SavedTest, CrossHostWarning>;
}

export function resolveRobotsUri(tests: SourceFile, robotsLine: Line): string {
  return resolveUri(getParentUri(tests.uri), robotsLine.value);
}

/** @param onlyRobots Runs just the tests of this robots.txt. */
export async function runSavedTests(
  project: Project,
  source: SourceFile,
  onlyRobots?: SourceFile,
): Promise<TestRun> {
  const saved = getSavedTests(source);
  const run = {
    failures: [] as TestFailure[],
    errors: [...saved.errors],
    errorsByTest: new Map<SavedTest, Message>(),
    crossHostTests: new Map<SavedTest, CrossHostWarning>(),
    notices: [] as Notice[],
  };
  for (const [robotsLine, tests] of groupBy(saved.tests, (test) => test.robots)) {
    const uri = resolveRobotsUri(source, robotsLine);
    if (onlyRobots && onlyRobots.uri !== uri) continue;
    try {
      const variants = await requireVariants(
        project,
        onlyRobots ?? (await project.readSource(uri, 'robots')),
        'production',
      );
      const [firstVariant] = variants;
      const assumptions = firstVariant.describeAssumptions();
      if (assumptions) run.notices.push(createNote(assumptions, source.uri));
      for (const test of tests) {
        const hostWarning = findCrossHostWarning(firstVariant.robotsFile, test.host);
        const isCertain = firstVariant.robotsFile.origin !== undefined;
        if (hostWarning) run.crossHostTests.set(test, { message: hostWarning, isCertain });
        if (hostWarning && isCertain) {
          run.errorsByTest.set(test, hostWarning);
          continue;
        }
        const verdicts = test.crawlers.flatMap((name) => testVariants(variants, test.path, name));
        run.failures.push(...findFailures(test, verdicts, run.failures.length < MAX_EXPLAINED_FAILURE_COUNT));
        const { variant, verdict } = verdicts.find((result) => result.verdict.hole) ?? {};
        if (!variant || !verdict?.hole) continue;
        const message = concat`${t('The verdict is unknown.')} ${variant.describeHole(verdict.hole)}`;
        run.errors.push({ span: getValueSpan(test.line), message, isUnread: true });
        run.errorsByTest.set(test, message);
      }
    } catch (error) {
      const message = concat`${t('These tests cannot run.')} ${rethrowUnlessInputError(error).userMessage}`;
      run.errors.push({ span: getValueSpan(robotsLine), message });
      for (const test of tests) run.errorsByTest.set(test, message);
    }
  }
  return run;
}

/** Names the crawlers that may fetch a URL although `test` finds it blocked. */
export function findEnforcementWarning({ allowed, crawlers }: SavedTest): Message | undefined {
  const names = allowed ? [] : crawlers.filter((name) => findCrawler(name)?.obeys === 'no');
  if (names.length === 0) return undefined;
  return names.length === 1
    ? t('{0} does not obey robots.txt', formatList(names))
    : t('{0} do not obey robots.txt', formatList(names));
}

function findFailures(
  test: SavedTest,
  results: readonly VariantVerdict[],
  isExplained: boolean,
): TestFailure[] {
  const unexpected = results.filter(({ verdict }) => verdict.allowed === !test.allowed);
  return [...groupBy(unexpected, ({ verdict }) => verdict.line).values()].flatMap((group) => {
    const [{ variant, verdict: first, label }] = group;
    const verdicts = group.filter((result) => result.variant === variant).map(({ verdict }) => verdict);
    const { robots } = variant.robotsFile;
    const decidingLine = findDecidingLine(robots, robots.testPath(test.path, first.crawler));
    const message = (): Message => {
      const who = formatList(verdicts.map((verdict) => getDisplayName(truncateText(verdict.crawler, 40))));
      const expectation = test.allowed
        ? t('A saved test fails: {0} should be allowed for {1}.', formatCodeSpan(test.path), who)
        : t('A saved test fails: {0} should be blocked for {1}.', formatCodeSpan(test.path), who);
      return joinMessages([
        expectation,
        label && t('This applies if {0}.', formatCodeSpan(label)),
        ...(isExplained ? explainPath(robots, test.path, first.crawler) : []),
      ]);
    };
    return decidingLine ? { test, robots: variant, decidingLine, message } : [];
  });
}
