import assert from 'node:assert/strict';
import { createPage, createSitemap, createTempDirectory } from '../../support/directories.ts';
import { assertText, repeatUntilVisible, useWorkbench, Workbench } from './workbench.ts';

const FILES = {
  '.robots-tests': '',
  'public/robots.txt': '',
  'public/admin/index.html': createPage(),
  'public/blog/post.html': createPage(),
  'public/sitemap.xml': createSitemap(),
};

describe('typing', () => {
  const editor = useWorkbench(() => Workbench.open(createTempDirectory(FILES), 'public/robots.txt'));

  /** Presses Enter after each line, while a suggestion is selected. */
  async function typeLines(lines) {
    const { vscode } = editor;
    for (const line of lines) {
      await vscode.keyboard.type(line, { delay: 30 });
      await repeatUntilVisible(
        vscode.page.locator('.suggest-widget.visible .monaco-list-row.focused'),
        async () => {
          if (!(await vscode.getSuggestion().isVisible())) await vscode.keyboard.press('Control+Space');
        },
      );
      await vscode.keyboard.press('Enter');
    }
    await assertText(
      vscode.page.locator('.statusbar-item[id="status.editor.selection"]'),
      new RegExp(`Ln ${lines.length + 1}, Col 1`),
    );
    assert.equal(await vscode.getEditorText(), `${lines.join('\n')}\n`);
  }

  it('keeps each line of a robots.txt as typed', async () => {
    await editor.vscode.getLens(/^Test URL$/).waitFor();
    await editor.vscode.page.locator('.view-lines').click();
    await typeLines([
      'User-agent: GPTBot',
      'Disallow: /',
      'User-agent: Yandex',
      'Disallow:',
      'User-agent: *',
      'Disallow: /blog/',
      'Disallow: /ad',
      'Allow: /blog/post',
      'Content-Signal: search=yes',
    ]);
  });

  it('continues from a field to a directory to a page, on Tab', async () => {
    const { vscode } = editor;
    const accept = async (label) => {
      await vscode.getSuggestion(label).and(vscode.page.locator('.focused')).waitFor();
      await vscode.keyboard.press('Tab');
    };
    await vscode.keyboard.type('Disa', { delay: 30 });
    await accept('Disallow');
    await vscode.getSuggestion('/admin/').waitFor();
    await vscode.keyboard.type('/bl', { delay: 30 });
    await accept('/blog/');
    await vscode.getSuggestion('/blog/post.html').click();
    await vscode.keyboard.type('\nSitem', { delay: 30 });
    await accept('Sitemap');
    await accept('/sitemap.xml');
    await vscode.keyboard.type('example.com');
    await vscode.getLine('example.com/sitemap.xml').waitFor();
    assert.match(
      await vscode.getEditorText(),
      /\nDisallow: \/blog\/post.html\nSitemap: https:\/\/example.com\/sitemap.xml$/,
    );
    await vscode.keyboard.press('Escape');
  });

  it('runs a lens that is clicked while it is being updated', async () => {
    const { vscode } = editor;
    for (const delay of [0, 300, 450, 600]) {
      await vscode.getLens('Search engines').waitFor();
      await vscode.getLine('Content-Signal').click();
      await vscode.keyboard.press('End');
      await vscode.keyboard.type(' ');
      await vscode.getLens('Search engines').click({ delay });
      await assertText(vscode.title, /Search engines/);
      await vscode.closeQuickPick();
    }
    assert.equal(await vscode.getNotification('command').count(), 0);
  });

  it('keeps each line of a test file as typed', async () => {
    await editor.vscode.openFile('.robots-tests');
    await typeLines([
      'robots: public/robots.txt',
      'crawler: GPTBot, Yandex',
      'blocked: /',
      'allowed: /blog/',
    ]);
  });
});
