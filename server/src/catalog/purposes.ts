import { t, type Message } from '../base/message.ts';
import type { Purpose } from './crawler.ts';

/** In the order in which they are listed. */
export const purposeLabels: Readonly<Record<Purpose, () => Message>> = {
  search: () => t('Search engines'),
  'ai-training': () => t('AI training'),
  'ai-search': () => t('AI search'),
  'user-triggered': () => t('Fetches for a user'),
  ads: () => t('Advertising'),
  seo: () => t('SEO tools'),
  social: () => t('Link previews'),
  archive: () => t('Web archives'),
  other: () => t('Other'),
};

export const purposes = Object.keys(purposeLabels) as readonly Purpose[];

/** What the AI crawler policy can block. */
export const AI_PURPOSES = [
  'ai-training',
  'ai-search',
  'user-triggered',
] as const satisfies readonly Purpose[];

export type AiPurpose = (typeof AI_PURPOSES)[number];
