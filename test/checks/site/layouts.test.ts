import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { MAX_FILE_BYTES } from '../../../server/src/base/limits.ts';
import { isComplete } from '../../../server/src/base/notice.ts';
import { runCommand } from '../../support/command.ts';
import {
  createDisallowRobots,
  createPage,
  createSitemap,
  createSitemapIndex,
  createTempDirectory,
  NOINDEX,
} from '../../support/directories.ts';
import { assertSiteFindings, checkFiles, createManifest, PAGE } from '../../support/sites.ts';

const TAG = '<meta name="robots" content="noindex" />';
const COMPONENT = 'export default () => null';
const NEXT = { 'package.json': createManifest('next'), 'app/page.tsx': COMPONENT };
const VITE = { 'package.json': createManifest('vite') };
const PUBLIC = { 'public/index.html': PAGE };
const VERCEL =
  '{ "headers": [{ "source": "/(.*)", "headers": [{ "key": "X-Robots-Tag", "value": "noindex" }] }] }';
const createServer = (name) => `server { server_name ${name};\n  add_header X-Robots-Tag noindex; }`;
const createSitemapLine = (name) => `Sitemap: https://example.com/${name}`;
const formatRows = ({ rows }) => rows.map(({ file, code }) => `${file} ${code}`);

describe('project layouts', () => {
  for (const [title, files, ...expected] of [
    [
      'the docs directory of GitHub Pages',
      { 'docs/index.html': NOINDEX },
      'docs/index.html:3 error site-noindex',
    ],
    [
      'the directory that Netlify publishes',
      { 'netlify.toml': '[build]\npublish = "./a/b"', 'a/b/index.html': NOINDEX },
      'a/b/index.html:3 error site-noindex',
    ],
    [
      'a robots.txt beside the directory that Firebase publishes',
      { 'firebase.json': '{"hosting":{"public":"a"}}', 'robots.txt': '# x', 'a/index.html': PAGE },
      'robots.txt:1 information robots-not-served',
    ],
    [
      'the home page of Jekyll',
      { '_config.yml': '', 'index.html': `---\n---\n${NOINDEX}` },
      'index.html:5 error site-noindex',
    ],
    [
      'the root of React Router',
      {
        'package.json': createManifest('@react-router/dev'),
        'app/root.tsx': `export default () => <head>${TAG}</head>`,
      },
      'app/root.tsx:1 error site-noindex',
    ],
    [
      'the error boundary of React Router',
      {
        'package.json': createManifest('@react-router/dev'),
        'app/root.tsx': `${COMPONENT};\nexport const ErrorBoundary = () => ${TAG}`,
      },
    ],
    [
      'the only server, without a public name',
      { ...PUBLIC, 'docker/default.conf': createServer('_') },
      'docker/default.conf:2 error site-noindex',
    ],
    ['a catch-all beside another server', { ...PUBLIC, 'a.conf': createServer('_'), 'b.conf': 'server {}' }],
    [
      'a server for another site, in a subdirectory',
      { ...PUBLIC, 'public/CNAME': 'example.com', 'deploy/a.conf': createServer('example.net') },
    ],
    [
      'a server on one line',
      { 'nginx.conf': createServer('example.com') },
      'nginx.conf:2 error site-noindex',
    ],
    [
      'a staging directory',
      { 'staging/index.html': NOINDEX, 'staging/CNAME': '', 'tests/robots.txt': createDisallowRobots('/') },
      'staging/index.html:3 information site-noindex',
      'tests/robots.txt:2 information site-closed',
    ],
    ['a Hugo theme', { 'theme.toml': '', 'hugo.toml': '', 'layouts/robots.txt': createDisallowRobots('/a') }],
    [
      'the entry module of Vite',
      {
        ...VITE,
        'index.html': createPage('<script type="module" src="/src/main.ts"></script>'),
        'public/robots.txt': createDisallowRobots('/src/'),
      },
    ],
    [
      'a page with a login guard',
      {
        ...NEXT,
        'public/robots.txt': createDisallowRobots('/a'),
        'app/a/page.tsx':
          'export const metadata = { robots: "noindex" };\nexport default () => { if (!user) redirect("/"); }',
      },
      'app/a/page.tsx:1 warning hidden-noindex',
      'public/robots.txt:2 warning hidden-noindex',
    ],
    [
      'a preview image in an Astro layout',
      {
        'package.json': createManifest('astro'),
        'public/robots.txt': createDisallowRobots('/og/'),
        'src/pages/index.astro': '---\nimport Layout from "../Layout.astro"\n---\n<Layout />',
        'src/Layout.astro': '<meta property="og:image" content="/og/a.png" />',
      },
      'public/robots.txt:2 warning blocked-resource',
    ],
    [
      'a local preview image with an absolute URL',
      {
        'robots.txt': createDisallowRobots('/og/'),
        'og/a.png': '',
        'index.html': createPage('<meta property="og:image" content="https://example.com/og/a.png">'),
      },
      'robots.txt:2 warning blocked-resource',
    ],
    [
      'the locales in next.config',
      {
        'package.json': createManifest('next'),
        'next.config.js': 'module.exports = { i18n: { locales: ["en", "de"], defaultLocale: "en" } }',
        'pages/cart.js': COMPONENT,
        'public/robots.txt': createDisallowRobots('/cart'),
      },
      'public/robots.txt:2 information rule-misses-pages',
    ],
    ['a _headers file that Jekyll skips', { '_config.yml': '', _headers: '/*\n  X-Robots-Tag: noindex' }],
    [
      'a _headers file that Jekyll includes',
      { '_config.yml': 'include: [_headers]', _headers: '/*\n  X-Robots-Tag: noindex' },
      '_headers:2 error site-noindex',
    ],
    ['an icon named sitemap.xml', { 'res/drawable/sitemap.xml': '<vector />' }],
    [
      'http URLs in an https sitemap',
      { 'robots.txt': createSitemapLine('sitemap.xml'), 'sitemap.xml': createSitemap('http://example.com/') },
      'sitemap.xml:3 warning sitemap-wrong-host',
    ],
    [
      'https URLs behind an http Sitemap line',
      {
        'robots.txt': 'Sitemap: http://example.com/sitemap.xml',
        'sitemap.xml': createSitemap('https://example.com/'),
      },
    ],
    [
      'the child of an index outside any site',
      {
        'a/sitemap.xml': createSitemapIndex('https://example.com/b.xml'),
        'a/b.xml': createSitemap('/relative'),
      },
      'a/sitemap.xml:3 warning broken-sitemap-link',
    ],
    [
      'localhost below a gzipped index',
      {
        'robots.txt': createSitemapLine('a.xml.gz'),
        'a.xml.gz': gzipSync(createSitemapIndex('https://example.com/a.xml.gz', 'https://example.com/b.xml')),
        'b.xml': createSitemap('http://localhost/'),
      },
      'robots.txt:1 warning broken-sitemap-link',
    ],
    [
      'a built language directory with a copy of robots.txt',
      { 'build/index.html': PAGE, 'build/robots.txt': '# x', 'build/de/robots.txt': '# x' },
    ],
    ['a server for development', { ...PUBLIC, '.ddev/nginx.conf': createServer('_') }],
    [
      'a Nuxt application without pages',
      {
        'package.json': createManifest('nuxt'),
        'app.vue': '<script setup>useSeoMeta({ robots: "noindex" })</script>',
      },
      'app.vue:1 error site-noindex',
    ],
    [
      'a SvelteKit layout without a package.json',
      { 'src/routes/+layout.svelte': `<svelte:head>${TAG}</svelte:head>` },
      'src/routes/+layout.svelte:1 error site-noindex',
    ],
  ])
    it(title, () => assertSiteFindings(files, ...expected));

  it('reports a header outside the checked directory that removes its home page', async () => {
    const files = { 'dist/index.html': PAGE, 'vercel.json': VERCEL };
    assert.deepEqual(formatRows(await checkFiles(files, ['dist/'])), ['vercel.json site-noindex']);
  });
});

describe('input that is not read', () => {
  it('keeps the other site findings beside a damaged sitemap', async () => {
    const result = await checkFiles({
      'index.html': NOINDEX,
      'robots.txt': createSitemapLine('a.xml.gz'),
      'a.xml.gz': gzipSync(createSitemap()).subarray(0, 30),
    });
    assert.deepEqual(formatRows(result), ['index.html site-noindex', 'robots.txt broken-sitemap-link']);
    assert.equal(isComplete(result), false);
  });

  for (const [title, files, kind] of [
    ['a template past the tag limit', { 'views/a.html': '<meta>'.repeat(10_001) }, 'unread'],
    ['a Caddyfile with noindex', { ...PUBLIC, Caddyfile: 'header X-Robots-Tag noindex' }, 'unread'],
    ['a middleware with noindex', { ...NEXT, 'middleware.ts': 'set("X-Robots-Tag", "noindex")' }, 'note'],
  ])
    it(`gives one notice of kind ${kind} for ${title}`, async () =>
      assert.deepEqual(
        (await checkFiles(files)).notices.map((notice) => notice.kind),
        [kind],
      ));

  it('gives exit code 2 only for an oversized file or a link that could change the result', async function () {
    if (process.platform === 'win32') this.skip();
    const padding = ' '.repeat(MAX_FILE_BYTES + 1);
    const cwd = createTempDirectory({
      ...PUBLIC,
      'public/app.js': padding,
      'coverage/a.html': padding,
      'views/a.html': padding + TAG,
    });
    for (const name of ['jquery.js', 'library.php', 'robots.txt'])
      symlinkSync('missing', join(cwd, 'public', name));
    symlinkSync(createTempDirectory({ 'a.png': '' }), join(cwd, 'uploads'));
    const { code, stderr } = await runCommand(['check'], { cwd });
    assert.equal(code, 2);
    assert.deepEqual(stderr.match(/^\S+(?= is larger| is a link whose target|: This link)/gm), [
      'views/a.html',
      'public/robots.txt',
    ]);
  });
});
