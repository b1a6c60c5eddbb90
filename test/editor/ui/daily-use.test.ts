import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, copyExamples, createSitemap } from '../../support/directories.ts';
import { startHttpServer, respondWithStatus } from '../../support/http.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

const SITEMAP_URLS = Array.from(
  { length: 100_000 },
  (_, index) => `https://example.com/${index % 10 ? 'hats' : 'account'}/${index}`,
);

describe('the installed extension, by mouse and keyboard', () => {
  const files = {
    'big-sitemap.xml': createSitemap(...SITEMAP_URLS, 'https://example.com/&lt;img src=x&gt;'),
  };
  const editor = useWorkbench(() => Workbench.open(commitAll(copyExamples(files)), 'public/robots.txt'));

  it('underlines an error and explains it', async () => {
    const { vscode } = editor;
    await vscode.page.locator('.squiggly-error').first().waitFor();
    await assertText(
      await vscode.showHover('Disallow: checkout/', 13, 'missing-slash'),
      /a path must start with/,
    );
  });

  it('opens the page of a check from its code', async () => {
    const { vscode } = editor;
    await vscode.getHover('missing-slash').locator('a', { hasText: 'missing-slash' }).click();
    await vscode.report.locator('h3#missing-slash').waitFor();
    await vscode.runCommand('View: Close Editor');
    await vscode.page.locator('iframe.webview').waitFor({ state: 'detached' });
  });

  it('says in a hover what a pattern matches', async () => {
    const { vscode } = editor;
    await vscode.getLine('A small shop').click();
    await assertText(
      await vscode.showHover('Disallow: /*.pdf$', 14, 'Matches'),
      /ends in \.pdf[^]*Does not match:[^]*\/page\.pdf\?page=2/,
    );
  });

  it('gives each kind of token its own color', async () => {
    const { vscode } = editor;
    await vscode.replaceLine('Disallow: /*.pdf$', 'Disallow: /%C3*.pdf$');
    const tokens = ['Allow', 'Disallow', '*', '$', '%C3', 'https://example.com/sitemap.xml'].map((text) =>
      vscode.page.locator('.view-line span span').getByText(text, { exact: true }).last(),
    );
    const comment = vscode.getLine('A small shop').locator('span span');
    const colors = await Promise.all(
      [...tokens, comment].map((token) => token.first().evaluate((node) => node.className.split(' ')[0])),
    );
    assert.equal(new Set(colors).size, colors.length, colors.join());
    await vscode.runCommand('File: Revert File');
  });

  it('tests a URL from the lens, and explains the verdict at its rule', async () => {
    const { vscode } = editor;
    await vscode.testFromLens('https://example.com/account/orders');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot\s*Disallow: \/account\/ \(line 5\)/);
    await vscode.typeInQuickPick('/account/help.html');
    await assertText(
      vscode.getRow('Googlebot'),
      /allowed · Googlebot\s*Allow: \/account\/help.html \(line 6\)/,
    );
    await assertText(vscode.getRow('GPTBot'), /blocked/);
    await vscode.getRow('may be indexed').waitFor();
    await vscode.keyboard.press('Enter');
    await assertText(vscode.getHover('is allowed for'), /It beats Disallow: \/account\/ on line 5/);
    await vscode.keyboard.press('Escape');
  });

  it('remembers URLs, and takes any other crawler', async () => {
    const { vscode } = editor;
    await vscode.getLens('Test URL as Googlebot-Image').click();
    await vscode.getRow('/account/help.html').click();
    await assertText(vscode.getRow(/allowed|blocked/), /blocked · Googlebot-Image/);
    await vscode.page.locator('.quick-input-titlebar .codicon-robot').click();
    await assertText(vscode.title, /Test another crawler/);
    await vscode.typeInQuickPick('Mozilla/5.0 (compatible; OurMonitor/1.0)');
    await vscode.getRow('Use the typed name').click();
    await assertText(vscode.getRow('OurMonitor'), /allowed · OurMonitor/);
    await vscode.typeInQuickPick('mailto:someone');
    await assertText(vscode.getRow('No verdict'), /is not a web address/);
    await vscode.closeQuickPick();
  });

  it('keeps an open "Test URL" working when the server crashes', async () => {
    const { vscode } = editor;
    await vscode.replaceLine('Disallow: /*?sort=', 'Disallow: /unsaved');
    await vscode.testFromLens('/');
    await assertText(vscode.getRow('Googlebot'), /allowed/);
    process.kill(vscode.findLanguageServerPid(), 'SIGKILL');
    await vscode.keyboard.type('unsaved');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot\s*Disallow: \/unsaved/);
    await vscode.closeQuickPick();
    await vscode.runCommand('File: Revert File');
  });

  it('summarizes the file by purpose', async () => {
    const { vscode } = editor;
    await vscode.getLens('Search engines: open except 4 paths').click();
    await vscode.typeInQuickPick('GPTBot');
    await assertText(vscode.getRow('GPTBot'), /blocked · group GPTBot, line 16/);
    for (const filter of ['OpenAI', 'AI training']) {
      await vscode.typeInQuickPick(filter);
      await vscode.getRow('GPTBot').locator('.highlight', { hasText: filter }).waitFor();
    }
    await vscode.closeQuickPick();
  });

  it('saves a test, and shows what an edit changes and breaks', async () => {
    const { vscode } = editor;
    await vscode.testFromLens('/blog/winter-sale');
    await assertText(vscode.title, /winter-sale/);
    await vscode.getRow('Googlebot').locator('.codicon-beaker').click();
    await vscode.getNotification('Saved the test').waitFor();
    assert.match(
      readFileSync(join(vscode.directory, '.robots-tests'), 'utf8'),
      /\ncrawler: Googlebot\nallowed: \/blog\/winter-sale\n$/,
    );
    await vscode.closeQuickPick();

    await vscode.getLens('Since HEAD: no change for any crawler').waitFor();
    await vscode.replaceLine('Disallow: /blog/drafts/', 'Disallow: /blog');
    await vscode.getLens('Since HEAD: 1 path newly blocked').click();
    await assertText(
      vscode.getRow('newly blocked'),
      /newly blocked: \/blog[^]*no rule → "Disallow: \/blog" \(line 7\)/,
    );
    await vscode.closeQuickPick();

    await vscode.runCommand('Robots.txt: Run Tests');
    await vscode.page
      .locator('.test-explorer .monaco-list-row', { hasText: 'winter-sale' })
      .locator('.codicon-testing-failed-icon')
      .waitFor();
    await vscode.openFile('public/robots.txt');
    await vscode.runCommand('File: Revert File');
  });

  it('blocks AI training in one edit that can be undone', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Set AI Crawler Policy');
    await vscode.getRow('Block AI training').click();
    await vscode.page.locator('.quick-input-widget input[placeholder*="Search is not affected"]').waitFor();
    await vscode.keyboard.press('Enter');
    await vscode.getLine('BEGIN AI crawler policy').waitFor();
    await vscode.keyboard.press('Control+Home');
    await vscode.getLens('AI training: all blocked').waitFor();
    await vscode.keyboard.press('Control+Z');
    await vscode.keyboard.press('Control+Home');
    await vscode.getLens('Since HEAD: no change').waitFor();
  });

  it('reports on a sitemap of 100,000 URLs, filters it, and follows an edit', async () => {
    const { vscode } = editor;
    const { report } = vscode;
    await vscode.openFile('big-sitemap.xml');
    await vscode.getLine('/hats/1<').waitFor();
    await vscode.page.locator('.monaco-breadcrumbs', { hasText: 'big-sitemap.xml' }).waitFor();
    await vscode.runCommand('Robots.txt: Test URL List');
    await vscode.getRow('The open file').click();
    await assertText(report.locator('#head'), /Googlebot\s*10,000 blocked/);
    assert.ok((await report.locator('.row').count()) < 100);

    await report.locator('#filter').fill('<img');
    await assertText(report.locator('#rows'), /<img src=x>/);
    await report.locator('#blocked-only').check();
    await report.locator('#filter').fill('/account/999');
    await assertText(report.locator('#count'), /^11 of 100,001/);
    await report.locator('#grid').press('ArrowDown');
    await report.locator('#grid').press('Enter');
    await vscode.getHover('/account/99900 is blocked for Googlebot').waitFor();
    await vscode.keyboard.press('Escape');

    await vscode.replaceLine('Disallow: /account/', 'Disallow: /hats/');
    await assertText(report.locator('#head'), /Googlebot\s*90,000 blocked/);
    await vscode.runCommand('File: Revert File');
    await assertText(report.locator('#head'), /Googlebot\s*10,000 blocked/);
    await report.locator('#export-csv').click();
    await vscode.page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).click();
    await vscode.getNotification('robots-report.csv').waitFor();
    assert.match(
      readFileSync(join(vscode.directory, 'robots-report.csv'), 'utf8'),
      /\/account\/99990,Googlebot,false,5,Disallow: \/account\/\r\n/,
    );
    await vscode.runCommand('View: Close All Editors');
  });

  it('tests a URL from the palette with no file open', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Test URL');
    await assertText(vscode.title, /Test URL against public\/robots.txt/);
    await vscode.typeInQuickPick('catalogue.pdf');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot\s*Disallow: \/\*\.pdf\$/);
    await vscode.closeQuickPick();
  });

  it("offers the site's own sitemap, and narrows the report to a rule", async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Test URL List');
    await vscode.getRow('public/sitemap.xml').click();
    await vscode.report.locator('#breakdown button', { hasText: '/blog/drafts/' }).click();
    await assertText(vscode.report.locator('#rows'), /^\/blog\/drafts\/summer-sale.html\s*blocked[^/]*$/);
    await vscode.runCommand('View: Close All Editors');
  });

  it('tests the open page', async () => {
    const { vscode } = editor;
    await vscode.openFile('public/account/sign-in.html');
    await vscode.runCommand('Robots.txt: Test This Page');
    await assertText(vscode.getRow('noindex is hidden'), /never sees/);
    await vscode.closeQuickPick();
  });

  it('compares with a live site, and opens its file', async () => {
    const { vscode } = editor;
    const site = await startHttpServer({ '/robots.txt': 'User-agent: *\nDisallow: /only-live\n' });
    try {
      await vscode.runCommandOnSite('Robots.txt: Compare with Live Site', site.origin);
      await vscode.getRow('newly blocked: /account/').waitFor();
      await vscode.typeInQuickPick('only-live');
      await vscode.getRow('newly allowed: /only-live').waitFor();
      await vscode.closeQuickPick();

      site.routes['/robots.txt'] = respondWithStatus(503);
      await vscode.runCommand('Robots.txt: Open from Site');
      await assertText(vscode.title, /Fetch the robots.txt/);
      await vscode.keyboard.press('Enter');
      await vscode.getLens('Search engines: blocked').waitFor();
      await vscode.testFromLens('/any');
      await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot\s*status 503/);
      await vscode.closeQuickPick();
      assert.deepEqual(site.requests, ['/robots.txt', '/robots.txt']);
    } finally {
      site.close();
    }
  });
});
