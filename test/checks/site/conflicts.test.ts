import assert from 'node:assert/strict';
import { createDisallowRobots, createPage, createSitemap, NOINDEX } from '../../support/directories.ts';
import {
  applySiteFix,
  assertSiteFindings,
  createPages,
  getOpenDiagnostics,
  PAGE,
} from '../../support/sites.ts';

const createCanonicalPage = (url, head = '') => createPage(`<link rel="canonical" href="${url}">${head}`);
const listUrls = (count, prefix) =>
  Array.from({ length: count }, (_, index) => `https://example.com${prefix}${index}`);

describe('noindex-link-target', () => {
  it('reports many links to one target once, and each while its page is open', async () => {
    const files = {
      ...createPages(20, 'p#.html', createCanonicalPage('/guide')),
      'index.html': PAGE,
      'guide.html': NOINDEX,
    };
    const [row] = await assertSiteFindings(files, 'p0.html:3 warning noindex-link-target');
    assert.match(row.message, /Further links of this kind: 19/);
    assert.equal((await getOpenDiagnostics(files, 'p7.html')).length, 1);
  });

  it('finds a noindex header of the target', () =>
    assertSiteFindings(
      {
        'index.html': PAGE,
        'a.html': createCanonicalPage('/a.pdf'),
        _headers: '/*.pdf\n  X-Robots-Tag: noindex\n',
      },
      'a.html:3 warning noindex-link-target',
    ));

  it('ignores a page that says noindex itself, and a target on another host', () =>
    assertSiteFindings({
      'index.html': PAGE,
      'a.html': createCanonicalPage('/a.html', '<meta name="robots" content="noindex">'),
      'b.html': createCanonicalPage('https://example.net/a.html'),
    }));
});

describe('rule-misses-pages', () => {
  for (const [rule, paths, addedRules] of [
    [
      '/account/',
      ['de/account/index.html', 'pt-BR/account/a.html', 'account/index.html'],
      ['/de/account/', '/pt-BR/account/'],
    ],
    ['/login/', ['login.html'], ['/login.html$', '/login$']],
    ['/login$', ['login/index.html'], ['/login/$']],
  ])
    it(`reports and fixes Disallow: ${rule} with ${paths[0]}`, async () => {
      const files = {
        ...Object.fromEntries(paths.map((path) => [path, PAGE])),
        'robots.txt': createDisallowRobots(rule),
      };
      await assertSiteFindings(files, 'robots.txt:2 information rule-misses-pages');
      const fixed = await applySiteFix(files, 'robots.txt', 'rule-misses-pages');
      assert.equal(
        fixed['robots.txt'],
        files['robots.txt'] + addedRules.map((value) => `Disallow: ${value}\n`).join(''),
      );
      await assertSiteFindings(fixed);
    });

  for (const [title, rules, files] of [
    ['a directory that is no language', '/account/', { 'my/account/index.html': PAGE }],
    ['a page with noindex', '/account/', { 'en/account/index.html': NOINDEX }],
    [
      'a page that a rule allows',
      '/account/\nAllow: /en/account/\nDisallow: /en/a',
      { 'en/account/index.html': PAGE },
    ],
    ['a rule that blocks a directory of that name', '/photos/', { 'photos.html': PAGE, 'photos/1.jpg': '' }],
    ['a rule for another language', '/de/', { 'en/index.html': PAGE }],
  ])
    it(`ignores ${title}`, () => assertSiteFindings({ ...files, 'robots.txt': createDisallowRobots(rules) }));
});

describe('many conflicts with a sitemap', () => {
  it('are one finding on the rule that blocks them', async () => {
    const files = {
      'robots.txt': createDisallowRobots('/tag/'),
      'sitemap.xml': createSitemap(...listUrls(50, '/tag/')),
    };
    await assertSiteFindings(files, 'robots.txt:2 warning sitemap-lists-blocked');
    assert.equal((await getOpenDiagnostics(files, 'sitemap.xml')).length, 50);
  });

  it('are one finding on the sitemap that lists pages with noindex', async () => {
    const files = {
      ...createPages(50, 'tag/#.html', NOINDEX),
      'index.html': PAGE,
      'sitemap.xml': createSitemap(...listUrls(50, '/tag/')),
    };
    await assertSiteFindings(files, 'sitemap.xml:3 warning sitemap-lists-noindex');
    assert.equal((await getOpenDiagnostics(files, 'sitemap.xml')).length, 50);
    assert.equal((await getOpenDiagnostics(files, 'tag/7.html')).length, 1);
  });
});
