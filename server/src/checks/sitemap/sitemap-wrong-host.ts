import { appendToMultimap } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t, type Message } from '../../base/message.ts';
import { isLocalOrigin } from '../../robots/origin.ts';
import { isPlaceholder, parseEntryUrl } from '../../sitemap/entry-url.ts';
import type { SitemapField } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { createFixes, replaceWithin, reportOccurrences } from './sitemap-check.ts';

/** The last result also counts the URLs on all further origins. */
const MAX_ORIGIN_COUNT = 20;

export const sitemapWrongHost = defineCheck({
  id: 'sitemap-wrong-host',
  meta: {
    target: 'sitemap-links',
    severity: 'warning',
    description: 'A sitemap lists URLs on localhost, or with another host, scheme or port than its own.',
  },
  *run({ sitemap: document, origins, originSource }) {
    if (!document) return;
    const fieldsByOrigin = new Map<string, SitemapField[]>();
    for (const { loc } of document.sitemap.entries) {
      const url = loc && !isPlaceholder(loc.text) ? parseEntryUrl(loc.text) : undefined;
      if (loc && typeof url === 'object') appendToMultimap(fieldsByOrigin, url.origin, loc);
    }
    const isPublic = (origin: string): boolean => originSource === 'fetch' || !isLocalOrigin(origin);
    const listedOrigins = [...fieldsByOrigin]
      .sort((a, b) => b[1].length - a[1].length)
      .map(([origin]) => origin);
    const knownOrigins = origins.filter(isPublic).map((origin) => {
      // A Sitemap line with http usually redirects to https, but not the reverse.
      const secureOrigin = origin.replace(/^http:/, 'https:');
      return originSource === 'guess' && fieldsByOrigin.has(secureOrigin) ? secureOrigin : origin;
    });
    const expectedOrigins =
      knownOrigins.length > 0 ? knownOrigins : listedOrigins.filter(isPublic).slice(0, 1);
    const [expected] = expectedOrigins;
    const foreignOrigins = listedOrigins.filter((origin) => !expectedOrigins.includes(origin));
    for (const [index, origin] of foreignOrigins.slice(0, MAX_ORIGIN_COUNT).entries()) {
      const fields = foreignOrigins
        .slice(index, index === MAX_ORIGIN_COUNT - 1 ? undefined : index + 1)
        .flatMap((other) => fieldsByOrigin.get(other) ?? []);
      // The fix is a decision: the other origin may be the right one.
      yield* reportOccurrences(fields, {
        message: describeMismatch(origin, expected, knownOrigins.length > 0),
        fixes: () =>
          createFixes(
            document.text,
            expected ? fields.flatMap((field) => replaceWithin(document.text, field, origin, expected)) : [],
            {
              title: t('Replace {0} with {1}', formatCodeSpan(origin), formatCodeSpan(expected ?? '')),
              changes: 'crawling',
              manual: true,
            },
          ),
      });
    }
  },
});

function describeMismatch(origin: string, expected: string | undefined, isKnown: boolean): Message {
  if (expected === undefined || isLocalOrigin(origin)) {
    return t(
      'Search engines cannot reach {0}. Generate the sitemap with the public URL of the site.',
      formatCodeSpan(origin),
    );
  }
  return isKnown
    ? t(
        'Search engines skip URLs on {0}, because this sitemap is served from {1}. Use the same scheme, host and port.',
        formatCodeSpan(origin),
        formatCodeSpan(expected),
      )
    : t(
        'A sitemap covers one site, but this URL is on {0} and most are on {1}. Use the same scheme, host and port.',
        formatCodeSpan(origin),
        formatCodeSpan(expected),
      );
}
