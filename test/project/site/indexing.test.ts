import assert from 'node:assert/strict';
import { InputError } from '../../../server/src/base/input-error.ts';
import { toEnglish } from '../../../server/src/base/message.ts';
import { createMemoryFileSystem, createTestService, ROOT } from '../../support/checking.ts';
import { createPage, NOINDEX } from '../../support/directories.ts';
import { getIndexable, testProjectUrls } from '../../support/indexing.ts';

const ROBOTS = 'public/robots.txt';
const PAGES = ['index', 'a', 'über', 'docs/index', 'docs/a', 'docs/old/a', 'blog/a', '.well-known/a'];
const SITE = {
  [ROBOTS]: 'User-agent: *\nDisallow: /blocked\n',
  ...Object.fromEntries(PAGES.map((name) => [`public/${name}.html`, createPage()])),
};
const ORIGIN = {
  'robots-txt.config.json': `{"sites":[{"robots":"${ROBOTS}","origin":"https://example.com"}]}`,
};
const NETLIFY = { 'netlify.toml': '[build]\npublish = "public"\n' };
const PAGES_HOST = { 'wrangler.toml': 'pages_build_output_dir = "public"\n' };
const WORKERS = { 'wrangler.jsonc': '{ "assets": { "directory": "public" } }' };

const createHeader = (value = 'noindex') => ({ headers: [{ key: 'X-Robots-Tag', value }] });
const createVercel = (...headers) => ({ 'vercel.json': JSON.stringify({ headers }) });
const createFirebase = (...headers) => ({
  'firebase.json': JSON.stringify({ hosting: { public: 'public', headers } }),
});
const createHeadersFile = (...rules) => ({
  'public/_headers': rules.map(([path, value = 'noindex']) => `${path}\n  X-Robots-Tag: ${value}\n`).join(''),
});
const createNginx = (body, name = 'example.com') => ({
  ...ORIGIN,
  'deploy/site.conf': `server {\n  server_name ${name};\n${body}\n}\n`,
});
const ADD = 'add_header X-Robots-Tag noindex;';
const SET = 'Header set X-Robots-Tag noindex\n';

/** Each row is `[title, files, expected indexable by URL]`. */
function defineIndexingTests(title, rows) {
  describe(title, () => {
    for (const [rowTitle, files, expected] of rows) {
      it(rowTitle, async () => {
        assert.deepEqual(await getIndexable({ ...SITE, ...files }, ROBOTS, Object.keys(expected)), expected);
        const asSavedOnWindows = Object.entries(files).map(([path, text]) => [
          path,
          text.replaceAll('\n', '\r\n'),
        ]);
        const crlfSite = { ...SITE, ...Object.fromEntries(asSavedOnWindows) };
        assert.deepEqual(await getIndexable(crlfSite, ROBOTS, Object.keys(expected)), expected);
      });
    }
  });
}

// prettier-ignore
defineIndexingTests('indexing on Vercel', [
  ['`:path*` matches no final slash', createVercel({ source: '/docs/:path*', ...createHeader() }),
    { '/docs': false, '/docs/a': false, '/docs/old/a.html': false, '/docs/': true, '/a': true }],
  ['`/:path*` does not match the home page', createVercel({ source: '/:path*', ...createHeader() }), { '/': true, '/a': false }],
  ['`:slug` is one segment', createVercel({ source: '/docs/:slug', ...createHeader() }), { '/docs/a?x': false, '/docs/old/a': true }],
  ['a lookahead excludes paths', createVercel({ source: '/:section/((?!old).*)', ...createHeader() }),
    { '/docs/a': false, '/docs/old/a': true }],
  ['the last match wins', createVercel({ source: '/(.*)', ...createHeader() }, { source: '/docs/(.*)', ...createHeader('all') }),
    { '/': false, '/docs/a': true }],
  ['a cookie condition is unknown', createVercel({ source: '/a', has: [{ type: 'cookie', key: 'a' }], ...createHeader() }),
    { '/a': null, '/': true }],
  ['a condition changes nothing if both outcomes say noindex',
    createVercel({ source: '/a', ...createHeader('noindex, nofollow') }, { source: '/(.*)', has: [{ type: 'query', key: 'a' }], ...createHeader() }),
    { '/a': false, '/': null }],
  ['a host condition is decided by the host of the URL',
    createVercel({ source: '/(.*)', missing: [{ type: 'host', value: 'example.com' }], ...createHeader() }),
    { '/': null, 'https://example.com/': true, 'https://preview.example.com/': false }],
  ['a backreference is unknown', createVercel({ source: String.raw`/(a)/(\1)`, ...createHeader() }), { '/a': null }],
  ['`routes` are regular expressions',
    { 'vercel.json': '{"routes":[{"src":"/docs/.*","headers":{"x-robots-tag":"noindex"},"continue":true}]}' },
    { '/docs/a': false, '/a': true }],
  ['a syntax error is unknown', { 'vercel.json': '{"headers":[{"key":"X-Robots-Tag","value":"noindex"' }, { '/': null }],
]);

// prettier-ignore
defineIndexingTests('indexing on Netlify', [
  ['case and a final slash do not count', { ...NETLIFY, ...createHeadersFile(['/Docs']) }, { '/docs/': false, '/docs/a': true }],
  ['`/*` also matches its directory', { ...NETLIFY, ...createHeadersFile(['/docs/*']) }, { '/docs': false, '/docs/old/a': false }],
  ['the last rule wins', { ...NETLIFY, ...createHeadersFile(['/*'], ['/:name', 'all']) }, { '/a': true, '/docs/a': false }],
  ['netlify.toml comes after _headers',
    { ...createHeadersFile(['/*']), 'netlify.toml': '[[headers]]\nfor = "/a"\nvalues.X-Robots-Tag = "all"\n' },
    { '/a': true, '/': false }],
  ['an array is joined',
    { 'netlify.toml': '\uFEFF[[headers]]\nfor = "/a"\n[headers.values]\n"x-robots-tag" = [\n  "nofollow", # why\n  \'noindex\',\n]\n' },
    { '/a': false, '/': true }],
  ['a multi-line string is read',
    { 'netlify.toml': "[[headers]]\nfor = '/a'\n[headers.values]\nX-Robots-Tag = '''\n  nofollow,\n  noindex'''\n" }, { '/a': false }],
  ['a deploy context sends nothing',
    { 'netlify.toml': '[[context.production.headers]]\nfor = "/*"\nvalues = { X-Robots-Tag = "noindex" }\n' }, { '/': true }],
  ['invalid TOML is unknown', { 'netlify.toml': '[[headers]\nX-Robots-Tag = "noindex"\n' }, { '/': null }],
  ['_headers in the project root is unknown', { ...NETLIFY, _headers: '/a\n  X-Robots-Tag: noindex\n' }, { '/a': null, '/': true }],
]);

// prettier-ignore
defineIndexingTests('indexing on Cloudflare', [
  ['a final slash counts', { ...PAGES_HOST, ...createHeadersFile(['/docs'], ['/über']) }, { '/docs/': true, '/docs': false, '/über': false }],
  ['values are joined', { ...PAGES_HOST, ...createHeadersFile(['/*'], ['/a', 'all']) }, { '/a': false }],
  ['a rule detaches, then sets',
    { 'public/_headers': '/*\n X-Robots-Tag: noindex\n/docs/*\n ! X-Robots-Tag\n/docs/old/*\n ! X-Robots-Tag\n X-Robots-Tag: none\n' },
    { '/': false, '/docs/a': true, '/docs/old/a': false }],
  ['Pages replaces a repeated path', { ...PAGES_HOST, 'public/_headers': '/a\n X-Robots-Tag: noindex\n/a\n A: b\n' }, { '/a': true }],
  ['Workers merges a repeated path', { ...WORKERS, 'public/_headers': '/a\n X-Robots-Tag: noindex\n/a\n A: b\n' }, { '/a': false }],
  ['Workers sorts by path', { ...WORKERS, 'public/_headers': '/a\n ! X-Robots-Tag\n/*\n X-Robots-Tag: noindex\n' }, { '/a': true }],
  ['a rule with two wildcards is ignored', { ...PAGES_HOST, ...createHeadersFile(['/*/*']) }, { '/docs/a': true }],
  ['a URL restricts the host', createHeadersFile(['https://:branch.example.com/*']),
    { '/': null, 'https://example.com/': true, 'https://dev.example.com/': false }],
  ['_headers beside the output is not read', { ...PAGES_HOST, _headers: '/*\n  X-Robots-Tag: noindex\n' }, { '/': true }],
  ['_headers that a script copies is unknown',
    { ...PAGES_HOST, _headers: '/*\n  X-Robots-Tag: noindex\n', 'package.json': '{"scripts":{"build":"cp _headers public"}}' }, { '/': null }],
  ['without a known host, only what all hosts do is known', createHeadersFile(['/docs'], ['/a']), { '/docs/': null, '/a': false, '/': true }],
]);

// prettier-ignore
defineIndexingTests('indexing on Firebase', [
  ['`**` matches no dot segment', createFirebase({ source: '**', ...createHeader() }), { '/': false, '/docs/a': false, '/.well-known/a': true }],
  ['`/docs/**` needs the slash', createFirebase({ source: '/docs/**', ...createHeader() }), { '/docs/': false, '/docs': true }],
  ['an extended glob', createFirebase({ source: '**/@(a|b).html', ...createHeader() }), { '/a.html': false, '/docs/a.html': false, '/': true }],
  ['a negated glob', createFirebase({ source: '!/blog/**', ...createHeader() }), { '/a': false, '/blog/a': true }],
  ['a regular expression', createFirebase({ regex: '^/(docs|blog)/a$', ...createHeader() }), { '/blog/a': false, '/a': true }],
  ['only the site of the web root counts',
    { 'firebase.json': JSON.stringify({ hosting: [{ public: 'admin', headers: [{ source: '**', ...createHeader() }] }, { public: 'public' }] }) },
    { '/': true }],
]);

// prettier-ignore
defineIndexingTests('indexing on nginx', [
  ['a location inherits the header', createNginx(`${ADD}\nlocation /docs/ { expires 1h; }`), { '/docs/a': false }],
  ['any add_header discards it', createNginx(`${ADD}\nlocation /docs/ { add_header A b; }`), { '/docs/a.html': true, '/a': false }],
  ['add_header_inherit keeps it', createNginx(`${ADD} add_header_inherit merge;\nlocation / { add_header A b; }`), { '/a': false }],
  ['a regular expression precedes a prefix, but not ^~ or =',
    createNginx(`location ~* \\.HTML$ { ${ADD} }\nlocation /docs/ { }\nlocation ^~ /blog/ { }\nlocation = /a.html { }`),
    { '/docs/a.html': false, '/blog/a.html': true, '/a.html': true }],
  ['a regular expression inside the longest prefix precedes an outer one',
    createNginx(`location ~ html { }\nlocation /docs/ { location ~ a { ${ADD} } }`), { '/docs/a.html': false }],
  ['an `if` is unknown', createNginx(`location /docs/ { if ($args) { ${ADD} } }`), { '/docs/a': null, '/a': true }],
  ['a variable is unknown', createNginx('add_header X-Robots-Tag $robots;'), { '/': null }],
  ['a server for another host does not count', createNginx(ADD, 'staging.example.com'), { '/': true }],
  ['a server without a name is unknown', createNginx(`location /docs/ { ${ADD} }`, '_'), { '/docs/a': null, '/a': true }],
  ['a template condition is unknown', createNginx(`{% if staging %}\n${ADD}\n{% endif %}`), { '/': null }],
]);

// prettier-ignore
defineIndexingTests('indexing on Apache', [
  ['.htaccess covers its directory', { 'public/docs/.htaccess': `<IfModule mod_headers.c>\n${SET}</IfModule>\n` },
    { '/docs/': false, '/docs/old/a': false, '/a': true }],
  ['the deeper file applies last',
    { 'public/.htaccess': SET, 'public/docs/.htaccess': 'Header unset X-Robots-Tag\n', 'public/blog/.htaccess': 'Header append X-Robots-Tag all\n' },
    { '/docs/a': true, '/blog/a': false }],
  ['`always` is a table of its own', { 'public/.htaccess': 'Header always set X-Robots-Tag noindex\nHeader unset X-Robots-Tag\n' }, { '/': false }],
  ['<Files> matches the name of the file, and applies last',
    { 'public/.htaccess': `<Files "a.*">\n${SET}</Files>\nHeader set X-Robots-Tag all\n` }, { '/docs/a': false, '/docs/': true }],
  ['<FilesMatch> for PDF files leaves pages alone', { 'public/.htaccess': `<FilesMatch "\\.(?i:pdf)$">\n${SET}</FilesMatch>\n` }, { '/': true }],
  ['`env=` is unknown', { 'public/.htaccess': 'Header set X-Robots-Tag noindex env=STAGING\n' }, { '/': null }],
  ['<If> is unknown', { 'public/.htaccess': `<If "%{HTTP_HOST} == 'a'">\n${SET}</If>\n` }, { '/': null }],
  ['a virtual host is matched by its name',
    { ...ORIGIN, 'site.conf': `<VirtualHost *:443>\n<Location /docs>\n${SET}</Location>\nServerName example.com\n</VirtualHost>\n` },
    { '/docs/a': false, '/a': true }],
]);

// prettier-ignore
defineIndexingTests('indexing is unknown', [
  ['for a computed tag', { 'public/b.php': createPage('<meta name="robots" content="<?= $robots ?>">') }, { '/b.php': null }],
  ['for a conditional tag', { 'public/b.php': createPage('<?php if ($a): ?><meta name="robots" content="noindex"><?php endif ?>') }, { '/b.php': null }],
  ['where PHP sets the header', { 'public/b.php': `<?php header('X-Robots-Tag: noindex') ?>${createPage()}` }, { '/b.php': null }],
  ['past the limit on tags', { 'public/b.html': createPage('<meta a>'.repeat(10_001)) }, { '/b': null }],
  ['past the limit on header rules', createHeadersFile(...Array.from({ length: 101 }, (_, index) => [`/${index}`])), { '/': null }],
  ['for a file that is not evaluated', { Caddyfile: 'header X-Robots-Tag noindex\n' }, { '/': null }],
  ['but not for a comment in one', { Caddyfile: '# header X-Robots-Tag noindex\n' }, { '/': true }],
  ['but not for a misspelt header', { 'public/.htaccess': 'Header set X-Robot-Tag noindex\n' }, { '/': true }],
  ['but not beside a certain noindex', { Caddyfile: 'header X-Robots-Tag noindex\n', 'public/b.html': NOINDEX }, { '/b': false }],
  ['but not for a blocked page', { Caddyfile: 'header X-Robots-Tag noindex\n', 'public/blocked.html': NOINDEX.replace('no', '') }, { '/blocked': true }],
]);

describe('the indexing of a page', () => {
  const createSite = (name, content) => ({
    ...SITE,
    'public/a.html': createPage(`<meta name="${name}" content="${content}">`),
  });

  it('names an unreadable header file in an unread notice', async () => {
    const contents = { ...SITE, 'public/_headers': '' };
    const memory = createMemoryFileSystem(contents);
    const read = (uri) =>
      uri.endsWith('_headers') ? Promise.reject(new InputError('No access.')) : memory.read(uri);
    const { rows, notices } = await testProjectUrls(contents, ROBOTS, ['/'], { files: { ...memory, read } });
    assert.equal(rows[0].page.indexable, null);
    assert.deepEqual(
      notices.map(({ kind }) => kind),
      ['unread'],
    );
    assert.match(toEnglish(notices[0].message), /`public\/_headers`.*No access/);
  });

  for (const [name, crawler, expected] of [
    ['googlebot-image', 'Googlebot-Image', true],
    ['googlebot', 'Googlebot-Image', false],
    ['googlebot-news', 'Googlebot-News', false],
    ['googlebot-news', 'Googlebot', true],
    ['googlebot', 'Applebot', true],
    ['applebot', 'Applebot', false],
    ['baiduspider', 'Baiduspider', false],
  ]) {
    it(`is ${expected} for ${crawler} under the name ${name}`, async () =>
      assert.deepEqual(
        await getIndexable(createSite(name, 'noindex'), ROBOTS, ['/a'], { crawlers: [crawler] }),
        { '/a': expected },
      ));
  }

  it('follows the clock of the host', async () => {
    const files = createSite('robots', 'unavailable_after: 25 Jun 2030 15:00:00 CET');
    const expiry = Date.UTC(2030, 5, 25, 14);
    assert.deepEqual(await getIndexable(files, ROBOTS, ['/a'], { now: () => expiry - 1 }), { '/a': true });
    assert.deepEqual(await getIndexable(files, ROBOTS, ['/a'], { now: () => expiry + 1 }), { '/a': false });
  });

  it('has a row for each answer in Test This Page', async () => {
    const getLabels = async (files) => {
      const { indexing } = await createTestService(files).editor.testUrl({
        uri: ROOT + ROBOTS,
        url: '/a.html',
        crawlers: [],
      });
      return indexing.map(({ label }) => toEnglish(label));
    };
    assert.deepEqual(await getLabels(createSite('robots', 'noindex')), ['not indexed']);
    assert.deepEqual(await getLabels(createSite('bingbot', 'noindex')), [
      'may be indexed · Google, Yandex and Apple',
      'not indexed · Bing',
    ]);
  });

  const CONDITION = '{% if a %}b{% endif %}';
  for (const [body, expected] of [
    [`<pre><code>${CONDITION}</code></pre>`, false],
    [`<script type="text/template">${CONDITION}</script>`, false],
    [`<pre></pre>${CONDITION}`, undefined],
  ]) {
    it(`${expected === undefined ? 'takes' : 'does not take'} ${body} for a layout`, async () => {
      const files = { ...SITE, 'public/a.html': NOINDEX.replace('<body>', `<body>${body}`) };
      assert.deepEqual(await getIndexable(files, ROBOTS, ['/a']), { '/a': expected });
    });
  }
});
