import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { Span, TextEdit } from '../../base/span.ts';
import { parseEntryUrl } from '../../sitemap/entry-url.ts';
import type { SitemapEntry } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { createFixes, reportOccurrences } from './sitemap-check.ts';

export const duplicateSitemapUrl = defineCheck({
  id: 'duplicate-sitemap-url',
  meta: { target: 'sitemap', severity: 'hint', description: 'A sitemap lists a URL more than once.' },
  run({ text, sitemap: { entries, errors } }) {
    const firstEntries = new Map<string, SitemapEntry>();
    const duplicates: { entry: SitemapEntry; first: SitemapEntry; loc: Span; url: string }[] = [];
    for (const entry of entries) {
      const { loc } = entry;
      const first = loc && firstEntries.get(loc.text);
      if (loc && !first) firstEntries.set(loc.text, entry);
      else if (loc && first && typeof parseEntryUrl(loc.text) !== 'string')
        duplicates.push({ entry, first, loc, url: loc.text });
    }
    // An entry that differs in its date or its images holds information, and an error makes the spans unreliable.
    const isRemovable = ({ entry, first }: (typeof duplicates)[number]): boolean =>
      errors.length === 0 && text.slice(entry.start, entry.end) === text.slice(first.start, first.end);
    const createRemoval = ({ entry: { start, end } }: (typeof duplicates)[number]): TextEdit => {
      const [indentation = ''] =
        /(?:\r\n?|\n)[ \t]*$/.exec(text.slice(Math.max(0, start - 100), start)) ?? [];
      return { start: start - indentation.length, end, text: '' };
    };
    return reportOccurrences(
      duplicates.map(({ loc }) => loc),
      {
        message: t(
          '{0} is already listed. Search engines count it once.',
          formatCodeSpan(duplicates[0]?.url ?? ''),
        ),
        tag: 'unnecessary',
        fixes: () =>
          createFixes(text, duplicates.filter(isRemovable).map(createRemoval), {
            title: t('Remove the identical entries'),
          }),
      },
    );
  },
});
