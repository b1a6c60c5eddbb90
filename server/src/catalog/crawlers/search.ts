import { t, type Message } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { userAgentList } from './lists.ts';

const bing = {
  operator: 'Microsoft',
  dialect: 'bing',
  source: 'https://www.bing.com/webmasters/help/which-crawlers-does-bing-use-8c184ec0',
} as const;
const bingSearch = {
  ...bing,
  purpose: 'search',
  obeys: 'yes',
  crawlDelay: true,
  source: 'https://blogs.bing.com/webmaster/2012/05/03/to-crawl-or-not-to-crawl-that-is-bingbots-question',
} as const;
const apple = { operator: 'Apple', source: 'https://support.apple.com/en-us/119829' } as const;
const baidu = { operator: 'Baidu', source: 'https://www.baidu.com/search/robots_english.html' } as const;
const search = { purpose: 'search' } as const;
const listed = { ...search, source: userAgentList } as const;
const sogou = {
  ...search,
  operator: 'Sogou',
  source: 'http://www.sogou.com/docs/help/webmasters.htm#07',
} as const;
const coccoc = { ...search, operator: 'Cốc Cốc', source: 'http://help.coccoc.com/searchengine' } as const;
const daum = {
  ...search,
  operator: 'Daum',
  source: 'http://cs.daum.net/faq/15/4118.html?faqId=28966',
} as const;
const qwant = { ...search, operator: 'Qwant', source: 'https://help.qwant.com/' } as const;
const describeAssumedFallback = (): Message =>
  t('It is assumed to follow the rules for the main crawler of its operator.');

// prettier-ignore
export const searchCrawlers: readonly Crawler[] = [
  { name: 'Bingbot', ...bingSearch, fallbacks: ['msnbot'], main: true,
    note: () => t('It accepts a Crawl-delay of 1 to 20 seconds. Copilot has no crawler name of its own.') },
  { name: 'Applebot', ...apple, purpose: 'search', obeys: 'yes', crawlDelay: false, fallbacks: ['Googlebot'], main: true },
  { name: 'DuckDuckBot', operator: 'DuckDuckGo', purpose: 'search', obeys: 'yes', main: true,
    source: 'https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot',
    note: () => t('Most of the ordinary results on DuckDuckGo come from Bing, so the rules for Bingbot matter too.') },
  { name: 'Baiduspider', ...baidu, purpose: 'search', obeys: 'yes', main: true,
    source: 'https://ziyuan.baidu.com/college/courseinfo?id=267&page=10',
    note: () => t('Older help pages from Baidu say that the first matching rule wins, not the longest.') },
  { name: 'Slurp', operator: 'Yahoo', purpose: 'search', obeys: 'yes', crawlDelay: true, main: true,
    source: 'https://help.yahoo.com/kb/search-for-desktop/SLN22600.html',
    note: () => t('It obeys only the first group that names it. Yahoo also takes results from Bing.') },
  { name: 'msnbot', ...bingSearch,
    note: () => t('Bingbot follows the rules for this older name when no group names Bingbot.') },
  { name: 'PetalBot', operator: 'Huawei', ...search, obeys: 'yes', source: 'https://webmaster.petalsearch.com/site/petalbot',
    note: () => t('It crawls for Petal Search, and also for the assistant and AI search services of Huawei.') },
  { name: 'Yeti', operator: 'Naver', purpose: 'search', obeys: 'yes', source: 'https://searchadvisor.naver.com/guide' },
  { name: 'SeznamBot', operator: 'Seznam', purpose: 'search', obeys: 'yes',
    source: 'https://o-seznam.cz/napoveda/vyhledavani/en/crawling-control/',
    note: () => t('It reads Request-rate, where `10/1m` means ten pages a minute.') },

  { name: 'AdIdxBot', ...bing, purpose: 'ads' },
  { name: 'BingPreview', ...bing },
  { name: 'BingVideoPreview', ...bing },
  { name: 'MicrosoftPreview', ...bing },
  { name: 'msnbot-media', ...bing, ...listed },
  { name: 'Baiduspider-image', ...baidu, purpose: 'search' },
  { name: 'Baiduspider-video', ...baidu, purpose: 'search' },
  { name: 'Baiduspider-news', ...baidu, purpose: 'search' },
  { name: 'Baiduspider-render', ...baidu, ...listed, fallbacks: ['Baiduspider'], note: describeAssumedFallback },
  { name: 'DuckDuckBot-Https', operator: 'DuckDuckGo', ...listed, fallbacks: ['DuckDuckBot'], note: describeAssumedFallback },
  { name: 'Baiduspider-favo', ...baidu },
  { name: 'Baiduspider-cpro', ...baidu, purpose: 'ads' },
  { name: 'Baiduspider-ads', ...baidu, purpose: 'ads' },
  { name: 'iTMS', ...apple, purpose: 'other', obeys: 'no' },

  { name: 'Bravebot', operator: 'Brave', ...search, obeys: 'yes', source: 'https://safe.search.brave.com/help/brave-search-crawler' },
  { name: 'Sogou web spider', ...sogou },
  { name: 'Sogou spider', ...sogou },
  { name: 'Sogou inst spider', ...sogou },
  { name: 'Sogou News Spider', ...sogou },
  { name: 'Sogou Pic Spider', ...sogou },
  { name: 'Flamingo_SearchEngine', ...listed },
  { name: 'Openbot', operator: 'Openfind', ...search, source: 'http://www.openfind.com.tw/robot.html' },
  { name: 'Cliqzbot', operator: 'Cliqz', ...search, source: 'http://cliqz.com/company/cliqzbot' },
  { name: 'psbot', operator: 'Picsearch', ...search, source: 'http://www.picsearch.com/bot.html' },
  { name: 'Sosospider', operator: 'Soso', ...search, source: 'http://help.soso.com/webspider.htm' },
  { name: 'Exabot', operator: 'Dassault Systèmes', ...search, source: 'http://www.exabot.com/go/robot',
    note: () => t('Some lists give the same name, spelt ExaBot, to a crawler of the AI search company Exa.') },
  { name: '360Spider', operator: '360 Search', ...search, source: 'https://www.so.com/help/help_3_2.html' },
  { name: 'HaosouSpider', operator: '360 Search', ...search, source: 'http://www.haosou.com/help/help_3_2.html' },
  { name: 'Mail.RU_Bot', operator: 'Mail.ru', ...search, source: 'http://help.mail.ru/webmaster/indexing/robots/types_robots' },
  { name: 'YisouSpider', ...listed },
  { name: 'Gigabot', operator: 'Gigablast', ...search, source: 'http://www.gigablast.com/spider.html' },
  { name: 'Zealbot', ...listed },
  { name: 'ZyBorg', operator: 'WiseNut', ...listed },
  { name: 'coccocbot', ...coccoc },
  { name: 'coccocbot-web', ...coccoc },
  { name: 'coccocbot-image', ...coccoc },
  { name: 'YoudaoBot', operator: 'Youdao', ...search, source: 'http://youdao.com/help/webmaster/spider/' },
  { name: 'Teoma', operator: 'Ask', ...search, source: 'http://about.ask.com/en/docs/about/webmasters.shtml' },
  { name: 'Daum', ...daum },
  { name: 'Daumoa', ...daum },
  { name: 'NaverBot', operator: 'Naver', ...listed },
  { name: 'OpenindexSpider', operator: 'Openindex', ...search, source: 'http://www.openindex.io/en/webmasters/spider.html' },
  { name: 'SeekportBot', operator: 'Seekport', ...search, source: 'https://bot.seekport.com' },
  { name: 'SemanticScholarBot', operator: 'Semantic Scholar', ...search, source: 'https://www.semanticscholar.org/crawler' },
  { name: 'yacybot', ...search, source: 'http://yacy.net/bot.html' },
  { name: 'discobot', ...search, source: 'http://discoveryengine.com/discobot.html' },
  { name: 'ichiro', operator: 'goo', ...search, source: 'http://help.goo.ne.jp/help/article/1142' },
  { name: 'MojeekBot', operator: 'Mojeek', ...search, source: 'https://www.mojeek.com/bot.html' },
  { name: 'Qwantbot', ...qwant },
  { name: 'Qwantify', ...qwant },
  { name: 'Kagibot', operator: 'Kagi', ...listed },
  { name: 'AspiegelBot', ...listed },
  { name: 'Neevabot', operator: 'Neeva', ...search, source: 'https://neeva.com/neevabot' },
  { name: 'Swiftbot', operator: 'Swiftype', ...search, source: 'http://swiftype.com/swiftbot' },
  { name: 'DuckDuckGo-Favicons-Bot', operator: 'DuckDuckGo', ...listed },
];
