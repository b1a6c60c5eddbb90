import { appendToMultimap, findPartitionPoint } from '../../../base/collections.ts';
import { copyString } from '../../../base/copy-string.ts';
import { MAX_SITEMAP_ENTRY_COUNT } from '../../../base/limits.ts';
import { t } from '../../../base/message.ts';
import { createUnreadNotice, type WithNotices } from '../../../base/notice.ts';
import type { Span } from '../../../base/span.ts';
import type { RequestTarget } from '../../../robots/url.ts';
import { isPlaceholder, parseEntryUrl } from '../../../sitemap/entry-url.ts';
import type { Sitemap } from '../../../sitemap/sitemap.ts';
import type { Project } from '../../project.ts';
import { getSitemap, readSitemapSource } from './sitemap-source.ts';

export interface SitemapEntry extends RequestTarget {
  /** From 1. */
  readonly line: number;
  readonly span: Span;
}

/** What the checks across files need of a sitemap. `notices` states if entries are missing because of a limit. */
export interface SitemapSummary extends WithNotices {
  readonly uri: string;
  /** The valid URLs on the site's host. */
  readonly entries: Iterable<SitemapEntry>;
  readonly byPath: Pick<ReadonlyMap<string, SitemapEntry>, 'get'>;
  /** For an index, the paths of its sitemaps. */
  readonly children: readonly string[];
}

/** A site may list millions of URLs, so they are stored in one string and typed arrays, not as objects. */
class EntryTable implements Iterable<SitemapEntry> {
  private readonly host: string | undefined;
  private readonly paths: string;
  private readonly pathEnds: Uint32Array;
  private readonly lines: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;
  private indexesByPath: Uint32Array | undefined;

  constructor(entries: readonly SitemapEntry[]) {
    let pathEnd = 0;
    this.host = entries[0]?.host;
    this.paths = entries.map(({ path }) => path).join('');
    this.pathEnds = new Uint32Array(entries.map(({ path }) => (pathEnd += path.length)));
    this.lines = new Uint32Array(entries.map(({ line }) => line));
    this.starts = new Uint32Array(entries.map(({ span }) => span.start));
    this.ends = new Uint32Array(entries.map(({ span }) => span.end));
  }

  *[Symbol.iterator](): Generator<SitemapEntry> {
    for (let index = 0; index < this.lines.length; index++) yield this.getEntry(index);
  }

  /** Returns a new object each time. */
  get(path: string): SitemapEntry | undefined {
    this.indexesByPath ??= Uint32Array.from(this.lines.keys()).sort((a, b) => {
      const [first, second] = [this.getPath(a), this.getPath(b)];
      return first < second ? -1 : Number(first > second);
    });
    const index =
      this.indexesByPath[findPartitionPoint(this.indexesByPath, (other) => this.getPath(other) < path)];
    return index !== undefined && this.getPath(index) === path ? this.getEntry(index) : undefined;
  }

  private getPath(index: number): string {
    return this.paths.slice(this.pathEnds[index - 1], this.pathEnds[index]);
  }

  private getEntry(index: number): SitemapEntry {
    const span = { start: this.starts[index] ?? 0, end: this.ends[index] ?? 0 };
    return { path: this.getPath(index), host: this.host, line: this.lines[index] ?? 0, span };
  }
}

/** Rejects with an InputError if the file cannot be read. */
export async function readSitemap(
  project: Project,
  uri: string,
  siteHost: string | undefined,
): Promise<SitemapSummary> {
  return summarizeSitemap(getSitemap(await readSitemapSource(project, uri)), uri, siteHost);
}

/** @param siteHost Without it, the host of most entries is taken for the site's. */
export function summarizeSitemap(
  sitemap: Sitemap,
  uri: string,
  siteHost: string | undefined,
): SitemapSummary {
  const entriesByHost = new Map<string, SitemapEntry[]>();
  const children: string[] = [];
  for (const { loc, line } of sitemap.entries) {
    const url = loc && !isPlaceholder(loc.text) ? parseEntryUrl(loc.text) : undefined;
    if (!loc || typeof url !== 'object') continue;
    const { path, host } = url;
    if (sitemap.format === 'sitemapindex') children.push(copyString(path));
    else appendToMultimap(entriesByHost, host, { path, host, line, span: loc });
  }
  const entries = new EntryTable(
    (siteHost === undefined
      ? [...entriesByHost.values()].sort((a, b) => b.length - a.length)[0]
      : entriesByHost.get(siteHost)) ?? [],
  );
  const notices =
    sitemap.entries.length >= MAX_SITEMAP_ENTRY_COUNT
      ? [createUnreadNotice(t('Only the first {0} entries were checked.', sitemap.entries.length), uri)]
      : [];
  return { uri, entries, byPath: entries, children, notices };
}
