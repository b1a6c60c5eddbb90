import { createRequire } from 'node:module';
import robotsParser from 'robots-parser';
import type * as Library from '../server/src/index.ts';
import { generateLeadingWildcards, generateMixedRules, createArray } from '../test/support/generated.ts';
import { readCorpus, publicData } from '../test/support/public-data.ts';
import { measureInterleaved } from './measure.ts';
import { formatMaxRatio, formatMs, formatNumber, printTableHead } from './table.ts';

/** The bundle that users get, not the source. */
export const library = createRequire(import.meta.url)('../dist/index.js') as typeof Library;

const ORIGIN = 'https://example.com';
const CRAWLER = 'Googlebot';
const SMALL_FILE_LENGTH = 30_000;

interface Sample {
  readonly text: string;
  readonly urls: readonly string[];
  readonly ruleCount: number;
}

/** Half of the URLs are made from the file's own rules, and half are ordinary ones that few rules match. */
function createSample(text: string): Sample {
  const patterns = Array.from(text.matchAll(/^(?:dis)?allow: *([/*][^\s#]*)/gim), (match) => match[1]);
  const urls = createArray(200, (index: number) => {
    const pattern = index % 2 === 0 && patterns[(index * 7919) % patterns.length];
    const path = pattern
      ? pattern.replaceAll('*', 'page').replace(/\$$/, '')
      : `articles/${index}/some-title?ref=feed`;
    return `${ORIGIN}/${path.replace(/^\/+/, '')}`;
  });
  return { text, urls, ruleCount: patterns.length };
}

function generateTexts(): string[] {
  return [
    ...createArray(60, (index: number) => generateMixedRules(2 + Math.floor(index ** 3 / 300))),
    generateMixedRules(5000),
    generateLeadingWildcards(1800),
  ];
}

export async function benchLibrary(): Promise<void> {
  const title = `Library, on ${publicData ? 'real' : 'generated'} files`;
  const printRow = printTableHead(title, 'Job', 'Time', 'Baseline', 'Ratio', 'Target');
  const texts: string[] = publicData ? readCorpus().map(({ text }) => text) : generateTexts();
  for (const [name, subset] of [
    ['files', texts],
    ['files under 30 KB', texts.filter((text) => text.length < SMALL_FILE_LENGTH)],
  ] as const) {
    const [time, baseline] = await measureInterleaved([
      () => subset.forEach((text) => library.check(text)),
      () => subset.forEach((text) => robotsParser(`${ORIGIN}/robots.txt`, text)),
    ]);
    printRow(
      `All checks, ${subset.length} ${name}`,
      formatMs(time),
      formatMs(baseline),
      ...formatMaxRatio(time / baseline, 4),
    );
  }

  const samples = texts.map(createSample);
  for (const [name, subset, target] of [
    ['under 1,000 rules', samples.filter(({ ruleCount }) => ruleCount < 1000), 2.5],
    ['1,000 rules and more', samples.filter(({ ruleCount }) => ruleCount >= 1000), 5],
  ] as const) {
    const files = subset.map(({ text, urls }) => ({ urls, robots: library.parse(text) }));
    const [time, baseline] = await measureInterleaved([
      () => files.forEach(({ urls, robots }) => urls.forEach((url) => robots.test(url, CRAWLER))),
      () => files.forEach(({ urls }) => urls.forEach((url) => new URL(url).pathname)),
    ]);
    const urlCount = files.flatMap(({ urls }) => urls).length;
    const formatPerUrl = (totalMs: number): string => `${formatNumber((1000 * totalMs) / urlCount)} µs`;
    printRow(
      `A verdict, ${name}`,
      formatPerUrl(time),
      formatPerUrl(baseline),
      ...formatMaxRatio(time / baseline, target),
    );
  }
}
