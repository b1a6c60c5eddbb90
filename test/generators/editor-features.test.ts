import assert from 'node:assert/strict';
import { createTempDirectory } from '../support/directories.ts';
import { createPosition, LanguageClient } from '../support/language-client.ts';

const GENERATOR = 'app/robots.ts';
const LIBRARY = 'lib/paths.ts';

const FILES = {
  'package.json': '{ "dependencies": { "next": "16" } }',
  [LIBRARY]: `export const PATHS = ['/*.pdf$'];\nexport const BOTS = [''];\n`,
  [GENERATOR]: `import { BOTS, PATHS } from '../lib/paths';
export default function robots() {
  if (process.env.VERCEL_ENV !== 'production') return { rules: { disallow: '/' } };
  return {
    rules: [
      { userAgent: '*', disallow: PATHS },
      { userAgent: ['GPTBot', ...BOTS], disallow: '/' },
    ],
    sitemap: process.env.SITEMAP_URL,
  };
}
`,
};

/** The position at the end of the first `prefix` in `text`. */
function getPositionAfter(text, prefix) {
  const lines = text.slice(0, text.indexOf(prefix) + prefix.length).split('\n');
  return createPosition(lines.length - 1, lines.at(-1).length);
}

describe('a generator in the editor', () => {
  let client;
  beforeEach(async () => {
    const directory = createTempDirectory(FILES);
    const readBaseline = ({ uri }) => {
      const text = Object.entries(FILES).find(([path]) => uri.endsWith(path))?.[1];
      return text === undefined ? null : { kind: 'head', text };
    };
    client = await LanguageClient.start({
      directory,
      isExtensionClient: true,
      handlers: { 'robotsTxt/baseline': readBaseline },
    });
    await client.open(GENERATOR, FILES[GENERATOR], 'typescript');
    await client.open(LIBRARY, FILES[LIBRARY], 'typescript');
    await client.waitForWorkspaceUpdate();
  });
  afterEach(() => client.stop());

  const requestAfter = (feature, name, prefix) =>
    client.sendDocumentRequest(feature, name, { position: getPositionAfter(FILES[name], prefix) });

  async function getLensTitles(name = GENERATOR) {
    const lenses = await client.sendDocumentRequest('codeLens', name);
    const resolved = await Promise.all(
      lenses.map((lens) => (lens.command ? lens : client.request('codeLens/resolve', lens))),
    );
    return resolved.map(({ command }) => command.title);
  }

  it('explains a crawler, and a pattern in an imported file', async () => {
    const { contents, range } = await requestAfter('hover', GENERATOR, `'GPT`);
    assert.match(contents.value, /OpenAI/);
    assert.deepEqual(
      [range.start, range.end],
      [`['`, `'GPTBot`].map((prefix) => getPositionAfter(FILES[GENERATOR], prefix)),
    );
    assert.match((await requestAfter('hover', LIBRARY, '.p')).contents.value, /Blocks .*ends in/);
    assert.equal(await requestAfter('hover', GENERATOR, `'prod`), null);
  });

  it('completes crawler names only in a string that becomes a User-agent', async () => {
    for (const [name, prefix, start] of [
      [GENERATOR, `'GPT`, `['`],
      [LIBRARY, `BOTS = ['`, `BOTS = ['`],
    ]) {
      const { items, itemDefaults } = await requestAfter('completion', name, prefix);
      assert.ok(items.some(({ label }) => label === 'ClaudeBot'));
      assert.deepEqual(itemDefaults.editRange.start, getPositionAfter(FILES[name], start));
    }
    for (const prefix of [`'prod`, '...BO', `userAgent: [`])
      assert.deepEqual((await requestAfter('completion', GENERATOR, prefix)).items, []);
  });

  it('has lenses that follow an edit in an imported file', async () => {
    const [preview, test, summary, changes] = await getLensTitles();
    assert.deepEqual(
      [preview, test, changes],
      ['Preview robots.txt', 'Test URL', 'Since HEAD: no change for any crawler'],
    );
    assert.match(summary, /^In production: Search engines: \w+ except 1 path/);
    client.received.length = 0;
    await client.change(LIBRARY, FILES[LIBRARY].replace('[', `['/cart', `));
    await client.waitUntil(() =>
      client.received.some(({ method }) => method === 'workspace/codeLens/refresh'),
    );
    assert.equal((await getLensTitles()).at(-1), 'Since HEAD: 1 path newly blocked');
    assert.deepEqual(await getLensTitles(LIBRARY), []);
  });

  it('claims nothing in a lens about rules that it cannot evaluate', async () => {
    await client.change(LIBRARY, FILES[LIBRARY].replace(`['/*.pdf$']`, 'loadPaths()'));
    assert.deepEqual((await getLensTitles()).slice(2), [
      'Access unknown: a part cannot be evaluated',
      'Since HEAD: unknown, since a part cannot be evaluated',
    ]);
  });

  it('previews each variant, with the source of each line and the reason of each hole', async () => {
    const { variants, text, lineSources, holes } = await client.sendCustomRequest('previewRobots', GENERATOR);
    assert.match(text, /^User-Agent: \*\nDisallow: \/\*\.pdf\$\n/);
    assert.deepEqual(lineSources[1], {
      uri: client.getUri(LIBRARY),
      range: { start: createPosition(0, 23), end: createPosition(0, 30) },
    });
    assert.match(holes[0].reason, /SITEMAP_URL/);
    const other = await client.sendCustomRequest('previewRobots', GENERATOR, { label: variants[1].label });
    assert.deepEqual([other.text, variants[1].mayBeProduction], ['User-Agent: *\nDisallow: /\n\n', false]);
  });
});
