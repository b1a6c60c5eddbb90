import { t, type Message } from '../base/message.ts';

export const engines = ['Google', 'Bing', 'Yandex', 'Apple'] as const;

export type Engine = (typeof engines)[number];

/** The crawler whose name in a tag or header addresses each engine, and whose access the engine depends on. */
export const engineCrawlers: Readonly<
  Record<Engine, { readonly crawler: string; readonly names: readonly string[] }>
> = {
  Google: { crawler: 'Googlebot', names: ['googlebot'] },
  Bing: { crawler: 'Bingbot', names: ['bingbot', 'msnbot'] },
  Yandex: { crawler: 'YandexBot', names: ['yandex'] },
  Apple: { crawler: 'Applebot', names: ['applebot'] },
};

/** The name that addresses every engine. */
export const ALL_ENGINES = 'robots';

/** The meta names that hold directives, with whom they address. */
export const metaNames: ReadonlyMap<string, () => Message> = new Map([
  [ALL_ENGINES, () => t('All search engines.')],
  ['googlebot', () => t('Google Search. Its restrictions add to those under `robots`.')],
  ['googlebot-news', () => t('Google News only.')],
  ['bingbot', () => t('Bing.')],
  ['yandex', () => t('Yandex.')],
  ['applebot', () => t('Apple: Siri, Spotlight and Safari.')],
]);

export interface PageDirective {
  readonly meaning: () => Message;
  /** What each engine does with it. An engine that does not list it is missing. */
  readonly support: Partial<Record<Engine, 'yes' | 'default' | 'retired' | 'unconfirmed'>>;
  /** What differs by engine or by date. */
  readonly remarks?: () => Message;
  /** What follows its colon. */
  readonly argument?: 'number' | 'date' | readonly string[];
  /** The directives that it is short for. */
  readonly standsFor?: readonly string[];
  /** The restriction that it lifts. */
  readonly lifts?: string;
  /** It works under this meta name only. */
  readonly onlyUnder?: string;
  /** No engine acts on it any more. */
  readonly dead?: true;
  readonly source: string;
}

const GOOGLE = 'https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag';
const YANDEX = 'https://yandex.com/support/webmaster/controlling-robot/meta-robots.html';
const BING_AI =
  'https://blogs.bing.com/search/2026/10/your-content-your-choice-clearer-preferences-for-training-and-grounding/';
const IMG2DATASET = 'https://github.com/rom1504/img2dataset';

const defaults = { Google: 'default', Bing: 'default', Yandex: 'yes' } as const;
const googleAndBing = { Google: 'yes', Bing: 'yes' } as const;

const describeStartDate = (): Message =>
  t('Bing reads it from 1 February 2027, and only where it is addressed to `bingbot`.');
const describeUnlistedDirective = (): Message =>
  t('It comes from DeviantArt. No major search engine lists it; img2dataset obeys it in a header.');

const table = {
  noindex: {
    meaning: () => t('Keeps the page out of search results.'),
    support: { ...googleAndBing, Yandex: 'yes', Apple: 'yes' },
    remarks: () => t('A crawler must be allowed to fetch the page, or it never sees this.'),
    source: GOOGLE,
  },
  nofollow: {
    meaning: () => t('Asks crawlers not to follow the links on the page.'),
    support: { Google: 'yes', Bing: 'unconfirmed', Yandex: 'yes', Apple: 'yes' },
    source: GOOGLE,
  },
  index: {
    meaning: () => t('Lets the page appear in search results, as it does anyway.'),
    support: defaults,
    lifts: 'noindex',
    source: YANDEX,
  },
  follow: {
    meaning: () => t('Lets crawlers follow the links on the page, as they do anyway.'),
    support: defaults,
    lifts: 'nofollow',
    source: YANDEX,
  },
  none: {
    meaning: () => t('Short for `noindex, nofollow`.'),
    support: { Google: 'yes', Yandex: 'yes', Apple: 'yes' },
    standsFor: ['noindex', 'nofollow'],
    source: GOOGLE,
  },
  all: {
    meaning: () => t('Short for `index, follow`.'),
    support: { Google: 'default', Yandex: 'yes', Apple: 'yes' },
    standsFor: ['index', 'follow'],
    source: GOOGLE,
  },
  nosnippet: {
    meaning: () => t('Shows no text excerpt or video preview in search results.'),
    support: { ...googleAndBing, Apple: 'yes' },
    remarks: () => t('At Google and Apple it also keeps the text out of AI answers.'),
    source: GOOGLE,
  },
  'max-snippet': {
    meaning: () =>
      t('Limits the text excerpt to so many characters. 0 equals `nosnippet`, and -1 sets no limit.'),
    support: googleAndBing,
    argument: 'number',
    source: GOOGLE,
  },
  'max-image-preview': {
    meaning: () => t('Limits the size of image previews: `none`, `standard` or `large`.'),
    support: googleAndBing,
    argument: ['none', 'standard', 'large'],
    source: GOOGLE,
  },
  'max-video-preview': {
    meaning: () =>
      t('Limits video previews to so many seconds. 0 allows a still image only, and -1 sets no limit.'),
    support: googleAndBing,
    argument: 'number',
    source: GOOGLE,
  },
  noimageindex: {
    meaning: () => t('Keeps the images on the page out of search results.'),
    support: { Google: 'yes' },
    source: GOOGLE,
  },
  notranslate: {
    meaning: () => t('Offers no translation of the page in search results.'),
    support: { Google: 'yes' },
    source: GOOGLE,
  },
  indexifembedded: {
    meaning: () =>
      t(
        'Lets the content be indexed as part of a page that embeds it in an iframe. It works only beside `noindex`.',
      ),
    support: { Google: 'yes' },
    source: GOOGLE,
  },
  unavailable_after: {
    meaning: () => t('Drops the page from search results after a date, such as `2030-09-21`.'),
    support: { Google: 'yes' },
    argument: 'date',
    source: GOOGLE,
  },
  noarchive: {
    meaning: () => t('Shows no cached copy of the page.'),
    support: { Google: 'retired', Bing: 'yes', Yandex: 'yes' },
    remarks: () =>
      t(
        'At Bing it keeps the page out of Copilot answers and AI training, but only until 1 March 2027; `ai-training` and `ai-grounding` take over from 1 February 2027. Amazon reads it as "do not train".',
      ),
    source: BING_AI,
  },
  archive: {
    meaning: () => t('Allows a cached copy, as is the default.'),
    support: { Yandex: 'yes' },
    lifts: 'noarchive',
    source: YANDEX,
  },
  nocache: {
    meaning: () => t('Shows no cached copy of the page.'),
    support: { Bing: 'yes' },
    remarks: () =>
      t(
        'At Bing it limits Copilot answers and AI training to URL, title and excerpt, and wins over `noarchive`, but only until 1 March 2027.',
      ),
    source: BING_AI,
  },
  'ai-training': {
    meaning: () => t('Says whether the page may be used to train AI models. It overrides robots.txt.'),
    support: { Bing: 'yes' },
    remarks: describeStartDate,
    argument: ['allow', 'disallow'],
    onlyUnder: 'bingbot',
    source: BING_AI,
  },
  'ai-grounding': {
    meaning: () =>
      t(
        'Says whether AI answers may draw on the page. `disallowextended` allows that in Microsoft products only.',
      ),
    support: { Bing: 'yes' },
    remarks: describeStartDate,
    argument: ['allow', 'disallow', 'disallowextended'],
    onlyUnder: 'bingbot',
    source: BING_AI,
  },
  nopagereadaloud: {
    meaning: () => t('Keeps Google from reading the page aloud.'),
    support: { Google: 'yes' },
    onlyUnder: 'google',
    source: 'https://developers.google.com/search/docs/crawling-indexing/special-tags',
  },
  noai: {
    meaning: () => t('Objects to AI training on the content.'),
    support: {},
    remarks: describeUnlistedDirective,
    source: IMG2DATASET,
  },
  noimageai: {
    meaning: () => t('Objects to AI training on the images.'),
    support: {},
    remarks: describeUnlistedDirective,
    source: IMG2DATASET,
  },
  nosourceinfo: {
    meaning: () => t('Keeps Naver from showing an AI-written description of the site.'),
    support: {},
    source: 'https://searchadvisor.naver.com/guide',
  },
  noodp: {
    meaning: () =>
      t(
        'Kept the description from the Open Directory (DMOZ) out of search results. That directory closed in 2017.',
      ),
    support: { Google: 'retired' },
    dead: true,
    source: 'https://developers.google.com/search/blog/2017/06/better-snippets-for-your-users',
  },
  noydir: {
    meaning: () =>
      t(
        'Kept the description from the Yahoo Directory out of search results. That directory closed in 2014.',
      ),
    support: {},
    dead: true,
    source: 'https://wiki.whatwg.org/wiki/MetaExtensions',
  },
  noyaca: {
    meaning: () =>
      t('Kept the description from the Yandex Catalogue out of search results. That catalogue is gone.'),
    support: { Yandex: 'retired' },
    dead: true,
    source: YANDEX,
  },
  nositelinkssearchbox: {
    meaning: () => t('Hid a search box in Google results that no longer exists.'),
    support: { Google: 'retired' },
    dead: true,
    source: GOOGLE,
  },
} as const satisfies Record<string, PageDirective>;

/** By lower-case name, the commonest first. */
export const pageDirectives: ReadonlyMap<string, PageDirective> = new Map(Object.entries(table));
