import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { commitAll, createTempDirectory } from '../../support/directories.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

describe('a Next.js generator in the installed extension', () => {
  const editor = useWorkbench(() => {
    const directory = createTempDirectory({
      'lib/format.ts': 'export const format = (price: number) => price.toFixed(2);\n',
    });
    cpSync('examples-next', directory, { recursive: true });
    return Workbench.open(commitAll(directory), 'lib/format.ts', {
      settings: { 'typescript.validate.enable': false },
    });
  });

  it('starts no server for an ordinary TypeScript file', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Developer: Show Running Extensions');
    await vscode.page.locator('.runtime-extensions-editor .name', { hasText: 'Robots.txt Tools' }).waitFor();
    assert.equal(vscode.findLanguageServerPid(), undefined);
    await vscode.runCommand('View: Close Editor');
  });

  it('shows diagnostics, hovers and lenses on the source', async () => {
    const { vscode } = editor;
    await vscode.openFile('app/robots.ts');
    await assertText(vscode.getLens('In production'), /Search engines: \w+ except/);
    await assertText(vscode.getLens('Since HEAD'), /no change/);
    await assertText(await vscode.showHover(`'checkout/'`, 42, 'missing-slash'), /must start with/);
    await vscode.page.locator('.editor-actions [aria-label^="Preview robots.txt"]').waitFor();
    await vscode.saveScreenshot('generator-hover');
  });

  it('previews the text, and offers the other variant', async () => {
    const { vscode } = editor;
    await vscode.getLine('export default').click();
    await vscode.getLens('Preview robots.txt').click();
    await vscode.getLine('Disallow: /account/').waitFor();
    await vscode.getLens('Variant 1 of 2').click();
    await vscode.getRow('not production').waitFor();
    await vscode.saveScreenshot('generator-variants');
    await vscode.getRow('not production').click();
    await vscode.getLine('Disallow: /account/').waitFor({ state: 'detached' });
    await vscode.getLens('Variant 2 of 2').click();
    await vscode.getRow('==').click();
  });

  it('leads from a line of the preview to an imported constant, and follows its edits', async () => {
    const { vscode } = editor;
    await vscode.getLine('User-Agent: CCBot').click();
    await vscode.getLine('export const AI_CRAWLERS').waitFor();
    await vscode.saveScreenshot('generator-click');
    await vscode.getLine('export const AI_CRAWLERS').click();
    for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await vscode.keyboard.press(key);
    await vscode.keyboard.type(`, 'ClaudeB`, { delay: 50 });
    await vscode.getSuggestion('ClaudeBot').waitFor();
    await vscode.saveScreenshot('generator-completion');
    await vscode.getSuggestion('ClaudeBot').click();
    await vscode.getLine('User-Agent: ClaudeBot').waitFor();
    await vscode.openFile('app/robots.ts');
    await vscode.getLens('newly blocked').click();
    await assertText(vscode.getRow('newly blocked'), /ClaudeBot/);
    await vscode.closeQuickPick();
  });

  it('adds the AI policy to the list of rules', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Set AI Crawler Policy');
    await vscode.getRow('Block AI search').click();
    await vscode.page.locator('.quick-input-action', { hasText: 'OK' }).click();
    await vscode.getLine('// BEGIN AI crawler policy').waitFor();
    await vscode.getLine('User-Agent: OAI-SearchBot').waitFor();
    await vscode.saveScreenshot('generator-policy');
  });
});
