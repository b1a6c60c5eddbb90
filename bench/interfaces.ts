import { execSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { findChromium } from '../scripts/vscode/programs.ts';
import { Workbench } from '../test/editor/ui/workbench.ts';
import { CLI, runCommand } from '../test/support/command.ts';
import { createTempDirectory } from '../test/support/directories.ts';
import { startHttpServer } from '../test/support/http.ts';
import { LanguageClient } from '../test/support/language-client.ts';
import { FEATURES, type Feature, type Files } from './features.ts';
import { computeMedian, measureTime } from './measure.ts';
import { formatNumber, printTableHead } from './table.ts';

const GROWTH_FACTOR = 10;
const ROUND_COUNT = 3;

interface Input {
  readonly size: number;
  readonly files: Files;
  readonly directory: string;
  readonly origin: string;
}

/** The time of one run with cold caches. Undefined if the interface lacks the feature. */
type Measure = (feature: Feature, input: Input) => Promise<number | undefined>;

const measureCommand: Measure = async ({ command }, { directory, origin, size }) =>
  command &&
  measureTime(async () => {
    const { code, stderr } = await runCommand(command(origin, size), { cwd: directory });
    if (code > 1) throw new Error(`The command exited with ${code}: ${stderr}`);
  });

const measureProtocol: Measure = async ({ protocol }, { directory }) => {
  if (!protocol) return undefined;
  const client = await LanguageClient.start({ directory });
  return measureTime(() => protocol(client)).finally(() => client.stop());
};

const measureMcp: Measure = async ({ mcp }, { directory }) => {
  if (!mcp) return undefined;
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', directory] }),
  );
  return measureTime(async () => {
    const result = await client.callTool({ name: mcp[0], arguments: mcp[1] });
    if (result.isError) throw new Error(`${mcp[0]} failed: ${JSON.stringify(result.content)}`);
  }).finally(() => client.close());
};

const measureLibrary: Measure = async ({ library }, { files }) =>
  library && measureTime(() => library(files));

const measureEditor: Measure = async ({ editor }, { directory }) => {
  if (!editor || !findChromium()) return undefined;
  const vscode = await Workbench.open(directory, editor.file);
  try {
    await editor.start(vscode);
    return await measureTime(() => editor.finish(vscode));
  } finally {
    await vscode.close();
  }
};

/** With the number of rounds. A window of VS Code takes ten seconds to start. */
const INTERFACES: Readonly<Record<string, readonly [Measure, number]>> = {
  'Command line': [measureCommand, ROUND_COUNT],
  Protocol: [measureProtocol, ROUND_COUNT],
  MCP: [measureMcp, ROUND_COUNT],
  Library: [measureLibrary, ROUND_COUNT],
  Editor: [measureEditor, 1],
};

export async function benchInterfaces(): Promise<void> {
  execSync('npm run package', { stdio: 'ignore' });
  const title = 'Milliseconds at the usual size / at ten times it';
  const printRow = printTableHead(title, 'Feature', 'Usual size', ...Object.keys(INTERFACES));
  for (const feature of FEATURES) {
    const usualTimes = await measureFeature(feature, feature.size);
    const largeTimes = await measureFeature(feature, feature.size * GROWTH_FACTOR);
    const cells = usualTimes.map((time, index) =>
      Number.isNaN(time) ? '' : `${formatNumber(time)} / ${formatNumber(largeTimes[index] ?? NaN)}`,
    );
    printRow(feature.title, formatNumber(feature.size), ...cells);
  }
}

/** One time for each interface, NaN where it lacks the feature. */
async function measureFeature(feature: Feature, size: number): Promise<number[]> {
  const { origin, routes, close } = await startHttpServer({});
  const files = feature.generateFiles(size, origin);
  const directory = createTempDirectory(files);
  for (const [path, text] of Object.entries(files)) routes[`/${path.replace(/^index\.html$/, '')}`] = text;
  const medians: number[] = [];
  try {
    for (const [measure, roundCount] of Object.values(INTERFACES)) {
      const times: number[] = [];
      for (let round = 0; round < roundCount; round++)
        times.push((await measure(feature, { size, files, directory, origin })) ?? NaN);
      medians.push(computeMedian(times));
    }
  } finally {
    close();
  }
  return medians;
}
