import assert from 'node:assert/strict';
import { createTempDirectory } from '../../support/directories.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

const TEXT = 'User-agent: *\nDisalow: /cart/\nDisallow: tmp/ cache/\nDisallow: /old/\nDisallow: /old/\n';

describe('Fix All', () => {
  const editor = useWorkbench(() =>
    Workbench.open(createTempDirectory({ 'robots.txt': TEXT }), 'robots.txt'),
  );

  it('points to the preview, which lists the affected paths and applies nothing until confirmed', async () => {
    const { vscode } = editor;
    await vscode.getLens('Test URL').waitFor();
    await vscode.runCommand('Fix All');
    await vscode.getNotification('Fix All leaves the fixes').getByText('Preview These Fixes').click();
    await assertText(vscode.getRow('Apply 2 fixes'), /paths newly blocked/);
    await vscode.getRow('newly blocked: /cache/').waitFor();
    await vscode.page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await vscode.saveScreenshot('fix-all-preview');
    await vscode.closeQuickPick();
    await vscode.page.locator('.monaco-diff-editor').waitFor({ state: 'hidden' });
    assert.equal(await vscode.getEditorText(), TEXT.replace('Disallow: /old/\n', ''));
  });

  it('applies the previewed fixes from the quick fix menu', async () => {
    const { vscode } = editor;
    await vscode.getLine('Disalow').click();
    await vscode.keyboard.press('Control+.');
    await vscode.page
      .locator('.action-widget .monaco-list-row', { hasText: 'with a preview' })
      .click({ force: true });
    await vscode.getRow('Apply 2 fixes').waitFor();
    await vscode.keyboard.press('Enter');
    await vscode.page.locator('.monaco-diff-editor').waitFor({ state: 'hidden' });
    await vscode.getLine('Disallow: /cache/').waitFor();
    assert.equal(
      await vscode.getEditorText(),
      'User-agent: *\nDisallow: /cart/\nDisallow: /tmp/\nDisallow: /cache/\nDisallow: /old/\n',
    );
  });

  it('leaves one editor group, in which the AI policy counts crawlers', async () => {
    const { vscode } = editor;
    assert.equal(await vscode.page.locator('.editor-group-container').count(), 1);
    await vscode.runCommand('Robots.txt: Set AI Crawler Policy');
    await vscode.getRow('Block AI training').click();
    await vscode.page.locator('.quick-input-widget input[placeholder*="crawlers newly blocked"]').waitFor();
    await vscode.keyboard.press('Enter');
    await vscode.getLine('User-agent: GPTBot').waitFor();
  });
});
