import assert from 'node:assert/strict';
import { CancellationTokenSource } from 'vscode-languageserver';
import { createTempDirectory } from '../support/directories.ts';
import { generateGroups, generateLeadingWildcards, generateUrls } from '../support/generated.ts';
import { createPosition, LanguageClient } from '../support/language-client.ts';

const RULES = 'User-agent: *\nDisallow: /a\nSitemap: https://example.com/s.xml\n';

describe('the requests of the extension', () => {
  let client;
  const startClient = async (files) =>
    (client = await LanguageClient.start({ directory: createTempDirectory(files), isExtensionClient: true }));
  const testUrl = (url, crawlers = []) =>
    client.sendCustomRequest('testUrl', 'robots.txt', { url, crawlers });
  afterEach(() => client.stop());

  it('evaluate the unsaved text, with a row for Googlebot and one for each other verdict', async () => {
    await startClient({ 'robots.txt': '' });
    await client.open('robots.txt', RULES + generateGroups(999));
    const { rows } = await testUrl('/a', ['Applebot']);
    assert.deepEqual(rows.map(({ crawlers, allowed }) => [crawlers[0], allowed]).slice(0, 3), [
      ['Applebot', false],
      ['Googlebot', false],
      ['Bingbot', false],
    ]);
    assert.equal(rows[1].reason, 'Disallow: /a (line 2)');
    assert.ok(rows.length < 7 && rows.flatMap(({ crawlers }) => crawlers).length > 1000);
  });

  it('warn about a URL on another host', async () => {
    await startClient({ 'robots.txt': RULES });
    assert.deepEqual((await testUrl('https://example.com/a')).notes, []);
    assert.match(
      (await testUrl('https://shop.example.com/a')).notes[0],
      /for example.com. shop.example.com has a robots.txt of its own/,
    );
  });

  it('refuse a verdict on UTF-16, which only the client can see', async () => {
    await startClient({});
    await client.open('robots.txt', RULES);
    await client.notify('robotsTxt/didLearnEncoding', {
      uri: client.getUri('robots.txt'),
      encoding: 'utf16le',
    });
    await client.waitForDiagnosticCodes('robots.txt', 'wrong-encoding');
    await assert.rejects(testUrl('/a'), /saved as UTF-16/);
  });

  it('find a generator and a built robots.txt', async () => {
    await startClient({
      '.gitignore': 'out',
      'out/robots.txt': '',
      'src/app/robots.ts': 'export default () => ({ rules: {} });',
      'node_modules/a/robots.txt': '',
    });
    const { files } = await client.request('robotsTxt/findRobots', {});
    assert.deepEqual(files, [client.getUri('src/app/robots.ts'), client.getUri('out/robots.txt')]);
  });

  it('can be cancelled while they run', async () => {
    await startClient({ 'robots.txt': generateLeadingWildcards(5000) });
    const source = new CancellationTokenSource();
    const params = { uri: client.getUri('robots.txt'), urls: generateUrls(100_000), crawlers: ['Googlebot'] };
    await client.request('robotsTxt/evaluateUrls', { ...params, urls: ['/'] });
    const response = client.request('robotsTxt/evaluateUrls', params, source.token);
    // The server takes requests in order, so the first one is running when the second is answered.
    await client.sendDocumentRequest('hover', 'closed.txt', { position: createPosition(0, 0) });
    source.cancel();
    await assert.rejects(response, { code: -32800 });
  });
});
