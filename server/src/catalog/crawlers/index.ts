import type { Crawler } from '../crawler.ts';
import { aiCrawlers } from './ai.ts';
import { googleCrawlers } from './google.ts';
import { marketingCrawlers } from './marketing.ts';
import { otherCrawlers } from './other.ts';
import { searchCrawlers } from './search.ts';
import { tools } from './tools.ts';
import { yandexCrawlers } from './yandex.ts';

/** Every known crawler. Completion keeps this order, so each table puts its commonest names first. */
export const crawlers: readonly Crawler[] = [
  ...googleCrawlers,
  ...searchCrawlers,
  ...yandexCrawlers,
  ...aiCrawlers,
  ...marketingCrawlers,
  ...otherCrawlers,
  ...tools,
];
