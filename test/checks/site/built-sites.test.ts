import assert from 'node:assert/strict';
import { localize, toEnglish } from '../../../server/src/base/message.ts';
import { sitemapListsMissing } from '../../../server/src/checks/site/sitemap-lists-missing.ts';
import { loadSite } from '../../../server/src/project/site/load-site.ts';
import { createTestService, ROOT } from '../../support/checking.ts';
import { createDisallowRobots, createPage, createSitemap, NOINDEX } from '../../support/directories.ts';
import { assertSiteFindings, checkFiles, createManifest, PAGE } from '../../support/sites.ts';

const ORIGIN = 'https://example.com';
const ROBOTS = createDisallowRobots('/private/');
const HEADERS = '/drafts/*\n  X-Robots-Tag: noindex\n';
const createCanonicalPage = (path, head = '') =>
  createPage(`<link rel="canonical" href="${ORIGIN}${path}">${head}`);
const createSiteSitemap = (...paths) => createSitemap(...paths.map((path) => ORIGIN + path));

async function runCheck(files) {
  const { rows, notices } = await checkFiles(files);
  return {
    findings: rows.map(({ file, code }) => `${file} ${code}`),
    notices: localize(notices, toEnglish).map(({ kind, message }) => `${kind}: ${message}`),
  };
}

describe('the output directory of a generator', () => {
  for (const [directory, sources] of [
    ['_site', { 'robots.txt': ROBOTS }],
    ['docs/_build/html', { 'docs/robots.txt': ROBOTS }],
    ['docs/build/dirhtml', {}],
    ['output', { 'pelicanconf.py': '' }],
    ['book', { 'book.toml': '' }],
  ])
    it(`is a site of its own in ${directory}, even without a robots.txt`, () =>
      assertSiteFindings(
        { ...sources, [`${directory}/index.html`]: NOINDEX },
        `${directory}/index.html:3 error site-noindex`,
      ));

  it('is a section of a site that has a home page', () =>
    assertSiteFindings({ 'robots.txt': ROBOTS, 'index.html': PAGE, 'build/index.html': NOINDEX }));

  it('serves no robots.txt from a subdirectory', () =>
    assertSiteFindings(
      { 'mkdocs.yml': '', 'site/index.html': PAGE, 'site/static/robots.txt': ROBOTS },
      'site/static/robots.txt:1 warning robots-not-served',
    ));

  it('has to contain the sitemap, whatever the configuration of the build says', () =>
    assertSiteFindings(
      {
        'conf.py': "extensions = ['sphinx_sitemap']\n",
        '_build/html/index.html': PAGE,
        '_build/html/robots.txt': `${ROBOTS}Sitemap: ${ORIGIN}/sitemap.xml\n`,
      },
      '_build/html/robots.txt:3 warning broken-sitemap-link',
    ));

  it('does not suggest a sitemap that another line names', async () => {
    const [{ message }] = await assertSiteFindings(
      {
        'build/index.html': PAGE,
        'build/robots.txt': `${ROBOTS}Sitemap: ${ORIGIN}/sitemap.xml\nSitemap: ${ORIGIN}/de/sitemap.xml\n`,
        'build/de/sitemap.xml': createSiteSitemap('/'),
      },
      'build/robots.txt:3 warning broken-sitemap-link',
    );
    assert.match(message, /Add the file, or correct the URL\.$/);
  });

  it('may hold a copy of _headers for each language', () =>
    assertSiteFindings({
      'build/index.html': PAGE,
      'build/_headers': HEADERS,
      'build/de/_headers': HEADERS,
    }));

  it('reports a mistake once, although each language has a copy of robots.txt', () => {
    const robots = 'User-agent: *\nDisallow: admin/\n';
    return assertSiteFindings(
      { 'build/index.html': PAGE, 'build/robots.txt': robots, 'build/de/robots.txt': robots },
      'build/robots.txt:2 error missing-slash',
    );
  });

  it('has a relative Sitemap resolved only while the Nuxt module writes the robots.txt', async () => {
    const createApp = (option) => ({
      'package.json': '{ "dependencies": { "nuxt": "4" } }',
      'nuxt.config.ts': `export default { modules: ['@nuxtjs/robots'], robots: {\n${option}\n} };`,
      'public/robots.txt': 'User-agent: *\nDisallow: /a\nSitemap: /sitemap.xml\n',
    });
    await assertSiteFindings(createApp('// robotsTxt: false'));
    await assertSiteFindings(createApp('robotsTxt: false'), 'public/robots.txt:3 error invalid-url');
  });

  it('serves no _headers from a subdirectory, even if the build copies the file', () =>
    assertSiteFindings(
      {
        'eleventy.config.js': "copy('src/_headers');",
        '_site/index.html': PAGE,
        '_site/src/_headers': HEADERS,
      },
      '_site/src/_headers:2 warning headers-file-not-published',
    ));

  it('counts an x-default link that repeats a language once', async () => {
    const links = ['en', 'x-default'].map(
      (name) => `<link rel="alternate" hreflang="${name}" href="/a.html">`,
    );
    const [{ message }] = await assertSiteFindings(
      { 'index.html': PAGE, 'a.html': NOINDEX, 'de/a.html': createPage(links.join('')) },
      'de/a.html:3 information noindex-link-target',
    );
    assert.doesNotMatch(message, /Further links/);
  });
});

describe('a site below a base path', () => {
  const files = {
    'dist/index.html': createCanonicalPage('/shop/'),
    'dist/a/index.html': createCanonicalPage('/shop/a', '<meta name="robots" content="noindex">'),
  };

  it('has its pages matched with the sitemap', async () =>
    assert.deepEqual(
      await runCheck({ ...files, 'dist/sitemap.xml': createSiteSitemap('/shop/', '/shop/a') }),
      {
        findings: ['dist/a/index.html sitemap-lists-noindex', 'dist/sitemap.xml sitemap-lists-noindex'],
        notices: [],
      },
    ));

  it('keeps its home page', () =>
    assertSiteFindings(
      {
        'dist/index.html': createCanonicalPage('/shop/', '<meta name="robots" content="noindex">'),
        'dist/a.html': createCanonicalPage('/shop/a.html'),
      },
      'dist/index.html:3 error site-noindex',
    ));

  it('is not subject to its own robots.txt', async () => {
    const { findings, notices } = await runCheck({ ...files, 'dist/robots.txt': createDisallowRobots('/a') });
    assert.deepEqual([findings, notices.length], [[], 1]);
    assert.match(notices[0], /^note: .* served as `\/shop\/robots\.txt`/);
  });

  it('is not inferred from copies of the pages of one language', () =>
    assertSiteFindings({
      'robots.txt': ROBOTS,
      'index.html': createCanonicalPage('/en/'),
      'a.html': createCanonicalPage('/en/a.html'),
      'en/index.html': createCanonicalPage('/en/'),
    }));

  for (const [config, createText, directory] of [
    ['hugo.toml', (path) => `baseURL = '${ORIGIN}${path}'\n`, 'static'],
    ['mkdocs.yml', (path) => `site_url: ${ORIGIN}${path}\n`, 'docs'],
    ['docusaurus.config.js', (path) => `export default { url: '${ORIGIN}', baseUrl: '${path}' };`, 'static'],
    ['astro.config.mjs', (path) => `export default { base: '${path}' };`, 'public'],
  ])
    it(`is read from ${config}`, async () => {
      const robotsPath = `${directory}/robots.txt`;
      await assertSiteFindings({ [config]: createText('/'), [robotsPath]: ROBOTS });
      const [{ message }] = await assertSiteFindings(
        { [config]: createText('/shop/'), [robotsPath]: ROBOTS },
        `${robotsPath}:1 information robots-not-served`,
      );
      assert.match(message, /at `\/shop\/robots\.txt`/);
    });
});

describe('the source of a generated site', () => {
  for (const [name, files] of [
    ['Hugo', { 'hugo.toml': '', 'content/_index.md': '', 'static/robots.txt': ROBOTS }],
    ['MkDocs', { 'mkdocs.yml': '', 'docs/index.md': '', 'docs/robots.txt': ROBOTS }],
    ['Starlight', { 'astro.config.mjs': '', 'src/content/docs/a.mdx': '', 'public/robots.txt': ROBOTS }],
    ['Eleventy', { 'src/index.njk': '', 'src/robots.txt': ROBOTS }],
    ['Sphinx', { 'docs/index.rst': '', 'docs/robots.txt': ROBOTS }],
    ['VitePress', { 'docs/index.md': '', 'docs/public/robots.txt': ROBOTS }],
  ])
    it(`has a note that the pages of ${name} were not read`, async () => {
      const { findings, notices } = await runCheck(files);
      assert.deepEqual([findings, notices.length], [[], 1]);
      assert.match(notices[0], /^note: Pages that a build generates .* were not read/);
    });

  it('has no note if the output is checked too', () =>
    assertSiteFindings({
      'hugo.toml': '',
      'content/a.md': '',
      'static/robots.txt': ROBOTS,
      'public/index.html': PAGE,
    }));

  it('has no note for the documentation of a repository', () =>
    assertSiteFindings({
      'package.json': createManifest('next'),
      'docs/index.md': '',
      'public/robots.txt': ROBOTS,
    }));

  it("does not take Starlight's root locale for a moved project", () =>
    assertSiteFindings(
      { 'astro.config.mjs': "starlight({ locales: { root: { lang: 'en' } } });", 'src/robots.txt': ROBOTS },
      'src/robots.txt:1 warning robots-not-served',
    ));
});

describe('a WordPress installation', () => {
  const stylesheetPage = createPage('<link rel="stylesheet" href="wp-admin/css/install.css">');
  const files = {
    'wp-settings.php': '<?php\n',
    'robots.txt': `${createDisallowRobots('/wp-admin/')}Allow: /wp-admin/admin-ajax.php\n`,
    'wp-admin/install.php': NOINDEX,
    'readme.html': stylesheetPage,
  };

  it('has no findings with the default rules', () => assertSiteFindings(files));

  it("has the owner's pages checked", () =>
    assertSiteFindings({ ...files, 'offer.html': stylesheetPage }, 'robots.txt:2 warning blocked-resource'));
});

describe('sitemap-lists-missing', () => {
  const files = {
    'dist/index.html': PAGE,
    'dist/a.html': PAGE,
    'dist/über/index.html': PAGE,
    'dist/price list.pdf': '',
    'dist/sitemap.xml': createSiteSitemap('/', '/a/', '/a?b', '/%c3%bcber', '/price%20list.pdf', '/old/'),
  };

  async function getMessages(siteFiles) {
    const uri = ROOT + Object.keys(siteFiles).find((path) => path.endsWith('sitemap.xml'));
    const project = await createTestService(siteFiles).workspace.getProject(uri);
    const site = await loadSite(project, await project.findSite(uri), { now: 0 });
    return Array.from(sitemapListsMissing.run(site), ({ message }) => localize(message, toEnglish));
  }

  it('names only the URLs that no file answers', async () =>
    assert.deepEqual(await getMessages({ ...files, 'package.json': '{}', 'netlify.toml': '[build]\n' }), [
      'The site has no file for `/old/`, so crawlers probably get status 404. Correct or remove the entries.',
    ]));

  it('checks a site whose home page redirects to a language', async () => {
    const [message] = await getMessages({
      'dist/index.html': createPage('<meta http-equiv="refresh" content="0; url=/en/">'),
      'dist/en/index.html': PAGE,
      'dist/en/sitemap.xml': createSiteSitemap('/en/', '/en/old/'),
    });
    assert.match(message, /no file for `\/en\/old\/`,/);
  });

  it('reports a prefix that the canonical links do not have', async () => {
    const [message] = await getMessages({
      ...files,
      'dist/index.html': createCanonicalPage('/index.html'),
      'dist/sitemap.xml': createSiteSitemap('/en/index.html', '/en/a.html'),
    });
    assert.match(message, /no file for `\/en\/index\.html` and `\/en\/a\.html`/);
  });

  for (const [title, siteFiles] of [
    ['a single page', { 'dist/index.html': PAGE, 'dist/sitemap.xml': files['dist/sitemap.xml'] }],
    ['redirects', { ...files, 'dist/_redirects': '/old/ /a\n' }],
    ['rewrites', { ...files, 'vercel.json': '{ "rewrites": [] }' }],
    ['server code', { ...files, 'dist/_worker.js': '' }],
    ['an unknown base path', { ...files, 'dist/sitemap.xml': createSiteSitemap('/shop/', '/shop/a') }],
    [
      'a build that has not run',
      { 'package.json': '{}', 'index.html': PAGE, 'a.html': PAGE, 'sitemap.xml': files['dist/sitemap.xml'] },
    ],
  ])
    it(`ignores a site with ${title}`, async () => assert.deepEqual(await getMessages(siteFiles), []));
});
