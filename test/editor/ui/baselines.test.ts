import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  commitAll,
  createDisallowRobots,
  createTempDirectory,
  writeFiles,
} from '../../support/directories.ts';
import { respondWithStatus, startHttpServer } from '../../support/http.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

function createRepository() {
  const directory = createTempDirectory({
    '.gitignore': 'dist\n',
    'shared/rules.txt': createDisallowRobots('/linked'),
    'old/robots.txt': createDisallowRobots('/moved'),
  });
  for (const name of ['linked', 'moved']) mkdirSync(join(directory, name));
  symlinkSync('../shared/rules.txt', join(directory, 'linked/robots.txt'));
  commitAll(directory);
  execFileSync('git', ['mv', 'old/robots.txt', 'moved/robots.txt'], { cwd: directory });
  writeFiles(directory, { 'added/robots.txt': createDisallowRobots('/added') });
  return directory;
}

describe('baselines and live files', () => {
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  const editor = useWorkbench(() =>
    Workbench.open(createRepository(), 'linked/robots.txt', { trust: true, settings }),
  );

  it('compares a symbolic link with its target in HEAD, once the workspace is trusted', async () => {
    const { vscode } = editor;
    await vscode.getLens('Since last save: no change').waitFor();
    await vscode.runCommand('Workspaces: Manage Workspace Trust');
    await vscode.page
      .locator('.workspace-trust-buttons .monaco-button', { hasText: /^Trust\b(?! Parent)/ })
      .first()
      .click();
    await vscode.page
      .locator('.statusbar-item', { hasText: 'Restricted Mode' })
      .waitFor({ state: 'detached' });
    await vscode.keyboard.press('Escape');
    await vscode.openFile('linked/robots.txt');
    await vscode.getLens('Since HEAD: no change').waitFor();
  });

  it('follows a file that was moved', async () => {
    await editor.vscode.openFile('moved/robots.txt');
    await editor.vscode.replaceLine('Disallow: /moved', 'Disallow: /moved/');
    await editor.vscode.getLens(/^Since HEAD: 1 path newly allowed[^(]*$/).waitFor();
  });

  it('compares a new file with no file', async () => {
    await editor.vscode.openFile('added/robots.txt');
    await editor.vscode.getLens(/^Since HEAD: 1 path newly blocked.* \(new file\)$/).waitFor();
  });

  it('shows the host, status and redirects of a live file, and no problems of an earlier fetch', async () => {
    const { vscode } = editor;
    const problems = vscode.page.locator('.statusbar-item[id="status.problems"]');
    const site = await startHttpServer({
      '/robots.txt': respondWithStatus(301, { location: '/new.txt' }),
      '/new.txt': respondWithStatus(500),
    });
    try {
      await vscode.runCommandOnSite('Robots.txt: Open from Site', site.origin);
      await vscode
        .getLens(`${new URL(site.origin).host} · status 500 · redirected to ${site.origin}/new.txt`)
        .waitFor();
      await vscode.getLine('new.txt answered with status 500').waitFor();
      await assertText(problems, /^\s*1\s+0/);
      await vscode.saveScreenshot('live-500');

      site.routes['/robots.txt'] = 'User-agent: *\nDisallow: a\nDisallow: b\n';
      await vscode.getLens('status 500').click();
      await vscode.getLens(/status 200$/).waitFor();
      await assertText(problems, /^\s*2\s+0/);
      await vscode.runCommand('View: Close Editor');
      await assertText(problems, /^\s*0\s+0/);
    } finally {
      site.close();
    }
  });

  it('remembers an address that could not be fetched', async () => {
    const { vscode } = editor;
    const site = await startHttpServer({});
    site.close();
    await vscode.runCommandOnSite('Robots.txt: Compare with Live Site', site.origin);
    await vscode.getNotification('Could not fetch').waitFor();
    await vscode.runCommand('Robots.txt: Compare with Live Site');
    await assertText(vscode.title, /Fetch the robots.txt/);
    assert.equal(await vscode.input.inputValue(), site.origin);
  });
});
