import { cpSync, readFileSync } from 'node:fs';
import { createTempDirectory, writeFiles } from '../test/support/directories.ts';
import { createArray } from '../test/support/generated.ts';
import { LanguageClient } from '../test/support/language-client.ts';
import { measureInterleaved, measureTime } from './measure.ts';
import { formatMs, printTableHead } from './table.ts';

const GENERATOR = 'app/robots.ts';
const TARGET_MS = 20;
const ROUND_COUNT = 41;

/** Each edit adds or deletes the slash of one path in the Next.js example, and waits for the diagnostics to follow. */
export async function benchGenerators(): Promise<void> {
  const printRow = printTableHead(
    'Generators',
    'Generator',
    'From opening to diagnostics',
    'From a keystroke to diagnostics',
    'Target',
  );
  const text = readFileSync(`examples-next/${GENERATOR}`, 'utf8');
  const library = readFileSync('examples-next/lib/site.ts', 'utf8');
  for (const [name, pathCount] of [
    ['The Next.js example', 0],
    ['With 300 more imported paths', 300],
  ] as const) {
    const directory = createTempDirectory();
    cpSync('examples-next', directory, { recursive: true });
    const paths = createArray(pathCount, (index: number) => `'/section-${index}/', `).join('');
    writeFiles(directory, { 'lib/site.ts': library.replace(`'/api/'`, `${paths}'/api/'`) });
    const client = await LanguageClient.start({ directory, isExtensionClient: true });
    let isValid = false;
    const waitForDiagnostics = (): Promise<unknown> =>
      client.waitForDiagnostics(
        GENERATOR,
        (codes: string[]) => codes.includes('blocked-assets') && codes.includes('missing-slash') !== isValid,
      );
    const openTime = await measureTime(() =>
      Promise.all([client.open(GENERATOR, text, 'typescript'), waitForDiagnostics()]),
    );
    const toggleSlash = (): Promise<unknown> => {
      isValid = !isValid;
      return Promise.all([
        client.change(GENERATOR, isValid ? text.replace(`'checkout/'`, `'/checkout/'`) : text),
        waitForDiagnostics(),
      ]);
    };
    const [time] = await measureInterleaved(
      [toggleSlash, () => client.waitForWorkspaceUpdate()],
      ROUND_COUNT,
    );
    printRow(
      name,
      formatMs(openTime),
      formatMs(time),
      `≤ ${TARGET_MS} ms${time > TARGET_MS ? ' MISSED' : ''}`,
    );
    client.stop();
  }
}
