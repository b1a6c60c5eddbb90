import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Other people's data, which is not part of the project. CONTRIBUTING.md says what it holds. */
export const publicData = process.env.ROBOTS_PUBLIC_DATA;

export function describeWithPublicData(title, tests) {
  if (publicData) return describe(title, tests);
  console.log(`Skipped, as ROBOTS_PUBLIC_DATA is not set: ${title}`);
  return describe.skip(title, tests);
}

export const readPublicJson = (name) => JSON.parse(readFileSync(join(publicData, name), 'utf8'));

export const readCorpusText = (name) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(readFileSync(join(publicData, 'corpus', name)));

export const readCorpus = () =>
  readdirSync(join(publicData, 'corpus')).map((name) => ({ name, text: readCorpusText(name) }));
