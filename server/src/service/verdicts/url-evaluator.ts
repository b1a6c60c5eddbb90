import { type Message } from '../../base/message.ts';
import type { DialectId } from '../../catalog/crawler.ts';
import type { Indexing } from '../../project/site/pages/indexing.ts';
import { PageLocator, type PageFile } from '../../project/site/pages/page-locator.ts';
import { explainPath } from '../../robots/explain/explain-verdict.ts';
import type { Verdict } from '../../robots/robots.ts';
import { findSiteHost } from '../../robots/origin.ts';
import type { RequestTarget } from '../../robots/url.ts';
import type { EvaluatedRobots } from '../input.ts';
import { testVariants } from '../../project/generated/robots-variant.ts';
import { HoleNotices } from './hole-notices.ts';

export interface UrlVerdict extends Omit<Verdict, 'allowed'> {
  /** Null where a hole of a generator could change it. */
  readonly allowed: boolean | null;
  /** The conditions of a generator, where its variants disagree. */
  readonly variant?: string | undefined;
  /** The file of `line`, if the generator imports it. */
  readonly ruleFile?: string | undefined;
  /** As the user gave it. */
  readonly url: string;
  explanation?: Message[];
  /** For a URL that maps to a local page. */
  indexing?: Indexing;
}

/** Gives the crawling verdict and the indexing state of URLs. Every entry point uses it. */
export class UrlEvaluator {
  readonly holeNotices = new HoleNotices();
  private locator: PageLocator | undefined;
  private readonly input: EvaluatedRobots;
  private readonly crawlers: readonly string[];
  private readonly options: { readonly dialect: DialectId | undefined };

  constructor(input: EvaluatedRobots, crawlers: readonly string[], dialect?: DialectId) {
    this.input = input;
    this.crawlers = crawlers;
    this.options = { dialect };
  }

  /** One verdict for each URL and crawler, in that order, and for each variant where those disagree. */
  async evaluate(
    urls: readonly { url: string; path: string; host?: string | undefined }[],
    { isExplained = false } = {},
  ): Promise<UrlVerdict[]> {
    const { project, source, variants } = this.input;
    const locator = project && (this.locator ??= await PageLocator.load(project, source.uri));
    const allVerdicts: UrlVerdict[] = [];
    for (const { url, path, host } of urls) {
      const verdicts = this.testUrl(url, path, isExplained);
      const pageFile = locator?.mayBeLocal(path) ? await locator.findPageFile(path) : undefined;
      if (pageFile)
        await this.addIndexing(verdicts, pageFile, {
          path,
          host: host ?? findSiteHost(variants[0].robotsFile),
        });
      for (const verdict of verdicts) allVerdicts.push(verdict);
    }
    return allVerdicts;
  }

  /** Explains a status or a file size that decides for every URL, which the rows of a list do not show. */
  getStatusNotes(): Message[] {
    const { robots } = this.input.variants[0].robotsFile;
    if (robots.status === 200 && !robots.isTooLarge) return [];
    return this.crawlers.flatMap((name) => explainPath(robots, '/', name, this.options).slice(0, 1));
  }

  private testUrl(url: string, path: string, isExplained: boolean): UrlVerdict[] {
    const { variants, project } = this.input;
    const verdicts: UrlVerdict[] = [];
    for (const name of this.crawlers) {
      for (const { variant, verdict, label } of testVariants(variants, path, name, this.options)) {
        const { crawler, allowed, line, rule, dialect, hole, location } = verdict;
        let row: UrlVerdict = { url, crawler, allowed, line, rule, path, dialect };
        if (variant.generated) {
          const ruleFile =
            location && location.uri !== variant.uri
              ? project?.environment.host.formatUri(location.uri)
              : undefined;
          row = { ...row, variant: label, ruleFile };
        }
        if (hole) this.holeNotices.add(variant, hole);
        if (isExplained) row.explanation = variant.explainPath(path, crawler, this.options);
        verdicts.push(row);
      }
    }
    return verdicts;
  }

  private async addIndexing(
    verdicts: readonly UrlVerdict[],
    pageFile: PageFile,
    target: RequestTarget,
  ): Promise<void> {
    // The page parsers are large, and most runs never need them.
    const { evaluateIndexing, loadServedPage } = await import('../../project/site/pages/indexing.ts');
    const { project } = this.input;
    const page = project && (await loadServedPage(project, pageFile, target));
    for (const verdict of verdicts) {
      const { allowed } = verdict;
      const indexing = page && allowed !== null && evaluateIndexing(project, page, { ...verdict, allowed });
      if (!indexing) continue;
      verdict.indexing = indexing;
      verdict.explanation?.push(indexing.explanation);
    }
  }
}
