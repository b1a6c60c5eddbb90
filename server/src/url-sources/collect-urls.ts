import { formatCodeSpan } from '../base/format-text.ts';
import { InputError, rethrowUnlessInputError } from '../base/input-error.ts';
import { concat, joinMessages, t, type Message } from '../base/message.ts';
import { createNote, createUnreadNotice, type Notice } from '../base/notice.ts';
import { REPLACEMENT_CHARACTER } from '../base/utf8.ts';
import { findHost } from '../robots/origin.ts';
import { parseUrl } from '../robots/url.ts';
import { MAX_PROTOCOL_ENTRY_COUNT } from '../sitemap/sitemap.ts';
import type { ListContext, ListItem, ListOptions } from './list-item.ts';
import type { ListSource } from './list-source.ts';
import { readList } from './read-list.ts';
import { RowCounter } from './row-counter.ts';
import { SiteFilter, type ListedUrl, type SiteScope } from './site-filter.ts';

/** Against a server that is down, each further child of an index would cost a timeout. */
const MAX_CONSECUTIVE_FAILURE_COUNT = 6;

const UNUSUAL_CHARACTER = /[\u0300-\u036F\uFFFD ]/;
const COMBINING_MARK = /[\u0300-\u036F]/;

/** Streams the URLs of lists that are within a scope, and accounts for every other row. */
export class UrlCollector {
  /** The values for `column`, if a table has URLs in several. */
  ambiguousColumns: readonly string[] = [];
  private readonly listNotices: Notice[] = [];
  private readonly labels = new RowCounter((count, examples) =>
    t('Rows with no URL, such as headers: {0} ({1}).', count, examples),
  );
  private readonly malformedRows = new RowCounter((count, examples) =>
    t(
      'Rows that start with neither `https://`, `http://` nor `/`, and were not tested: {0} ({1}).',
      count,
      examples,
    ),
  );
  private readonly invalidUrls = new RowCounter((count, examples) =>
    t('URLs that cannot be read, and were not tested: {0} ({1}).', count, examples),
  );
  private readonly undecodableUrls = new RowCounter((count, examples) =>
    t(
      'URLs that are not valid {0}, and were not tested: {1} ({2}). Save the list as UTF-8, or name its encoding with `--encoding`.',
      this.context.encoding ?? 'UTF-8',
      count,
      examples,
    ),
  );
  private readonly decomposedUrls = new RowCounter((count, examples) =>
    t(
      'URLs that store an accent apart from its letter, and so differ from those that look the same: {0} ({1}).',
      count,
      examples,
    ),
  );
  private readonly spacedUrls = new RowCounter((count, examples) =>
    t(
      'URLs that contain a space, which was tested as `%20`: {0} ({1}). If it separates columns, use a tab or a comma.',
      count,
      examples,
    ),
  );
  private readonly unreadChildren = new RowCounter((count, examples) =>
    t('Sitemaps of an index that were not read: {0} ({1}).', count, examples),
  );
  private readonly filter: SiteFilter;
  private readonly context: ListContext;
  private urlCount = 0;

  constructor(scope: SiteScope, { column, encoding }: ListOptions = {}) {
    this.filter = new SiteFilter(scope);
    this.context = {
      column,
      encoding,
      siteHost: findHost(scope.origin) ?? scope.likelyHost,
      addNotice: (notice) => this.listNotices.push(notice),
      onAmbiguousColumn: (columns) => (this.ambiguousColumns = columns),
    };
  }

  get hasUndecodableUrls(): boolean {
    return this.undecodableUrls.count > 0;
  }

  /** Final when `collect` has ended. */
  get notices(): Notice[] {
    const unread = [this.unreadChildren, this.undecodableUrls, this.malformedRows, this.invalidUrls];
    const notes = [
      ...this.decomposedUrls.describe(),
      ...this.spacedUrls.describe(),
      ...this.labels.describe(),
      ...this.filter.notes,
    ];
    return [
      ...this.listNotices,
      ...unread.flatMap((counter) => counter.describe()).map((message) => createUnreadNotice(message)),
      ...notes.map((message) => createNote(message)),
    ];
  }

  /** A list that fails is an `unread` notice, so that the others are still read. Rejects if no URL results. */
  async *collect(lists: readonly ListSource[]): AsyncGenerator<ListedUrl[]> {
    let resultCount = 0;
    for await (const urls of this.collectInScope(lists)) {
      resultCount += urls.length;
      if (urls.length > 0) yield urls;
    }
    if (resultCount > 0) return;
    const messages = this.notices.map(({ message }) => message);
    const names = lists.map(({ name }) => name).join(', ');
    throw new InputError(
      joinMessages([this.urlCount > 0 && t('{0} holds no URL to test.', names), ...messages]),
    );
  }

  private async *collectInScope(lists: readonly ListSource[]): AsyncGenerator<ListedUrl[]> {
    for (const list of lists) {
      for await (const urls of this.readWithChildren(list, lists.length > 1)) yield* this.filter.filter(urls);
    }
    yield* this.filter.flush();
  }

  private async *readWithChildren(list: ListSource, isOneOfMany: boolean): AsyncGenerator<ListedUrl[]> {
    const sources = new Map([[list.name, list]]);
    const previousUrlCount = this.urlCount;
    let [failureCount, consecutiveFailureCount] = [0, 0];
    for (const source of sources.values()) {
      if (consecutiveFailureCount >= MAX_CONSECUTIVE_FAILURE_COUNT) {
        this.unreadChildren.add(() => formatCodeSpan(source.name));
        continue;
      }
      const formatLocation = (line: number): Message =>
        isOneOfMany || source !== list ? t('line {0} of {1}', line, source.name) : t('line {0}', line);
      try {
        for await (const items of readList(await source.read(), source.name, this.context)) {
          const urls: ListedUrl[] = [];
          for (const item of items) {
            if (item.kind === 'sitemap') await this.addChild(source, item.text, sources);
            else this.addItem(item, formatLocation, urls);
          }
          this.urlCount += urls.length;
          yield urls;
        }
        consecutiveFailureCount = 0;
      } catch (error) {
        this.listNotices.push(createUnreadNotice(rethrowUnlessInputError(error).userMessage));
        failureCount++;
        consecutiveFailureCount++;
      }
    }
    if (this.urlCount === previousUrlCount && failureCount === 0) {
      const advice = this.unreadChildren.count === 0 && t('A URL starts with `https://`, `http://` or `/`.');
      this.listNotices.push(
        createUnreadNotice(joinMessages([t('{0} holds no URL to test.', list.name), advice])),
      );
    }
  }

  private async addChild(
    index: ListSource,
    address: string,
    sources: Map<string, ListSource>,
  ): Promise<void> {
    try {
      const child = await index.resolveChild(address);
      if (!sources.has(child.name)) sources.set(child.name, child);
    } catch (error) {
      const { userMessage } = rethrowUnlessInputError(error);
      this.unreadChildren.add(() => concat`${formatCodeSpan(address)}: ${userMessage}`);
    }
    if (sources.size + this.unreadChildren.count > MAX_PROTOCOL_ENTRY_COUNT + 1)
      throw new InputError(
        t('The index leads to more sitemaps than the limit of {0}.', MAX_PROTOCOL_ENTRY_COUNT),
      );
  }

  private addItem(
    { kind, text, line }: ListItem,
    formatLocation: (line: number) => Message,
    urls: ListedUrl[],
  ): void {
    if (kind === 'label') return this.labels.add(() => formatLocation(line));
    if (kind === 'malformed')
      return this.malformedRows.add(() => concat`${formatLocation(line)}: ${formatCodeSpan(text)}`);
    if (UNUSUAL_CHARACTER.test(text)) {
      if (text.includes(REPLACEMENT_CHARACTER)) return this.undecodableUrls.add(() => formatLocation(line));
      if (COMBINING_MARK.test(text)) this.decomposedUrls.add(() => formatLocation(line));
      if (text.trim().includes(' ')) this.spacedUrls.add(() => formatLocation(line));
    }
    try {
      const { path, host } = parseUrl(text);
      urls.push({ url: text, path, host });
    } catch (error) {
      const { userMessage } = rethrowUnlessInputError(error);
      this.invalidUrls.add(() => concat`${formatLocation(line)}: ${userMessage}`);
    }
  }
}
