import { execSync } from 'node:child_process';
import { findChromium } from '../scripts/vscode/programs.ts';
import { Workbench } from '../test/editor/ui/workbench.ts';
import { createTempDirectory } from '../test/support/directories.ts';
import { generateMixedRules } from '../test/support/generated.ts';
import { computeMedian, measureTime } from './measure.ts';
import { formatMaxRatio, formatMs, printTableHead } from './table.ts';

const COLD_OPEN_ROUND_COUNT = 5;

/** Lets the window and its built-in extensions finish starting, so that neither server competes with them. */
const STARTUP_DELAY_MS = 5000;

/** A file named robots.txt would start the server with the window. */
const ROBOTS_FILE = 'robots.staging.txt';
const JSON_FILE = 'invalid.json';

export async function benchEditor(): Promise<void> {
  if (findChromium()) await benchColdOpen();
  else console.log('\nThere is no Chromium, so VS Code is not measured.');
}

async function benchColdOpen(): Promise<void> {
  const printRow = printTableHead(
    'Editor',
    'With no server running',
    'Time',
    "VS Code's JSON server",
    'Ratio',
    'Target',
  );
  execSync('npm run package', { stdio: 'ignore' });
  const text: string = generateMixedRules(650);
  const directory = createTempDirectory({
    'notes.md': '',
    [ROBOTS_FILE]: text.replace('\n', '\nDisallow: a\n'),
    [JSON_FILE]: JSON.stringify(text.split('\n'), undefined, 2).replace(',', ''),
  });
  const vscode = await Workbench.open(directory, 'notes.md');
  try {
    const times = { [ROBOTS_FILE]: [] as number[], [JSON_FILE]: [] as number[] };
    for (let round = 0; round < COLD_OPEN_ROUND_COUNT; round++) {
      for (const [file, results] of Object.entries(times)) results.push(await measureColdOpen(vscode, file));
    }
    const time = computeMedian(times[ROBOTS_FILE]);
    const baseline = computeMedian(times[JSON_FILE]);
    printRow(
      'From opening 650 lines to the first squiggle',
      formatMs(time),
      formatMs(baseline),
      ...formatMaxRatio(time / baseline, 1),
    );
  } finally {
    await vscode.close();
  }
}

/** Reloads the window afterwards, so that the next file meets a new extension host and no server. */
async function measureColdOpen(vscode: Workbench, file: string): Promise<number> {
  const item = vscode.page.locator('.explorer-item', { hasText: file });
  await item.waitFor();
  await vscode.page.waitForTimeout(STARTUP_DELAY_MS);
  await item.hover();
  const time = await measureTime(async () => {
    await vscode.page.mouse.down();
    await vscode.page.mouse.up();
    await vscode.page.waitForFunction("document.querySelector('.squiggly-error')");
  });
  await vscode.runCommand('View: Close All Editors');
  await vscode.page.reload();
  return time;
}
