import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../../support/command.ts';
import { commitAll, createPage, createTempDirectory, writeFiles } from '../../support/directories.ts';
import { assertText, repeatUntilVisible, useWorkbench, Workbench } from './workbench.ts';

const TYPED = 'User-agent: *\nDisallow: admin/\nDisalow: /cart/\n\nUser-agent: GPTBot\nDisallow: /\n';
const FIXED = TYPED.replace(' admin', ' /admin').replace('Disalow', 'Disallow');

function createSite() {
  const directory = commitAll(
    createTempDirectory({
      'index.html': createPage(),
      'admin/index.html': createPage(),
      'blog/post.html': createPage(),
    }),
  );
  writeFiles(directory, { 'robots.txt': '' });
  return directory;
}

describe('a first robots.txt', () => {
  const editor = useWorkbench(() => Workbench.open(createSite(), 'robots.txt'));
  const readTests = () => readFileSync(join(editor.vscode.directory, '.robots-tests'), 'utf8');
  const waitForTestState = (label, state) =>
    editor.vscode.page
      .locator('.test-explorer .monaco-list-row', { hasText: label })
      .locator(`.codicon-testing-${state}-icon`)
      .waitFor();

  async function saveVerdict(url, verdict, confirmation) {
    const { vscode } = editor;
    await vscode.testFromLens(url);
    await assertText(vscode.title, new RegExp(`Test ${url} against`));
    await vscode.getRow(`${verdict} · Googlebot`).locator('.codicon-beaker').click();
    const button = vscode.page.locator('.monaco-dialog-box .monaco-button', { hasText: confirmation });
    await button.waitFor();
    await vscode.saveScreenshot(`first-${confirmation.replace(' ', '-')}`);
    await button.click();
  }

  it('is typed', async () => {
    const { vscode } = editor;
    await vscode.getLens(/^Test URL$/).waitFor();
    await vscode.page.locator('.view-lines').click();
    await vscode.keyboard.type(TYPED, { delay: 120 });
    await vscode.getLens('Test URL as GPTBot').waitFor();
    assert.equal(await vscode.getEditorText(), TYPED);
    assert.doesNotMatch(
      await (await vscode.showHover('Disallow: admin/', 12, 'missing-slash')).innerText(),
      /`/,
    );
    await vscode.saveScreenshot('first-typed');
  });

  it('is fixed', async () => {
    const { vscode } = editor;
    for (const [line, title] of [
      ['Disallow: admin/', 'Change to "/admin/"'],
      ['Disalow', '"Disallow"'],
    ]) {
      const action = vscode.page.locator('.action-widget .monaco-list-row.focused', { hasText: title });
      await repeatUntilVisible(action, async () => {
        await vscode.keyboard.press('Escape');
        await vscode.getLine(line).click();
        await vscode.keyboard.press('Control+.');
      });
      await vscode.saveScreenshot('first-fix');
      await vscode.keyboard.press('Enter');
      await vscode.getLine(line).waitFor({ state: 'detached' });
    }
    assert.equal(await vscode.getEditorText(), FIXED);
    await vscode.keyboard.press('Control+S');
    await assertText(vscode.page.locator('.statusbar-item[id="status.problems"]'), /^\s*0\s+0\s*$/);
  });

  it('is tested, and the verdict is saved in the workspace', async () => {
    await saveVerdict('/admin/', 'blocked', 'Save Test');
    await editor.vscode.getNotification('Saved the test in .robots-tests').waitFor();
    assert.equal(readTests(), 'robots: robots.txt\n\ncrawler: Googlebot\nblocked: /admin/\n');
  });

  it('is guarded: the Testing view follows a breaking edit and its repair', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Run Tests');
    await repeatUntilVisible(
      vscode.page.locator('.test-explorer .monaco-list-row', { hasText: '/admin/' }),
      () =>
        vscode.page
          .locator('.test-explorer .monaco-tl-twistie.collapsed')
          .first()
          .click({ timeout: 1000 })
          .catch(() => undefined),
    );
    await waitForTestState('/admin/', 'passed');
    await vscode.replaceLine('Disallow: /admin/', 'Disallow: /admn/');
    await waitForTestState('/admin/', 'failed');
    await vscode.saveScreenshot('first-broken');
    await vscode.replaceLine('Disallow: /admn/', 'Disallow: /admin/');
    await waitForTestState('/admin/', 'passed');
    assert.equal(await vscode.getEditorText(), FIXED);
  });

  it('is changed on purpose, and its test is updated', async () => {
    const { vscode } = editor;
    await vscode.replaceLine('Disallow: /admin/', 'Disallow: /admin/users/');
    await vscode.keyboard.press('Control+S');
    await saveVerdict('/admin/', 'allowed', 'Update Test');
    await vscode.getNotification('Updated the test').waitFor();
    await waitForTestState('allowed: /admin/', 'passed');
    assert.equal(readTests(), 'robots: robots.txt\n\ncrawler: Googlebot\nallowed: /admin/\n');
    await vscode.saveScreenshot('first-updated');
  });

  it('is guarded by the command too', async () => {
    const { directory: cwd } = editor.vscode;
    assert.equal((await runCommand(['check'], { cwd })).code, 0);
    writeFiles(cwd, { 'robots.txt': FIXED });
    assert.match((await runCommand(['check'], { cwd })).stdout, /failed-test/);
    await waitForTestState('/admin/', 'failed');
  });
});
