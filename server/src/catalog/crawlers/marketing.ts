import { t } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { userAgentList } from './lists.ts';

const seo = { purpose: 'seo' } as const;
const ads = { purpose: 'ads' } as const;

const ahrefs = { ...seo, operator: 'Ahrefs', crawlDelay: true, source: 'https://ahrefs.com/robot/' } as const;
const semrush = { ...seo, operator: 'Semrush', source: 'https://www.semrush.com/bot/' } as const;
const moz = {
  ...seo,
  operator: 'Moz',
  source: 'https://moz.com/help/guides/moz-procedures/what-is-rogerbot',
} as const;
const sistrix = {
  ...seo,
  operator: 'SISTRIX',
  source: 'https://www.sistrix.com/tutorials/crawling-errors-in-the-optimizer/',
} as const;
const seoKicks = { ...seo, operator: 'SEOkicks', source: 'https://www.seokicks.de/robot.html' } as const;
const seobility = {
  ...seo,
  operator: 'Seobility',
  source: 'https://www.seobility.net/sites/bot.html',
} as const;
const xovi = { ...seo, operator: 'XOVI', source: 'http://www.xovi.com/bot' } as const;
const grapeshot = {
  ...ads,
  operator: 'Grapeshot',
  source: 'http://www.grapeshot.co.uk/crawler.php',
} as const;

// prettier-ignore
export const marketingCrawlers: readonly Crawler[] = [
  { name: 'AhrefsBot', ...ahrefs, obeys: 'yes' },
  { name: 'MJ12bot', operator: 'Majestic', ...seo, obeys: 'yes', source: 'http://mj12bot.com/' },
  { name: 'DataForSeoBot', operator: 'DataForSEO', ...seo, source: 'https://dataforseo.com/dataforseo-bot' },
  { name: 'SemrushBot', ...semrush, obeys: 'yes', crawlDelay: true },
  { name: 'DotBot', ...moz },
  { name: 'BLEXBot', operator: 'WebMeUp', ...seo, source: 'http://webmeup-crawler.com' },
  { name: 'xovi', ...xovi },
  { name: 'rogerbot', ...moz, obeys: 'yes' },
  { name: 'sistrix', ...sistrix },
  { name: 'SearchmetricsBot', operator: 'Searchmetrics', ...seo, source: 'https://www.searchmetrics.com/en/searchmetrics-bot/' },
  { name: 'SEOkicks-Robot', ...seoKicks },
  { name: 'LinkWalker', ...seo, source: userAgentList },
  { name: 'BacklinkCrawler', ...seo, source: 'http://www.backlinktest.com/crawler.html' },
  { name: 'SemrushBot-SI', ...semrush },
  { name: 'Barkrowler', ...seo, source: 'http://www.exensa.com/crawl' },
  { name: 'SiteAuditBot', ...semrush },
  { name: 'SemrushBot-SA', ...semrush },
  { name: 'RyteBot', operator: 'Ryte', ...seo, source: 'https://bot.ryte.com/' },
  { name: 'spbot', operator: 'SEOprofiler', ...seo, source: 'http://www.seoprofiler.com/bot' },
  { name: 'backlink-check.de', ...seo, source: 'http://www.backlink-check.de/bot.html' },
  { name: 'SEOENGBot', operator: 'SEO Engine', ...seo, source: 'http://www.seoengine.com/seoengbot.htm' },
  { name: 'Ezooms', ...seo, source: userAgentList },
  { name: 'SEOkicks', ...seoKicks },
  { name: 'AhrefsSiteAudit', ...ahrefs, obeys: 'partly',
    note: () => t('It obeys robots.txt unless a verified owner of the site turns that off.') },
  { name: 'deepcrawl', operator: 'Lumar', ...seo, source: 'https://lumar.io/spdr/' },
  { name: 'SplitSignalBot', ...semrush },
  { name: 'SemrushBot-SWA', ...semrush, obeys: 'yes' },
  { name: 'SemrushBot-OCOB', ...semrush, obeys: 'yes' },
  { name: 'SemrushBot-BA', ...semrush },
  { name: 'SemrushBot-FT', ...semrush },
  { name: 'DomainStatsBot', operator: 'DomainStats', ...seo, source: 'http://domainstats.io/our-bot' },
  { name: 'Seobility', ...seobility },
  { name: 'SeobilityBot', ...seobility },
  { name: 'MegaIndex.ru', operator: 'MegaIndex', ...seo, source: 'http://megaindex.com/crawler' },
  { name: 'SISTRIX Crawler', ...sistrix },
  { name: 'XoviBot', ...xovi },
  { name: 'serpstatbot', operator: 'Serpstat', ...seo, source: 'http://serpstatbot.com' },
  { name: 'Screaming Frog SEO Spider', operator: 'Screaming Frog', ...seo, source: 'http://www.screamingfrog.co.uk/seo-spider' },
  { name: 'linkdexbot', operator: 'Linkdex', ...seo, source: 'http://www.linkdex.com/bots/' },
  { name: 'Sitebulb', operator: 'Sitebulb', ...seo, source: 'https://sitebulb.com/' },
  { name: 'OnCrawl', operator: 'Oncrawl', ...seo, source: 'http://www.oncrawl.com' },
  { name: 'botify', operator: 'Botify', ...seo, source: userAgentList },

  { name: 'peer39_crawler', operator: 'Peer39', ...ads, source: 'https://www.peer39.com/' },
  { name: 'proximic', operator: 'Proximic', ...ads, source: 'http://www.proximic.com/info/spider.php' },
  { name: 'SirdataBot', operator: 'Sirdata', ...ads,
    source: 'https://semantic-api.docs.sirdata.net/contextual-api/contextual-api/introduction' },
  { name: 'grapeshot', ...grapeshot },
  { name: 'GrapeshotCrawler', ...grapeshot },
  { name: 'uipbot', operator: 'Semasio', ...ads, source: userAgentList },
  { name: 'weborama-fetcher', operator: 'Weborama', ...ads, source: 'http://weborama.com/' },
  { name: 'AmazonAdBot', operator: 'Amazon', ...ads, source: userAgentList },
  { name: 'facebookcatalog', operator: 'Meta', ...ads, source: 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers' },
  { name: 'CriteoBot', operator: 'Criteo', ...ads, source: 'https://www.criteo.com/' },
  { name: 'Taboolabot', operator: 'Taboola', ...ads, source: 'http://www.taboola.com' },
  { name: 'TTD-Content', operator: 'The Trade Desk', ...ads, source: 'https://www.thetradedesk.com/us/ttd-content' },
  { name: 'AudigentAdBot', operator: 'Audigent', ...ads, source: 'http://audigent.com/bot.html' },
  { name: 'adbeat_bot', operator: 'Adbeat', ...ads, source: 'https://www.adbeat.com/operation_policy' },
];
