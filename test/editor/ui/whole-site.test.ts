import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createPage, createTempDirectory, NOINDEX } from '../../support/directories.ts';
import { createManifest } from '../../support/sites.ts';
import { assertText, repeatUntilVisible, useWorkbench, Workbench } from './workbench.ts';

const SHOP_ROBOTS = 'User-agent: *\nDisallow: /thanks\nDisallow: /x/\n';

describe('a monorepo with four sites', () => {
  const editor = useWorkbench(() =>
    Workbench.open(
      createTempDirectory({
        'blog/hugo.toml': 'baseURL = "https://blog.example.com/"\n',
        'blog/.gitignore': 'public\n',
        'blog/public/index.html': createPage(),
        'docs/package.json': createManifest('@sveltejs/kit'),
        'docs/static/icon.png': '',
        'shop/public_html/index.html': createPage('<link rel="stylesheet" href="/x/site.css">'),
        'shop/public_html/robots.txt': SHOP_ROBOTS,
        'shop/public_html/thanks.html': NOINDEX,
        'web/package.json': createManifest('next'),
        'web/app/robots.ts': "export default () => ({ rules: { userAgent: '*', allow: '/' } });\n",
      }),
      'shop/public_html/thanks.html',
    ),
  );
  const getButton = (text) => editor.vscode.page.locator('.monaco-button:visible', { hasText: text }).first();
  const chooseSite = async (path) => {
    await editor.vscode.runCommand('Robots.txt: Create robots.txt');
    await editor.vscode.getRow(path).click();
  };

  it('fixes a hidden noindex from the page, by editing robots.txt', async () => {
    const { vscode } = editor;
    const action = vscode.page.locator('.action-widget .monaco-list-row', { hasText: 'Let crawlers see' });
    await vscode.page.locator('.squiggly-warning').waitFor();
    await vscode.keyboard.press('F8');
    await repeatUntilVisible(action, () => vscode.keyboard.press('Control+.'));
    await vscode.keyboard.press('Enter');
    await vscode.page.locator('.squiggly-warning').waitFor({ state: 'detached' });
    await vscode.openFile('shop/public_html/robots.txt');
    await vscode.getLine('Allow: /thanks$').waitFor();
  });

  it('shows a blocked stylesheet in an open page', async () => {
    const { vscode } = editor;
    await vscode.openFile('shop/public_html/index.html');
    await vscode.showHover('site.css', 32, 'blocks Googlebot from this URL');
  });

  it('leaves no directory behind when the dialog is cancelled', async () => {
    const { vscode } = editor;
    await chooseSite('blog/static/robots.txt');
    await assertText(vscode.title, /served as the root/);
    await vscode.closeQuickPick();
    // The server answers this request after the command has ended.
    await vscode.runCommand('Robots.txt: Create robots.txt');
    await vscode.getRow('blog/static/robots.txt').waitFor();
    await vscode.closeQuickPick();
    assert.ok(!existsSync(join(vscode.directory, 'blog/static')));
  });

  it('creates the file in the static directory, with the origin of the site', async () => {
    const { vscode } = editor;
    await chooseSite('blog/static/robots.txt');
    await getButton('OK').click();
    await vscode.getSuggestion('open site').click();
    await vscode.getLine('Sitemap: https://blog.example.com/sitemap.xml').waitFor();
    assert.ok(existsSync(join(vscode.directory, 'blog/static/robots.txt')));
  });

  it('writes the Sitemap line as a comment where the origin is unknown', async () => {
    const { vscode } = editor;
    await chooseSite('docs/static/robots.txt');
    await getButton('OK').click();
    await vscode.getSuggestion('open site').click();
    await vscode.getLine('# Sitemap: https://example.com/sitemap.xml').waitFor();
  });

  it('opens the generator of a site that has one', async () => {
    const { vscode } = editor;
    await chooseSite('web/app/robots.ts');
    await assertText(vscode.getNotification('already gets'), /web\/app\/robots.ts/);
    await vscode.getLine('export default').waitFor();
    await vscode.runCommand('Notifications: Clear All Notifications');
  });

  it('replaces an existing file after the confirmation, so that Undo restores it', async () => {
    const { vscode } = editor;
    await chooseSite('shop/public_html/robots.txt');
    await getButton('Create Anyway').click();
    await getButton('OK').click();
    await assertText(vscode.title, /already exists/);
    await getButton('OK').click();
    await vscode.getSuggestion('open site').waitFor();
    assert.equal(await vscode.getEditorText(), '');
    await vscode.keyboard.press('Escape');
    await vscode.keyboard.press('Control+Z');
    await vscode.getLine('Disallow: /thanks').waitFor();
  });
});
