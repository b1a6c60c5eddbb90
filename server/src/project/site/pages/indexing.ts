import { formatCodeSpan } from '../../../base/format-text.ts';
import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { t, type Message } from '../../../base/message.ts';
import type { Location } from '../../../base/span.ts';
import { getRelativePath } from '../../../base/uri.ts';
import { resolveCrawler } from '../../../catalog/crawler-lookup.ts';
import { getEffectiveDirectives } from '../../../directives/effect.ts';
import { evaluateNoindex, getPageTags } from '../../../directives/indexability.ts';
import type { Verdict } from '../../../robots/robots.ts';
import { findPage } from '../../page-source.ts';
import type { Project } from '../../project.ts';
import { createUnreadableTag } from '../headers/host-files.ts';
import { loadHostHeaders } from '../headers/host-headers.ts';
import type { PageFile } from './page-locator.ts';
import { loadRoute } from '../routes/routes.ts';
import type { SourceTag } from './source-tags.ts';
import { findPageUrlPath } from './page-paths.ts';
import type { RequestTarget } from '../../../robots/url.ts';

/** Whether a search engine may list a local page, according to its tags and the headers of its site. */
export interface Indexing {
  readonly uri: string;
  /** Null if it is unknown. `explanation` then names the cause. */
  readonly indexable: boolean | null;
  /** The tag that says noindex. A page can be indexable in spite of it, if the crawler cannot fetch it. */
  readonly noindex: (Location & { readonly text: string }) | undefined;
  /** The tag or header that decides, or that leaves the answer unknown. */
  readonly location: Location | undefined;
  /** The cause of an unknown answer is a header or an unread file, as opposed to a tag that depends on data. */
  readonly isUnread?: boolean;
  readonly explanation: Message;
}

/** A local page, with the tags and headers of its response. */
export interface ServedPage {
  readonly uri: string;
  readonly tags: readonly SourceTag[];
}

/** Undefined for a layout, a component or a template, whose URL is unknown. */
export async function loadServedPage(
  project: Project,
  { site, uri, route }: PageFile,
  { path, host }: RequestTarget,
): Promise<ServedPage | undefined> {
  const { webRoot, application } = site;
  const { variables } = project.environment;
  const tags =
    route && application
      ? (await loadRoute(project, application, route, variables)).tags
      : await loadFileTags(project, webRoot, uri);
  if (!tags) return undefined;
  const headers = await loadHostHeaders(project, site, variables);
  const filePath = route ? undefined : `/${getRelativePath(webRoot, uri)}`;
  return { uri, tags: [...tags, ...headers.getTags(path, { host, filePath })] };
}

async function loadFileTags(
  project: Project,
  webRoot: string,
  uri: string,
): Promise<SourceTag[] | undefined> {
  try {
    const source = await project.readSource(uri);
    const page = findPage(source);
    if (!page || findPageUrlPath(project, webRoot, uri, page) === undefined) return undefined;
    return getPageTags(page).map((applied) => ({ ...applied, source }));
  } catch (error) {
    return [createUnreadableTag(uri, rethrowUnlessInputError(error).userMessage)];
  }
}

/** Undefined for a crawler that builds no search index. */
export function evaluateIndexing(
  project: Project,
  { uri, tags }: ServedPage,
  { crawler: name, allowed }: Pick<Verdict, 'crawler' | 'allowed'>,
): Indexing | undefined {
  const crawler = resolveCrawler(name);
  if ((crawler.purpose ?? 'search') !== 'search') return undefined;
  const now = project.environment.host.now();
  const state = evaluateNoindex(tags, crawler, now);
  const formatFile = (fileUri: string): string => formatCodeSpan(getRelativePath(project.root, fileUri));
  // A blocked crawler sees no tag, so an unknown one changes nothing.
  if (state.kind === 'none' || (state.kind === 'unknown' && !allowed)) {
    const isForOthers = getEffectiveDirectives(
      tags.map(({ tag }) => tag),
      now,
    ).some(({ key }) => key === 'noindex');
    const explanation = allowed
      ? isForOthers
        ? t('It may be indexed: {0} obeys no noindex that applies to {1}.', crawler.name, formatFile(uri))
        : t('It may be indexed: no tag in {0} says noindex.', formatFile(uri))
      : t('Its bare URL may still be listed in search results: blocking stops only the crawling.');
    return { uri, indexable: true, noindex: undefined, location: undefined, explanation };
  }
  const { tag, source } = state.applied;
  const location = source.getLocation(tag);
  const [line, file] = [location.range.start.line + 1, formatFile(source.uri)];
  if (state.kind === 'unknown') {
    const explanation = t(
      'Whether it may be indexed is unknown: line {0} of {1} may say noindex ({2}).',
      line,
      file,
      state.cause,
    );
    return { uri, indexable: null, isUnread: !tag.name, noindex: undefined, location, explanation };
  }
  const text = source.text.slice(tag.start, tag.end).replace(/\s+/g, ' ');
  const explanation = allowed
    ? t('It is not indexed: {0} on line {1} of {2} says so.', formatCodeSpan(text), line, file)
    : t(
        'Its bare URL may still be listed: the crawler never sees {0} on line {1} of {2}.',
        formatCodeSpan(text),
        line,
        file,
      );
  return { uri, indexable: !allowed, noindex: { ...location, text }, location, explanation };
}
