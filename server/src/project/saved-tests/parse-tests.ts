import { formatCodeSpan, replaceControlCharacters } from '../../base/format-text.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import { appendSuggestion } from '../../base/spelling.ts';
import { GOOGLEBOT, findSpellingWarning } from '../../catalog/crawler-lookup.ts';
import { findCollectiveNameWarning, parseCrawlerList } from '../../catalog/crawler-selection.ts';
import { getContentSpan, hasContent, parseLines, type Line } from '../../robots/syntax/lines.ts';
import { parseUrl } from '../../robots/url.ts';
import type { SourceFile } from '../source-file.ts';

export const testFields: ReadonlyMap<string, () => Message> = new Map([
  ['robots', () => t('The robots.txt or generator that the tests below are for, as a path from this file.')],
  [
    'crawler',
    () =>
      t(
        'The crawlers that the tests below are for, separated by commas, or a purpose such as `@ai-training`. The default is Googlebot.',
      ),
  ],
  ['allowed', () => t('A URL that these crawlers must be allowed to fetch.')],
  ['blocked', () => t('A URL that these crawlers must not be allowed to fetch.')],
]);

export interface SavedTest {
  readonly line: Line;
  readonly robots: Line;
  /** The tests below one list of `crawler:` lines share this array. */
  readonly crawlers: readonly string[];
  readonly crawlerLines: readonly Line[];
  readonly path: string;
  readonly host: string | undefined;
  readonly allowed: boolean;
}

export interface TestFileError {
  readonly span: Span;
  readonly message: Message;
  readonly isUnread?: true;
}

export interface SavedTests {
  readonly lines: readonly Line[];
  readonly tests: readonly SavedTest[];
  readonly errors: readonly TestFileError[];
  /** Lines that run, but probably not as intended. */
  readonly warnings: readonly TestFileError[];
  /** The `robots:` line and the crawlers in effect at the end of the file. */
  readonly atEnd: {
    readonly robots: Line | undefined;
    readonly crawlers: readonly string[];
    readonly isCrawlerLine: boolean;
  };
}

const parseSource = ({ text }: SourceFile): SavedTests => parseSavedTests(text);

export function getSavedTests(source: SourceFile): SavedTests {
  return source.getDerived(parseSource);
}

/** Each line is held in memory, and each verdict is recomputed after every edit. */
export const MAX_TEST_LINE_COUNT = 100_000;
export const MAX_TEST_VERDICT_COUNT = 1_000_000;

export function parseSavedTests(text: string): SavedTests {
  const saved =
    text.split(/\r\n?|\n/, MAX_TEST_LINE_COUNT + 1).length > MAX_TEST_LINE_COUNT
      ? undefined
      : parseTestLines(text);
  if (saved && saved.tests.reduce((sum, { crawlers }) => sum + crawlers.length, 0) <= MAX_TEST_VERDICT_COUNT)
    return saved;
  const message = t(
    'These tests cannot run: the file is past the limit of {0} lines or {1} verdicts. Split it.',
    MAX_TEST_LINE_COUNT,
    MAX_TEST_VERDICT_COUNT,
  );
  return {
    lines: [],
    tests: [],
    errors: [{ span: { start: 0, end: 0 }, message }],
    warnings: [],
    atEnd: { robots: undefined, crawlers: [], isCrawlerLine: false },
  };
}

/** Undefined if it names more crawlers than there may be verdicts. */
function parseTestLines(text: string): SavedTests | undefined {
  const lines = parseLines(text);
  const tests: SavedTest[] = [];
  const errors: TestFileError[] = [];
  const warnings: TestFileError[] = [];
  // After an invalid `robots:` or `crawler:` line, the tests below it have no subject, and are left out.
  let robots: Line | undefined;
  let hasRobotsLine = false;
  let crawlers = [GOOGLEBOT.name];
  let crawlerLines: Line[] = [];
  let previousField = '';
  let nameCount = 0;

  for (const line of lines.filter(hasContent)) {
    const field = line.name.toLowerCase();
    const reportError = (message: Message): void => void errors.push({ span: getContentSpan(line), message });
    // As with User-agent lines, consecutive `crawler:` lines form one list.
    if (field === 'crawler' && previousField !== 'crawler') [crawlers, crawlerLines] = [[], []];
    if (field === 'robots') [robots, hasRobotsLine] = [undefined, true];
    previousField = field;
    try {
      assertValidSyntax(line, field);
      if (field === 'robots') {
        robots = line;
      } else if (field === 'crawler') {
        crawlerLines.push(line);
        for (const { name } of parseCrawlerList(line.value)) {
          if (++nameCount > MAX_TEST_VERDICT_COUNT) return undefined;
          // `all` is valid in format version 1, where it gets the verdict of a crawler that the file does not name.
          const collective = findCollectiveNameWarning(name);
          crawlers.push(collective ? '*' : name);
          if (collective) {
            const message = concat`${collective} ${t('The tests below run for `*`.')}`;
            warnings.push({ span: getContentSpan(line), message });
          }
          const warning = findSpellingWarning(name);
          if (warning) reportError(warning);
        }
      } else if (!hasRobotsLine) {
        reportError(
          t('This test has no robots.txt to run on. Name one above it, as in `robots: public/robots.txt`.'),
        );
      } else {
        const { path, host } = parseUrl(line.value);
        if (robots && crawlers.length > 0)
          tests.push({ line, robots, crawlers, crawlerLines, path, host, allowed: field === 'allowed' });
      }
    } catch (error) {
      reportError(rethrowUnlessInputError(error).userMessage);
    }
  }
  if (tests.length + errors.length === 0) {
    const message = t('This file tests nothing. Add a line such as `allowed: /` or `blocked: /admin/`.');
    errors.push({ span: lines[0] ?? { start: 0, end: 0 }, message });
  }
  return {
    lines,
    tests,
    errors,
    warnings,
    atEnd: { robots, crawlers, isCrawlerLine: previousField === 'crawler' },
  };
}

function assertValidSyntax({ separator, value }: Line, field: string): void {
  if (separator !== 'colon' || !testFields.has(field)) {
    const message = t('A line must start with `robots:`, `crawler:`, `allowed:` or `blocked:`.');
    throw new InputError(appendSuggestion(message, field, [...testFields.keys()]));
  }
  if (value === '') throw new InputError(t('This line has no value.'));
  if (field === 'robots' && /^https?:/i.test(value))
    throw new InputError(t('Saved tests run on a local file. Give its path from this file.'));
  const isUrl = field === 'allowed' || field === 'blocked';
  // Error messages quote paths and crawler names, and a terminal would execute an escape sequence in them.
  if (!isUrl && replaceControlCharacters(value) !== value)
    throw new InputError(t('{0} contains a control character. Remove it.', formatCodeSpan(value)));
  if (isUrl && /\s(?:\/|https?:)/.test(value))
    throw new InputError(t('A line takes one URL. Give each a line of its own.'));
}

/** Whether `name` reads back as itself from a list in a `crawler:` line, with no warning. */
export function isValidCrawlerName(name: string): boolean {
  const [test] = parseSavedTests(`robots: a\ncrawler: *, ${name}\nallowed: /`).tests;
  return test?.crawlers.length === 2 && test.crawlers[1] === name && !findSpellingWarning(name);
}
