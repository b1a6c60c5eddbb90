import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { createTestService } from '../support/checking.ts';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import {
  createDisallowRobots,
  createPage,
  createSitemap,
  createSitemapIndex,
  NOINDEX,
} from '../support/directories.ts';
import { createArray } from '../support/generated.ts';
import { respondWithRedirect, respondWithStatus, startHttpServer } from '../support/http.ts';

describe('robots-txt audit', () => {
  let site, other;
  beforeEach(async () => {
    other = await startHttpServer({ '/robots.txt': '', '/': createPage() });
    site = await startHttpServer({ '/robots.txt': 'User-agent: *\nDisallow:\n', '/': createPage() });
  });
  afterEach(() => [site, other].forEach((server) => server.close()));

  const createLocalSitemap = (paths) => createSitemap(...paths.map((path) => site.origin + path));
  const listPages = (routes) =>
    Object.assign(site.routes, routes, { '/sitemap.xml': createLocalSitemap(Object.keys(routes)) });
  async function runAudit(...args) {
    const result = await runJsonCommand(['audit', site.origin, ...args]);
    return {
      ...result,
      findings: result.rows.map(({ url, line, code }) => `${url.replace(site.origin, '')}:${line} ${code}`),
    };
  }

  it('is quiet on a correct site, and says how much it fetched', async () => {
    listPages({
      '/': createPage(),
      '/a': createPage(),
      '/b.pdf': (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(),
    });
    const { findings, code, stderr } = await runAudit();
    assert.deepEqual([findings, code, stderr], [[], 0, 'Fetched 3 of 3 listed pages. Sitemaps read: 1.\n']);
    assert.deepEqual(site.requests.toSorted(), ['/', '/a', '/b.pdf', '/robots.txt', '/sitemap.xml']);
  });

  it('reports listed URLs that redirect, fail, say noindex or are blocked', async () => {
    site.routes['/robots.txt'] = createDisallowRobots('/private/');
    listPages({
      '/moved': respondWithRedirect(`${other.origin}/`),
      '/gone': respondWithStatus(410),
      '/hidden': NOINDEX,
      '/private/a': createPage(),
    });
    const { findings, code } = await runAudit();
    assert.deepEqual(findings.map((finding) => finding.split(' ')[1]).sort(), [
      'listed-url-fails',
      'listed-url-redirects',
      'sitemap-lists-blocked',
      'sitemap-lists-noindex',
    ]);
    assert.ok(findings.includes('/gone:1 listed-url-fails'));
    assert.deepEqual([code, other.requests, site.requests.includes('/private/a')], [1, [], false]);
  });

  it('finds a noindex header on the home page, behind a redirect', async () => {
    site.routes['/'] = respondWithRedirect('/en/');
    site.routes['/en/'] = (_, response) =>
      response.writeHead(200, { 'x-robots-tag': 'noindex' }).end(createPage());
    const { rows, findings, code } = await runAudit();
    assert.deepEqual([findings, code], [['/en/:1 site-noindex'], 1]);
    assert.match(rows[0].message, /^In the response header X-Robots-Tag/);
  });

  it('finds a noindex on the home page, behind a meta refresh', async () => {
    const createRefreshPage = (url) => createPage(`<meta http-equiv="refresh" content="0; URL='${url}'">`);
    Object.assign(site.routes, {
      '/': createRefreshPage('en'),
      '/en': respondWithRedirect('/en/'),
      '/en/': NOINDEX,
    });
    assert.deepEqual((await runAudit()).findings, ['/en/:3 site-noindex']);
    for (const [url, cause] of [
      ['/missing', /\/missing answered with status 404/],
      [`${other.origin}/`, /on another origin/],
    ]) {
      site.routes['/'] = createRefreshPage(url);
      const { stderr, code } = await runAudit();
      assert.match(stderr, cause);
      assert.deepEqual([code, other.requests], [2, []]);
    }
  });

  it('finds a noindex on a home page whose canonical URL is /index.html', async () => {
    const home = createPage(
      '<meta name="robots" content="noindex"><link rel="canonical" href="/index.html">',
    );
    site.routes['/'] = home;
    listPages({ '/index.html': home, '/a.html': createPage() });
    assert.deepEqual((await runAudit()).findings, ['/index.html:3 site-noindex']);
  });

  it('obeys a Crawl-delay for robots-txt-tools, with one request at a time', async () => {
    site.routes['/robots.txt'] = 'User-agent: Robots-Txt-Tools\nCrawl-delay: 0.1\nDisallow:\n';
    const requestTimes = [];
    const recordTime = (_, response) => {
      requestTimes.push(performance.now());
      response.end(createPage());
    };
    listPages({ '/a': recordTime, '/b': recordTime, '/c': recordTime });
    const { stderr, code } = await runAudit();
    assert.match(stderr, /Seconds between requests: 0\.1\./);
    assert.deepEqual(
      [code, requestTimes.slice(1).map((time, index) => time - requestTimes[index] >= 95)],
      [0, [true, true]],
    );
  });

  it('ignores a Crawl-delay for other crawlers, and refuses one above the limit', async () => {
    site.routes['/robots.txt'] = 'User-agent: *\nCrawl-delay: 61\nDisallow:\n';
    assert.equal((await runAudit()).code, 0);
    site.routes['/robots.txt'] = 'User-agent: robots-txt-tools\nCrawl-delay: 61\nDisallow:\n';
    site.requests.length = 0;
    const { stderr, code } = await runCommand(['audit', site.origin]);
    assert.match(stderr, /Crawl-delay of 61 seconds for robots-txt-tools, and the limit is 60/);
    assert.deepEqual([code, site.requests], [2, ['/robots.txt']]);
  });

  it('reports an error of a layout or a header once', async () => {
    const page = (_, response) =>
      response
        .writeHead(200, { 'x-robots-tag': 'no-follow' })
        .end(createPage('<meta name="robots" content="nosnipet">'));
    listPages({ '/a': page, '/b': page, '/c': page });
    const { rows, findings } = await runAudit();
    assert.deepEqual(findings, ['/a:1 unknown-directive', '/a:3 unknown-directive']);
    assert.match(rows[0].message, /^In the response header.*same finding: 2\.$/);
  });

  it('makes 4 requests at once, and no more', async () => {
    const paths = createArray(20, (index) => `/${index}`);
    let [activeCount, maxActiveCount] = [0, 0];
    const fetch = async ({ url }) => {
      maxActiveCount = Math.max(maxActiveCount, ++activeCount);
      // Every request that is not limited starts before the next turn of the event loop.
      await setImmediate();
      activeCount--;
      const text = url.endsWith('.xml')
        ? createSitemap(...paths.map((path) => `https://example.com${path}`))
        : '';
      return { status: 200, headers: {}, body: Buffer.from(text) };
    };
    await createTestService({}, { fetch }).auditSite({ origin: 'https://example.com' });
    assert.equal(maxActiveCount, 4);
  });

  it('reports redirects and errors once for each cause, and checks the targets of redirects', async () => {
    const [moved, gone] = ['moved', 'gone'].map((name) => createArray(5, (index) => `/${name}/${index}`));
    listPages({
      ...Object.fromEntries(moved.map((path) => [path, respondWithRedirect(`${path}/`)])),
      ...Object.fromEntries(gone.map((path) => [path, respondWithStatus(404)])),
      '/old': respondWithRedirect('/login'),
      '/empty': respondWithStatus(204),
    });
    for (const path of moved) site.routes[`${path}/`] = createPage();
    site.routes['/moved/4/'] = site.routes['/login'] = NOINDEX;
    const { rows, findings } = await runAudit();
    assert.deepEqual(findings, [
      '/empty:1 listed-url-fails',
      '/gone/0:1 listed-url-fails',
      '/moved/0:1 listed-url-redirects',
      '/moved/4/:3 sitemap-lists-noindex',
      '/old:1 listed-url-redirects',
    ]);
    assert.deepEqual(
      rows[1].related.map(({ url }) => new URL(url).pathname),
      ['/sitemap.xml', ...gone.slice(1)],
    );
  });

  const createCanonicalPage = (href) => createPage(`<link rel="canonical" href="${href}">`);

  it('checks canonical targets that no sitemap lists, within --max-pages', async () => {
    site.routes['/robots.txt'] = createDisallowRobots('/private/');
    site.routes['/hidden'] = NOINDEX;
    listPages({
      '/a': createCanonicalPage('/hidden'),
      '/b': (_, response) => response.writeHead(200, { link: '</private/b>; rel=canonical' }).end(),
      '/c': createCanonicalPage('/c#top'),
    });
    assert.deepEqual((await runAudit()).findings, [
      '/a:1 listed-url-not-canonical',
      '/a:3 noindex-link-target',
      '/b:1 listed-url-not-canonical',
      '/robots.txt:2 blocked-resource',
    ]);
    site.requests.length = 0;
    assert.match(
      (await runAudit('--max-pages', '3')).stderr,
      /exceed the page limit, and were not fetched: 1\./,
    );
    assert.ok(!site.requests.includes('/hidden'));
  });

  it('audits a development server whose sitemaps list production URLs', async () => {
    Object.assign(site.routes, {
      '/robots.txt': 'User-agent: *\nDisallow:\nSitemap: https://example.com/index.xml\n',
      '/index.xml': createSitemapIndex('https://example.com/pages.xml'),
      '/pages.xml': createSitemap('https://example.com/a', 'https://example.com/b'),
      '/a': createCanonicalPage('https://example.com/a'),
      '/b': NOINDEX,
    });
    const { findings, stderr, code } = await runAudit();
    assert.deepEqual([findings, code], [['/b:3 sitemap-lists-noindex'], 0]);
    assert.match(stderr, /list URLs on https:\/\/example\.com\.[^]*Fetched 2 of 2/);
    delete site.routes['/index.xml'];
    const withoutSitemap = await runAudit();
    assert.deepEqual(withoutSitemap.findings, ['/robots.txt:3 foreign-sitemap']);
    assert.match(
      withoutSitemap.stderr,
      /No sitemap for https:\/\/example\.com was read at http:\S+\/index\.xml/,
    );
  });

  it('audits a development server whose robots.txt alone names production', async () => {
    site.routes['/robots.txt'] = 'User-agent: *\nDisallow:\nSitemap: https://example.com/sitemap.xml\n';
    listPages({ '/a': NOINDEX });
    const { findings, code } = await runAudit();
    assert.deepEqual([findings, code], [['/a:3 sitemap-lists-noindex'], 0]);
  });

  for (const [title, createRoutes, cause] of [
    [
      '/sitemap.xml answers with status 500',
      () => ({ '/sitemap.xml': respondWithStatus(500) }),
      /status 500/,
    ],
    ['no page exists', () => ({ '/': undefined }), /status 404/],
    ['the home page redirects to itself', () => ({ '/': respondWithRedirect('/') }), /in a loop/],
    [
      'all listed URLs are on another host',
      () => ({ '/sitemap.xml': createSitemap(`${other.origin}/`) }),
      /on another host/,
    ],
  ]) {
    it(`exits with 2 if ${title}`, async () => {
      Object.assign(site.routes, createRoutes());
      const { stderr, code } = await runAudit();
      assert.match(stderr, cause);
      assert.equal(code, 2);
    });
  }

  it('spreads its sample over the sitemaps', async () => {
    const [posts, products] = ['post', 'product'].map((name) =>
      createArray(40, (index) => `/${name}/${index}`),
    );
    for (const path of [...posts, ...products]) site.routes[path] = createPage();
    Object.assign(site.routes, {
      '/sitemap.xml': createSitemapIndex(`${site.origin}/posts.xml`, `${site.origin}/products.xml.gz`),
      '/posts.xml': createLocalSitemap(posts),
      '/products.xml.gz': gzipSync(createLocalSitemap(products)),
    });
    const { stderr, code } = await runAudit('--max-pages', '8');
    assert.deepEqual([stderr, code], ['Fetched 8 of 80 listed pages. Sitemaps read: 3.\n', 0]);
    assert.deepEqual(
      site.requests.filter((path) => /\d$/.test(path)).sort(),
      ['post', 'product'].flatMap((name) => [0, 10, 20, 30].map((index) => `/${name}/${index}`)),
    );
  });

  it('retries after status 429, and stops if the wait is too long', async () => {
    let requestCount = 0;
    listPages({
      '/a': (request, response) =>
        requestCount++ === 0 ? respondWithStatus(429)(request, response) : response.end(createPage()),
    });
    assert.deepEqual([(await runAudit()).code, requestCount], [0, 2]);
    listPages(
      Object.fromEntries(
        createArray(20, (index) => [`/${index}`, respondWithStatus(429, { 'retry-after': '3600' })]),
      ),
    );
    const { code, stderr, findings } = await runAudit();
    assert.deepEqual([code, findings], [2, []]);
    assert.match(stderr, /status 429/);
    assert.doesNotMatch(stderr, /failed requests/);
    assert.ok(site.requests.filter((path) => /\d$/.test(path)).length <= 4);
  });

  it('obeys the group for robots-txt-tools, and then gives no all-clear', async () => {
    site.routes['/robots.txt'] = createDisallowRobots('/', 'robots-txt-tools');
    const { stdout, stderr, code } = await runCommand(['audit', site.origin]);
    assert.match(stderr, /blocks them for robots-txt-tools/);
    assert.doesNotMatch(stdout + stderr, /No findings/);
    assert.deepEqual([code, site.requests], [2, ['/robots.txt']]);
  });

  it('reports, and does not follow, what leads to another origin', async () => {
    Object.assign(site.routes, {
      '/robots.txt': `User-agent: *\nDisallow:\nSitemap: ${other.origin}/a.xml\nSitemap: ${site.origin}/moved.xml\nSitemap: ${site.origin}/missing.xml\n`,
      '/moved.xml': respondWithRedirect(`${other.origin}/b.xml`),
      '/': respondWithRedirect(`${other.origin}/`),
    });
    const { findings, stderr, code } = await runAudit();
    assert.deepEqual(findings.filter((finding) => !finding.endsWith('invalid-url')).sort(), [
      '/robots.txt:3 foreign-sitemap',
      '/robots.txt:5 broken-sitemap-link',
    ]);
    assert.match(stderr, /leads to .*b\.xml, which is on another origin/);
    site.routes['/robots.txt'] = respondWithRedirect(`${other.origin}/robots.txt`);
    await assertRefused(['audit', site.origin], /private address/);
    assert.deepEqual([code, other.requests], [2, []]);
  });

  it('writes a report in which site text stays text', async () => {
    site.routes['/robots.txt'] = createDisallowRobots('/<script>/');
    listPages({ '/a': createPage('<meta name="robots" content="<script>">') });
    const { stdout } = await runCommand(['audit', site.origin, '--format', 'html']);
    assert.match(
      stdout,
      /Summary[^]*Fetched 1 of 1[^]*Access by crawler purpose[^]*Findings by cause[^]*&lt;script&gt;[^]*Totals by rule/,
    );
    assert.doesNotMatch(stdout, /<script/);
  });

  it('heads the findings of a report with titles, and quotes the rule', async () => {
    site.routes['/robots.txt'] = createDisallowRobots('/private/');
    listPages({ '/private/a': createPage() });
    const { stdout } = await runCommand(['audit', site.origin, '--format', 'markdown']);
    assert.match(
      stdout,
      /^### The sitemap lists blocked pages \(warning\)$[^]*\(line 2\): `Disallow: \/private\/`/m,
    );
  });

  it('refuses an invalid --max-pages before any request', async () => {
    await assertRefused(
      ['audit', site.origin, '--max-pages', 'many'],
      /--max-pages must be a non-negative integer, not `many`/,
    );
    assert.deepEqual(site.requests, []);
  });
});
