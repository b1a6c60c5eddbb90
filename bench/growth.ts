import {
  addTestEdit,
  generateGroups,
  generateLeadingWildcards,
  generateMixedRules,
} from '../test/support/generated.ts';
import { LanguageClient } from '../test/support/language-client.ts';
import { library } from './library.ts';
import { measureInterleaved, type Job } from './measure.ts';
import { formatMaxRatio, formatMs, printTableHead } from './table.ts';

const BASE_SIZE = 1000;
const GROWTH_FACTOR = 10;
const TARGET_RATIO = 15;
const FILE = 'robots.txt';

export async function benchGrowth(): Promise<void> {
  const printRow = printTableHead('Ten times the input', 'Job', '1,000', '10,000', 'Ratio', 'Target');
  const measureGrowth = async (title: string, createJob: (size: number) => Job): Promise<void> => {
    const smallJob = createJob(BASE_SIZE);
    // Run once, the small job would leave its garbage for the large one to collect.
    const repeatSmallJob = async (): Promise<void> => {
      for (let run = 0; run < GROWTH_FACTOR; run++) await smallJob();
    };
    const [totalTime, largeTime] = await measureInterleaved([
      repeatSmallJob,
      createJob(BASE_SIZE * GROWTH_FACTOR),
    ]);
    const smallTime = totalTime / GROWTH_FACTOR;
    printRow(
      title,
      formatMs(smallTime),
      formatMs(largeTime),
      ...formatMaxRatio(largeTime / smallTime, TARGET_RATIO),
    );
  };

  const client = await LanguageClient.start({ isExtensionClient: true });
  await client.open(FILE, '');
  const features: Record<string, (text: string) => unknown> = {
    Checks: (text) => library.check(text),
    Comparison: (text) => library.diff(library.parse(text), library.parse(addTestEdit(text))),
    'Edit, then all crawlers': (text) =>
      Promise.all([
        client.change(FILE, text),
        client.sendCustomRequest('getCrawlerOverview', FILE),
        client.waitForDiagnostics(FILE),
      ]),
  };
  for (const [unit, generateText] of Object.entries({
    rules: generateMixedRules,
    'wildcard rules': generateLeadingWildcards,
    groups: generateGroups,
  })) {
    for (const [feature, runFeature] of Object.entries(features))
      await measureGrowth(`${feature}, ${unit}`, (size) => runFeature.bind(null, generateText(size)));
  }
  client.stop();
}
