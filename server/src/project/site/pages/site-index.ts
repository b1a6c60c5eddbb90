import pMap from 'p-map';
import { getOrCreate, mapDefined } from '../../../base/collections.ts';
import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { t } from '../../../base/message.ts';
import { createUnreadNotice, type Notice, type WithNotices } from '../../../base/notice.ts';
import { getParentUri, resolveUri } from '../../../base/uri.ts';
import { getPageTags } from '../../../directives/indexability.ts';
import { findPage, loadPage } from '../../page-source.ts';
import type { Project, Site } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { summarizeNoindex } from './noindex.ts';
import { findPageUrlPath, getPathAliases, mayBeServed } from './page-paths.ts';
import { isRouteIndependent, listReferences, PageSummarizer, type PageSummary } from './page-summary.ts';
import { listSiteFiles, type SiteFiles } from '../site-files.ts';
import { mayChangeSites } from '../site-finder.ts';

/** Enough to keep a remote file system busy, and few enough to keep memory flat. */
const PAGE_CONCURRENCY = 16;

const WORDPRESS_FILE =
  /^(?:wp-(?:admin|includes|content\/(?:mu-)?plugins)\/|(?:wp-[\w-]+\.php|readme\.html)$)/;

export type ScanProgress = (doneCount: number, totalCount: number) => void;

export interface SitePages extends WithNotices {
  readonly pages: readonly PageSummary[];
}

interface PageEntry {
  /** The paths in `summary` are valid only for this web root. */
  readonly webRoot: string;
  /** Undefined for a layout or a fragment. */
  readonly summary?: PageSummary | undefined;
  readonly notice?: Notice | undefined;
}

/** Reads the static pages of each site once, and again only those that change. */
export class SiteIndex {
  private readonly entriesByUri = new Map<string, PageEntry>();
  private readonly filesBySite = new Map<Site, Promise<SiteFiles>>();
  private readonly pagesBySite = new Map<Site, Promise<SitePages>>();
  /** The directories that hold an entry, at any depth. */
  private readonly directories = new Set<string>();
  private readonly summarizer = new PageSummarizer();
  /** The reads in progress. A read whose file changes meanwhile is not cached. */
  private readonly pendingReads = new Map<string, Promise<PageEntry>>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
  }

  listFiles(site: Site): Promise<SiteFiles> {
    return getOrCreate(this.filesBySite, site, () => listSiteFiles(this.project, site));
  }

  loadPages(site: Site, onProgress?: ScanProgress): Promise<SitePages> {
    return getOrCreate(this.pagesBySite, site, async () => {
      const uris = [
        ...(await this.listRootLayouts(site)),
        ...(await this.listFiles(site)).uris.filter((uri) => mayBeServed(uri) && !isCmsFile(site, uri)),
      ];
      const entries = uris.map((uri) => this.findEntry(site, uri));
      const missingIndexes = [...entries.keys()].filter((index) => !entries[index]);
      let doneCount = 0;
      const readEntry = async (index: number): Promise<void> => {
        entries[index] = await this.readEntry(site, uris[index] ?? '');
        onProgress?.(++doneCount, missingIndexes.length);
      };
      await pMap(missingIndexes, readEntry, { concurrency: PAGE_CONCURRENCY });
      return {
        pages: mapDefined(entries, (entry) => entry?.summary),
        notices: mapDefined(entries, (entry) => entry?.notice),
      };
    });
  }

  /** Spares `loadPages` the reading of a page that the caller has read. */
  addPage(site: Site, source: SourceFile): void {
    if (source.uri.startsWith(site.webRoot) && mayBeServed(source.uri))
      this.entriesByUri.set(source.uri, this.createEntry(site, source));
  }

  /** @param uri A file, or a directory that was created or deleted. */
  invalidateFile(uri: string, isCreatedOrDeleted: boolean): void {
    const changesSites = mayChangeSites(uri, isCreatedOrDeleted);
    const wasPending = this.pendingReads.delete(uri);
    if (this.entriesByUri.delete(uri) || wasPending || changesSites) this.pagesBySite.clear();
    if (changesSites) this.filesBySite.clear();
    // A directory that is replaced as a whole, as by a build, is reported without its files.
    if (isCreatedOrDeleted && this.directories.has(`${uri}/`)) {
      for (const key of this.entriesByUri.keys())
        if (key.startsWith(`${uri}/`)) this.entriesByUri.delete(key);
    }
  }

  private findEntry({ webRoot }: Site, uri: string): PageEntry | undefined {
    const entry = this.entriesByUri.get(uri);
    return entry?.webRoot === webRoot ? entry : undefined;
  }

  private async readEntry(site: Site, uri: string): Promise<PageEntry> {
    const read = getOrCreate(this.pendingReads, uri, async (): Promise<PageEntry> => {
      try {
        const source = await this.project.readSource(uri, mayBeServed(uri) ? 'html' : undefined);
        await loadPage(source);
        return this.createEntry(site, source);
      } catch (error) {
        const notice = createUnreadNotice(rethrowUnlessInputError(error).userMessage, uri);
        return { webRoot: site.webRoot, notice };
      }
    });
    const entry = await read;
    if (this.pendingReads.get(uri) === read && this.pendingReads.delete(uri))
      this.entriesByUri.set(uri, entry);
    return entry;
  }

  private createEntry(site: Site, source: SourceFile): PageEntry {
    const { uri } = source;
    const { webRoot } = site;
    for (
      let directory = getParentUri(uri);
      directory.startsWith(this.project.root) && !this.directories.has(directory);
      directory = getParentUri(directory)
    )
      this.directories.add(directory);
    const page = findPage(source);
    const isRootLayout = getRootLayoutUris(site).includes(uri);
    const path = page && (isRootLayout ? '/' : findPageUrlPath(this.project, webRoot, uri, page));
    if (!page || path === undefined) return { webRoot };
    const noindex = summarizeNoindex(
      getPageTags(page).map((applied) => ({ ...applied, source })),
      Infinity,
    );
    const paths = getPathAliases(path, isRootLayout ? 'index.html' : uri);
    // A bundler replaces the other URLs in a layout outside the web root.
    const references = uri.startsWith(webRoot) ? undefined : listReferences(page).filter(isRouteIndependent);
    return {
      webRoot,
      summary: this.summarizer.summarize(page, { uri, paths, noindex }, references),
      notice:
        page.unreadFrom === undefined
          ? undefined
          : createUnreadNotice(
              t('The page has more tags than the limit, so the site checks read only its start.'),
              uri,
            ),
    };
  }

  private async listRootLayouts(site: Site): Promise<string[]> {
    const uris: string[] = [];
    for (const uri of getRootLayoutUris(site)) {
      const isListedAsPage = uri.startsWith(site.webRoot) && mayBeServed(uri);
      if (!isListedAsPage && !this.project.isExcluded(uri) && (await this.project.tree.findEntry(uri)))
        uris.push(uri);
    }
    return uris;
  }
}

/** WordPress ships these files. They are its program and installer, and no page that the owner can edit. */
function isCmsFile({ application, webRoot }: Site, uri: string): boolean {
  return application?.framework.id === 'wordpress' && WORDPRESS_FILE.test(uri.slice(webRoot.length));
}

function getRootLayoutUris({ application }: Site): string[] {
  return application?.framework.rootLayouts?.map((path) => resolveUri(application.root, path)) ?? [];
}
