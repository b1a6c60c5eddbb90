import assert from 'node:assert/strict';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { ShownDiagnostics } from '../../server/src/lsp/shown-diagnostics.ts';
import { forAll } from '../support/arbitraries.ts';
import {
  createDisallowRobots,
  createPage,
  createTempDirectory,
  NOINDEX,
  writeFiles,
} from '../support/directories.ts';
import { createArray } from '../support/generated.ts';
import { createEmptyRange, createPosition, LanguageClient } from '../support/language-client.ts';

const createRange = (startLine, startCharacter, endLine, endCharacter) => ({
  start: createPosition(startLine, startCharacter),
  end: createPosition(endLine, endCharacter),
});

describe('a shown diagnostic', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n') });

  it('stays on its text through an edit before or after it', () =>
    forAll([text, text, text, text, fc.boolean()], (before, removed, inserted, gap, isEditFirst) => {
      const parts = isEditFirst ? [before, removed, gap, 'X\nY'] : [before, 'X\nY', gap, removed];
      const document = TextDocument.create('', '', 0, parts.join(''));
      const getRange = (index) => ({
        start: document.positionAt(parts.slice(0, index).join('').length),
        end: document.positionAt(parts.slice(0, index + 1).join('').length),
      });
      const shown = new ShownDiagnostics('file:///a', 'file:///a');
      shown.items = [{ range: getRange(isEditFirst ? 3 : 1) }];
      const change = { range: getRange(isEditFirst ? 1 : 3), text: inserted };
      shown.applyChange(change);
      TextDocument.update(document, [change], 1);
      assert.equal(document.getText(shown.items[0].range), 'X\nY');
      assert.equal(document.getText(shown.takeEditedRange()), inserted);
    }));
});

describe('local diagnostics that are published ahead', () => {
  it('keep what other files added, and omit what they refuted', () => {
    const shown = new ShownDiagnostics('file:///a', 'file:///a');
    shown.items = [{ code: 'fixed' }, { code: 'added' }];
    shown.recordLocalCodes(['fixed', 'refuted']);
    assert.deepEqual(shown.mergeLocal([{ code: 'refuted' }, { code: 'new' }]), [
      { code: 'new' },
      { code: 'added' },
    ]);
  });
});

describe('diagnostics', () => {
  let client;
  afterEach(() => client.stop());

  describe('of a large robots.txt', () => {
    const TEXT = [
      'User-agent: *',
      'Disallow: /gone',
      'Disallow: /twice',
      'Disallow: /twice',
      'Disallow: typo',
      ...createArray(2000, (index) => `Disallow: /section-${index}/`),
    ].join('\n');
    const INITIAL = ['1 hidden-noindex', '3 duplicate-rule', '4 missing-slash'];

    beforeEach(async () => {
      const directory = createTempDirectory({ 'robots.txt': '', 'gone.html': NOINDEX });
      client = await LanguageClient.start({ directory, isExtensionClient: true });
      await client.open('robots.txt', TEXT);
      await client.waitForWorkspaceUpdate();
    });

    /** Each distinct list that is published after an edit, until the update ends. */
    async function assertSequence(text, range, ...expected) {
      const start = client.published.length;
      await client.change('robots.txt', text, range);
      const getSequence = () =>
        client.published
          .slice(start)
          .map(({ diagnostics }) =>
            diagnostics.map(({ code, range }) => `${range.start.line} ${code}`).join(),
          );
      await client.waitForWorkspaceUpdate();
      assert.deepEqual(
        [...new Set(getSequence())],
        expected.map((list) => list.join()),
      );
    }

    it('come for the edited line first, while the others move', () =>
      assertSequence('Allow: a\n', createEmptyRange(1, 0), [
        '1 missing-slash',
        '2 hidden-noindex',
        '4 duplicate-rule',
        '5 missing-slash',
      ]));

    it('do so for a client that sends the whole text', () =>
      assertSequence(TEXT.replace('\n', '\n\n'), undefined, [
        '2 hidden-noindex',
        '4 duplicate-rule',
        '5 missing-slash',
      ]));

    it('leave with their line, or with the error on it', async () => {
      await assertSequence('/', createEmptyRange(4, 10), INITIAL.slice(0, 2));
      await assertSequence('', createRange(1, 0, 2, 0), ['2 duplicate-rule']);
    });

    it('respect an ignore comment at once', () =>
      assertSequence(' # robots-txt-ignore missing-slash', createEmptyRange(4, 14), INITIAL.slice(0, 2)));

    it('of the analyses follow', () =>
      assertSequence('Disallow: /section-0/\n', createEmptyRange(5, 0), INITIAL, [
        ...INITIAL,
        '6 duplicate-rule',
      ]));
  });

  describe('in an editor that reports no changes on disk', () => {
    beforeEach(async () => {
      client = await LanguageClient.start({
        directory: createTempDirectory({ 'robots.txt': '', 'a/b.html': createPage() }),
      });
      await client.open('robots.txt', createDisallowRobots('/a'));
      await client.waitForDiagnosticCodes('robots.txt');
    });
    const write = (files) => writeFiles(client.directory, files);

    it('follow a page and the configuration', async () => {
      write({ 'a/b.html': NOINDEX });
      await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
      write({ 'robots-txt.config.json': '{ "checks": { "hidden-noindex": "off" } }' });
      await client.waitForDiagnosticCodes('robots.txt');
      write({ 'robots-txt.config.json': '{}' });
      await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
    });

    it('follow a directory that is replaced', async () => {
      renameSync(join(client.directory, 'a'), join(client.directory, 'old'));
      write({ 'a/new/b.html': NOINDEX });
      await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
      write({ 'a/new/b.html': createPage() });
      await client.waitForDiagnosticCodes('robots.txt');
      write({ 'a/c.html': NOINDEX });
      await client.waitForDiagnosticCodes('robots.txt', 'hidden-noindex');
      rmSync(join(client.directory, 'a'), { recursive: true });
      await client.waitForDiagnosticCodes('robots.txt');
    });
  });

  it('name a file that could not be read', async () => {
    const directory = createTempDirectory({ 'robots.txt': '' });
    symlinkSync('missing', join(directory, '.robots-tests'));
    client = await LanguageClient.start({ directory });
    const [{ message, severity }] = await client.waitForDiagnostics('.robots-tests');
    assert.match(message, /^Not fully checked\. .*\.robots-tests is a link whose target/);
    assert.equal(severity, 2);
  });
});
