import { t, type Message } from '../base/message.ts';

export interface Field {
  /** The usual spelling. */
  readonly name: string;
  /** `standard`: all major crawlers read it. `extension`: some do. `dead`: no search engine does. */
  readonly status: 'standard' | 'extension' | 'dead';
  readonly meaning: () => Message;
  readonly readBy: () => Message;
  readonly example: string;
  readonly source: string;
}

const RFC_9309 = 'https://www.rfc-editor.org/rfc/rfc9309.html';
const GOOGLE_SPEC = 'https://developers.google.com/crawling/docs/robots-txt/robots-txt-spec';
const GOOGLE_PARSER = 'https://github.com/google/robotstxt';
const GOOGLE_UNSUPPORTED =
  'https://developers.google.com/search/blog/2019/07/a-note-on-unsupported-rules-in-robotstxt';
const PROPOSAL_1996 = 'http://www.conman.org/people/spc/robots2.html';

const describeAllCrawlers = (): Message => t('Every crawler that obeys robots.txt.');
const describeNoSearchEngine = (): Message => t('No major search engine.');
const describeNoMajorOperator = (): Message =>
  t('As of November 2026, none of Google, Bing, OpenAI, Anthropic and Apple says that it does.');

const table = {
  'user-agent': {
    name: 'User-agent',
    status: 'standard',
    meaning: () =>
      t(
        'Starts a group, and names a crawler that the rules below are for. Several of these lines in a row share the same rules. A crawler that has a group of its own ignores the `*` group.',
      ),
    readBy: describeAllCrawlers,
    example: 'User-agent: Googlebot',
    source: RFC_9309,
  },
  disallow: {
    name: 'Disallow',
    status: 'standard',
    meaning: () =>
      t(
        'Blocks crawling of every path that starts with this pattern; with no pattern it blocks nothing. A blocked URL can still be listed in search results. To remove a page from them, allow crawling and give it a `noindex` tag.',
      ),
    readBy: describeAllCrawlers,
    example: 'Disallow: /admin/',
    source: RFC_9309,
  },
  allow: {
    name: 'Allow',
    status: 'standard',
    meaning: () =>
      t(
        'Makes an exception to a Disallow. Of all rules that match a URL the longest wins, wherever it stands, and Allow wins a tie.',
      ),
    readBy: describeAllCrawlers,
    example: 'Allow: /admin/help',
    source: RFC_9309,
  },
  sitemap: {
    name: 'Sitemap',
    status: 'standard',
    meaning: () =>
      t('Gives the full URL of a sitemap or a sitemap index. It belongs to no group, and may be repeated.'),
    readBy: () => t('Google, Bing, Yandex and most other search engines.'),
    example: 'Sitemap: https://example.com/sitemap.xml',
    source: GOOGLE_SPEC,
  },
  'crawl-delay': {
    name: 'Crawl-delay',
    status: 'extension',
    meaning: () =>
      t('Asks the crawlers of this group to wait so many seconds between requests. It does not end a group.'),
    readBy: () =>
      t(
        'Bing (1 to 20 seconds), Yahoo, Anthropic and Common Crawl. Google, Yandex, Apple and Amazon ignore it.',
      ),
    example: 'Crawl-delay: 5',
    source: 'https://blogs.bing.com/webmaster/2012/05/03/to-crawl-or-not-to-crawl-that-is-bingbots-question',
  },
  'content-signal': {
    name: 'Content-Signal',
    status: 'extension',
    meaning: () =>
      t(
        'States how fetched content may be used: `search`, `ai-input` and `ai-train`, each `yes` or `no`, after an optional path. It blocks nothing.',
      ),
    readBy: describeNoMajorOperator,
    example: 'Content-Signal: search=yes, ai-train=no',
    source: 'https://contentsignals.org/',
  },
  'content-usage': {
    name: 'Content-Usage',
    status: 'extension',
    meaning: () =>
      t(
        'An IETF draft that states how fetched content may be used: `train-ai`, `ai-use` and `search`, each `y` or `n`, after an optional path. It blocks nothing.',
      ),
    readBy: describeNoMajorOperator,
    example: 'Content-Usage: train-ai=n',
    source: 'https://github.com/ietf-wg-aipref/drafts',
  },
  'clean-param': {
    name: 'Clean-param',
    status: 'extension',
    meaning: () =>
      t(
        'Names query parameters that do not change a page, joined by `&`, and then optionally the path where that holds.',
      ),
    readBy: () => t('Only Yandex.'),
    example: 'Clean-param: sid&sort /forum/',
    source: 'https://yandex.com/support/webmaster/en/robot-workings/clean-param',
  },
  license: {
    name: 'License',
    status: 'extension',
    meaning: () =>
      t(
        'Gives the full URL of an RSL licence for the content. Inside a group it replaces the licences outside. It blocks nothing.',
      ),
    readBy: () => t('Crawlers that support Really Simple Licensing (RSL).'),
    example: 'License: https://example.com/license.xml',
    source: 'https://rslstandard.org/guide/robots-txt',
  },
  schemamap: {
    name: 'Schemamap',
    status: 'extension',
    meaning: () => t('Gives the full URL of an index of structured-data feeds, as Sitemap does for pages.'),
    readBy: () => t('Tools that support NLWeb.'),
    example: 'Schemamap: https://example.com/schemamap.xml',
    source: 'https://github.com/nlweb-ai/website/blob/main/SCHEMA_SPEC.md',
  },
  agentmap: {
    name: 'Agentmap',
    status: 'extension',
    meaning: () =>
      t(
        'Gives the URL of an Agentic Resource Discovery manifest, which lists what the site offers to AI agents.',
      ),
    readBy: () => t('Lighthouse looks for it.'),
    example: 'Agentmap: https://example.com/agents.json',
    source: 'https://developer.chrome.com/docs/lighthouse/agentic-browsing/ard',
  },
  'request-rate': {
    name: 'Request-rate',
    status: 'extension',
    meaning: () => t('Asks for at most so many requests in so much time, optionally within a time of day.'),
    readBy: () => t('Only Seznam.'),
    example: 'Request-rate: 10/1m',
    source: 'https://o-seznam.cz/napoveda/vyhledavani/en/crawling-control/',
  },
  'visit-time': {
    name: 'Visit-time',
    status: 'dead',
    meaning: () =>
      t('Asked crawlers to visit only at a certain time of day. It comes from a proposal of 1996.'),
    readBy: describeNoSearchEngine,
    example: 'Visit-time: 0100-0500',
    source: PROPOSAL_1996,
  },
  'robot-version': {
    name: 'Robot-version',
    status: 'dead',
    meaning: () => t('Named the version of the robots.txt format. It comes from a proposal of 1996.'),
    readBy: describeNoSearchEngine,
    example: 'Robot-version: 2.0',
    source: PROPOSAL_1996,
  },
  comment: {
    name: 'Comment',
    status: 'dead',
    meaning: () => t('Held a note for the operator of a crawler. Today a comment starts with `#`.'),
    readBy: describeNoSearchEngine,
    example: 'Comment: Crawl at night, please',
    source: PROPOSAL_1996,
  },
  host: {
    name: 'Host',
    status: 'dead',
    meaning: () => t('Named the preferred mirror of a site. A 301 redirect does that now.'),
    readBy: () => t('Only Yandex did, until March 2018.'),
    example: 'Host: example.com',
    source: 'https://webmaster.yandex.ru/blog/301-y-redirekt-polnostyu-zamenil-direktivu-host',
  },
  domain: {
    name: 'Domain',
    status: 'dead',
    meaning: () => t('Names the site. It has no effect: a robots.txt covers the host that serves it.'),
    readBy: describeNoSearchEngine,
    example: 'Domain: example.com',
    source: GOOGLE_PARSER,
  },
  'revisit-after': {
    name: 'Revisit-after',
    status: 'dead',
    meaning: () =>
      t(
        'Asks crawlers to come back after some time. A `lastmod` date in a sitemap is the way to announce changes.',
      ),
    readBy: describeNoSearchEngine,
    example: 'Revisit-after: 7 days',
    source: GOOGLE_PARSER,
  },
  noindex: {
    name: 'Noindex',
    status: 'dead',
    meaning: () =>
      t(
        'Was meant to keep a path out of search results. That takes a robots meta tag or an X-Robots-Tag header.',
      ),
    readBy: () => t('Google did, unofficially, until September 2019.'),
    example: 'Noindex: /preview/',
    source: GOOGLE_UNSUPPORTED,
  },
  nofollow: {
    name: 'Nofollow',
    status: 'dead',
    meaning: () =>
      t(
        'Was meant to keep crawlers from following links. That takes a robots meta tag or an X-Robots-Tag header.',
      ),
    readBy: describeNoSearchEngine,
    example: 'Nofollow: /forum/',
    source: GOOGLE_UNSUPPORTED,
  },
  noarchive: {
    name: 'Noarchive',
    status: 'dead',
    meaning: () =>
      t('Was meant to forbid cached copies. That takes a robots meta tag or an X-Robots-Tag header.'),
    readBy: describeNoSearchEngine,
    example: 'Noarchive: /news/',
    source: GOOGLE_PARSER,
  },
  disallowaitraining: {
    name: 'DisallowAITraining',
    status: 'dead',
    meaning: () =>
      t('Is meant to forbid AI training only, but Google reads it as a plain Disallow and stops crawling.'),
    readBy: describeNoSearchEngine,
    example: 'User-agent: __usage_ai-training\nDisallow: /',
    source: GOOGLE_PARSER,
  },
  allowaitraining: {
    name: 'AllowAITraining',
    status: 'dead',
    meaning: () => t('Is meant to permit AI training only, but Google reads it as a plain Allow.'),
    readBy: describeNoSearchEngine,
    example: 'User-agent: __usage_ai-training\nAllow: /',
    source: GOOGLE_PARSER,
  },
  'acap-': {
    name: 'ACAP-*',
    status: 'dead',
    meaning: () => t('Belongs to the Automated Content Access Protocol, a proposal by publishers.'),
    readBy: describeNoSearchEngine,
    example: 'ACAP-crawler: *',
    source: 'https://github.com/crawler-commons/crawler-commons',
  },
} as const satisfies Record<string, Field>;

/** A field's name in lower case. `acap-` stands for all names that start so. */
export type FieldId = keyof typeof table;

export const fields: Readonly<Record<FieldId, Field>> = table;

export const fieldIds = Object.keys(table) as readonly FieldId[];

const idsByName = new Map<string, FieldId>(fieldIds.map((id) => [id, id]));

export function findField(lowerCaseName: string): FieldId | undefined {
  return idsByName.get(lowerCaseName) ?? (lowerCaseName.startsWith('acap-') ? 'acap-' : undefined);
}

export function isRuleField(field: FieldId | undefined): field is 'allow' | 'disallow' {
  return field === 'disallow' || field === 'allow';
}

/** Whether a line with this field affects verdicts. */
export function decidesCrawling(field: FieldId | undefined): boolean {
  return field === 'user-agent' || isRuleField(field);
}
