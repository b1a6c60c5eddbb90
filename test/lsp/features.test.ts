import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { fieldIds, fields } from '../../server/src/catalog/fields.ts';
import { createTempDirectory, createPage } from '../support/directories.ts';
import { createPosition, LanguageClient, createEmptyRange } from '../support/language-client.ts';

const createDocument = (text) => TextDocument.create('', '', 0, text);
const applyEdits = (text, edits) => TextDocument.applyEdits(createDocument(text), edits);

describe('the language features', () => {
  let client;
  before(async () => {
    const directory = createTempDirectory({
      'robots.txt': '',
      'blog/my post.html': createPage(),
      '.env': '',
    });
    const handlers = {
      'robotsTxt/baseline': () => ({ kind: 'head', text: 'User-agent: *\nDisallow: /blog/drafts/\n' }),
    };
    client = await LanguageClient.start({ directory, isExtensionClient: true, handlers });
  });
  after(() => client.stop());

  async function requestFeature(feature, text, params, name = 'robots.txt') {
    await client.open(name, text);
    return client.sendDocumentRequest(feature, name, params).finally(() => client.close(name));
  }

  /** `‸` is the cursor. */
  const requestAtCursor = (feature, marked, name) =>
    requestFeature(
      feature,
      marked.replace('‸', ''),
      { position: createDocument(marked).positionAt(marked.indexOf('‸')) },
      name,
    );
  const getHoverText = async (marked, name) => (await requestAtCursor('hover', marked, name))?.contents.value;
  const getLabels = async (marked, name) =>
    (await requestAtCursor('completion', marked, name)).items.map(({ label }) => label);

  describe('hover', () => {
    it('documents every field', async () => {
      for (const id of fieldIds)
        assert.match(
          await getHoverText(`‸${fields[id].example}`),
          /Who reads it: [^]+```robots-txt[^]+Source: \[.+\]\(http/,
          id,
        );
    });

    for (const [marked, expected, name] of [
      ['Disallow: /l‸og', /starts with `\/log`[^]*Matches:.*`\/log-archive`[^]*Does not match:.*`\/Log`/],
      ['Disallow: /‸*.pdf$', /^\*\*`\*`\*\* Wildcard/],
      ['Disallow: /*.pdf‸$', /^\*\*`\$`\*\* The end of the URL/],
      ['User-agent: ‸*', /no group of its own/],
      [
        'User-agent: Googlebot\nDisallow: /a\nUser-agent: ‸gptbot',
        /OpenAI · AI training[^]*its own group \(line 3\)/,
      ],
      ['User-agent: ‸[a](command:b)', /^\*\*`\[a\]\(command:b\)`\*\*/],
      ['Content-Signal: search=yes, ai-‸train=no', /^\*\*`ai-train`\*\*/],
      [
        '<meta name="robots" content="no‸archive">',
        /Google\*\*: no longer honours it\n.*Bing\*\*: honours it[^]*2027/,
        'a.html',
      ],
      [
        '<meta name="robots" content="nofollow"><m‸eta name="bingbot" content="noindex">',
        /Google\*\*: may be indexed, links not followed\n.*Bing\*\*: not indexed/,
        'a.html',
      ],
      ['add_header X-Robots-Tag "no‸odp";', /Open Directory/, 'site.conf'],
    ]) {
      it(marked, async () => assert.match(await getHoverText(marked, name), expected));
    }

    it('describes no crawler on a line that lists several', async () =>
      assert.equal(await getHoverText('User-agent: Bingbot, Yan‸dex'), undefined));

    it('leaves comments and other HTML alone', async () =>
      assert.deepEqual(
        [await getHoverText('# Dis‸allow: /'), await getHoverText('<meta name="vi‸ewport">', 'a.html')],
        [undefined, undefined],
      ));
  });

  describe('completion', () => {
    for (const [marked, first, name] of [
      ['User-agent: *\nDis‸', ['User-agent', 'Disallow', 'Allow']],
      ['User-agent: ‸', ['(empty)', '*', 'Googlebot']],
      ['Disallow: /‸', ['/', '/blog/']],
      ['Disallow: /blog/m‸', ['/blog/m', '/blog/', '/blog/my%20post.html']],
      ['Content-Signal: search=yes, ai-train=‸', ['(empty)', 'yes', 'no']],
      ['Content-Usage: ‸', ['(empty)', 'train-ai']],
      ['robots: ‸', ['(empty)', 'robots.txt'], '.robots-tests'],
      ['robots: robots.txt\nblocked: /‸', ['/', '/blog/'], '.robots-tests'],
      ['<meta name="‸">', ['robots', 'googlebot'], 'a.html'],
      ['<meta name="robots" content="noindex, ‸">', ['nofollow'], 'a.html'],
      ['<meta name="robots" content="max-image-preview:‸">', ['none', 'standard', 'large'], 'a.html'],
    ]) {
      it(marked, async () => assert.deepEqual((await getLabels(marked, name)).slice(0, first.length), first));
    }

    it('offers nothing in a comment, or outside the site', async () => {
      assert.deepEqual(await getLabels('Disallow: /a # ‸'), []);
      assert.deepEqual(await getLabels('Disallow: /../‸'), []);
    });

    it('documents every crawler, at once or when it is selected', async () => {
      const { items } = await requestAtCursor('completion', 'User-agent: ‸');
      assert.match(items[2].documentation.value, /Google/);
      const rare = await client.request(
        'completionItem/resolve',
        items.find(({ label }) => label === 'MJ12bot'),
      );
      assert.match(rare.documentation.value, /Majestic/);
    });

    it('offers starter files that have no diagnostics', async () => {
      const snippets = (await requestAtCursor('completion', '‸')).items.filter(
        ({ insertTextFormat }) => insertTextFormat,
      );
      assert.ok(snippets.length >= 3);
      for (const { textEditText } of snippets) {
        await client.open('robots.txt', textEditText.replace('$0', ''));
        assert.deepEqual(await client.waitForDiagnostics('robots.txt'), []);
      }
    });
  });

  describe('code actions', () => {
    const TEXT = 'User-agent: *\nDisallow: a\nDisallow: /b\nDisallow: /b\n';
    const getActions = async (only) =>
      (
        await requestFeature('codeAction', TEXT, {
          range: createEmptyRange(1, 0),
          context: { diagnostics: [], only },
        })
      ).map(({ title, edit }) => [title, edit && applyEdits(TEXT, Object.values(edit.changes)[0])]);

    it('fix a finding, or switch it off', async () =>
      assert.deepEqual(await getActions(), [
        ['Change to "/a" (changes what is crawled)', TEXT.replace(' a', ' /a')],
        ['Fix all findings in this file, with a preview…', undefined],
        ['Ignore "missing-slash" on this line', TEXT.replace(' a', ' a # robots-txt-ignore missing-slash')],
        ['Ignore "missing-slash" in this file', `# robots-txt-ignore-file missing-slash\n${TEXT}`],
      ]));

    it('fix all that is safe', async () =>
      assert.deepEqual(await getActions(['source.fixAll']), [
        ['Apply all fixes that change no verdict', TEXT.replace('Disallow: /b\n', '')],
      ]));
  });

  describe('the structure', () => {
    const TEXT =
      '# a\n# b\nuser-agent:A\nUser-agent: B\nDisallow: /\n\nSitemap: https://example.com/s.xml\nSitemap: command:a\n';

    it('is formatted', async () =>
      assert.equal(
        applyEdits(TEXT, await requestFeature('formatting', TEXT, { options: {} })),
        TEXT.replace('user-agent:', 'User-agent: '),
      ));

    it('gives an outline, folds and links', async () => {
      const [{ name, children }] = await requestFeature('documentSymbol', TEXT);
      assert.deepEqual([name, children.map((child) => child.name)], ['A and B', ['Disallow: /']]);
      assert.deepEqual(
        (await requestFeature('foldingRange', TEXT)).map(({ startLine, endLine }) => [startLine, endLine]),
        [
          [2, 4],
          [0, 1],
        ],
      );
      assert.deepEqual(await requestFeature('documentLink', TEXT), [
        {
          range: { start: createPosition(6, 9), end: createPosition(6, 34) },
          target: 'https://example.com/s.xml',
        },
      ]);
    });
  });

  describe('lenses', () => {
    async function getTitles(text) {
      await client.open('robots.txt', text);
      const lenses = await client.sendDocumentRequest('codeLens', 'robots.txt');
      const resolved = await Promise.all(
        lenses.map((lens) => (lens.command ? lens : client.request('codeLens/resolve', lens))),
      );
      return resolved.map(
        ({ command, range }) => `${range.start.line} ${command.title.replace(/ of \d+/, '')}`,
      );
    }

    it('appear in an empty file too', async () =>
      assert.deepEqual(await getTitles(''), [
        '0 Test URL',
        '0 Search engines: open · AI training: none blocked',
        '0 Since HEAD: 1 path newly allowed',
      ]));

    it('are shared by adjacent groups with the same rules', async () =>
      assert.deepEqual(
        await getTitles(
          'User-agent: *\nDisallow: /blog/drafts/\nUser-agent: gptbot\nDisallow: /\nUser-agent: CCBot\nDisallow: /\n',
        ),
        [
          '0 Test URL',
          '0 Search engines: open except 1 path · AI training: 2 blocked',
          '0 Since HEAD: 1 path newly blocked',
          '0 Test URL as any other crawler',
          '2 Test URL as GPTBot (+1)',
        ],
      ));
  });
});
