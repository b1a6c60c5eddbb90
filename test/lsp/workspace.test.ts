import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { URI } from 'vscode-uri';
import { createMemoryFileSystem, ROOT } from '../support/checking.ts';
import {
  createDisallowRobots,
  createTempDirectory,
  NOINDEX,
  createPage,
  writeFiles,
} from '../support/directories.ts';
import { generateSite } from '../support/generated.ts';
import { LanguageClient } from '../support/language-client.ts';

const [CREATED, CHANGED, DELETED] = [1, 2, 3];

describe('a workspace', () => {
  let client;
  const startClient = async (files) =>
    (client = await LanguageClient.start({ directory: createTempDirectory(files), isExtensionClient: true }));
  const notifyFileChange = (name, type) =>
    client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: client.getUri(name), type }] });
  afterEach(() => client.stop());

  it('shows a hidden noindex at both ends, as either unsaved text changes', async () => {
    await startClient({ 'robots.txt': createDisallowRobots(''), 'a.html': createPage() });
    await client.open('a.html', NOINDEX, 'html');
    await client.open('robots.txt', createDisallowRobots('/a'));
    for (const name of ['a.html', 'robots.txt']) await client.waitForDiagnosticCodes(name, 'hidden-noindex');
    await client.change('robots.txt', createDisallowRobots('/b'));
    await client.waitForDiagnosticCodes('a.html');
    await client.change('robots.txt', createDisallowRobots('/a'));
    await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
    await client.change('a.html', createPage());
    await client.waitForDiagnosticCodes('robots.txt');
  });

  it('follows pages that are created and deleted on disk', async () => {
    await startClient({ 'robots.txt': '' });
    await client.open('robots.txt', createDisallowRobots('/a'));
    await client.waitForDiagnosticCodes('robots.txt');
    writeFiles(client.directory, { 'a/b.html': NOINDEX });
    await notifyFileChange('a', CREATED);
    await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
    rmSync(join(client.directory, 'a'), { recursive: true });
    await notifyFileChange('a', DELETED);
    await client.waitForDiagnosticCodes('robots.txt');
  });

  it('reloads its configuration, and reports an error in it although it is closed', async () => {
    const CONFIG = 'robots-txt.config.json';
    await startClient({ [CONFIG]: '{}' });
    await client.open('robots.txt', createDisallowRobots('/'));
    await client.waitForDiagnosticCodes('robots.txt', 'site-closed');
    writeFiles(client.directory, { [CONFIG]: '{ "checks": { "site-closed": "off", "typo": "off" } }' });
    await notifyFileChange(CONFIG, CHANGED);
    await client.waitForDiagnosticCodes('robots.txt');
    await client.waitForDiagnosticCodes(CONFIG, 'invalid-config');
  });

  it('shows a broken test in its closed file and on the rule', async () => {
    await startClient({ 'robots.txt': '', '.robots-tests': 'robots: robots.txt\nallowed: /a' });
    await client.open('robots.txt', createDisallowRobots('/a'));
    for (const name of ['.robots-tests', 'robots.txt'])
      await client.waitForDiagnosticCodes(name, 'failed-test');
    await client.close('robots.txt');
    await client.waitForDiagnosticCodes('.robots-tests');
  });

  it('gives each workspace folder its own configuration', async () => {
    await startClient({ 'robots-txt.config.json': '{ "checks": { "site-closed": "off" } }' });
    const added = URI.file(createTempDirectory({ 'robots.txt': '', 'a.html': NOINDEX })).toString();
    await client.notify('workspace/didChangeWorkspaceFolders', {
      event: { added: [{ uri: added, name: 'b' }], removed: [] },
    });
    for (const name of ['robots.txt', `${added}/robots.txt`])
      await client.open(name, createDisallowRobots('/'));
    await client.waitForDiagnosticCodes('robots.txt');
    await client.waitForDiagnosticCodes(`${added}/robots.txt`, 'site-closed');
  });

  it('reads a large site with progress', async () => {
    await startClient(generateSite(400));
    await client.open('robots.txt', createDisallowRobots('/*/page-0.html'));
    await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
    const getProgressKinds = () =>
      client.received.filter(({ method }) => method === '$/progress').map(({ params }) => params.value.kind);
    await client.waitUntil(() => getProgressKinds().includes('end'));
    assert.deepEqual([...new Set(getProgressKinds())], ['begin', 'report', 'end']);
  });

  it('may be virtual, and have a drive letter in any spelling', async () => {
    const files = createMemoryFileSystem({
      'My Site/robots.txt': createDisallowRobots('/a'),
      'My Site/a.html': NOINDEX,
    });
    const toMemoryUri = (uri) => uri.replace('remote:/c%3A/', ROOT);
    const handlers = {
      'robotsTxt/listDirectory': ({ uri }) => files.list(toMemoryUri(uri)),
      'robotsTxt/readFile': async ({ uri }) => ({
        content: (await files.read(toMemoryUri(uri))).toString('base64'),
      }),
    };
    client = await LanguageClient.start({
      isExtensionClient: true,
      handlers,
      rootUri: 'remote:/C:/My%20Site',
    });
    await client.open('remote:/C%3a/My Site/robots.txt', createDisallowRobots('/a'));
    const [{ relatedInformation }] = await client.waitForDiagnosticCodes(
      'remote:/C%3a/My Site/robots.txt',
      'hidden-noindex',
    );
    assert.equal(relatedInformation[0].location.uri, 'remote:/c%3A/My%20Site/a.html');
  });
});
