import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateLogLines, writeLog } from '../test/support/access-logs.ts';
import { CLI } from '../test/support/command.ts';
import { createTempDirectory } from '../test/support/directories.ts';
import { generateMixedRules } from '../test/support/generated.ts';
import { publicData } from '../test/support/public-data.ts';
import { measureInterleaved, runNode, runProgram } from './measure.ts';
import { formatMinRatio, formatMs, printTableHead } from './table.ts';

const LINE_COUNT = 1_000_000;
const TARGET_RATIO = 10;
const ROUND_COUNT = 3;

export async function benchLogs(): Promise<void> {
  const directory = createTempDirectory({
    'robots.txt': `${generateMixedRules(50)}\nDisallow: /cart/\nDisallow: /*?sort=\n`,
  });
  const logs = new Map([['Generated, 40% bots', generateLogLines(LINE_COUNT)]]);
  if (publicData) logs.set('A real log, repeated', repeatLines(join(publicData, 'access-2015.log')));
  const hasGoAccess = spawnSync('goaccess', ['--version']).status === 0;
  if (!hasGoAccess) console.log('\n`goaccess` is not installed, so the comparison with it is skipped.');

  const printRow = printTableHead(
    'A million combined log lines',
    'Log',
    'Time',
    'GoAccess',
    'Speed-up',
    'Target',
  );
  for (const [index, [title, lines]] of [...logs].entries()) {
    const log = join(directory, `${index}.log`);
    writeLog(log, lines);
    const jobs = [() => runNode([CLI, 'logs', 'robots.txt', log], directory)];
    const goAccessArgs = [
      log,
      '--no-global-config',
      '--log-format=COMBINED',
      '--crawlers-only',
      '--no-progress',
      '-o',
      'report.json',
    ];
    if (hasGoAccess) jobs.push(() => runProgram('goaccess', goAccessArgs, directory));
    // No warm-up round: the log was just written, so it is in the page cache.
    const [time = NaN, goAccessTime] = await measureInterleaved(jobs, ROUND_COUNT, 0);
    const comparison =
      goAccessTime === undefined
        ? ['', '', '']
        : [formatMs(goAccessTime), ...formatMinRatio(goAccessTime / time, TARGET_RATIO)];
    printRow(title, formatMs(time), ...comparison);
  }
}

function* repeatLines(path: string): Generator<string> {
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  for (let index = 0; index < LINE_COUNT; index++) yield `${lines[index % lines.length]}\n`;
}
