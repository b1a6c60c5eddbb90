import robotsParser from 'robots-parser';
import { createTempDirectory, writeFiles } from '../test/support/directories.ts';
import { createArray, generateMixedRules, generateSite } from '../test/support/generated.ts';
import { createPosition, LanguageClient } from '../test/support/language-client.ts';
import { measureInterleaved, measureTime } from './measure.ts';
import { formatMaxRatio, formatMs, printTableHead } from './table.ts';

const FILE = 'robots.txt';
const EDITED_LINE = 4;
const FILE_CREATED = 1;

export async function benchProtocol(): Promise<void> {
  await benchEdits();
  await benchCreatedFiles();
}

/** Each edit deletes or restores the slash of one rule. */
async function benchEdits(): Promise<void> {
  const printRow = printTableHead(
    'Protocol',
    "From an edit to the line's diagnostic",
    'Time',
    "robots-parser's parse",
    'Ratio',
    'Target',
  );
  for (const [size, text, roundCount, target] of [
    ['650 rules', generateMixedRules(650), 41, undefined],
    ['500 KiB', generateMixedRules(17_400), 21, 1],
  ] as const) {
    const client = await LanguageClient.start({
      directory: createTempDirectory({ [FILE]: text }),
      isExtensionClient: true,
    });
    await client.open(FILE, text);
    await client.waitForWorkspaceUpdate();
    let isValid = true;
    const toggleSlash = (): Promise<void> => {
      isValid = !isValid;
      const range = { start: createPosition(EDITED_LINE, 10), end: createPosition(EDITED_LINE, 11) };
      return client.change(FILE, isValid ? '/' : 'x', range);
    };
    const waitForDiagnostic = (): Promise<unknown> =>
      client.waitForDiagnostics(FILE, (codes: string[]) => codes.includes('missing-slash') !== isValid);
    const [time, , baseline] = await measureInterleaved(
      [
        () => Promise.all([toggleSlash(), waitForDiagnostic()]),
        // The baseline must not compete with the checks that the edit scheduled.
        () => client.waitForWorkspaceUpdate(),
        () => robotsParser('https://example.com/robots.txt', text),
      ],
      roundCount,
    );
    printRow(size, formatMs(time), formatMs(baseline), ...formatMaxRatio(time / baseline, target));
    client.stop();
  }
}

/** The stall is the slowest of the requests that are sent back to back until the update has ended. */
async function benchCreatedFiles(): Promise<void> {
  const printRow = printTableHead(
    'File events',
    '3,000 files created beside 10,000 pages',
    'Longest stall',
    'Target',
  );
  const site = { ...generateSite(10_000), '.gitignore': 'build/\n' };
  const client = await LanguageClient.start({
    directory: createTempDirectory(site),
    isExtensionClient: true,
  });
  await client.open(FILE, site[FILE]);
  await client.waitForWorkspaceUpdate();
  for (const [name, directory] of [
    ['In a new git-ignored directory', 'build/1'],
    ['In the site', 'assets'],
  ] as const) {
    const paths: string[] = createArray(3000, (index: number) => `${directory}/${index % 100}/${index}.js`);
    writeFiles(client.directory, Object.fromEntries(paths.map((path) => [path, ''])));
    const changes = paths.map((path) => ({ uri: client.getUri(path), type: FILE_CREATED }));
    const state = { isUpdated: false };
    void client.waitForWorkspaceUpdate().then(() => (state.isUpdated = true));
    await client.notify('workspace/didChangeWatchedFiles', { changes });
    let stall = 0;
    while (!state.isUpdated) {
      const requestHover = (): Promise<unknown> =>
        client.sendDocumentRequest('hover', FILE, { position: createPosition(0, 1) });
      stall = Math.max(stall, await measureTime(requestHover));
    }
    printRow(name, formatMs(stall), `≤ 100 ms${stall > 100 ? ' MISSED' : ''}`);
  }
  client.stop();
}
