import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createEmptyRange, createPosition, LanguageClient } from '../support/language-client.ts';

const TEXT = 'User-agent: *\nDisallow: admin\n';

describe('an editor that announces no capability', () => {
  let client;
  beforeEach(async () => (client = await LanguageClient.start()));
  afterEach(() => client.stop());

  for (const languageId of ['robots-txt', 'robots', 'robots.txt', 'robots_txt']) {
    it(`gets diagnostics and hover with the language id ${languageId}`, async () => {
      await client.open('untitled:1', TEXT, languageId);
      await client.waitForDiagnosticCodes('untitled:1', 'missing-slash');
      assert.match(
        (await client.sendDocumentRequest('hover', 'untitled:1', { position: createPosition(1, 2) })).contents
          .value,
        /Blocks crawling/,
      );
    });
  }

  it('gets a link to the page of a check, and has the diagnostics of a closed file cleared', async () => {
    await client.open('robots.txt', TEXT);
    const [{ codeDescription, range }] = await client.waitForDiagnostics('robots.txt');
    assert.deepEqual(range, { start: createPosition(1, 10), end: createPosition(1, 15) });
    assert.ok(existsSync(new URL(codeDescription.href)) && codeDescription.href.endsWith('#missing-slash'));
    await client.close('robots.txt');
    await client.waitForDiagnosticCodes('robots.txt');
  });

  it('gets no lens, command, snippet or request that it could not handle', async () => {
    await client.open('robots.txt', '');
    assert.equal(client.initialized.capabilities.codeLensProvider, undefined);
    assert.deepEqual(await client.sendDocumentRequest('codeLens', 'robots.txt'), []);
    const { items } = await client.sendDocumentRequest('completion', 'robots.txt', {
      position: createPosition(0, 0),
    });
    assert.equal(items[0].textEdit.newText, 'User-agent: ');
    assert.deepEqual(
      items.filter(({ command, insertTextFormat }) => command ?? insertTextFormat),
      [],
    );
    assert.deepEqual(client.received, []);
  });

  it('gets messages and documentation as plain text', async () => {
    await client.open('robots.txt', TEXT);
    assert.match((await client.waitForDiagnostics('robots.txt'))[0].message, /must start with "\/"/);
    const { items } = await client.sendDocumentRequest('completion', 'robots.txt', {
      position: createPosition(2, 0),
    });
    assert.deepEqual(new Set(items.map(({ documentation }) => documentation.kind)), new Set(['plaintext']));
    assert.doesNotMatch(JSON.stringify(items), /`|\*\*/);
  });

  it('gets code actions as commands, which the server executes', async () => {
    await client.open('robots.txt', TEXT);
    const params = { range: createEmptyRange(1, 0), context: { diagnostics: [] } };
    const [fix] = await client.sendDocumentRequest('codeAction', 'robots.txt', params);
    assert.deepEqual(client.initialized.capabilities.executeCommandProvider.commands, [fix.command]);
    await client.request('workspace/executeCommand', fix);
    const [
      {
        method,
        params: { edit },
      },
    ] = client.received;
    assert.equal(method, 'workspace/applyEdit');
    assert.equal(edit.changes[client.getUri('robots.txt')][0].newText, '/admin');
  });

  it('is still served after a request fails', async () => {
    await client.open('robots.txt', TEXT);
    await assert.rejects(client.request('textDocument/hover', {}), { code: -32603 });
    await assert.rejects(client.request('textDocument/unheardOf', {}), { code: -32601 });
    await client.waitForDiagnosticCodes('robots.txt', 'missing-slash');
  });

  it('is refused before initialize and after shutdown, and can then end the server', async () => {
    const early = new LanguageClient(undefined, {}, []);
    await assert.rejects(early.sendDocumentRequest('hover', 'robots.txt'), { code: -32002 });
    early.stop();
    await client.request('shutdown');
    await assert.rejects(
      client.sendDocumentRequest('hover', 'robots.txt', { position: createPosition(0, 0) }),
      {
        code: -32600,
      },
    );
    const [[code]] = await Promise.all([once(client.process, 'exit'), client.notify('exit')]);
    assert.equal(code, 0);
  });
});

describe('an editor with other settings', () => {
  it('gets hover with no Markdown syntax if it shows only plain text', async () => {
    const client = await LanguageClient.start({
      capabilities: { textDocument: { hover: { contentFormat: ['plaintext'] } } },
    });
    try {
      await client.open('robots.txt', 'User-agent: *\nDisallow: /a/**/b\n');
      const { contents } = await client.sendDocumentRequest('hover', 'robots.txt', {
        position: createPosition(1, 11),
      });
      assert.equal(contents.kind, 'plaintext');
      assert.match(contents.value, /^Matches: /m);
      assert.doesNotMatch(contents.value.replaceAll('"/a/**/b"', ''), /\*\*|`/);
    } finally {
      client.stop();
    }
  });

  it('gets its messages and docs in German', async () => {
    const client = await LanguageClient.start({ locale: 'de-CH' });
    try {
      await client.open('robots.txt', TEXT);
      assert.match(
        (await client.waitForDiagnostics('robots.txt'))[0].message,
        /^Crawler ignorieren diese Regel/,
      );
      assert.match(
        (await client.sendDocumentRequest('hover', 'robots.txt', { position: createPosition(1, 2) })).contents
          .value,
        /Sperrt jeden Pfad/,
      );
    } finally {
      client.stop();
    }
  });
});
