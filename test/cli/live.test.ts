import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createTempDirectory, createSitemap, createSitemapIndex } from '../support/directories.ts';
import { respondWithRedirect, startHttpServer, respondWithStatus } from '../support/http.ts';

const RULES = 'User-agent: *\nDisallow: /a\n';

const respondEndlessly = (start, piece) => (_, response) => {
  const writeUntilFull = () => {
    while (response.write(piece));
  };
  response.on('drain', writeUntilFull).write(start);
  writeUntilFull();
};

describe('a live site', () => {
  let site, other;
  beforeEach(async () => {
    site = await startHttpServer({ '/robots.txt': RULES });
    other = await startHttpServer({
      '/robots.txt': RULES,
      '/map.xml': createSitemap('https://example.com/'),
    });
  });
  afterEach(() => [site, other].forEach((server) => server.close()));

  const fetchVerdicts = async (...crawlers) =>
    (await runJsonCommand(['test', site.origin, '/a', ...crawlers.flatMap((name) => ['--crawler', name])]))
      .rows;

  for (const [code, ...allowed] of [
    [401, true, true, true],
    [403, true, true, true],
    [404, true, true, true],
    [429, false, true, true],
    [500, false, false, true],
    [503, false, false, true],
  ]) {
    it(`with status ${code} allows Google, others and Yandex: ${allowed}`, async () => {
      site.routes['/robots.txt'] = respondWithStatus(code);
      const rows = await fetchVerdicts('Googlebot', 'GPTBot', 'YandexBot');
      assert.deepEqual(
        rows.map((row) => row.allowed),
        allowed,
      );
      assert.match(rows[0].explanation[0], new RegExp(`The status decided: the server answered ${code}`));
    });
  }

  it('is followed through five redirects, to another host too, but not through six or a loop', async () => {
    for (const hop of [1, 2, 3]) site.routes[`/${hop}`] = respondWithRedirect(`/${hop + 1}`);
    Object.assign(site.routes, {
      '/robots.txt': respondWithRedirect('/1'),
      '/4': respondWithRedirect(`${other.origin}/robots.txt`),
    });
    assert.equal((await fetchVerdicts())[0].line, 2);
    for (const target of ['/0', '/robots.txt']) {
      Object.assign(site.routes, {
        '/robots.txt': respondWithRedirect(target),
        '/0': respondWithRedirect('/1'),
      });
      const [{ allowed, explanation }] = await fetchVerdicts();
      assert.ok(allowed);
      assert.match(explanation[0], /five hops/);
    }
  });

  it('is not followed away from http', () => {
    site.routes['/robots.txt'] = respondWithRedirect('file:///robots.txt');
    return assertRefused(['test', site.origin, '/a'], /not a usable http or https URL/);
  });

  it('has HTML in place of its file named', async () => {
    site.routes['/robots.txt'] = '<!doctype html><title>Shop</title>';
    assert.match((await runCommand(['test', site.origin, '/a'])).stderr, /This is HTML, not a robots.txt/);
  });

  it('is read for 500 KiB of an endless body', async () => {
    site.routes['/robots.txt'] = respondEndlessly(RULES, '# more\n'.repeat(1000));
    assert.deepEqual(
      (await fetchVerdicts('Googlebot', 'YandexBot')).map(({ allowed }) => allowed),
      [false, true],
    );
  });

  for (const [cause, handler, message] of [
    ['a bot challenge', respondWithStatus(403, { 'cf-mitigated': 'challenge' }), /bot challenge/],
    ['status 304', respondWithStatus(304), /status 304, but with neither content nor/],
    ['a redirect without a target', respondWithStatus(302), /status 302, but with neither content nor/],
    [
      'a truncated gzip body',
      (_, response) =>
        response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(RULES).subarray(0, -12)),
      /unexpected end of file/,
    ],
    [
      'a truncated body',
      (_, response) =>
        response.writeHead(200, { 'content-length': 99 }).write('User-agent: *\n', () => response.destroy()),
      /aborted/,
    ],
  ]) {
    it(`gives no verdict for ${cause}`, () => {
      site.routes['/robots.txt'] = handler;
      return assertRefused(['test', site.origin, '/a'], message);
    });
  }

  it('follows a Location header in raw UTF-8 to a gzipped body', async () => {
    site.routes['/robots.txt'] = respondWithRedirect(Buffer.from('/é.txt').toString('latin1'));
    site.routes['/%C3%A9.txt'] = (_, response) =>
      response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(RULES));
    assert.equal((await fetchVerdicts())[0].line, 2);
  });

  it('gives no verdict for the error status of a proxy, which may be named without a scheme', async () => {
    other.routes[`${site.origin}/robots.txt`] = respondWithStatus(403);
    await assertRefused(['test', site.origin, '/a'], /Status 403 .* may come from the proxy/, {
      env: { http_proxy: new URL(other.origin).host },
    });
    assert.deepEqual(site.requests, []);
  });

  it('gives an error, not a verdict, when it cannot be reached', () => {
    site.close();
    return assertRefused(['test', site.origin, '/a'], /Could not fetch .*ECONNREFUSED/);
  });

  it('can be checked and compared', async () => {
    const cwd = createTempDirectory({ 'robots.txt': RULES });
    assert.equal((await runCommand(['diff', site.origin, 'robots.txt'], { cwd })).code, 0);
    site.routes['/robots.txt'] = respondWithStatus(503);
    assert.match(
      (await runCommand(['diff', 'robots.txt', site.origin], { cwd })).stdout,
      /newly blocked {2}\/\n {4}no rule → status 503/,
    );
    assert.equal((await runJsonCommand(['check', site.origin])).rows[0].code, 'http-status');
  });

  it('is never asked by a check of local files', async () => {
    const files = {
      'robots.txt': `Sitemap: ${site.origin}/map.xml`,
      'sitemap.xml': createSitemapIndex(`${site.origin}/map.xml`),
    };
    assert.equal((await runCommand(['check'], { cwd: createTempDirectory(files) })).code, 0);
    assert.deepEqual(site.requests, []);
  });

  it('has its sitemap index followed on its own host only, and each sitemap once', async () => {
    site.routes['/index.xml'] = createSitemapIndex(
      `${site.origin}/one.gz`,
      `${other.origin}/map.xml`,
      `${site.origin}/index.xml`,
      `${site.origin}/moved.xml`,
    );
    site.routes['/one.gz'] = gzipSync(createSitemap(`${site.origin}/a`));
    site.routes['/moved.xml'] = respondWithRedirect(`${other.origin}/map.xml`);
    const { rows, stderr, code } = await runJsonCommand([
      'test',
      site.origin,
      '--urls',
      `${site.origin}/index.xml`,
    ]);
    assert.deepEqual([rows.map(({ path }) => path), code], [['/a'], 2]);
    assert.match(stderr, /moved.xml redirects to another host[^]*were not read: 1 .*on another host/);
    assert.deepEqual(
      [site.requests, other.requests],
      [['/robots.txt', '/index.xml', '/one.gz', '/moved.xml'], []],
    );
  });

  it('has a sitemap refused that is endless, or unpacks past the cap', async () => {
    site.routes['/endless.xml'] = respondEndlessly('<urlset>', ' '.repeat(100_000));
    site.routes['/bomb.gz'] = gzipSync(`<urlset>${`<!--${' '.repeat(60_000)}-->`.repeat(1000)}`);
    for (const path of ['/endless.xml', '/bomb.gz'])
      await assertRefused(
        ['test', site.origin, '--urls', site.origin + path],
        /larger than the limit of 50 MB/,
      );
  });

  it('is asked through the proxy of the environment, unless NO_PROXY names it', async () => {
    const tunnelTargets = [];
    other.server.on(
      'connect',
      ({ url }, socket) => tunnelTargets.push(url) && socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n'),
    );
    const secure = site.origin.replace('http:', 'https:');
    await assertRefused(['test', secure, '/a'], /tunnel.*502/, {
      env: { HTTPS_PROXY: other.origin },
    });
    assert.deepEqual(tunnelTargets, [new URL(secure).host]);
    const env = { HTTP_PROXY: other.origin, NO_PROXY: '127.0.0.1' };
    assert.equal((await runCommand(['test', site.origin, '/a'], { env })).code, 1);
    assert.deepEqual([site.requests, other.requests, tunnelTargets.length], [['/robots.txt'], [], 1]);
  });
});
