import { t } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';
import { aiRobotsList, userAgentList } from './lists.ts';

const docs = 'https://developers.google.com/crawling/docs/crawlers-fetchers';

const google = { operator: 'Google', dialect: 'google', crawlDelay: false } as const;
const common = { ...google, obeys: 'yes', source: `${docs}/google-common-crawlers` } as const;
const likeGooglebot = { ...common, fallbacks: ['Googlebot'] } as const;
const special = { ...google, source: `${docs}/google-special-case-crawlers` } as const;
const mustBeNamed = { ...special, obeys: 'yes', skipsWildcard: true } as const;
const retired = { ...special, status: 'retired' } as const;
const fetcher = {
  ...google,
  purpose: 'user-triggered',
  obeys: 'no',
  source: `${docs}/google-user-triggered-fetchers`,
} as const;
const listedAssistant = {
  ...google,
  purpose: 'user-triggered',
  assistant: true,
  source: aiRobotsList,
} as const;

// prettier-ignore
export const googleCrawlers: readonly Crawler[] = [
  { name: 'Googlebot', ...common, purpose: 'search', main: true,
    note: () => t('One name covers the desktop and the phone crawler, for both Search and Discover.') },
  { name: 'Googlebot-Image', ...likeGooglebot, purpose: 'search', main: true,
    note: () => t('It also fetches the logo and the favicon that Google shows for a site.') },
  { name: 'Google-Extended', ...common, purpose: 'ai-training', controlOnly: true, main: true,
    note: () => t('It covers Gemini training and grounding. Blocking it has no effect on Google Search.') },
  { name: 'AdsBot-Google', ...mustBeNamed, purpose: 'ads' },
  { name: 'Mediapartners-Google', ...mustBeNamed, purpose: 'ads' },
  { name: 'GoogleOther', ...common, purpose: 'other',
    note: () => t('A general crawler for Google product teams. It does not follow the rules for Googlebot.') },
  { name: 'AdsBot-Google-Mobile', ...mustBeNamed, purpose: 'ads' },
  { name: 'Googlebot-News', ...likeGooglebot, purpose: 'search',
    note: () => t('It has no User-Agent header of its own, so this name never appears in server logs.') },
  { name: 'Googlebot-Video', ...likeGooglebot, purpose: 'search' },
  { name: 'Google-CloudVertexBot', ...likeGooglebot, purpose: 'other',
    note: () => t('It crawls a site when its owner asks for that, to build a Vertex AI agent.') },
  { name: 'Google-InspectionTool', ...likeGooglebot, purpose: 'other',
    note: () => t('Only the testing tools of Google Search use it.') },
  { name: 'GoogleOther-Image', ...common, purpose: 'other', fallbacks: ['GoogleOther'] },
  { name: 'GoogleOther-Video', ...common, purpose: 'other', fallbacks: ['GoogleOther'] },
  { name: 'Storebot-Google', ...google, obeys: 'partly', source: 'https://developers.google.com/crawling/docs/changelog',
    note: () => t('Since 4 December 2026 it may ignore robots.txt where a merchant agreement allows that.') },
  { name: 'APIs-Google', ...mustBeNamed, purpose: 'other' },
  { name: 'Google-Safety', ...special, purpose: 'other', obeys: 'no' },

  { name: 'Google-Agent', ...fetcher, assistant: true },
  { name: 'Google-GeminiNotebook', ...fetcher, assistant: true },
  { name: 'FeedFetcher-Google', ...fetcher },
  { name: 'Google-Read-Aloud', ...fetcher },
  { name: 'Google-CWS', ...fetcher },
  { name: 'Google-Site-Verification', ...fetcher },
  { name: 'GoogleProducer', ...fetcher },
  { name: 'Gemini-Deep-Research', ...listedAssistant },
  { name: 'GoogleAgent-Mariner', ...listedAssistant },
  { name: 'GoogleAgent-URLContext', ...listedAssistant },
  { name: 'Googlebot-IA', ...google, source: userAgentList },

  { name: 'Googlebot-Mobile', ...retired, purpose: 'search', successor: 'Googlebot' },
  { name: 'Google-NotebookLM', ...fetcher, assistant: true, status: 'retired', successor: 'Google-GeminiNotebook' },
  { name: 'AdsBot-Google-Mobile-Apps', ...retired, purpose: 'ads' },
  { name: 'Google Favicon', ...retired },
  { name: 'DuplexWeb-Google', ...retired },
  { name: 'googleweblight', ...retired },
];
