import assert from 'node:assert/strict';
import { createDisallowRobots, createPage, createSitemap, NOINDEX } from '../../support/directories.ts';
import { applySiteFix, assertSiteFindings, createManifest, createPages, PAGE } from '../../support/sites.ts';

const CODE = 'site-noindex';
const TAG = '<meta name="robots" content="noindex">';
const REDIRECT = createPage(`${TAG}<meta http-equiv="refresh" content="0; url=/en/">`);
const createNginxConfig = (name) =>
  `server {\n  server_name ${name};\n  add_header X-Robots-Tag "noindex" always;\n}\n`;
const VERCEL =
  '{ "headers": [{ "source": "/(.*)", "headers": [{ "key": "X-Robots-Tag", "value": "noindex" }] }] }';

describe(CODE, () => {
  for (const [title, files, location] of [
    [
      'the home page of a site without robots.txt',
      { 'dist/index.html': NOINDEX, 'dist/a.html': PAGE },
      'dist/index.html:3',
    ],
    ['`none`', { 'index.html': createPage('<meta name="googlebot" content="NONE">') }, 'index.html:3'],
    ['all pages behind a redirect', { 'index.html': REDIRECT, 'docs/a.html': NOINDEX }, 'docs/a.html:3'],
    [
      'the home pages of all languages',
      { 'robots.txt': '', 'de/index.html': NOINDEX, 'en/index.html': NOINDEX },
      'de/index.html:3',
    ],
    [
      'the home page of the only language',
      { 'robots.txt': '', 'en/index.html': NOINDEX, 'en/a.html': PAGE, '404.html': PAGE },
      'en/index.html:3',
    ],
    [
      'the language that the home page redirects to',
      { 'index.html': REDIRECT, 'en/index.html': NOINDEX, 'de/index.html': PAGE },
      'en/index.html:3',
    ],
    [
      'a home page that reloads itself',
      { 'index.html': createPage(`${TAG}<meta http-equiv="refresh" content="300; url=/">`), 'a.html': PAGE },
      'index.html:3',
    ],
    [
      'the shell of a Vite application',
      { 'package.json': createManifest('vite'), 'index.html': NOINDEX },
      'index.html:3',
    ],
    [
      'the shell of SvelteKit',
      { 'package.json': createManifest('@sveltejs/kit'), 'src/app.html': NOINDEX },
      'src/app.html:3',
    ],
    [
      'a Jekyll layout',
      { '_config.yml': '', '_layouts/default.html': createPage(`${TAG}{{ content }}`) },
      '_layouts/default.html:3',
    ],
    [
      'a Hugo partial',
      { 'hugo.toml': '', 'layouts/partials/head.html': `{{ .Title }}\n${TAG}` },
      'layouts/partials/head.html:2',
    ],
    [
      'a header beside the web root',
      { 'vercel.json': VERCEL, 'public/index.html': PAGE, 'public/robots.txt': '' },
      'vercel.json:1',
    ],
    ['a header file without pages', { _headers: '/*\n  X-Robots-Tag: noindex\n' }, '_headers:2'],
    [
      'an nginx server for a main domain',
      { 'deploy/nginx.conf': createNginxConfig('example.com www.example.com') },
      'deploy/nginx.conf:3',
    ],
    [
      'an nginx server beside the web root',
      { 'public/index.html': PAGE, 'nginx.conf': createNginxConfig('example.co.uk') },
      'nginx.conf:3',
    ],
  ])
    it(`reports ${title}, until the site is declared private`, async () => {
      await assertSiteFindings(files, `${location} error ${CODE}`);
      await assertSiteFindings(await applySiteFix(files, location.split(':')[0], CODE));
    });

  for (const [title, files] of [
    ['a home page that redirects', { 'index.html': REDIRECT, 'en/index.html': PAGE }],
    [
      'a home page that a script redirects',
      { 'index.html': createPage(`${TAG}<link rel="canonical" href="/en/">`), 'en/index.html': PAGE },
    ],
    ['one unpublished language', { 'robots.txt': '', 'de/index.html': NOINDEX, 'en/index.html': PAGE }],
    ['a lone language on a site without a home page', { 'robots.txt': '', 'de/index.html': NOINDEX }],
    [
      'a language beside pages without a prefix',
      { 'robots.txt': '', 'de/index.html': NOINDEX, 'de/a.html': PAGE, 'a.html': PAGE },
    ],
    [
      'an admin page in the static directory',
      { 'package.json': createManifest('next'), 'public/admin/index.html': NOINDEX },
    ],
    ['a directory that is no web root', { 'package.json': '{}', 'tools/report/index.html': NOINDEX }],
    [
      'a conditional tag',
      { 'hugo.toml': '', 'layouts/baseof.html': createPage(`{{ if not hugo.IsProduction }}${TAG}{{ end }}`) },
    ],
    [
      'a future unavailable_after',
      { 'index.html': createPage('<meta name="robots" content="unavailable_after: 2999-01-01">') },
    ],
    ['an nginx server for a subdomain', { 'nginx.conf': createNginxConfig('staging.example.de') }],
    [
      'an nginx server for another domain',
      { 'robots.txt': 'Sitemap: https://example.com/a', 'nginx.conf': createNginxConfig('example.net') },
    ],
    ['an .htaccess without pages', { '.htaccess': 'Header set X-Robots-Tag "noindex"\n' }],
  ])
    it(`ignores ${title}`, () => assertSiteFindings(files));

  it('is a warning for Bing alone', () =>
    assertSiteFindings(
      { 'index.html': createPage('<meta name="bingbot" content="noindex">') },
      `index.html:3 warning ${CODE}`,
    ));

  it('is the only finding when every page says noindex', async () => {
    const [row] = await assertSiteFindings(
      {
        ...createPages(20, '#.html', NOINDEX),
        'index.html': NOINDEX,
        'sitemap.xml': createSitemap('https://example.com/', 'https://example.com/1.html'),
      },
      `index.html:3 error ${CODE}`,
    );
    assert.match(row.message, /no other page may be indexed/);
  });

  it('follows the decision that robots.txt records', () =>
    assertSiteFindings({
      'index.html': NOINDEX,
      'robots.txt': createDisallowRobots('/ # robots-txt-ignore site-closed, hidden-noindex'),
    }));
});
