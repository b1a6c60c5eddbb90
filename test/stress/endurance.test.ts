import assert from 'node:assert/strict';
import { once } from 'node:events';
import * as fc from 'fast-check';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { getFastCheckParameters, createFuzzArbitrary } from '../support/arbitraries.ts';
import { createTempDirectory, createPage } from '../support/directories.ts';
import { generateMixedRules } from '../support/generated.ts';
import { createPosition, LanguageClient } from '../support/language-client.ts';

const TAGS = [
  '<meta name="robots" content="',
  '<meta ',
  'name=',
  'content=',
  'noindex',
  'max-snippet:',
  '">',
  '/>',
];
const TEXTS_BY_FILE = {
  'robots.txt': createFuzzArbitrary(
    'User-agent: ',
    'Disallow: /',
    'Allow:',
    'Sitemap: ',
    'Content-Signal: ',
    'search=',
    'Googlebot',
    '\n',
    '\n',
  ),
  '.robots-tests': createFuzzArbitrary('robots: robots.txt\n', 'crawler: ', 'allowed: /', 'blocked: /'),
  'robots-txt.config.json': createFuzzArbitrary('{"sites":[{', '"robots":', '{"checks":', '"off"', ']'),
  'a.html': createFuzzArbitrary(...TAGS, '<script src="'),
  'a.svelte': createFuzzArbitrary(...TAGS, '{#if a}', '{/if}'),
  'a.jsx': createFuzzArbitrary(...TAGS),
  'a.conf': createFuzzArbitrary('add_header X-Robots-Tag ', 'X-Robots-Tag: ', 'googlebot: ', 'noindex'),
  'sitemap.xml': createFuzzArbitrary('<urlset><url><loc>', 'https://example.com/', '</loc></url></urlset>'),
};

const CUSTOM_METHODS = ['testUrl', 'explainUrl', 'getCrawlerOverview', 'compare', 'planAiPolicy'];

function* findRanges(value) {
  if (typeof value !== 'object' || value === null) return;
  if (value.start?.line !== undefined) yield value;
  // A location may be in another file.
  else for (const [key, inner] of Object.entries(value)) if (key !== 'location') yield* findRanges(inner);
}

describe('the server', () => {
  let client;
  afterEach(() => client.stop());

  for (const [name, texts] of Object.entries(TEXTS_BY_FILE)) {
    it(`responds at any position in any ${name}, with ranges inside it`, async () => {
      client = await LanguageClient.start({
        directory: createTempDirectory({ 'robots.txt': 'User-agent: *\nDisallow: /a' }),
        isExtensionClient: true,
      });
      const answeredMethods = new Set();
      const property = fc.asyncProperty(texts, fc.nat(), async (text, seed) => {
        const document = TextDocument.create('', '', 0, text);
        const position =
          seed % 10 ? document.positionAt(seed % (text.length + 1)) : createPosition(seed % 5, 999);
        await client.open(name, text);
        const params = {
          position,
          range: { start: createPosition(0, 0), end: position },
          context: { diagnostics: [], only: ['quickfix', 'source'] },
          options: {},
        };
        const features = [
          'hover',
          'completion',
          'codeAction',
          'formatting',
          'documentSymbol',
          'foldingRange',
          'documentLink',
          'codeLens',
        ];
        const responses = await Promise.all(
          features.map((feature) => client.sendDocumentRequest(feature, name, params)),
        );
        if (name === 'robots.txt') {
          for (const method of CUSTOM_METHODS) {
            const query = {
              url: '/a',
              crawler: 'Bingbot',
              crawlers: [],
              base: { text: '' },
              robots: { kind: 'file', uri: client.getUri(name) },
              block: ['ai-search'],
            };
            responses.push(
              await client
                .sendCustomRequest(method, name, query)
                .then((response) => (answeredMethods.add(method), response))
                .catch(({ code, message }) => assert.equal(code, -32803, message)),
            );
          }
        }
        responses.push(await client.waitForDiagnostics(name));
        const loggedErrors = client.received.filter(({ params }) => params?.type === 1);
        assert.deepEqual(loggedErrors, []);
        for (const range of findRanges(responses)) {
          const [start, end] = [range.start, range.end].map((point) => document.offsetAt(point));
          assert.deepEqual({ start: document.positionAt(start), end: document.positionAt(end) }, range);
          assert.ok(start <= end);
        }
      });
      await fc.assert(property, getFastCheckParameters(60));
      // An input error is a valid response, but not for every input.
      if (name === 'robots.txt') assert.deepEqual(answeredMethods, new Set(CUSTOM_METHODS));
    });
  }

  it('keeps its memory flat over 10,000 edits and 1,000 files', async function () {
    this.timeout(120_000);
    const heapReporter = `data:text/javascript,process.on('message', () => (gc(), process.send(process.memoryUsage().heapUsed)))`;
    client = await LanguageClient.start({
      directory: createTempDirectory({ 'robots.txt': '' }),
      isExtensionClient: true,
      nodeArgs: ['--expose-gc', '--import', heapReporter],
    });
    await client.open('robots.txt', generateMixedRules(100));
    async function measureHeapAfter(first, count) {
      for (let file = first; file < first + count; file++) {
        const [name, text] =
          file % 2
            ? [`${file}/robots.txt`, generateMixedRules(100)]
            : [`${file}.html`, createPage('<p>a</p>'.repeat(2000))];
        await client.open(name, text);
        for (let edit = 0; edit < 10; edit++)
          await client.change('robots.txt', String(edit), {
            start: createPosition(1, 12),
            end: createPosition(1, 13),
          });
        await Promise.all([
          client.waitForDiagnostics(name),
          client.waitForDiagnostics('robots.txt'),
          client.sendDocumentRequest('codeLens', name),
        ]);
        await client.close(name);
      }
      client.process.send('measure');
      return (await once(client.process, 'message'))[0];
    }
    const [warmBytes, laterBytes] = [await measureHeapAfter(0, 200), await measureHeapAfter(200, 1000)];
    assert.ok(laterBytes - warmBytes < 3_000_000, `The heap grew by ${laterBytes - warmBytes} bytes`);
  });
});
