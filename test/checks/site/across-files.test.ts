import assert from 'node:assert/strict';
import { checkProject, createMemoryFileSystem, createTestService, ROOT } from '../../support/checking.ts';
import { createDisallowRobots, NOINDEX, createPage, createSitemap } from '../../support/directories.ts';
import { generateSite } from '../../support/generated.ts';

const assertFindings = async (files, ...expected) => assert.deepEqual(await checkProject(files), expected);

describe('a noindex that robots.txt hides', () => {
  it('is reported in the page and on the rule', () =>
    assertFindings(
      { 'a/index.html': NOINDEX, 'robots.txt': createDisallowRobots('/a/$') },
      'a/index.html:3 hidden-noindex',
      'robots.txt:2 hidden-noindex',
    ));

  it('is found under a name that has to be encoded', () =>
    assertFindings(
      { 'robots.txt': createDisallowRobots('/%C3%BC%20'), 'ü 1.html': NOINDEX },
      'robots.txt:2 hidden-noindex',
      'ü 1.html:3 hidden-noindex',
    ));

  it('is found on a built page about layouts', () =>
    assertFindings(
      { 'docs/layouts/index.html': NOINDEX, 'robots.txt': createDisallowRobots('/docs') },
      'docs/layouts/index.html:3 hidden-noindex',
      'robots.txt:2 hidden-noindex',
    ));

  it('requires that the rule and the tag address the same engine', async () => {
    const forBing = createPage('<meta name="bingbot" content="noindex">');
    await assertFindings({ 'a.html': forBing, 'robots.txt': createDisallowRobots('/a', 'Googlebot') });
    await assertFindings({ 'a.html': NOINDEX, 'robots.txt': createDisallowRobots('/a', 'GPTBot') });
  });

  it('is not reported where the URL or the tag is unknown', () =>
    assertFindings({
      'robots.txt': createDisallowRobots('/a'),
      'a/_layouts/default.html': NOINDEX,
      'a/post.html': `---\npermalink: /b\n---\n${NOINDEX}`,
      'a/Head.vue': NOINDEX,
      'a/maybe.php': createPage('<?php if ($a): ?><meta name="robots" content="noindex"><?php endif ?>'),
    }));

  it('belongs to the nearest robots.txt, so that sites do not mix', () =>
    assertFindings(
      {
        'one/robots.txt': createDisallowRobots('/a'),
        'one/a.html': NOINDEX,
        'one/a/robots.txt': createDisallowRobots('/b'),
        'one/a/a.html': NOINDEX,
        'two/robots.txt': createDisallowRobots('/b'),
        'two/a.html': NOINDEX,
      },
      'one/a.html:3 hidden-noindex',
      'one/robots.txt:2 hidden-noindex',
    ));

  it('uses the configured web root', () =>
    assertFindings(
      {
        'out/a.html': NOINDEX,
        'src/robots.prod.txt': createDisallowRobots('/a'),
        'robots-txt.config.json': '{ "sites": [{ "robots": "src/robots.prod.txt", "webRoot": "out" }] }',
      },
      'out/a.html:3 hidden-noindex',
      'src/robots.prod.txt:2 hidden-noindex',
    ));
});

describe('a sitemap', () => {
  it('must not list a blocked page', () =>
    assertFindings(
      {
        'robots.txt': createDisallowRobots('/b'),
        'sitemap.xml': createSitemap('https://example.com/a', 'https://example.com/b'),
      },
      'robots.txt:2 sitemap-lists-blocked',
      'sitemap.xml:4 sitemap-lists-blocked',
    ));

  it('must not list a noindex page, under any of its paths', () =>
    assertFindings(
      {
        'a.html': NOINDEX,
        'robots.txt': createDisallowRobots(''),
        'sitemap.xml': createSitemap('https://example.com/a'),
      },
      'a.html:3 sitemap-lists-noindex',
      'sitemap.xml:3 sitemap-lists-noindex',
    ));
});

describe('a blocked stylesheet or script', () => {
  it('is found by a relative URL', () =>
    assertFindings(
      {
        'a/b.html': createPage('<script src="../lib/x.js?v=1"></script>'),
        'robots.txt': createDisallowRobots('/lib/'),
      },
      'robots.txt:2 blocked-resource',
    ));

  it('is found where it is preloaded', () =>
    assertFindings(
      {
        'a.html': createPage('<link rel="preload" as="style" href="/lib/x.css">'),
        'robots.txt': createDisallowRobots('/lib/'),
      },
      'robots.txt:2 blocked-resource',
    ));

  it('does not matter on another host, or on a page that is blocked itself', () =>
    assertFindings({
      'a.html': createPage('<script src="https://cdn.example.net/lib/x.js"></script>'),
      'lib/b.html': createPage('<script src="x.js"></script>'),
      'robots.txt': createDisallowRobots('/lib/'),
    }));
});

describe('a project', () => {
  it('skips the files that git ignores', () =>
    assertFindings(
      {
        '.gitignore': 'dist/\n*.txt\n!robots.txt',
        'dist/robots.txt': 'x',
        'robots.old.txt': 'x',
        'node_modules/a/robots.txt': 'x',
        'b/robots.txt': 'x',
      },
      'b/robots.txt:1 stray-text',
    ));

  it('reads no page again after an edit to robots.txt, and only that page after an edit to one', async () => {
    const files = createMemoryFileSystem(generateSite(50));
    const service = createTestService({}, { files });
    const listReadsAfterEditing = async (path) => {
      files.reads.length = 0;
      service.workspace.didChangeOnDisk(ROOT + path, false);
      await service.checkFiles({ inputs: [{ kind: 'file', uri: `${ROOT}robots.txt` }] });
      return [...files.reads];
    };
    const first = await listReadsAfterEditing('robots.txt');
    assert.equal(first.length, 52);
    assert.deepEqual(await listReadsAfterEditing('robots.txt'), ['robots.txt']);
    assert.deepEqual(await listReadsAfterEditing(first.at(-1)), [first.at(-1)]);
  });

  for (const [config, line] of [
    ['{\n"checks": { "site-closed": "of" } }', 2],
    ['{\n"check": {} }', 2],
    ['{\n"exclude": "dist" }', 2],
    ['{ "sites": [\n{ "robots": "missing.txt" }] }', 2],
    ['{ "sites": [{ "robots": "robots.txt",\n"origin": "example.com" }] }', 2],
    ['{\n\n"checks" }', 3],
  ]) {
    it(`reports the error in ${JSON.stringify(config)}`, () =>
      assertFindings(
        { 'robots.txt': '', 'robots-txt.config.json': config },
        `robots-txt.config.json:${line} invalid-config`,
      ));
  }

  it('accepts a configuration with a byte order mark, comments and a trailing comma', () =>
    assertFindings({
      'robots.txt': createDisallowRobots('/'),
      'robots-txt.config.json': '\uFEFF{ // staging\r\n"checks": { "site-closed": "off", } }',
    }));
});
