import { t } from '../../base/message.ts';
import type { Crawler } from '../crawler.ts';

const docs = 'https://yandex.com/support/webmaster/en/robot-workings';

const yandex = {
  operator: 'Yandex',
  dialect: 'yandex',
  crawlDelay: false,
  source: `${docs}/check-yandex-robots`,
} as const;
const general = { ...yandex, obeys: 'yes', fallbacks: ['Yandex'] } as const;
const mustBeNamed = { ...yandex, skipsWildcard: true } as const;
const aiAnswers = {
  ...mustBeNamed,
  purpose: 'ai-search',
  obeys: 'yes',
  note: () => t('It governs whether Yandex uses a page in its AI answers.'),
} as const;

// prettier-ignore
export const yandexCrawlers: readonly Crawler[] = [
  { name: 'Yandex', ...yandex, purpose: 'search', obeys: 'yes', family: true, source: `${docs}/user-agent` },
  { name: 'YandexBot', ...general, purpose: 'search', main: true },
  { name: 'YandexImages', ...general, purpose: 'search' },
  { name: 'YandexNews', ...general, purpose: 'search' },
  { name: 'YandexVideo', ...general, purpose: 'search' },
  { name: 'YandexMedia', ...general, purpose: 'search' },
  { name: 'YandexBlogs', ...general, purpose: 'search' },
  { name: 'YandexImageResizer', ...general },
  { name: 'YandexPagechecker', ...general },
  { name: 'YandexWebmaster', ...general },

  { name: 'YandexAdditional', ...aiAnswers },
  { name: 'YandexAdditionalBot', ...aiAnswers },
  { name: 'YandexMobileBot', ...mustBeNamed },
  { name: 'YandexDirect', ...mustBeNamed, purpose: 'ads' },
  { name: 'YandexDirectDyn', ...mustBeNamed, purpose: 'ads' },
  { name: 'YandexMetrika', ...mustBeNamed },
  { name: 'YandexFavicons', ...mustBeNamed },
  { name: 'YandexCalendar', ...mustBeNamed },
  { name: 'YandexAccessibilityBot', ...mustBeNamed },
  { name: 'YandexScreenshotBot', ...mustBeNamed },
  { name: 'YandexMobileScreenShotBot', ...mustBeNamed },
  { name: 'YandexOntoDBAPI', ...mustBeNamed },
  { name: 'YandexPartner', ...mustBeNamed },
  { name: 'YandexRCA', ...mustBeNamed },
  { name: 'YandexSearchShop', ...mustBeNamed },
  { name: 'YandexTracker', ...mustBeNamed },
  { name: 'YandexVideoParser', ...mustBeNamed },
  { name: 'YaDirectFetcher', ...mustBeNamed, purpose: 'ads', obeys: 'no' },
];
