import assert from 'node:assert/strict';
import { runCommand, runJsonCommand } from '../support/command.ts';
import { createDisallowRobots, createPage, NOINDEX } from '../support/directories.ts';
import { respondWithRedirect, respondWithStatus, startHttpServer } from '../support/http.ts';

const respondWithPage =
  (headers, body = createPage()) =>
  (_, response) =>
    response.writeHead(200, headers).end(body);

describe('robots-txt inspect', () => {
  let site, other;
  before(async () => {
    other = await startHttpServer({ '/robots.txt': createDisallowRobots('/'), '/': createPage() });
    site = await startHttpServer({
      '/robots.txt': createDisallowRobots('/private/'),
      '/': createPage(),
      '/noindex': NOINDEX,
      '/private/noindex': NOINDEX,
      '/private/moved': respondWithRedirect('/'),
      '/moved': respondWithRedirect('/noindex'),
      '/elsewhere': respondWithRedirect(`${other.origin}/`),
      '/loop': respondWithRedirect('/loop'),
      '/bing': createPage('<meta name="bingbot" content="noindex">'),
      '/braces': createPage('{% if a %}<meta name="robots" content="noindex">{% endif %}'),
      '/a.pdf': respondWithPage(
        { 'content-type': 'application/pdf', 'x-robots-tag': ['bingbot: nofollow', 'noindex'] },
        '%PDF',
      ),
      '/copy': createPage('<link rel="canonical" href="/?a&amp;b">'),
      '/huge': `${' '.repeat(11_000_000)}${NOINDEX}`,
      '/utf-16': respondWithPage(
        { 'content-type': 'text/html; charset="UTF-16LE"' },
        Buffer.from(NOINDEX, 'utf16le'),
      ),
      '/latin1': respondWithPage(
        { 'content-type': 'text/html;charset=iso-8859-1' },
        Buffer.from('<link rel="canonical" href="/ü">', 'latin1'),
      ),
      '/unknown-charset': respondWithPage({ 'content-type': 'text/html; charset=none' }, NOINDEX),
      '/empty': respondWithStatus(204),
      '/blocked-canonical': respondWithPage({ link: '</private/a>; rel="canonical"' }),
      '/busy': respondWithStatus(429),
      '/challenge': respondWithStatus(403, { 'cf-mitigated': 'challenge' }),
    });
  });
  after(() => [site, other].forEach((server) => server.close()));

  for (const [path, allowed, status, indexable, code, reason] of [
    ['/', true, 200, true, 0, /may be indexed/],
    ['/noindex', true, 200, false, 1, /content="noindex">` \(line \d\) says so/],
    ['/private/noindex', false, 200, null, 1, /never sees/],
    ['/private/moved', false, 200, null, 1, /blocks `\/private\/moved`/],
    ['/moved', true, 200, false, 1, /redirects to .*\/noindex` \(status 301\)/],
    ['/elsewhere', false, 200, null, 1, /`Disallow: \/` on line 2 blocks/],
    ['/loop', true, 301, false, 1, /loop/],
    ['/missing', true, 404, false, 1, /status 404/],
    ['/braces', true, 200, false, 1, /says so/],
    ['/a.pdf', true, 200, false, 1, /X-Robots-Tag: noindex/],
    ['/copy', true, 200, true, 0, /\/\?a&b` as its canonical URL/],
    ['/utf-16', true, 200, false, 1, /says so/],
    ['/latin1', true, 200, true, 0, /\/%C3%BC` as its canonical URL/],
    ['/unknown-charset', true, 200, false, 1, /says so/],
    ['/empty', true, 204, false, 1, /status 204/],
    ['/blocked-canonical', true, 200, true, 0, /robots\.txt blocks that canonical URL/],
    ['/huge', true, 200, null, 2, /limit of 10 MB/],
    ['/busy', true, 429, null, 2, /status 429/],
    ['/challenge', true, null, null, 2, /bot challenge/],
  ]) {
    it(`answers for ${path}`, async () => {
      const {
        rows: [row],
        code: exitCode,
      } = await runJsonCommand(['inspect', site.origin + path]);
      assert.deepEqual(
        [row.allowed, row.status, row.indexable, exitCode],
        [allowed, status, indexable, code],
      );
      assert.match(row.explanation.join(' '), reason);
    });
  }

  it('answers for each URL and crawler, and fetches robots.txt once', async () => {
    site.requests.length = 0;
    const { rows } = await runJsonCommand([
      'inspect',
      `${site.origin}/bing`,
      `${site.origin}/moved`,
      '--crawler',
      'Googlebot,Bingbot',
    ]);
    assert.deepEqual(
      rows.map(({ crawler, indexable, finalUrl }) => [crawler, indexable, new URL(finalUrl).pathname]),
      [
        ['Googlebot', true, '/bing'],
        ['Bingbot', false, '/bing'],
        ['Googlebot', false, '/noindex'],
        ['Bingbot', false, '/noindex'],
      ],
    );
    assert.deepEqual(site.requests, ['/robots.txt', '/bing', '/moved', '/noindex']);
  });

  it('says that robots.txt redirects to an HTML page', async () => {
    const app = await startHttpServer({ '/robots.txt': respondWithRedirect('/'), '/': createPage() });
    const { stderr, code } = await runCommand(['inspect', app.origin]).finally(app.close);
    assert.match(stderr, /robots\.txt redirects to [^]*is not a robots\.txt/);
    assert.equal(code, 0);
  });

  it('prints text by default', async () => {
    assert.match(
      (await runCommand(['inspect', `${site.origin}/noindex`])).stdout,
      /^allowed, not indexable {2}http.* {2}Googlebot\n {2}Googlebot obeys/,
    );
  });
});
