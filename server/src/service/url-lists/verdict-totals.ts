import { getOrCreate } from '../../base/collections.ts';
import { copyString } from '../../base/copy-string.ts';

/** What the totals need of a row. */
export interface CountedRow {
  readonly url: string;
  readonly crawler: string;
  readonly allowed: boolean | null;
  readonly line: number | null;
  readonly rule: string | null;
  /** The robots.txt, where a list spans several sites. */
  readonly robots?: string | undefined;
  /** The file of `line`, if a generator imports it. */
  readonly ruleFile?: string | undefined;
  readonly variant?: string | undefined;
  readonly page?: { readonly indexable: boolean | null } | undefined;
}

/** A row of the public JSON format of `--by rule`. */
export interface RuleTotal extends Omit<CountedRow, 'url' | 'page'> {
  urlCount: number;
}

/** With many crawlers and rules, each further total gets only `MIN_EXAMPLE_COUNT`. */
const MAX_TOTAL_EXAMPLE_COUNT = 100_000;
const MIN_EXAMPLE_COUNT = 3;

/** Counts verdicts by crawler and deciding rule, in memory that does not grow with the list. */
export class VerdictTotals {
  urlCount = 0;
  /** The URLs whose local page says noindex. */
  readonly noindex = { count: 0, examples: [] as string[] };
  private readonly totalsByKey = new Map<string, { total: RuleTotal; examples: string[] }>();
  private readonly maxExampleCount: number;
  private exampleCount = 0;
  private firstCrawler: string | undefined;
  private firstVariant: string | undefined;
  private lastNoindexUrl: string | undefined;

  /** @param maxExampleCount How many URLs are kept for each total. */
  constructor(maxExampleCount = 0) {
    this.maxExampleCount = maxExampleCount;
  }

  add(rows: readonly CountedRow[]): void {
    for (const { url, crawler, allowed, line, rule, robots, ruleFile, variant, page } of rows) {
      // The rows of a URL start with the first crawler and, if variants disagree, the first variant.
      this.firstCrawler ??= crawler;
      this.firstVariant ??= variant;
      if (crawler === this.firstCrawler && (variant === undefined || variant === this.firstVariant))
        this.urlCount++;
      const key = `${line} ${allowed} ${crawler}\n${robots}\n${ruleFile}\n${variant}\n${rule}`;
      const { total, examples } = getOrCreate(this.totalsByKey, key, () => ({
        total: { line, rule, crawler, allowed, urlCount: 0, robots, ruleFile, variant },
        examples: [],
      }));
      total.urlCount++;
      const hasCapacity = this.exampleCount < MAX_TOTAL_EXAMPLE_COUNT || examples.length < MIN_EXAMPLE_COUNT;
      if (hasCapacity && examples.length < this.maxExampleCount) {
        examples.push(copyString(url));
        this.exampleCount++;
      }
      if (page?.indexable === false && url !== this.lastNoindexUrl) {
        if (this.noindex.count++ < this.maxExampleCount) this.noindex.examples.push(copyString(url));
        this.lastNoindexUrl = url;
      }
    }
  }

  /** Blocked first, then by descending count. */
  getTotals(): { readonly total: RuleTotal; readonly examples: readonly string[] }[] {
    const getRank = ({ allowed }: RuleTotal): number => [false, null, true].indexOf(allowed);
    return [...this.totalsByKey.values()].sort(
      (a, b) => getRank(a.total) - getRank(b.total) || b.total.urlCount - a.total.urlCount,
    );
  }
}
