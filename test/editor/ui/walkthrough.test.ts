import assert from 'node:assert/strict';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

/** A walkthrough focuses its step again after an animation, which closes a picker or changes the active group. */
const FOCUS_DELAY_MS = 1500;

describe('the walkthrough, with no folder open', () => {
  const editor = useWorkbench(() => Workbench.open());

  it('stays visible, and tests the file of its first step', async () => {
    const { vscode } = editor;
    const logs = [];
    vscode.page.on('console', (message) => logs.push(message.text()));
    const getButton = (text) =>
      vscode.page.locator('.getting-started-step .monaco-button:visible', { hasText: text });
    await vscode.runCommand('Welcome: Open Walkthrough...');
    await vscode.getRow('Get started with robots.txt').click();
    await getButton('Create robots.txt').waitFor();
    await vscode.page.waitForTimeout(FOCUS_DELAY_MS);
    await getButton('Create robots.txt').click();
    await vscode.getSuggestion('WordPress').waitFor();
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await vscode.keyboard.press(key);
    await vscode.getLine('Disallow: /wp-admin/').waitFor();

    await vscode.page.locator('.getting-started-step', { hasText: 'Test a URL' }).click();
    await vscode.page.waitForTimeout(FOCUS_DELAY_MS);
    await getButton('Test URL').click();
    await vscode.typeInQuickPick('/wp-admin/');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot/);
    assert.ok(await getButton('Test URL').isVisible());
    await vscode.saveScreenshot('walkthrough');
    await vscode.closeQuickPick();
    assert.deepEqual(
      logs.filter((line) => line.includes('completionEvent')),
      [],
    );
  });

  it('shows the steps for generators, sites and logs', async () => {
    const { page } = editor.vscode;
    for (const title of ['Preview a generated', 'Check the whole site', 'See what crawlers request']) {
      const step = page.locator('.getting-started-step', { has: page.locator('h3', { hasText: title }) });
      await step.click();
      await page.waitForTimeout(FOCUS_DELAY_MS);
      await step.locator('.monaco-button').first().waitFor();
    }
    await editor.vscode.saveScreenshot('walkthrough-last-step');
  });

  it('finds that file in a background tab', async () => {
    const { vscode } = editor;
    await vscode.runCommand('View: Join All Editor Groups');
    await vscode.page.locator('.tab', { hasText: /Welcome|Walkthrough/ }).click();
    await vscode.page.waitForTimeout(FOCUS_DELAY_MS);
    await vscode.runCommand('Robots.txt: Test URL');
    await vscode.typeInQuickPick('/wp-admin/');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot/);
  });
});
