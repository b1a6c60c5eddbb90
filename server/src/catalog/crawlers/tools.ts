import { t } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { aiRobotsList, badBotList, userAgentList } from './lists.ts';

// What these do with a page depends on who runs them, so none has an AI purpose.
const tool = { purpose: 'other' } as const;
const listedTool = { ...tool, source: userAgentList } as const;
const aiTool = { ...tool, source: aiRobotsList } as const;

/** Names that block lists have copied for years. Little is known of them, but they are not misspellings. */
// prettier-ignore
const blockListNames = [
  'ExtractorPro', 'LinkextractorPro', 'True_Robot', 'SiteSnagger', 'WebStripper', 'MSIECrawler', 'Teleport',
  'TeleportPro', 'WebReaper', 'Xenu', 'NPBot', 'WebSauger', 'SpankBot', 'NetAnts', 'WebAuto', 'BuiltWith',
  'WebBandit', 'JikeSpider', 'CazoodleBot', 'UnisterBot', 'Majestic12', 'WiseGuys Robot', 'arquivo.pt',
];

// prettier-ignore
export const tools: readonly Crawler[] = [
  { name: 'Scrapy', ...tool, source: 'http://scrapy.org/' },
  { name: 'WebCopier', ...listedTool },
  { name: 'Nutch', ...listedTool },
  { name: 'WebZIP', ...listedTool },
  { name: 'Offline Explorer', ...listedTool },
  { name: 'Fasterfox', ...tool, obeys: 'yes', source: 'http://skattertech.com/2006/02/how-to-block-fasterfox-requests/' },
  { name: 'larbin', ...tool, source: 'http://larbin.sourceforge.net/' },
  { name: 'Wget', ...tool, obeys: 'partly', source: 'https://github.com/mirror/wget/blob/master/src/res.c',
    note: () => t('It takes the first rule that matches, and does not understand wildcards.') },
  { name: 'HTTrack', ...listedTool },
  { name: 'libwww-perl', ...listedTool },
  { name: 'Download Ninja', ...listedTool },
  { name: 'news-please', ...tool, source: 'https://github.com/fhamborg/news-please' },
  { name: 'gsa-crawler', ...listedTool },
  { name: 'lwp-trivial', ...tool, source: 'https://metacpan.org/pod/LWP' },
  { name: 'EmailWolf', ...listedTool },
  { name: 'FirecrawlAgent', operator: 'Firecrawl', ...tool, obeys: 'yes', source: aiRobotsList },
  { name: 'BUbiNG', ...tool, source: 'http://law.di.unimi.it/BUbiNG.html' },
  { name: 'Python-urllib', ...listedTool },
  { name: 'Crawlspace', operator: 'Crawlspace', ...tool, obeys: 'yes', source: aiRobotsList },
  { name: 'bedrockbot', operator: 'Amazon', ...tool, obeys: 'yes',
    source: 'https://docs.aws.amazon.com/bedrock/latest/userguide/webcrawl-data-source-connector.html#configuration-webcrawl-connector' },
  { name: 'crawler4j', ...tool, source: 'https://github.com/yasserg/crawler4j' },
  { name: 'amazon-kendra', operator: 'Amazon', ...tool, obeys: 'yes', source: aiRobotsList },
  { name: 'ApifyBot', operator: 'Apify', ...tool, source: aiRobotsList },
  { name: 'Crawl4AI', ...tool, source: 'https://github.com/unclecode/crawl4ai' },
  { name: 'Cloudflare-AutoRAG', operator: 'Cloudflare', ...tool, obeys: 'yes', source: 'https://developers.cloudflare.com/autorag' },
  { name: 'Claude-Code', operator: 'Anthropic', ...tool, source: aiRobotsList },
  { name: 'Google-Gemini-CLI', operator: 'Google', ...aiTool },
  { name: 'Google-Firebase', operator: 'Google', ...aiTool },
  { name: 'CloudVertexBot', operator: 'Google', ...aiTool },
  { name: 'Devin', ...aiTool, obeys: 'yes' },
  { name: 'opencode', ...aiTool },
  { name: 'Lightpanda', ...aiTool },
  { name: 'ApifyWebsiteContentCrawler', operator: 'Apify', ...aiTool },
  { name: 'AddSearchBot', operator: 'AddSearch', ...aiTool },
  { name: 'amazon-QBusiness', operator: 'Amazon', ...aiTool },
  { name: 'Anomura', operator: 'Direqt', ...aiTool, obeys: 'yes' },
  { name: 'atlassian-bot', operator: 'Atlassian', ...aiTool, obeys: 'yes' },
  { name: 'KlaviyoAIBot', operator: 'Klaviyo', ...tool, obeys: 'yes', source: 'https://help.klaviyo.com/hc/en-us/articles/40496146232219' },
  ...blockListNames.map((name) => ({ name, source: badBotList })),
];
