import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  copyExamples,
  createDisallowRobots,
  createPage,
  createSitemap,
  NOINDEX,
} from '../../support/directories.ts';
import { respondWithRedirect, startHttpServer } from '../../support/http.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

describe('reports on a site, in VS Code', () => {
  let site;
  before(async () => {
    site = await startHttpServer({
      '/robots.txt': createDisallowRobots('/private/'),
      '/': createPage(),
      '/old': respondWithRedirect('/new'),
      '/new': NOINDEX,
    });
    site.routes['/sitemap.xml'] = createSitemap(
      ...['/', '/old', '/new', '/gone', '/private/a'].map((path) => site.origin + path),
    );
  });
  after(() => site.close());
  const session = useWorkbench(() => Workbench.open(copyExamples(), 'public/robots.txt'));
  const getReport = () => session.vscode.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  afterEach(() => session.vscode.runCommand('View: Close Editor'));

  async function startAudit(vscode) {
    await vscode.runCommand('Robots.txt: Audit Live Site');
    await assertText(vscode.title, /Audit a live site/);
    await vscode.typeInQuickPick(`${site.origin}\n`);
  }

  it('inspects a URL from the Test URL picker', async () => {
    const { vscode } = session;
    await vscode.testFromLens(`${site.origin}/old`);
    await vscode.page.getByLabel('Inspect this URL on the live site').click();
    await vscode.page.getByText('The page and its robots.txt will be fetched').waitFor();
    assert.deepEqual(site.requests, []);
    await vscode.page.keyboard.press('Enter');
    await assertText(getReport().locator('body'), /Googlebot\s*allowed\s*not indexable[^]*redirects to/);
    await vscode.saveScreenshot('inspection');
  });

  it('audits a site, and exports the report', async () => {
    const { vscode } = session;
    await startAudit(vscode);
    await assertText(getReport().locator('body'), /Fetched 4 of 5 listed pages[^]*listed-url-fails/);
    await vscode.saveScreenshot('audit');
    await getReport().getByText('Export as HTML').click();
    await vscode.page.locator('.quick-input-widget').getByText('OK', { exact: true }).click();
    await vscode.getNotification('audit.html').waitFor();
    const html = readFileSync(join(vscode.directory, 'audit.html'), 'utf8');
    assert.match(html, /listed-url-fails/);
    assert.doesNotMatch(html, /<script|<button/);
  });

  it('cancels an audit', async () => {
    const { vscode } = session;
    const { promise: closed, resolve } = Promise.withResolvers();
    const requested = new Promise(
      (onRequest) => (site.routes['/gone'] = (_, response) => onRequest(response.on('close', resolve))),
    );
    await startAudit(vscode);
    const response = await requested;
    // Keeps the idle timeout from closing the connection.
    const timer = setInterval(() => response.write(' '), 200);
    await vscode.getNotification('Auditing').getByText('Cancel').click();
    await closed.finally(() => clearInterval(timer));
    assert.equal(await vscode.page.locator('iframe.webview').count(), 0);
  });

  it('shows the findings of the workspace', async () => {
    await session.vscode.runCommand('Robots.txt: Show Site Report');
    await assertText(
      getReport().locator('body'),
      /Access by crawler purpose[^]*missing-slash[^]*Totals by rule/,
    );
  });
});
