import { InputError, rethrowUnlessInputError } from './base/input-error.ts';
import { t, toEnglish } from './base/message.ts';
import { applyEdits } from './base/span.ts';
import { runTaskSync } from './base/task.ts';
import { toCrawlerInfo, type CrawlerInfo } from './catalog/crawler-info.ts';
import { findCrawler, resolveCrawler } from './catalog/crawler-lookup.ts';
import { assertSingleCrawler, resolveCrawlerList } from './catalog/crawler-selection.ts';
import { crawlers as catalog } from './catalog/crawlers/index.ts';
import { checkSource } from './checks/runner/check-source.ts';
import { toFinding, type Finding } from './checks/runner/finding.ts';
import { sortAndTruncateDiagnostics } from './checks/runner/reporting.ts';
import { compareRobots, flattenChanges, type Change } from './robots/analysis/compare.ts';
import type { FieldChange } from './robots/analysis/compare-fields.ts';
import { createSummaryRow, listSummaryCrawlers, type SummaryRow } from './robots/analysis/crawler-access.ts';
import { explainPath } from './robots/explain/explain-verdict.ts';
import { Robots as RobotsParser, type TestOptions, type Verdict } from './robots/robots.ts';
import { parseUrl } from './robots/url.ts';
import { isPageKind, findKindByPath } from './project/file-kinds.ts';
import { computeFormattingEdits } from './robots/syntax/formatter.ts';
import { RobotsFile } from './robots/robots-file.ts';
import { parseScript } from './generators/script/parse.ts';
import { SourceFile } from './project/source-file.ts';

export { InputError } from './base/input-error.ts';
export type { DialectId, Purpose } from './catalog/crawler.ts';
export type { Severity } from './checks/diagnostic.ts';
export type { Change, CrawlerInfo, FieldChange, Finding, SummaryRow, TestOptions, Verdict };

/** A parsed robots.txt. */
export interface Robots {
  /**
   * Whether `crawler` may fetch `url`. Throws an InputError for an invalid URL, crawler or dialect.
   * @param url An absolute URL, `example.com/a`, `/a` or `a/b`.
   * @param crawler A name in any case, a whole User-Agent header, or `*` for any crawler that the file does not name.
   */
  test(url: string, crawler: string, options?: TestOptions): Verdict;
  /** Why `test` answers as it does, one sentence per item. */
  explain(url: string, crawler: string, options?: TestOptions): string[];
}

class ParsedRobots extends RobotsParser implements Robots {
  explain(url: string, crawler: string, options?: TestOptions): string[] {
    assertSingleCrawler(crawler);
    return explainPath(this, parseUrl(url).path, crawler, options).map(toEnglish);
  }
}

export interface CheckOptions {
  /** Its name tells a robots.txt from a page, a template or a server configuration. The default is `robots.txt`. */
  readonly path?: string;
}

export interface DiffOptions {
  /** The default is every crawler. */
  readonly crawlers?: readonly string[];
}

export interface SummaryOptions {
  /** Names, User-Agent headers or `@PURPOSE`. The default is every active crawler, every name in the file, and `*`. */
  readonly crawlers?: readonly string[];
}

export interface Diff {
  /** If false, a work limit was reached, and more may have changed than is listed. */
  readonly complete: boolean;
  /** If there are none and the result is complete, no verdict changed for any URL. */
  readonly changes: Change[];
  /** Changes to the other lines that crawlers act on, such as Sitemap and Crawl-delay. */
  readonly fields: FieldChange[];
}

/** Parses a robots.txt. It accepts any text. */
export function parse(text: string): Robots {
  return new ParsedRobots(expectText(text));
}

/** Finds the mistakes that one file shows by itself. */
export function check(text: string, { path = 'robots.txt' }: CheckOptions = {}): Finding[] {
  const kind = findKindByPath(path);
  const source = new SourceFile(expectText(text), {
    uri: path,
    path,
    kind: isPageKind(kind) ? kind : 'robots',
  });
  if (source.generatorKind === 'script')
    throw new InputError(
      t('{0} is a generator, which `check` of the library does not evaluate. Use the command line.', path),
    );
  source.scriptParser = parseScript;
  return sortAndTruncateDiagnostics(checkSource(source, { now: Date.now() })).map((report) =>
    toFinding(report, source, toEnglish),
  );
}

/** Normalizes case and spacing, and changes no verdict. Text that is, or would be, past 500 KiB is returned unchanged. */
export function format(text: string): string {
  try {
    return applyEdits(text, computeFormattingEdits(new RobotsFile(expectText(text), { path: 'robots.txt' })));
  } catch (error) {
    rethrowUnlessInputError(error);
    return text;
  }
}

/** Finds an example path for each changed rule that changes a verdict. */
export function diff(before: Robots, after: Robots, { crawlers }: DiffOptions = {}): Diff {
  if (!(before instanceof ParsedRobots && after instanceof ParsedRobots))
    throw new TypeError('diff() takes two results of parse().');
  const names = crawlers?.flatMap(resolveCrawlerList).map(({ name }) => name);
  const comparison = runTaskSync(compareRobots(before, after, names));
  return { ...flattenChanges(comparison), fields: [...comparison.fields] };
}

/** What each crawler may fetch. Throws an InputError for an invalid crawler. */
export function summarize(robots: Robots, options: SummaryOptions = {}): SummaryRow[] {
  if (!(robots instanceof ParsedRobots)) throw new TypeError('summarize() takes a result of parse().');
  const selected = options.crawlers?.flatMap(resolveCrawlerList) ?? listSummaryCrawlers(robots);
  return selected.map((crawler) => createSummaryRow(robots, crawler));
}

/** The catalogue's row for a name in any case or a User-Agent header, or undefined if it has none. */
export function getCrawler(nameOrHeader: string): CrawlerInfo | undefined {
  const crawler = findCrawler(resolveCrawler(nameOrHeader).name);
  return crawler && toCrawlerInfo(crawler, toEnglish);
}

/** The whole catalogue, including retired crawlers. */
export function listCrawlers(): CrawlerInfo[] {
  return catalog.map((crawler) => toCrawlerInfo(crawler, toEnglish));
}

/** JavaScript callers easily pass what `readFileSync` gave them. */
function expectText(text: unknown): string {
  if (typeof text === 'string') return text;
  throw new TypeError('The text must be a string. Decode bytes as UTF-8 first.');
}
