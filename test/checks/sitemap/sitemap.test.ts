import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { checkFetchedSitemap } from '../../../server/src/checks/sitemap/check-sitemap.ts';
import {
  applyFix,
  assertFinding,
  assertNoDiagnostics,
  checkProject,
  createSource,
  createTestService,
  defineDiagnosticTests,
  getDiagnostics,
  ROOT,
} from '../../support/checking.ts';
import { createPage, createSitemap, createSitemapIndex } from '../../support/directories.ts';

const HOME = 'https://example.com/';
const NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"';
const VALID = createSitemap(HOME);
const path = 'sitemap.xml';
const wrapEntry = (entry) => VALID.replace('</urlset>', () => `${entry}\n</urlset>`);

describe('the URL of a sitemap entry', () => {
  defineDiagnosticTests(
    (loc) => wrapEntry(`<url><loc>${loc}</loc></url>`),
    [
      [`⟦${HOME}?a=1&b=2&amp;c&d⟧`, 'error malformed-sitemap', `${HOME}?a=1&amp;b=2&amp;c&amp;d`],
      [`⟦${HOME}a&nbsp;⟧b`, 'error malformed-sitemap'],
      ['⟦/pricing/⟧', 'error invalid-sitemap-url', `${HOME}pricing/`],
      ['⟦www.example.com/a⟧', 'error invalid-sitemap-url'],
      ['⟦https://example.com:undefined/a⟧', 'warning invalid-sitemap-url'],
      ['⟦https://example.com:99999/a⟧', 'error invalid-sitemap-url'],
      ['⟦https://example.comhttps://example.com/a⟧', 'error invalid-sitemap-url'],
      ['⟦ftp://example.com/a⟧', 'error invalid-sitemap-url'],
      ['⟦undefined/blog⟧', 'warning invalid-sitemap-url'],
      ['⟦https://undefined/blog⟧', 'warning invalid-sitemap-url'],
      [`⟦${HOME}blog/undefined⟧`, 'warning invalid-sitemap-url'],
      [`⟦${HOME}[object Object]⟧`, 'warning invalid-sitemap-url'],
      [`⟦${HOME}${'a'.repeat(2048)}⟧`, 'error invalid-sitemap-url'],
      [`${HOME}undefined-behavior`],
      [`${HOME}über?next=https://example.com/a`],
      [`\n  ${HOME}a\n`],
      [`<![CDATA[${HOME}?a&b]]>`],
      ['%PUBLIC_URL%/a'],
      ['$SITE_URL/a'],
    ],
    path,
  );
});

describe('the lastmod of a sitemap entry', () => {
  defineDiagnosticTests(
    (date) => wrapEntry(`<url><loc>${HOME}a</loc><lastmod>${date}</lastmod></url>`),
    [
      ['⟦2025-03-02 14:30:00⟧', 'warning invalid-lastmod', '2025-03-02'],
      ['⟦2025-03-02T14:30:00⟧', 'warning invalid-lastmod', '2025-03-02'],
      ['⟦2025-03-02 14:30:00 +0100⟧', 'warning invalid-lastmod', '2025-03-02T14:30:00+01:00'],
      ['⟦2025/3/2⟧', 'warning invalid-lastmod', '2025-03-02'],
      ['⟦03/02/2025⟧', 'warning invalid-lastmod', null],
      ['⟦2025-02-29⟧', 'warning invalid-lastmod', null],
      ['⟦Invalid Date⟧', 'warning invalid-lastmod', null],
      ...['2025', '2025-03', '2024-02-29', '2025-03-02T14:30+01:00', '2025-03-02T14:30:00.123Z'].map(
        (date) => [date],
      ),
    ],
    path,
  );
});

describe('the structure of a sitemap', () => {
  defineDiagnosticTests(
    wrapEntry,
    [
      [`<url><loc>${HOME}a⟦</url>⟧`, 'error malformed-sitemap'],
      [`<url><loc>${HOME}a</loc>⟦<url>⟧<loc>${HOME}b</loc></url>`, 'error malformed-sitemap'],
      ['⟦<url><lastmod>2025</lastmod></url>⟧', 'warning invalid-sitemap-entry'],
      [`<url>⟦<location>⟧${HOME}a</location></url>`, 'warning invalid-sitemap-entry'],
      [`<url><loc>${HOME}a</loc>⟦<loc>⟧${HOME}b</loc></url>`, 'warning invalid-sitemap-entry'],
      [`⟦<loc>⟧${HOME}a</loc>`, 'warning invalid-sitemap-entry'],
      [`<!-- <url><loc>a & b</loc> -->`],
      [`<url><loc>${HOME}a</loc><PageMap xmlns="urn:x"><url>b</url></PageMap></url>`],
      [
        `<url xmlns:image="urn:x"><loc>${HOME}a</loc><image:image><image:loc>/a.png</image:loc></image:image></url>`,
      ],
    ],
    path,
  );

  for (const [name, marked, expected, fixed] of [
    ['leading whitespace', `\uFEFF⟦\r\n ⟧${VALID}`, 'warning text-before-declaration', `\uFEFF${VALID}`],
    [
      'a PHP warning',
      `⟦<br />\n<b>Warning</b>: a & b<br />\n⟧${VALID}`,
      'error text-before-declaration',
      VALID,
    ],
    ['a comment before the declaration', `⟦<!-- a -->⟧${VALID}`, 'error text-before-declaration', VALID],
    [
      'an https namespace',
      VALID.replace(NAMESPACE, `⟦${NAMESPACE.replace('http', 'https')}⟧`),
      'warning wrong-namespace',
      VALID,
    ],
    ['no namespace', VALID.replace(/<urlset.*/, '⟦<urlset>⟧'), 'warning wrong-namespace', VALID],
    ['a missing end tag', VALID.replace('\n</urlset>\n', '⟦\n⟧'), 'error malformed-sitemap', VALID],
    ['HTML', '<!doctype html>\n⟦<html lang="en">⟧<br></html>', 'error not-a-sitemap', null],
    ['JSON', '⟦{"error":404}⟧\n', 'error not-a-sitemap', null],
    ['no entry', createSitemap().replace(/<urlset.*/, '⟦$&⟧'), 'warning invalid-sitemap-entry', null],
    ['no content', '⟦⟧', 'error not-a-sitemap', null],
    ['a duplicate', wrapEntry(`<url><loc>⟦${HOME}⟧</loc></url>`), 'hint duplicate-sitemap-url', VALID],
  ]) {
    it(`reports ${name} once`, () => assertFinding(marked, expected, { path, fixed }));
  }

  it('reports an undeclared prefix once, and declares it', () => {
    const text = createSitemap(HOME, `${HOME}a`).replaceAll('</url>', `<xhtml:link href="${HOME}"/></url>`);
    const diagnostics = getDiagnostics(text, path);
    assert.equal(diagnostics.length, 1);
    assertNoDiagnostics(applyFix(text, diagnostics[0]), path);
  });

  it('reports a repeated error once, and fixes every occurrence', () => {
    const text = createSitemap(...Array.from({ length: 5000 }, (_, index) => `${HOME}?a=${index}&b`));
    const [diagnostic, ...others] = getDiagnostics(text, path);
    assert.deepEqual(others, []);
    assert.match(diagnostic.message, /Further occurrences in this file: 4999/);
    assert.equal(applyFix(text, diagnostic), text.replaceAll('&', '&amp;'));
  });

  for (const [name, text, fileName = path] of [
    ['a Liquid template', `---\n---\n${createSitemap('{{ post.url }}')}`],
    ['a PHP template', `<?php header('a'); ?>\n${createSitemap('<?= $url ?>')}`],
    ['a Thymeleaf template', createSitemap('url').replace('<url>', '<url th:each="a">')],
    ['a feed', `<rss version="2.0"><channel><item><link>${HOME}</link></item></channel></rss>`],
    ['a prefixed namespace', VALID.replace(/<(\/?)(?=\w)/g, '<$1sm:').replace('xmlns', 'xmlns:sm')],
    ['the XML of another program', '<LinearLayout/>', 'activity_sitemap.xml'],
  ]) {
    it(`has no finding in ${name}`, () => assertNoDiagnostics(text, fileName));
  }

  it('does not take braces in a caption for a template', () => {
    const text = wrapEntry(
      '<url xmlns:image="urn:x"><loc>a</loc><image:title>On {{ x }}</image:title></url>',
    );
    assert.deepEqual(
      getDiagnostics(text, path).map(({ code }) => code),
      ['invalid-sitemap-url'],
    );
  });
});

describe('a sitemap in its site', () => {
  const createRobots = (url) => `User-agent: *\nDisallow:\n\nSitemap: ${url}\n`;
  const ROBOTS = createRobots(`${HOME}sitemap.xml`);
  const BUILT = { 'dist/index.html': createPage(''), 'dist/robots.txt': ROBOTS };
  const SOURCE = { 'public/index.html': createPage(''), 'public/robots.txt': ROBOTS };

  for (const [name, files, ...expected] of [
    [
      'localhost without a robots.txt',
      { [path]: createSitemap('http://localhost:4321/', 'http://localhost:4321/a') },
      'sitemap.xml:3 sitemap-wrong-host',
    ],
    [
      'a minority host',
      { [path]: createSitemap('http://example.com/b', HOME, `${HOME}a`) },
      'sitemap.xml:3 sitemap-wrong-host',
    ],
    [
      'another host than its Sitemap line',
      { 'robots.txt': ROBOTS, [path]: createSitemap('https://staging.example.com/') },
      'sitemap.xml:3 sitemap-wrong-host',
    ],
    [
      'a Sitemap line with an outdated scheme',
      { 'robots.txt': ROBOTS.replace('https', 'http'), [path]: VALID },
    ],
    ['a copy on a CDN', { 'robots.txt': createRobots('https://cdn.example.net/sitemap.xml'), [path]: VALID }],
    [
      'a built site without its sitemap',
      { ...BUILT, 'package.json': '{"sitemap":1}' },
      'dist/robots.txt:4 broken-sitemap-link',
    ],
    [
      'a sitemap of another name',
      { 'public/robots.txt': ROBOTS, 'public/sitemap-0.xml': VALID },
      'public/robots.txt:4 broken-sitemap-link',
    ],
    [
      'a missing child',
      { ...BUILT, 'dist/sitemap.xml': createSitemapIndex(`${HOME}blog/sitemap.xml`) },
      'dist/sitemap.xml:3 broken-sitemap-link',
    ],
    [
      'a malformed gzipped child',
      {
        ...BUILT,
        'dist/sitemap.xml': createSitemapIndex(`${HOME}a.xml.gz`),
        'dist/a.xml.gz': gzipSync(VALID.slice(0, -10)),
      },
      'dist/sitemap.xml:3 broken-sitemap-link',
    ],
    [
      'a child with an encoded name',
      { ...BUILT, 'dist/sitemap.xml': createSitemapIndex(`${HOME}a%20b.xml`), 'dist/a b.xml': VALID },
    ],
    [
      'a text sitemap',
      { ...BUILT, 'dist/robots.txt': createRobots(`${HOME}urls.txt`), 'dist/urls.txt': `${HOME}\r\n` },
    ],
    [
      'a base path',
      { ...BUILT, 'dist/robots.txt': createRobots(`${HOME}docs/sitemap.xml`), 'dist/sitemap.xml': VALID },
    ],
    ['a rewrite', { ...BUILT, 'dist/_redirects': '/sitemap.xml /api/map 200\n' }],
    ['a build step', { ...SOURCE, 'package.json': '{"scripts":{"postbuild":"make-sitemap"}}' }],
    ['a program that may have a route', { ...SOURCE, 'package.json': '{}', 'routes/seo.js': '' }],
    ['a static site without its sitemap', SOURCE, 'public/robots.txt:4 broken-sitemap-link'],
    ['a generator script', { ...SOURCE, 'scripts/sitemap.py': '' }],
    ['a server-rendered site', { 'public/robots.txt': ROBOTS }],
    [
      'a bad entry before a blocked URL',
      { 'robots.txt': 'User-agent: *\nDisallow: /cart\n', [path]: createSitemap('<', `${HOME}cart`) },
      'robots.txt:2 sitemap-lists-blocked',
      'sitemap.xml:3 malformed-sitemap',
      'sitemap.xml:4 sitemap-lists-blocked',
    ],
  ]) {
    it(`${expected.length > 0 ? 'reports' : 'accepts'} ${name}`, async () =>
      assert.deepEqual(await checkProject(files), expected));
  }

  it('is repaired by the safe fixes', async () => {
    const files = { [path]: `\n${createSitemap(`${HOME}?a&b`).replace('http:', 'https:')}` };
    await createTestService(files).checkFiles({ inputs: [{ kind: 'file', uri: ROOT }], fix: 'safe' });
    assert.equal(files[path], createSitemap(`${HOME}?a&amp;b`));
  });

  it('may hold no placeholder if it was fetched', () => {
    const diagnostics = checkFetchedSitemap(createSource(createSitemap('{{ site.url }}/a'), path), []);
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      ['invalid-sitemap-url'],
    );
  });

  it('may list localhost if it was fetched from there', () => {
    const source = createSource(createSitemap('http://localhost:3000/', HOME), path);
    const diagnostics = checkFetchedSitemap(source, ['http://localhost:3000']);
    assert.deepEqual(
      diagnostics.map(({ span }) => source.text.slice(span.start, span.end)),
      [HOME],
    );
  });
});
