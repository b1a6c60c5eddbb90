import { t, type Message } from '../base/message.ts';

/** The keys and values of a field that states usage preferences, as in `search=yes, ai-train=no`. */
export interface Vocabulary {
  readonly yes: string;
  readonly no: string;
  readonly keys: readonly PreferenceKey[];
  /** Keys of earlier drafts, with today's key where one means the same. */
  readonly formerKeys: ReadonlyMap<string, string | undefined>;
}

export interface PreferenceKey {
  readonly name: string;
  readonly meaning: () => Message;
  /** Where they are not yes and no. */
  readonly values?: readonly string[];
}

const describeSearch = (): Message => t('Building a search index, and showing links and short excerpts.');
const describeTraining = (): Message => t('Training or fine-tuning AI models.');
const describeAiInput = (): Message => t('Feeding the content to an AI model that writes an answer.');

export const vocabularies: Readonly<Record<'content-signal' | 'content-usage', Vocabulary>> = {
  // https://contentsignals.org/
  'content-signal': {
    yes: 'yes',
    no: 'no',
    keys: [
      { name: 'search', meaning: describeSearch },
      { name: 'ai-input', meaning: describeAiInput },
      { name: 'ai-train', meaning: describeTraining },
      {
        name: 'use',
        meaning: () => t('How far the content may be reused. Cloudflare is still testing this key.'),
        values: ['immediate', 'reference', 'full'],
      },
    ],
    formerKeys: new Map(),
  },
  // https://datatracker.ietf.org/doc/html/draft-ietf-aipref-vocab-08
  'content-usage': {
    yes: 'y',
    no: 'n',
    keys: [
      { name: 'train-ai', meaning: describeTraining },
      { name: 'ai-use', meaning: describeAiInput },
      { name: 'search', meaning: describeSearch },
    ],
    formerKeys: new Map([
      ['ai', 'train-ai'],
      ['genai', 'train-ai'],
      ['train-genai', 'train-ai'],
      ['inference', 'ai-use'],
      ['ai-output', 'ai-use'],
      ['tdm', undefined],
      ['all', undefined],
      ['bots', undefined],
    ]),
  },
};

export function getAllowedValues(vocabulary: Vocabulary, key: PreferenceKey): readonly string[] {
  return key.values ?? [vocabulary.yes, vocabulary.no];
}
