import { getOrCreate } from '../../base/collections.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import type { WithNotices } from '../../base/notice.ts';
import { runTaskAsync } from '../../base/task.ts';
import { getParentUri } from '../../base/uri.ts';
import type { Project, Site } from '../../project/project.ts';
import { findAdjacentSite } from '../../project/site/adjacent-site.ts';
import { findSiteOfHeaderFile } from '../../project/site/headers/host-headers.ts';
import { loadSite, type LoadSiteOptions } from '../../project/site/load-site.ts';
import { SiteIndex } from '../../project/site/pages/site-index.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { runChecks } from '../check.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';
import { lowerNonProductionSeverities } from './non-production.ts';
import { applySeverityOverrides, sortAndTruncateDiagnostics } from './reporting.ts';
import { SiteFindings } from './site-findings.ts';

export interface SiteCheckOptions extends LoadSiteOptions {
  /** All files of a batch run. A cause that is reported in one of them is not repeated in each file that it affects. */
  readonly checkedUris?: ReadonlySet<string> | undefined;
}

interface SiteRun extends WithNotices {
  readonly findings: SiteFindings;
}

/** `unavailable_after` makes findings depend on the time, so they are kept no longer than this. */
const MAX_AGE_MS = 60_000;

/** Shares one run of the site checks among the files of a site, until any file changes. */
class SiteRunCache {
  private readonly runsBySite = new Map<Site, { readonly time: number; readonly run: Promise<SiteRun> }>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  load(site: Site, options: LoadSiteOptions): Promise<SiteRun> {
    const { now } = options;
    if (now - (this.runsBySite.get(site)?.time ?? now) > MAX_AGE_MS) this.runsBySite.delete(site);
    return getOrCreate(this.runsBySite, site, () => ({ time: now, run: this.runChecks(site, options) })).run;
  }

  invalidateFile(): void {
    this.runsBySite.clear();
  }

  private async runChecks(site: Site, options: LoadSiteOptions): Promise<SiteRun> {
    const data = await loadSite(this.project, site, options);
    const variants = [data, ...data.otherRobots.map((robots) => ({ ...data, robots }))];
    return {
      findings: await runTaskAsync(SiteFindings.collect(variants)),
      notices: data.notices,
    };
  }
}

type FileFindings = WithNotices & { readonly diagnostics: Diagnostic[] };

const NO_FINDINGS: FileFindings = { diagnostics: [], notices: [] };

/**
 * The findings of the site checks in one file. In a batch run a page is only added to the site index, so that it is
 * not read twice; call `checkIndexedPage` after all pages are in.
 */
export async function checkFileInSite(
  project: Project,
  source: SourceFile,
  options: SiteCheckOptions,
): Promise<FileFindings> {
  const site = await findSiteOfSource(project, source);
  if (!site) return NO_FINDINGS;
  if (options.checkedUris && source.kind === 'html' && source.uri !== site.robots) {
    project.getCache(SiteIndex).addPage(site, source);
    return NO_FINDINGS;
  }
  const { findings, notices } = await project.getCache(SiteRunCache).load(site, options);
  return { diagnostics: findings.getDiagnostics(source.uri, options.checkedUris, source), notices };
}

/** The site findings of a page in a batch run, each with its `source`. It reads only the files that have some. */
export async function checkIndexedPage(
  project: Project,
  uri: string,
  options: SiteCheckOptions & { readonly checkedUris: ReadonlySet<string> },
): Promise<WithNotices & { readonly diagnostics: (Diagnostic & { readonly source: SourceFile })[] }> {
  const site = await project.findSite(uri);
  if (!site || uri === site.robots) return { diagnostics: [], notices: [] };
  const { checkedUris } = options;
  const { findings, notices } = await project.getCache(SiteRunCache).load(site, options);
  const diagnostics = [];
  for (const fileUri of [uri, ...findings.listCauseUris(uri, checkedUris)]) {
    if (findings.getDiagnostics(fileUri, checkedUris).length === 0) continue;
    const source = await project.readSource(fileUri, project.findKind(fileUri) ?? 'html');
    const enabled = applySeverityOverrides(
      findings.getDiagnostics(fileUri, checkedUris, source),
      source,
      project.config,
    );
    for (const diagnostic of sortAndTruncateDiagnostics(
      lowerNonProductionSeverities(project, fileUri, enabled),
    ))
      diagnostics.push({ ...diagnostic, source });
  }
  return { diagnostics, notices };
}

/** Undefined for a file that no site check reports in. */
async function findSiteOfSource(project: Project, source: SourceFile): Promise<Site | undefined> {
  const { kind, uri } = source;
  const servingSite =
    kind === 'robots' || source.generatorKind ? await project.findSiteByRobotsUri(uri) : undefined;
  if (servingSite) return servingSite;
  if (kind === 'headers')
    return (await findSiteOfHeaderFile(project, source)) ?? findImpliedSite(project, source);
  if (kind === 'tests' || kind === 'config') return undefined;
  const site = await project.findSite(uri);
  return kind === 'html' || kind === 'sitemap' || site?.application ? site : undefined;
}

/** A server configuration describes a site, even if the project has none of its pages. */
async function findImpliedSite(project: Project, { uri, name }: SourceFile): Promise<Site | undefined> {
  // An .htaccess may be meant for any subdirectory.
  if (/htaccess/i.test(name) || (await project.findSite(uri))) return undefined;
  return { robots: undefined, webRoot: getParentUri(uri) };
}

/** Docusaurus and other builders copy the static files into the directory of each language or version. */
async function isCopyOfServedRobots(
  project: Project,
  { robots, webRoot, application }: Site,
  { uri, text }: SourceFile,
): Promise<boolean> {
  if (application || robots === undefined || robots === uri || !uri.startsWith(webRoot)) return false;
  // The site checks report a robots.txt that cannot be read.
  const served = await project
    .readSource(robots)
    .catch((error: unknown) => void rethrowUnlessInputError(error));
  return served?.text === text;
}

/** Whether the findings of `source` repeat those of the served robots.txt, which is among `checkedUris`. */
export async function isCopyOfCheckedRobots(
  project: Project,
  source: SourceFile,
  checkedUris: ReadonlySet<string> | undefined,
): Promise<boolean> {
  const site = checkedUris && source.name === 'robots.txt' ? await project.findSite(source.uri) : undefined;
  if (!site || !checkedUris?.has(site.robots ?? '')) return false;
  return !(await project.findSiteByRobotsUri(source.uri)) && isCopyOfServedRobots(project, site, source);
}

/** Whether a robots.txt or a generator is the one that its site serves. */
export async function checkRobotsLocation(project: Project, source: SourceFile): Promise<Diagnostic[]> {
  if (project.configuredSites.some(({ robots }) => robots === source.uri)) return [];
  const site = await project.findSite(source.uri);
  if (site && (await isCopyOfServedRobots(project, site, source))) return [];
  const adjacentSite = site?.robots === source.uri ? await findAdjacentSite(project, site) : undefined;
  return runChecks(getChecks('robots-location'), { source, site, adjacentSite });
}
