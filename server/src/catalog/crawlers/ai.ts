import { t, type Message } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { aiRobotsList, userAgentList } from './lists.ts';

// "Set AI Crawler Policy" blocks whatever has one of these three, so a row takes one only where its source
// says so. A crawler that also feeds ordinary search or link previews belongs in another table.
const training = { purpose: 'ai-training' } as const;
const aiSearch = { purpose: 'ai-search' } as const;
const assistant = { purpose: 'user-triggered', assistant: true } as const;

const mayIgnore = {
  obeys: 'partly',
  note: () => t('It fetches a page when a person asks for it, and may then ignore robots.txt.'),
} as const;
const describeCohereName = (): Message =>
  t('Many block lists have this name, but Cohere lists no active crawler.');

const openAi = { operator: 'OpenAI', source: 'https://developers.openai.com/api/docs/bots' } as const;
const anthropic = {
  operator: 'Anthropic',
  source: 'https://support.claude.com/en/articles/8896518',
} as const;
const claude = { ...anthropic, obeys: 'yes', crawlDelay: true } as const;
const perplexity = {
  operator: 'Perplexity',
  source: 'https://docs.perplexity.ai/docs/resources/perplexity-crawlers',
} as const;
const meta = {
  operator: 'Meta',
  source: 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers',
} as const;
const amazon = {
  operator: 'Amazon',
  crawlDelay: false,
  source: 'https://developer.amazon.com/amazonbot',
} as const;
const mistral = { operator: 'Mistral AI', obeys: 'yes', source: 'https://docs.mistral.ai/robots' } as const;
const ai2 = { operator: 'Ai2', source: 'https://allenai.org/crawler' } as const;
const listed = { source: aiRobotsList } as const;
const webz = {
  operator: 'Webz.io',
  note: () => t('Webz.io sells what it gathers, for AI training among other uses.'),
} as const;
const omgili = {
  ...webz,
  obeys: 'yes',
  source: 'https://webz.io/blog/web-data/what-is-the-omgili-bot-and-why-is-it-crawling-your-website/',
} as const;

// prettier-ignore
export const aiCrawlers: readonly Crawler[] = [
  { name: 'GPTBot', ...openAi, ...training, obeys: 'yes', main: true },
  { name: 'ClaudeBot', ...claude, ...training, main: true },
  { name: 'CCBot', operator: 'Common Crawl', ...training, obeys: 'yes', crawlDelay: true, main: true,
    source: 'https://commoncrawl.org/faq',
    note: () => t('It builds an open archive of the web, which is used for research as well as for AI training.') },
  { name: 'Applebot-Extended', operator: 'Apple', ...training, obeys: 'yes', controlOnly: true, main: true,
    source: 'https://support.apple.com/en-us/119829',
    note: () => t('Blocking it has no effect on search results from Apple.') },
  { name: 'Meta-ExternalAgent', ...meta, ...training, obeys: 'yes', main: true },
  { name: 'Bytespider', operator: 'ByteDance', ...training, main: true,
    source: 'https://zhanzhang.toutiao.com/docs/intro/26899',
    note: () => t('ByteDance says that it crawls for Toutiao search. Others report that it gathers training data and ignores robots.txt.') },
  { name: 'Amazonbot', ...amazon, ...training, obeys: 'yes', main: true,
    note: () => t('It crawls for Amazon products in general, and what it fetches may be used to train AI models.') },
  { name: 'OAI-SearchBot', ...openAi, ...aiSearch, obeys: 'yes', main: true,
    note: () => t('The rules for GPTBot do not apply to it. A change takes about 24 hours to reach it.') },
  { name: 'Claude-SearchBot', ...claude, ...aiSearch, main: true },
  { name: 'PerplexityBot', ...perplexity, ...aiSearch, obeys: 'yes', main: true },
  { name: 'ChatGPT-User', ...openAi, ...assistant, ...mayIgnore, main: true },
  { name: 'Claude-User', ...claude, ...assistant, main: true },
  { name: 'Perplexity-User', ...perplexity, ...assistant, obeys: 'no', main: true },
  { name: '__usage_ai-training', ...training, skipsWildcard: true, controlOnly: true,
    source: 'https://datatracker.ietf.org/doc/draft-kelley-aipref-training-preference-signal/',
    note: () => t('A draft standard for telling every operator which paths may be used for AI training. Anthropic began to support it on 30 October 2026; Microsoft starts on 1 February 2027, and Google aims for early 2027.') },

  { name: 'cohere-ai', operator: 'Cohere', ...assistant, source: 'https://docs.cohere.com/docs/cohere-web-crawlers',
    note: describeCohereName },
  { name: 'FacebookBot', ...meta, ...training, obeys: 'yes', source: 'https://developers.facebook.com/docs/sharing/bot/',
    note: () => t('It gathers training data for speech recognition. Link previews come from facebookexternalhit.') },
  { name: 'omgili', ...omgili, ...training },
  { name: 'omgilibot', ...omgili, ...training },
  { name: 'Diffbot', operator: 'Diffbot', purpose: 'other', obeys: 'partly', crawlDelay: true,
    source: 'https://www.diffbot.com/docs/crawl/faq/robots-txt',
    note: () => t('It builds a knowledge graph. It obeys robots.txt by default, but customers can turn that off.') },
  { name: 'YouBot', operator: 'You.com', ...aiSearch, obeys: 'yes', crawlDelay: true, source: 'https://you.com/docs/youbot' },
  { name: 'AI2Bot', ...ai2, ...training },
  { name: 'Meta-ExternalFetcher', ...meta, ...assistant, ...mayIgnore },
  { name: 'Meta-WebIndexer', ...meta, ...aiSearch, obeys: 'yes' },
  { name: 'DuckAssistBot', operator: 'DuckDuckGo', ...aiSearch, obeys: 'yes',
    source: 'https://duckduckgo.com/duckduckgo-help-pages/results/duckassistbot',
    note: () => t('A change takes 72 hours to reach it.') },
  { name: 'MistralAI-User', ...mistral, ...assistant },
  { name: 'MistralAI-Index', ...mistral, ...aiSearch },
  { name: 'MistralAI-Training', ...mistral, ...training },
  { name: 'Amzn-SearchBot', ...amazon, ...aiSearch, obeys: 'yes',
    note: () => t('Where no group names it, it follows the rules given to other search crawlers. Amazon does not say which.') },
  { name: 'Amzn-User', ...amazon, ...assistant, ...mayIgnore },
  { name: 'OAI-AdsBot', ...openAi, purpose: 'ads' },
  { name: 'Meta-ExternalAds', ...meta, purpose: 'ads', obeys: 'yes' },

  { name: 'TikTokSpider', operator: 'ByteDance', ...training, ...listed,
    note: () => t('Public lists link it to AI training, and one of them to link previews as well.') },
  { name: 'Timpibot', operator: 'Timpi', ...training, ...listed,
    note: () => t('It builds a search index, whose data is reported to be offered for AI training.') },
  { name: 'FriendlyCrawler', ...training, ...listed },
  { name: 'img2dataset', ...training, source: 'https://github.com/rom1504/img2dataset',
    note: () => t('A tool that anyone can run to download images. It reads noai and noimageai in X-Robots-Tag.') },
  { name: 'VelenPublicWebCrawler', operator: 'Velen', ...training, obeys: 'yes', source: 'https://velen.io' },
  { name: 'cohere-training-data-crawler', operator: 'Cohere', ...training, ...listed, note: describeCohereName },
  { name: 'Webzio-Extended', ...webz, ...training, ...listed },
  { name: 'ICC-Crawler', operator: 'NICT', ...training, obeys: 'yes', source: 'http://ucri.nict.go.jp/en/icccrawler.html' },
  { name: 'Ai2Bot-Dolma', ...ai2, ...training },
  { name: 'PanguBot', operator: 'Huawei', ...training, ...listed },
  { name: 'ISSCyberRiskCrawler', operator: 'ISS-Corporate', ...training, ...listed },
  { name: 'Kangaroo Bot', operator: 'Kangaroo LLM', ...training, source: 'https://kangaroollm.com.au/kangaroo-bot/' },
  { name: 'Cotoyogi', operator: 'ROIS', ...training, obeys: 'yes', source: 'https://ds.rois.ac.jp/en_center8/en_crawler/' },
  { name: 'DeepSeekBot', operator: 'DeepSeek', ...training, ...listed },
  { name: 'Factset_spyderbot', operator: 'FactSet', ...training, ...listed },
  { name: 'SBIntuitionsBot', operator: 'SB Intuitions', ...training, obeys: 'yes', source: 'https://www.sbintuitions.co.jp/en/bot/' },
  { name: 'Brightbot', operator: 'Bright Data', ...training, source: 'https://brightdata.com/brightbot' },
  { name: 'Sidetrade indexer bot', operator: 'Sidetrade', ...training, ...listed },
  { name: 'Linguee Bot', operator: 'Linguee', ...training, source: 'http://www.linguee.com/bot' },
  { name: 'ChatGLM-Spider', ...training, source: userAgentList },
  { name: 'LAIONDownloader', operator: 'LAION', ...training, obeys: 'no', source: 'https://laion.ai/faq/' },

  { name: 'iaskspider', operator: 'iAsk', ...aiSearch, ...listed },
  { name: 'Andibot', operator: 'Andi', ...aiSearch, ...listed },
  { name: 'PhindBot', operator: 'Phind', ...aiSearch, ...listed },
  { name: 'ExaSearchBot', operator: 'Exa', ...aiSearch, ...listed },
  { name: 'TavilyBot', operator: 'Tavily', ...aiSearch, ...listed },
  { name: 'LinerBot', operator: 'Liner', ...aiSearch, source: 'https://docs.getliner.com/docs/linerbot' },
  { name: 'LinkupBot', operator: 'Linkup', ...aiSearch, source: 'https://linkup.so/bot' },
  { name: 'ShapBot', operator: 'Parallel', ...aiSearch, obeys: 'yes', source: 'https://docs.parallel.ai/features/crawler' },
  { name: 'TerraCotta', operator: 'Ceramic AI', ...aiSearch, obeys: 'yes', source: 'https://github.com/CeramicTeam/CeramicTerracotta' },
  { name: 'Terra Cotta', operator: 'Ceramic AI', ...aiSearch, ...listed },
  { name: 'AIWebIndex', operator: 'Lyrenth', ...aiSearch, ...listed },
  { name: 'AzureAI-SearchBot', ...aiSearch, ...listed },
  { name: 'Channel3Bot', ...aiSearch, ...listed },
  { name: 'HenkBot', operator: 'Valyu', ...aiSearch, ...listed },
  { name: 'QueritBot', operator: 'Querit', ...aiSearch, ...listed },
  { name: 'Querit-SearchBot', operator: 'Querit', ...aiSearch, ...listed },
  { name: 'ZanistaBot', ...aiSearch, ...listed },

  { name: 'NovaAct', operator: 'Amazon', ...assistant, ...listed },
  { name: 'Kimi-User', operator: 'Moonshot AI', ...assistant, ...listed },
  { name: 'Manus-User', operator: 'Butterfly Effect', ...assistant, ...listed },
  { name: 'Shap-User', operator: 'Parallel', ...assistant, ...listed },
  { name: 'kagi-fetcher', operator: 'Kagi', ...assistant, ...listed },
  { name: 'TongyiBot', operator: 'Alibaba', ...assistant, ...listed },
  { name: 'YiyanBot', operator: 'Baidu', ...assistant, ...listed },
  { name: 'ChatGPT Agent', operator: 'OpenAI', ...assistant, ...listed },
  { name: 'AI2Bot-DeepResearchEval', operator: 'Ai2', ...assistant, ...listed },
  { name: 'AmazonBuyForMe', operator: 'Amazon', ...assistant, ...listed },
  { name: 'bigsur.ai', operator: 'Big Sur AI', ...assistant, ...listed },
  { name: 'GeistHaus-PageFetcher', operator: 'GeistHaus', ...assistant, ...listed },
  { name: 'Mozilla-Tabstack', operator: 'Mozilla', ...assistant, obeys: 'yes',
    source: 'https://docs.tabstack.ai/trust/controlling-access' },
  { name: 'NotebookLM', ...assistant, ...listed },
  { name: 'Poggio-Citations', operator: 'Poggio', ...assistant, ...listed },
  { name: 'TwinAgent', operator: 'Twin', ...assistant, ...listed },
  { name: 'UseAI', operator: 'Use AI', ...assistant, ...listed },

  { name: 'anthropic-ai', ...anthropic, ...training, status: 'retired', successor: 'ClaudeBot' },
  { name: 'Claude-Web', ...anthropic, status: 'retired', successor: 'ClaudeBot' },
];
