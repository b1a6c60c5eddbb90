import { CLI } from '../test/support/command.ts';
import { createTempDirectory } from '../test/support/directories.ts';
import { generateMixedRules, generateSite, generateUrls } from '../test/support/generated.ts';
import { measureInterleaved, runNode } from './measure.ts';
import { formatMaxRatio, formatMs, printTableHead } from './table.ts';

const URL_COUNT = 500_000;

/** Reads each line, parses it with the platform's URL parser, and prints a row for it, in chunks of 64 KB. */
const PRINT_URLS_SCRIPT = `
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
let output = '';
for await (const line of createInterface({ input: createReadStream('urls.txt') })) {
  output += 'allowed  ' + new URL(line).pathname + '  Googlebot\\n';
  if (output.length < 65536) continue;
  process.stdout.write(output);
  output = '';
}
process.stdout.write(output);`;

const READ_FILES_SCRIPT = `
  const { readdirSync, readFileSync } = require('node:fs');
  for (const entry of readdirSync('.', { recursive: true, withFileTypes: true }))
    if (entry.isFile()) readFileSync(entry.parentPath + '/' + entry.name, 'utf8');
`;

export async function benchCommand(): Promise<void> {
  const printRow = printTableHead('Command line', 'Job', 'Time', 'Baseline script', 'Ratio', 'Target');
  const compareWithScript = async (
    title: string,
    args: readonly string[],
    files: Readonly<Record<string, string>>,
    baselineArgs: readonly string[],
    target?: number,
  ): Promise<void> => {
    const directory = createTempDirectory(files);
    const [time, baseline] = await measureInterleaved([
      () => runNode([CLI, ...args], directory),
      () => runNode(baselineArgs, directory),
    ]);
    printRow(title, formatMs(time), formatMs(baseline), ...formatMaxRatio(time / baseline, target));
  };

  const smallProject = { 'robots.txt': generateMixedRules(13) };
  await compareWithScript(
    '`test` on one URL, 13 rules',
    ['test', 'robots.txt', '/a'],
    smallProject,
    ['-e', '0'],
    2,
  );
  await compareWithScript('`check` on 13 rules', ['check', 'robots.txt'], smallProject, ['-e', '0']);
  const site = generateSite(10_000);
  await compareWithScript('`check` on 10,000 pages of 9 KB', ['check'], site, ['-e', READ_FILES_SCRIPT], 7);
  const urls = `${generateUrls(URL_COUNT).join('\n')}\n`;
  for (const ruleCount of [13, 650]) {
    await compareWithScript(
      `\`test\` on 500,000 URLs, ${ruleCount} rules`,
      ['test', 'robots.txt', '--urls', 'urls.txt'],
      { 'robots.txt': generateMixedRules(ruleCount), 'urls.txt': urls, 'baseline.mjs': PRINT_URLS_SCRIPT },
      ['baseline.mjs'],
      1.5,
    );
  }
}
