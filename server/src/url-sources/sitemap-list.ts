import { InputError } from '../base/input-error.ts';
import { joinMessages, t } from '../base/message.ts';
import { createNote, createUnreadNotice } from '../base/notice.ts';
import { describeParserLimits } from '../sitemap/parse-sitemap.ts';
import { SitemapParser } from '../sitemap/sitemap-parser.ts';
import type { SitemapEntry, SitemapError } from '../sitemap/sitemap.ts';
import { looksLikeUrl, type ListContext, type ListItem, type ListParser } from './list-item.ts';

/** Reads a sitemap, a sitemap index or a feed as a list. An XML error that may hide a URL is an `unread` notice. */
export function createSitemapListParser(name: string, { addNotice }: ListContext): ListParser {
  const parser = new SitemapParser();
  let firstError: SitemapError | undefined;
  let firstLossyError: SitemapError | undefined;

  const toItems = (entries: readonly SitemapEntry[], isLast: boolean): ListItem[] => {
    const { root, errors } = parser;
    if (!root?.format && (isLast || parser.isStopped)) {
      const isHtml = root?.name.toLowerCase() === 'html';
      throw new InputError(
        isHtml
          ? t('{0} is an HTML page, not a sitemap.', name)
          : t('{0} is markup, but not a sitemap.', name),
      );
    }
    if (errors.some(({ kind }) => kind === 'limit'))
      throw new InputError(joinMessages([t('{0} was not read to its end.', name), describeParserLimits()]));
    firstError ??= errors[0];
    firstLossyError ??= errors.find(({ isLossy }) => isLossy);
    errors.length = 0;
    const kind = root?.format === 'sitemapindex' ? 'sitemap' : 'url';
    return entries.map(({ loc, line }) => {
      const text = loc?.text ?? '';
      return { kind: looksLikeUrl(text) ? kind : 'malformed', text, line };
    });
  };

  return {
    write: (text) => toItems(parser.write(text), false),
    end() {
      const items = toItems(parser.end(), true);
      if (firstLossyError) {
        const message =
          firstLossyError.kind === 'truncated'
            ? t('{0} ends in the middle of its XML, so URLs may be missing.', name)
            : t('{0} has invalid XML on line {1}, so URLs may be missing.', name, firstLossyError.line);
        addNotice(createUnreadNotice(message));
      } else if (firstError) {
        const message = t(
          '{0} has invalid XML on line {1}. Every URL was read, but search engines may reject the file.',
          name,
          firstError.line,
        );
        addNotice(createNote(message));
      }
      return items;
    },
  };
}
