import type { SourceFile } from '../source-file.ts';
import type { HostConfiguration, LocatedDroppedValue } from './pages/source-tags.ts';
import type { Noindex } from './pages/noindex.ts';
import type { PageSummary } from './pages/page-summary.ts';
import type { SitemapSummary } from './sitemaps/sitemap-summary.ts';

/** All that the site checks know. It is independent of a file system, so it may also describe a fetched site. */
export interface SiteData {
  /** The served text. Undefined if the site has none, or if its rules cannot be determined. */
  readonly robots: SourceFile | undefined;
  /** Absolute links count as the site's own only if they have this host. */
  readonly host: string | undefined;
  readonly pages: readonly PageSummary[];
  readonly sitemaps: readonly SitemapSummary[];
  /** Undefined if no X-Robots-Tag header is configured. */
  readonly headers?: HeaderLookup | undefined;
  /** The header configuration of a local site. */
  readonly hostConfiguration?: HostConfiguration | undefined;
  /** The values of `robots` settings that the framework of a local site drops. */
  readonly droppedValues?: readonly LocatedDroppedValue[];
  /** The prefix of every route of the framework, without a final slash. */
  readonly basePath?: string;
  /** The framework also serves each route below these prefixes, such as `/de`. */
  readonly localePrefixes?: readonly string[] | undefined;
  /** The URL paths of the known files, such as documents and ads.txt. */
  readonly filePaths: readonly string[];
  /** No build, rewrite or script adds URLs to `filePaths`. */
  readonly isStatic?: boolean;
}

export interface HeaderLookup {
  /** The paths that the header rules name, with WILDCARD_SENTINEL for any text. */
  readonly symbolicPaths: readonly string[];
  readonly findNoindex: (path: string) => Noindex | undefined;
}
