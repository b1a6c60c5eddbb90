import { groupBy } from '../../base/collections.ts';
import { applyEdits, createReplacement, type TextEdit } from '../../base/span.ts';
import { getContentSpan, getNameSpan, getValueSpan, type Line } from '../../robots/syntax/lines.ts';
import { parseSavedTests, type SavedTest, type SavedTests } from './parse-tests.ts';

export interface NewTest {
  /** The value for a `robots:` line. */
  readonly robots: string;
  /** Whether a `robots:` line names the same file, in any spelling. */
  readonly isSameRobots: (line: Line) => boolean;
  readonly crawlers: readonly string[];
  readonly path: string;
  readonly allowed: boolean;
}

/** The tests that expect the opposite verdict for one of the crawlers of `test`. */
export function findConflictingTests({ tests }: SavedTests, test: NewTest): SavedTest[] {
  return tests.filter(
    (other) =>
      hasSameSubject(other, test) &&
      other.allowed !== test.allowed &&
      subtractCrawlers(other.crawlers, test.crawlers).length < other.crawlers.length,
  );
}

/** `text` with `test` in it and no test that contradicts it. Every other expectation is kept. */
export function addTest(text: string, test: NewTest, lineEnd: string): string {
  const saved = parseSavedTests(text);
  const edits: TextEdit[] = [];
  const movedTests: (NewTest & { readonly lineText: string })[] = [];
  const testsByCrawlers = groupBy(saved.tests, ({ crawlers }) => crawlers);
  for (const [crawlers, conflicts] of groupBy(findConflictingTests(saved, test), (other) => other.crawlers)) {
    const remaining = subtractCrawlers(crawlers, test.crawlers);
    if (remaining.length === 0) {
      for (const { line } of conflicts) edits.push(createReplacement(getNameSpan(line), getFieldName(test)));
    } else if (conflicts.length === testsByCrawlers.get(crawlers)?.length) {
      // Without its tests, a `crawler:` line would merge with the next one.
      for (const [index, line] of conflicts[0].crawlerLines.entries())
        edits.push(
          index === 0
            ? createReplacement(getValueSpan(line), remaining.join(', '))
            : createReplacement(getContentSpan(line), ''),
        );
    } else {
      for (const { line } of conflicts) {
        edits.push({ start: line.start, end: saved.lines[line.number]?.start ?? line.end, text: '' });
        movedTests.push({
          ...test,
          allowed: !test.allowed,
          crawlers: remaining,
          lineText: text.slice(line.start, line.end),
        });
      }
    }
  }
  let result = applyEdits(text, edits);
  for (const moved of movedTests) result = appendTest(result, moved, lineEnd, moved.lineText);
  return appendTest(result, test, lineEnd, `${getFieldName(test)}: ${test.path}`);
}

/** Adds `robots:` and `crawler:` lines only where those in effect at the end of `text` differ. */
function appendTest(text: string, test: NewTest, lineEnd: string, lineText: string): string {
  const { tests, atEnd } = parseSavedTests(text);
  const equalTests = tests.filter((other) => hasSameSubject(other, test) && other.allowed === test.allowed);
  const crawlers = subtractCrawlers(
    test.crawlers,
    equalTests.flatMap((other) => other.crawlers),
  );
  if (crawlers.length === 0) return text;

  const hasSameCrawlers = atEnd.crawlers.join() === crawlers.join();
  // A `crawler:` line directly after another would add to it.
  const needsRobots =
    !atEnd.robots || !test.isSameRobots(atEnd.robots) || (atEnd.isCrawlerLine && !hasSameCrawlers);
  const lines = [
    ...(needsRobots ? [...(text.trim() === '' ? [] : ['']), `robots: ${test.robots}`] : []),
    ...(needsRobots || !hasSameCrawlers ? ['', `crawler: ${crawlers.join(', ')}`] : []),
    lineText,
  ];
  return text + (/[^\r\n]$/.test(text) ? lineEnd : '') + lines.map((line) => line + lineEnd).join('');
}

function hasSameSubject({ robots, path }: SavedTest, test: NewTest): boolean {
  return path === test.path && test.isSameRobots(robots);
}

function subtractCrawlers(names: readonly string[], removed: readonly string[]): string[] {
  const removedNames = new Set(removed.map((name) => name.toLowerCase()));
  return names.filter((name) => !removedNames.has(name.toLowerCase()));
}

function getFieldName({ allowed }: NewTest): string {
  return allowed ? 'allowed' : 'blocked';
}
