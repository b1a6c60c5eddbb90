import { appendToMultimap } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t, type Message } from '../../base/message.ts';
import { REPLACEMENT_CHARACTER } from '../../base/utf8.ts';
import { isPlaceholder, MAX_LOC_LENGTH, parseEntryUrl, type UrlDefect } from '../../sitemap/entry-url.ts';
import type { SitemapField } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { createFixes, replaceWithin, reportOccurrences } from './sitemap-check.ts';

export const invalidSitemapUrl = defineCheck({
  id: 'invalid-sitemap-url',
  meta: {
    target: 'sitemap',
    severity: 'error',
    description: 'A URL in a sitemap is relative, malformed or too long, or holds a missing value.',
  },
  *run({ text, sitemap, isFetched }) {
    const fieldsByDefect = new Map<UrlDefect | 'encoding', SitemapField[]>();
    const origins = new Set<string>();
    for (const { loc } of sitemap.entries) {
      if (!loc?.text || (!isFetched && isPlaceholder(loc.text))) continue;
      const url = loc.text.includes(REPLACEMENT_CHARACTER) ? 'encoding' : parseEntryUrl(loc.text);
      if (typeof url === 'string') appendToMultimap(fieldsByDefect, url, loc);
      else origins.add(url.origin);
    }
    const [origin] = origins.size === 1 ? origins : [];
    for (const [defect, fields] of fieldsByDefect) {
      const paths =
        defect === 'relative' && origin ? fields.filter((field) => /^\/(?!\/)/.test(field.text)) : [];
      yield* reportOccurrences(fields, {
        // A page can be named `undefined`.
        severity: defect === 'undefined' ? 'warning' : 'error',
        message: describeDefect(defect, formatCodeSpan(fields[0]?.text ?? '')),
        fixes: () =>
          createFixes(
            text,
            paths.flatMap((field) => replaceWithin(text, field, '/', `${origin}/`)),
            { title: t('Start the URLs with {0}', formatCodeSpan(origin ?? '')), changes: 'crawling' },
          ),
      });
    }
  },
});

function describeDefect(defect: UrlDefect | 'encoding', url: string): Message {
  switch (defect) {
    case 'relative':
      return t(
        'Search engines skip {0}, because it is not absolute. Start it with `https://` and the host.',
        url,
      );
    case 'undefined':
      return t(
        '{0} holds the text of a missing value, so it leads to no page. Set the variable in the generator.',
        url,
      );
    case 'too-long':
      return t('Search engines skip this URL, because it has {0} or more characters.', MAX_LOC_LENGTH);
    case 'encoding':
      return t(
        'Search engines cannot read {0}, because it is not valid UTF-8. Save the sitemap as UTF-8.',
        url,
      );
    default:
      return t('Search engines skip {0}, because it is not a valid http or https URL.', url);
  }
}
