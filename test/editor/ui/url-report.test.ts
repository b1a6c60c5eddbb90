import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSitemap, createTempDirectory } from '../../support/directories.ts';
import { startHttpServer } from '../../support/http.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

const createRobots = (rule) => `User-agent: GPTBot\nDisallow: /\n\nUser-agent: *\n${rule}\n`;
const createUrls = (...paths) => paths.map((path) => `https://example.com${path}`);
const PATHS = ['/', '/blog/one', '/blog/two', '/blog/three', '/cart/view', '/cart/pay'];

describe('the URL report', () => {
  const editor = useWorkbench(() =>
    Workbench.open(
      createTempDirectory({
        'robots.txt': createRobots('Disallow: /cart/'),
        'sitemap.xml': createSitemap(...createUrls(...PATHS)),
        'sitemap-bad.xml': createSitemap('https://example.com/?a=1&b=2'),
        'links.csv': Buffer.from(
          'Source;Destination\r\nhttps://example.com/café;https://example.com/cart/café\r\nhttps://example.com/a;example.com/b\r\nhttps://example.com/c;https://example.com/d\r\n',
          'latin1',
        ),
      }),
      'robots.txt',
      { context: { viewport: { width: 1400, height: 900 } } },
    ),
  );
  let site;
  before(async () => (site = await startHttpServer({ '/robots.txt': 'User-agent: *\nDisallow: /live\n' })));
  after(() => site.close());
  const getPath = (name) => join(editor.vscode.directory, name);
  const assertHead = (pattern) => assertText(editor.vscode.report.locator('#head'), pattern);
  const assertCount = (pattern) => assertText(editor.vscode.report.locator('#count'), pattern);

  async function exportReport(format) {
    const { vscode } = editor;
    const name = `robots-report.${format}`;
    rmSync(getPath(name), { force: true });
    await vscode.runCommand('Notifications: Clear All Notifications');
    await vscode.report.locator(`#export-${format}`).click();
    await vscode.page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).click();
    await vscode.getNotification(name).waitFor();
    return readFileSync(getPath(name), 'utf8');
  }

  async function closeTab(name) {
    await editor.vscode.page.locator('.tab', { hasText: name }).first().click({ button: 'middle' });
  }

  it('names its list, and shows three crawlers at 1400 px', async () => {
    const { vscode } = editor;
    await vscode.getLens('Test URL').waitFor();
    await vscode.runCommand('Robots.txt: Test URL List');
    await vscode.getRow(/^\s*sitemap\.xml/).click();
    await assertHead(/Googlebot\s*2 blocked[^]*GPTBot\s*6 blocked/);
    await assertText(vscode.report.locator('#heading'), /^sitemap.xml, tested against robots.txt/);
    assert.equal(await vscode.report.locator('#head .cell').count(), 4);
    assert.ok(await vscode.report.locator('#grid').evaluate((grid) => grid.scrollWidth <= grid.clientWidth));
    await vscode.saveScreenshot('url-report');
  });

  it('hides the URLs that are allowed for one crawler, although another is blocked everywhere', async () => {
    const { report } = editor.vscode;
    await report.locator('#blocked-only').check();
    await assertCount(/^2 of 6/);
    await report.locator('#blocked-crawler').selectOption('GPTBot');
    await assertCount(/^6 of 6/);
    await report.locator('#blocked-only').uncheck();
  });

  it('keeps the selected bar when an edit moves or changes its rule', async () => {
    const { vscode } = editor;
    const selected = vscode.report.locator('#breakdown [aria-pressed=true]');
    await vscode.report.locator('#breakdown button', { hasText: '/cart/' }).click();
    await vscode.replaceLine('User-agent: GPTBot', '# AI\nUser-agent: GPTBot');
    await assertText(selected, /\/cart\/ \(line 6\)/);
    await vscode.replaceLine('Disallow: /cart/', 'Disallow: /blog/');
    await assertText(selected, /\/blog\/ \(line 6\)/);
    await assertCount(/^3 of 6/);
    await selected.click();
  });

  it('follows the disk after its robots.txt is closed unsaved, changed, deleted and recreated', async () => {
    const { vscode } = editor;
    await closeTab('robots.txt');
    await vscode.page.locator('.monaco-dialog-box .monaco-button', { hasText: "Don't Save" }).click();
    await assertHead(/Googlebot\s*2 blocked/);
    writeFileSync(getPath('robots.txt'), createRobots('Disallow: /blog/one'));
    await assertHead(/Googlebot\s*1 blocked/);
    rmSync(getPath('robots.txt'));
    await assertText(vscode.report.locator('#error'), /robots.txt does not exist/);
    assert.ok(await vscode.report.locator('#export-csv').isDisabled());
    writeFileSync(getPath('robots.txt'), createRobots('Disallow: /cart/'));
    await assertHead(/Googlebot\s*2 blocked/);
    await vscode.report.locator('#error').waitFor({ state: 'hidden' });
  });

  it('follows its list, and exports what it shows', async () => {
    writeFileSync(getPath('sitemap.xml'), createSitemap(...createUrls(...PATHS, '/cart/new')));
    await assertCount(/^7 of 7/);
    await editor.vscode.report.locator('#filter').fill('cart');
    await assertCount(/^3 of 7/);
    assert.match(
      await exportReport('csv'),
      /^\uFEFFurl,[^]*\/cart\/new,Googlebot,false,5,Disallow: \/cart\//,
    );
    const html = await exportReport('html');
    assert.match(html, /selected 3 of the 7 URLs[^]*example.com\/cart\/new/);
    assert.doesNotMatch(html, /\/blog\//);
    await editor.vscode.runCommand('View: Close All Editors');
  });

  it('asks for the column and the encoding of a table, and shows what was not tested', async () => {
    const { vscode } = editor;
    await vscode.openFile('links.csv');
    await vscode.getLine('Destination').waitFor();
    await vscode.runCommand('Robots.txt: Test URL List');
    await vscode.getRow('The open file').click();
    await vscode.getRow('windows-1252').click();
    await vscode.getRow('Destination').click();
    await assertText(vscode.report.locator('#rows'), /\/cart\/café\s*blocked/);
    await assertText(vscode.report.locator('.unread'), /were not tested: 1 \(line 3: "example.com\/b"/);
    await vscode.saveScreenshot('url-report-table');
    await vscode.runCommand('View: Close All Editors');
  });

  it('can be exported after the tab of a live file is closed', async () => {
    const { vscode } = editor;
    site.routes['/sitemap.xml'] = createSitemap(`${site.origin}/live`);
    await vscode.runCommandOnSite('Robots.txt: Open from Site', site.origin);
    await vscode.getLine('Disallow: /live').waitFor();
    await vscode.runCommand('Robots.txt: Test URL List');
    await vscode.getRow('Fetch another sitemap').click();
    await vscode.typeInQuickPick(`${site.origin}/sitemap.xml\n`);
    await assertHead(/Googlebot\s*1 blocked/);
    await closeTab('robots.txt');
    site.routes['/sitemap.xml'] = createSitemap(`${site.origin}/live`, `${site.origin}/live/new`);
    await vscode.report.locator('#reload').click();
    await assertHead(/Googlebot\s*2 blocked/);
    assert.match(await exportReport('csv'), /\/live\/new,Googlebot,false,2,Disallow: \/live/);
    await vscode.runCommand('View: Close All Editors');
  });

  it('is accompanied by findings and fixes in a sitemap', async () => {
    const { vscode } = editor;
    await vscode.openFile('sitemap-bad.xml');
    await vscode.page.locator('.squiggly-error').waitFor();
    await vscode.keyboard.press('F8');
    await vscode.keyboard.press('Control+.');
    await vscode.page.locator('.action-widget .monaco-list-row', { hasText: 'Escape every' }).waitFor();
    await vscode.saveScreenshot('sitemap-fix');
    await vscode.keyboard.press('Enter');
    await vscode.getLine('?a=1&amp;b=2').waitFor();
  });
});
