import { appendToMultimap, getOrCreate } from '../../base/collections.ts';
import type { Task } from '../../base/task.ts';
import { RobotsVariant } from '../../project/generated/robots-variant.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { createDiagnostic, type Check } from '../check.ts';
import type { CheckResult, Diagnostic, Fix } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';
import { isIgnoredInRobots, type SiteCheckResult } from '../site/site-check.ts';
import { mapToSource } from './map-to-source.ts';

export interface SiteFinding {
  readonly check: Check<'site'>;
  readonly result: SiteCheckResult;
}

/**
 * Runs every site check once, on a local or a fetched site. A finding on a generated rule is mapped to the generator.
 * One that a comment on its rule ignores is dropped with its details.
 */
export function checkSite(site: SiteData): SiteFinding[] {
  return getChecks('site').flatMap((check) => runSiteCheck(site, check));
}

function runSiteCheck(site: SiteData, check: Check<'site'>): SiteFinding[] {
  const { robots } = site;
  return [...check.run(site)]
    .filter(({ isOnRule, span }) => !(isOnRule && robots && isIgnoredInRobots(robots, check.id, span)))
    .map((result) => ({
      check,
      result: robots instanceof RobotsVariant ? mapResult(result, robots) : result,
    }));
}

function mapResult(result: SiteCheckResult, variant: RobotsVariant): SiteCheckResult {
  if (!variant.generated) return result;
  const { createFixes, getDetails, isOnRule, span } = result;
  const mapFix = (fix: Fix): Fix[] => {
    if (fix.target !== variant) return [fix];
    const { fixes, source = variant.source } = mapToSource<CheckResult>(
      { span: isOnRule ? span : { start: 0, end: 0 }, message: '', fixes: () => [fix] },
      variant,
    );
    return fixes?.().map((mapped) => ({ ...mapped, target: source })) ?? [];
  };
  return {
    ...(isOnRule ? mapToSource(result, variant) : result),
    createFixes: createFixes && ((source) => createFixes(source).flatMap(mapFix)),
    getDetails:
      getDetails &&
      ((uri) =>
        getDetails(uri).map((detail) => ({
          ...detail,
          fixes: () => detail.fixes?.().flatMap(mapFix) ?? [],
        }))),
  };
}

/** The findings of one site, by file. */
export class SiteFindings {
  private readonly findings: readonly SiteFinding[];
  private readonly findingsByUri = new Map<string, SiteFinding[]>();
  /** For the files of a batch run, the findings whose own file is not among them. */
  private readonly unreportedFindings = new WeakMap<ReadonlySet<string>, SiteFinding[]>();

  /** @param variants The same site with each robots.txt that it may serve. A finding that several share is kept once. */
  static *collect(variants: readonly SiteData[]): Task<SiteFindings> {
    const seenKeys = new Set<string>();
    const findings: SiteFinding[][] = [];
    for (const site of variants) {
      for (const check of getChecks('site')) {
        yield;
        const added = runSiteCheck(site, check).filter((finding) => !seenKeys.has(getFindingKey(finding)));
        for (const finding of added) seenKeys.add(getFindingKey(finding));
        findings.push(added);
      }
    }
    return new SiteFindings(findings.flat());
  }

  private constructor(findings: readonly SiteFinding[]) {
    this.findings = findings;
    for (const finding of this.findings) {
      const { uri, detailUris = [] } = finding.result;
      for (const key of new Set([uri, ...detailUris])) appendToMultimap(this.findingsByUri, key, finding);
    }
  }

  /**
   * @param checkedUris The files of a batch run. Without it, `uri` counts as open in an editor.
   * @param source The text of `uri`, for the fixes that depend on it.
   */
  getDiagnostics(
    uri: string,
    checkedUris: ReadonlySet<string> | undefined,
    source?: SourceFile,
  ): Diagnostic[] {
    const unreported = checkedUris ? this.getUnreportedFindings(checkedUris) : this.findings;
    const local = this.findingsByUri.get(uri) ?? [];
    return (unreported.length === 0 ? local : [...new Set([...local, ...unreported])]).flatMap(
      ({ check, result }) => {
        const { createFixes } = result;
        const isLocal = result.uri === uri;
        const results = isLocal && checkedUris ? [] : [...(result.getDetails?.(uri) ?? [])];
        if (isLocal)
          results.push(createFixes && source ? { ...result, fixes: () => createFixes(source) } : result);
        // Nuxt merges a static robots.txt into the text of its generator.
        else if (source?.kind === 'robots' && result.source?.uri === uri)
          results.push({ ...result, source: undefined });
        return results.map((item) => createDiagnostic(item, check));
      },
    );
  }

  /** The files outside a batch run whose findings are reported because the run includes the page at `uri`. */
  listCauseUris(uri: string, checkedUris: ReadonlySet<string>): string[] {
    return this.getUnreportedFindings(checkedUris).flatMap(({ result }) =>
      result.affectedUri === uri ? result.uri : [],
    );
  }

  private getUnreportedFindings(checkedUris: ReadonlySet<string>): SiteFinding[] {
    return getOrCreate(this.unreportedFindings, checkedUris, () =>
      this.findings.filter(({ result }) => !checkedUris.has(result.uri)),
    );
  }
}

function getFindingKey({ check, result: { uri, source, span } }: SiteFinding): string {
  return `${check.id} ${span.start} ${source?.uri ?? uri}`;
}
