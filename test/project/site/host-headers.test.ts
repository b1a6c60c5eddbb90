import assert from 'node:assert/strict';
import { checkProject } from '../../support/checking.ts';
import { createDisallowRobots, createPage, createSitemap } from '../../support/directories.ts';

const assertFindings = async (files, ...expected) =>
  assert.deepEqual((await checkProject(files)).sort(), expected.sort());

/** Each has its header on line 4. */
const createHeadersFile = (paths, value = 'noindex') =>
  `/other\n  X-Frame-Options: DENY\n${paths}\n  X-Robots-Tag: ${value}\n`;
const createNetlify = (paths) =>
  `[[headers]]\n  for = "${paths}"\n  [headers.values]\n    X-Robots-Tag = "noindex"\n`;
const createVercel = (source, more = '') =>
  `{\n"headers": [\n{ "source": "${source}",${more}\n"headers": [{ "key": "X-Robots-Tag", "value": "noindex" }] }] }`;

describe('a noindex header of a static host', () => {
  for (const [file, text, rule] of [
    ['public/_headers', createHeadersFile('/drafts/*'), '/drafts/'],
    ['public/_headers', createHeadersFile('/drafts/*').replaceAll('\n', '\r\n'), '/d'],
    ['public/_headers', createHeadersFile('/*.pdf'), '/*.pdf$'],
    ['public/_headers', createHeadersFile('/über', 'bingbot: noindex'), '/%C3%BCber$'],
    ['public/_headers', `${createHeadersFile('/drafts/*')}/drafts/a\n  ! X-Robots-Tag\n`, '/drafts/'],
    ['netlify.toml', createNetlify('/drafts/*'), '/drafts/'],
    ['netlify.toml', '[build]\n\n[[headers]]\nvalues = { X-Robots-Tag = "noindex" }\nfor = "/a"\n', '/a'],
    ['vercel.json', createVercel(String.raw`/(.*)\\.pdf`), '/*.pdf$'],
    ['vercel.json', createVercel('/drafts/:path*'), '/drafts$'],
    ['vercel.json', createVercel('/drafts/(.*)'), '/drafts/'],
    ['vercel.json', createVercel('/drafts/:path*'), '/drafts'],
  ]) {
    it(`is hidden by ${rule} in ${file}`, () =>
      assertFindings(
        { [file]: text, 'public/robots.txt': createDisallowRobots(rule) },
        `${file}:4 hidden-noindex`,
        'public/robots.txt:2 hidden-noindex',
      ));
  }

  for (const [reason, file, text] of [
    ['only some of its paths are blocked', '_headers', createHeadersFile('/d*')],
    ['it says something else', '_headers', createHeadersFile('/drafts/*', 'nosnippet')],
    ['it is for another host', '_headers', createHeadersFile('https://example.net/drafts/*')],
    ['it has a placeholder', '_headers', createHeadersFile('/:section/a')],
    ['it is detached', '_headers', `${createHeadersFile('/drafts/*')}/d*\n  ! X-Robots-Tag\n`],
    [
      'a later block may replace it',
      '_headers',
      createHeadersFile('/drafts/*') + createHeadersFile('/*', 'all'),
    ],
    ['it has a condition', 'vercel.json', createVercel('/drafts/(.*)', '"has": [{ "type": "host" }],')],
  ]) {
    it(`is not reported where ${reason}`, () =>
      assertFindings({ [file]: text, 'robots.txt': createDisallowRobots('/drafts/') }));
  }

  for (const file of ['docs/old/a.html', 'docs/old/a.pdf']) {
    it(`is hidden where it is sent for the blocked ${file}`, () =>
      assertFindings(
        {
          _headers: createHeadersFile('/docs/*'),
          'robots.txt': createDisallowRobots('/docs/old/'),
          [file]: createPage(''),
        },
        '_headers:4 hidden-noindex',
        'robots.txt:2 hidden-noindex',
      ));
  }

  it('goes with the indexifembedded of a page', async () => {
    const files = {
      'robots.txt': '',
      'a.html': createPage('<meta name="googlebot" content="indexifembedded">'),
    };
    await assertFindings({ ...files, _headers: createHeadersFile('/a.html') });
    await assertFindings(
      { ...files, _headers: createHeadersFile('/b.html') },
      'a.html:3 lone-indexifembedded',
    );
  });

  it('is not sent if it is written as in TOML', () =>
    assertFindings(
      { _headers: '/*\n  X-Robots-Tag = "noindex"\n', 'robots.txt': createDisallowRobots('/a') },
      '_headers:2 header-not-sent',
    ));

  it('is not taken for a site that is only its sibling', () =>
    assertFindings({
      'netlify.toml': createNetlify('/drafts/*'),
      'shop/robots.txt': createDisallowRobots('/drafts/'),
    }));

  it('conflicts with a sitemap that lists its paths', () =>
    assertFindings(
      {
        _headers: createHeadersFile('/*.pdf'),
        'robots.txt': createDisallowRobots('/admin/'),
        'sitemap.xml': createSitemap('https://example.com/', 'https://example.com/a.pdf'),
      },
      '_headers:4 sitemap-lists-noindex',
      'sitemap.xml:4 sitemap-lists-noindex',
    ));
});

describe('a rule that the host ignores', () => {
  const PAGES = { 'wrangler.toml': 'pages_build_output_dir = "public"' };
  for (const [reason, files, expected] of [
    [
      'is in a deploy context',
      { 'netlify.toml': createNetlify('/a').replaceAll('[headers', '[context.a.headers') },
      'netlify.toml:4',
    ],
    [
      'has no path',
      { 'netlify.toml': createNetlify('/a').replace('  [h', '[[headers]]\n[h') },
      'netlify.toml:5',
    ],
    ['has a bare wildcard on Vercel', { 'vercel.json': createVercel('/a/*') }, 'vercel.json:3'],
    [
      'has two wildcards on Cloudflare',
      { ...PAGES, 'public/_headers': createHeadersFile('/*/a/*') },
      'public/_headers:3',
    ],
    [
      'is replaced on Cloudflare Pages',
      { ...PAGES, 'public/_headers': `${createHeadersFile('/a')}/a\n  A: b` },
      'public/_headers:3',
    ],
  ])
    it(reason, () =>
      assertFindings({ 'public/robots.txt': '', ...files }, `${expected} ignored-header-rule`),
    );

  it('is not reported while another host may accept it', () =>
    assertFindings({ 'public/robots.txt': '', 'public/_headers': createHeadersFile('/*/a/*') }));
});

describe('a _headers file', () => {
  const text = createHeadersFile('/a');
  for (const path of ['_headers', 'public/docs/_headers'])
    it(`is misplaced at ${path}`, () =>
      assertFindings({ 'public/robots.txt': '', [path]: text }, `${path}:4 headers-file-not-published`));

  it('belongs in the root of SvelteKit', () =>
    assertFindings({
      'package.json': '{"dependencies":{"@sveltejs/kit":"*"}}',
      'static/robots.txt': '',
      _headers: text,
    }));

  it('may be copied by a script', () =>
    assertFindings({ 'public/robots.txt': '', _headers: text, 'scripts/deploy.sh': 'cp _headers public/' }));
});
