import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { createPage, createSitemap, createTempDirectory } from '../support/directories.ts';
import { LanguageClient } from '../support/language-client.ts';

const FILES = {
  'robots.txt': '',
  'admin/index.html': createPage(),
  'blog/post.html': createPage(),
  'sitemap.xml': createSitemap(),
  'blog/sitemap-posts.xml': createSitemap(),
};

describe('completion while typing', () => {
  let client;
  afterEach(() => client.stop());

  async function complete(name, text, context) {
    await client.open(name, text);
    const position = TextDocument.create('', '', 0, text).positionAt(text.length);
    return client.sendDocumentRequest('completion', name, { position, context });
  }

  describe('in an editor that accepts the first item on Enter', () => {
    beforeEach(async () => (client = await LanguageClient.start({ directory: createTempDirectory(FILES) })));

    for (const [name, prefix, lines] of [
      [
        'robots.txt',
        '',
        [
          'User-agent: Googlebot-News',
          'user-agent:mybot ',
          'Disallow: /blog/post',
          'Allow:/admin/ # note',
          'Content-Signal: search=yes, ai-train=no',
          'Sitemap: https://example.com/sitemap.xml',
        ],
      ],
      [
        '.robots-tests',
        'robots: robots.txt\n',
        ['robots: robots.txt', 'crawler: Yandex,GPTBot, *', 'blocked: /admin/', 'allowed: /blog'],
      ],
    ]) {
      for (const line of lines) {
        it(`never alters a prefix of the value of "${line}"`, async () => {
          let listCount = 0;
          for (let length = line.indexOf(':') + 1; length <= line.length; length++) {
            const text = prefix + line.slice(0, length);
            const { items, isIncomplete } = await complete(name, text);
            const [first] = items.toSorted((a, b) => a.sortText.localeCompare(b.sortText));
            if (!first) continue;
            listCount++;
            assert.equal(
              TextDocument.applyEdits(TextDocument.create('', '', 0, text), [first.textEdit]),
              text,
            );
            assert.ok(isIncomplete && first.preselect, text);
          }
          assert.ok(listCount > 2);
        });
      }
    }

    it('lists the root directory before its entries', async () => {
      const { items } = await complete('robots.txt', 'Disallow:');
      assert.deepEqual(
        items.slice(0, 3).map(({ textEdit }) => textEdit.newText),
        ['', ' /', ' /admin/'],
      );
    });

    it('opens no list for indentation', async () =>
      assert.deepEqual(
        (await complete('robots.txt', ' ', { triggerKind: 2, triggerCharacter: ' ' })).items,
        [],
      ));
  });

  describe('in the extension', () => {
    beforeEach(async () => {
      client = await LanguageClient.start({ directory: createTempDirectory(FILES), isExtensionClient: true });
    });
    const getSitemaps = async (text) =>
      (await complete('robots.txt', text)).items.slice(1).map((item) => item.textEditText ?? item.label);

    it('continues after a field and after a directory', async () => {
      const getContinuing = async (text) =>
        (await complete('robots.txt', text)).items.filter(({ command }) => command).map(({ label }) => label);
      assert.deepEqual((await getContinuing('User-agent: *\n')).slice(0, 4), [
        'User-agent',
        'Disallow',
        'Allow',
        'Sitemap',
      ]);
      assert.deepEqual(await getContinuing('Disallow: /'), ['/admin/', '/blog/']);
    });

    it('offers the sitemaps that are not listed, on the known or typed host', async () => {
      assert.deepEqual(await getSitemaps('Sitemap: https://example.com/sitemap.xml\nSitemap: '), [
        'https://example.com/blog/sitemap-posts.xml',
      ]);
      assert.deepEqual(await getSitemaps('Sitemap: https://example.org/'), [
        'https://example.org/blog/sitemap-posts.xml',
        'https://example.org/sitemap.xml',
      ]);
      assert.equal((await getSitemaps('Sitemap: '))[1], 'https://$1/sitemap.xml');
    });
  });
});
