import { getOrCreate } from '../../base/collections.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice } from '../../base/notice.ts';
import type { Host } from '../../project/host.ts';
import { findCrossHostWarning, findSiteHost } from '../../robots/origin.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import { parseWebUrl } from '../../robots/url.ts';
import { getUrlOrigin, type ListedUrl, type SiteScope } from '../../url-sources/site-filter.ts';
import { loadRobotsForEvaluation, type EvaluatedRobots, type RobotsOptions } from '../input.ts';
import type { Workspace } from '../workspace.ts';

/** Consecutive URLs that one robots.txt governs. */
export interface UrlRun {
  readonly robots: EvaluatedRobots;
  readonly urls: readonly ListedUrl[];
}

/** The URLs that `robotsFile` governs, also on `configuredOrigins`. */
export function getSiteScope(robotsFile: RobotsFile, configuredOrigins: readonly string[] = []): SiteScope {
  const origin = parseWebUrl(robotsFile.origin ?? '')?.origin;
  const otherOrigins = new Set(configuredOrigins.filter((other) => other !== origin));
  return { origin, likelyHost: findSiteHost(robotsFile), otherOrigins };
}

/**
 * Assigns each URL to the robots.txt of its configured site. That applies only if `main` is configured itself: a
 * variant such as robots.staging.txt, or a file given with an `origin`, must not be replaced by another.
 */
export class SiteRouter {
  readonly scope: SiteScope;
  /** Final when every URL was routed. */
  readonly notices: Notice[] = [];
  private readonly namesByUri = new Map<string, string>();
  private readonly host: Host;
  private readonly main: EvaluatedRobots;
  private readonly urisByOrigin = new Map<string, string>();
  private readonly robotsByOrigin = new Map<string, Promise<EvaluatedRobots | undefined>>();
  private readonly loadRobots: (uri: string) => Promise<EvaluatedRobots>;

  constructor(workspace: Workspace, main: EvaluatedRobots, options: RobotsOptions, signal?: AbortSignal) {
    const scope = getSiteScope(main.variants[0].robotsFile);
    const sites = main.project?.configuredSites ?? [];
    if (options.origin === undefined && sites.some(({ robots }) => robots === main.source.uri)) {
      for (const site of sites) {
        const origin = parseWebUrl(site.origin ?? '')?.origin;
        if (origin !== undefined && origin !== scope.origin)
          getOrCreate(this.urisByOrigin, origin, () => site.robots);
      }
    }
    this.host = workspace.host;
    this.main = main;
    this.scope = { ...scope, otherOrigins: new Set(this.urisByOrigin.keys()) };
    this.loadRobots = (uri) => loadRobotsForEvaluation(workspace, { kind: 'file', uri }, options, signal);
  }

  get hasOtherSites(): boolean {
    return this.urisByOrigin.size > 0;
  }

  getName({ source }: EvaluatedRobots): string {
    return getOrCreate(this.namesByUri, source.uri, () => this.host.formatUri(source.uri));
  }

  /** Keeps the order of `urls`. Those of a site whose robots.txt cannot be read are left out, with a notice. */
  async route(urls: readonly ListedUrl[]): Promise<UrlRun[]> {
    if (!this.hasOtherSites) return [{ robots: this.main, urls }];
    const runs: { robots: EvaluatedRobots; urls: ListedUrl[] }[] = [];
    for (const url of urls) {
      const origin = getUrlOrigin(url) ?? '';
      const uri = this.urisByOrigin.get(origin);
      const robots =
        uri === undefined
          ? this.main
          : await getOrCreate(this.robotsByOrigin, origin, () => this.load(origin, uri));
      const lastRun = runs.at(-1);
      if (lastRun && lastRun.robots === robots) lastRun.urls.push(url);
      else if (robots) runs.push({ robots, urls: [url] });
    }
    return runs;
  }

  /** For URLs that the user named, which get a verdict even if another robots.txt governs them. */
  noteForeignUrls(urls: readonly ListedUrl[]): void {
    const { origin: ownOrigin } = this.scope;
    for (const url of urls) {
      const origin = getUrlOrigin(url);
      if (origin === undefined || this.urisByOrigin.has(origin)) continue;
      const isOtherScheme = ownOrigin !== undefined && origin !== ownOrigin && /^\W*https?:/i.test(url.url);
      const warning =
        findCrossHostWarning(this.main.variants[0].robotsFile, url.host) ??
        (isOtherScheme &&
          t('This robots.txt is for {0}. {1} has a robots.txt of its own.', ownOrigin, origin));
      if (warning) this.notices.push(createNote(warning));
    }
  }

  private async load(origin: string, uri: string): Promise<EvaluatedRobots | undefined> {
    try {
      const robots = await this.loadRobots(uri);
      this.notices.push(
        createNote(t('This file decides for the URLs on {0}.', origin), uri),
        ...robots.notices,
      );
      return robots;
    } catch (error) {
      const cause = rethrowUnlessInputError(error).userMessage;
      this.notices.push(createUnreadNotice(t('The URLs on {0} were not tested: {1}', origin, cause)));
      return undefined;
    }
  }
}
