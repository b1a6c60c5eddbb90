import { t, type Message } from '../../base/message.ts';
import type { CheckTarget } from '../../checks/check.ts';
import { checks } from '../../checks/registry.ts';

/** For the checks that describe an effect on the site. */
export const TITLES_BY_CHECK_ID: Readonly<Record<string, Message>> = {
  'site-closed': t('Search engines are blocked from the site'),
  'site-noindex': t('The site tells search engines not to index it'),
  'http-status': t('The server does not deliver a robots.txt'),
  'hidden-noindex': t('Crawlers cannot see a noindex'),
  'blocked-resource': t('Files that pages need are blocked'),
  'blocked-assets': t('Files that pages need are blocked'),
  'blocked-sitemap': t('A sitemap is blocked'),
  'lost-wildcard-rules': t('Some crawlers are exempt from the general rules'),
  'non-ai-crawler-blocked': t('The AI block list also blocks other crawlers'),
  'rule-misses-pages': t('A rule misses pages that it was written for'),
  'sitemap-lists-blocked': t('The sitemap lists blocked pages'),
  'sitemap-lists-noindex': t('The sitemap lists pages that must not be indexed'),
  'sitemap-lists-missing': t('The sitemap lists pages that do not exist'),
  'noindex-link-target': t('A canonical or language link names a page that must not be indexed'),
  'sitemap-wrong-host': t('The sitemap lists URLs of another host'),
  'broken-sitemap-link': t('A sitemap cannot be fetched'),
  'foreign-sitemap': t('A sitemap is on another host'),
  'listed-url-fails': t('The sitemap lists pages that fail to load'),
  'listed-url-redirects': t('The sitemap lists URLs that redirect'),
  'listed-url-not-canonical': t('The sitemap lists pages with another canonical URL'),
};

const PAGE_TITLE = t('Mistakes in robots meta tags and headers');
const SITEMAP_TITLE = t('Mistakes in sitemaps');
const CONFIG_TITLE = t('Mistakes in the configuration of the checks');

const TITLES_BY_TARGET: Readonly<Record<CheckTarget, Message>> = {
  'robots-file': t('Crawlers do not read all of robots.txt'),
  line: t('Mistakes in lines of robots.txt'),
  rules: t('Rules that have no effect, or an unintended one'),
  variant: t('Parts of the generated robots.txt are unknown'),
  'robots-location': t('robots.txt is not published as intended'),
  page: PAGE_TITLE,
  directive: PAGE_TITLE,
  site: PAGE_TITLE,
  sitemap: SITEMAP_TITLE,
  'sitemap-links': SITEMAP_TITLE,
  audit: SITEMAP_TITLE,
  'saved-tests': t('Saved URL tests need attention'),
  config: CONFIG_TITLE,
  source: CONFIG_TITLE,
};

/** A heading for readers who do not know the check ids. Related checks share one. */
export function getFindingTitle(checkId: string): Message {
  const target = checks.find(({ id }) => id === checkId)?.meta.target;
  return TITLES_BY_CHECK_ID[checkId] ?? (target ? TITLES_BY_TARGET[target] : checkId);
}
