import { getOrCreate } from '../base/collections.ts';
import { countCharactersWithinBytes } from '../base/utf8.ts';
import type { DialectId } from '../catalog/crawler.ts';
import { resolveCrawler, type ResolvedCrawler } from '../catalog/crawler-lookup.ts';
import { assertSingleCrawler } from '../catalog/crawler-selection.ts';
import { getDialect, dialects, getStatusOutcome, type Dialect } from './matching/dialects.ts';
import { formatDirective, parseLines, type Line } from './syntax/lines.ts';
import type { Policy } from './matching/policy.ts';
import { DialectView } from './matching/dialect-view.ts';
import { RuleSetCache } from './matching/rule-set-cache.ts';
import { isAllowedBy } from './matching/rules.ts';
import { parseUrl } from './url.ts';
import type { Message } from '../base/message.ts';

/** Crawlers read this many bytes of a robots.txt, 500 KiB, and drop the rest. */
export const MAX_ROBOTS_BYTES = 512_000;

/** Callers may pass the User-Agent headers of a whole access log. */
const MAX_CACHED_CRAWLER_COUNT = 20_000;

export interface TestOptions {
  /** Read the file as this family of crawlers does, in place of the crawler's own way. */
  readonly dialect?: DialectId | undefined;
}

export interface Verdict {
  readonly allowed: boolean;
  /** The line of the deciding rule, from 1, or null if no line decides. */
  readonly line: number | null;
  /** The deciding rule, such as `Disallow: /admin/`. */
  readonly rule: string | null;
  /** The path and query that were matched, encoded as a crawler requests them. */
  readonly path: string;
  /** The crawler's name, taken out of the User-Agent header if one was given. */
  readonly crawler: string;
  readonly dialect: DialectId;
}

interface ResolvedPolicy {
  /** The arguments of `resolvePolicy`. */
  readonly name: string;
  readonly dialect: string | undefined;
  readonly crawler: ResolvedCrawler;
  readonly policy: Policy;
}

/** A parsed robots.txt. Everything beyond its lines is computed on first use. */
export class Robots {
  /** The lines that crawlers read. */
  readonly lines: readonly Line[];
  /** The offset at which crawlers stop reading. */
  readonly truncationOffset: number;
  private readonly ruleSets = new RuleSetCache();
  private readonly views = new Map<Dialect, DialectView>();
  private readonly policies = new WeakMap<ResolvedCrawler, Policy>();
  private readonly resolvedPolicies = new Map<string | undefined, Map<string, ResolvedPolicy>>();
  private lastTestedCrawler: string | undefined;
  /** Most callers test many URLs for one crawler. */
  private lastResolved: ResolvedPolicy | undefined;
  readonly text: string;
  readonly status: number;

  /** @param status The HTTP status with which the file was served. A 3xx stands for too many redirects. */
  constructor(text: string, status = 200, formatSourceLine?: (line: Line) => Message) {
    this.text = text;
    this.status = status;
    this.truncationOffset = countCharactersWithinBytes(text, MAX_ROBOTS_BYTES);
    const lines = parseLines(text.slice(0, this.truncationOffset));
    this.lines = formatSourceLine ? lines.map((line) => ({ ...line, formatSourceLine })) : lines;
  }

  get isTooLarge(): boolean {
    return this.truncationOffset < this.text.length;
  }

  test(url: string, crawler: string, options?: TestOptions): Verdict {
    if (typeof url !== 'string' || typeof crawler !== 'string')
      throw new TypeError('test() takes a URL and a crawler, both as strings.');
    if (crawler !== this.lastTestedCrawler) assertSingleCrawler(crawler);
    this.lastTestedCrawler = crawler;
    return this.testPath(parseUrl(url).path, crawler, options);
  }

  /** As `test`, for a path that is encoded already. */
  testPath(path: string, name: string, options?: TestOptions): Verdict {
    const { crawler, policy } = this.resolvePolicy(name, options?.dialect);
    const decidingRule = policy.findDecidingRule(path);
    const line = decidingRule?.line;
    return {
      allowed: isAllowedBy(decidingRule),
      line: line ? line.number : null,
      rule: line ? (decidingRule.directive ??= formatDirective(line)) : null,
      path,
      crawler: crawler.name,
      dialect: policy.dialect.id,
    };
  }

  getView(dialect: Dialect): DialectView {
    return getOrCreate(this.views, dialect, () => {
      const outcome =
        getStatusOutcome(this.status, dialect) ??
        (this.isTooLarge && dialect.failsOpen ? 'allowed' : undefined);
      return new DialectView(this.lines, dialect, this.ruleSets, outcome);
    });
  }

  /** The view in the dialect of `crawler`. */
  getCrawlerView(crawler: ResolvedCrawler): DialectView {
    return this.getView(dialects[crawler.dialect ?? 'rfc9309']);
  }

  getPolicy(crawler: ResolvedCrawler): Policy {
    return getOrCreate(this.policies, crawler, () => this.getCrawlerView(crawler).getPolicy(crawler));
  }

  resolvePolicy(name: string, dialect: string | undefined): ResolvedPolicy {
    if (this.lastResolved?.name === name && this.lastResolved.dialect === dialect) return this.lastResolved;
    const known = this.resolvedPolicies.get(dialect)?.get(name);
    if (known) return (this.lastResolved = known);
    const crawler = resolveCrawler(name);
    const view = dialect === undefined ? this.getCrawlerView(crawler) : this.getView(getDialect(dialect));
    const resolved = { name, dialect, crawler, policy: view.getPolicy(crawler) };
    const byName = getOrCreate(this.resolvedPolicies, dialect, () => new Map());
    if (byName.size >= MAX_CACHED_CRAWLER_COUNT) byName.clear();
    byName.set(name, resolved);
    return resolved;
  }
}
