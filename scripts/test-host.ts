// Runs test/editor/host inside the extension host of real VS Code: code-server where there is one, else the desktop.
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'rolldown';
import { openBrowser } from './vscode/browser.ts';
import { startCodeServer, createWorkbenchUrl } from './vscode/code-server.ts';
import { findChromium, findOrInstall } from './vscode/programs.ts';

const TIMEOUT_MS = 300_000;
const paths = {
  extensionDevelopmentPath: resolve('.'),
  extensionTestsPath: resolve('.vscode-test/host.cjs'),
};

async function runInBrowser(program: string, directory: string): Promise<number> {
  const server = await startCodeServer(program);
  const { page, close } = await openBrowser(findChromium());
  try {
    await page.exposeFunction('codeAutomationLog', (_: string, args: unknown[]) =>
      console.log(format(...args)),
    );
    await page.addInitScript('globalThis.codeAutomationExit = (code) => (globalThis.result = { code })');
    await page.goto(createWorkbenchUrl(server.url, directory, Object.entries(paths)));
    const result = await page.waitForFunction('globalThis.result', undefined, {
      timeout: TIMEOUT_MS,
      polling: 100,
    });
    return ((await result.jsonValue()) as { code: number }).code;
  } finally {
    await close();
    server.stop();
  }
}

await build({
  input: 'test/editor/host/index.ts',
  platform: 'node',
  external: ['mocha', 'vscode'],
  output: { file: paths.extensionTestsPath, format: 'cjs', codeSplitting: false },
});
const directory = realpathSync(mkdtempSync(join(tmpdir(), 'robots-txt-')));
try {
  cpSync('examples', directory, { recursive: true });
  const codeServer = !process.argv.includes('--desktop') && findChromium() && findOrInstall('code-server');
  process.exitCode = codeServer
    ? await runInBrowser(codeServer, directory)
    : await runTests({ ...paths, launchArgs: [directory, '--disable-extensions'] });
} finally {
  rmSync(directory, { recursive: true, force: true });
}
