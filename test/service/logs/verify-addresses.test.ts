import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { createNodeFetch } from '../../../server/src/host/node-fetch.ts';
import { getLogRows } from '../../../server/src/service/logs/log-rows.ts';
import { formatLogLine, USER_AGENTS } from '../../support/access-logs.ts';
import { createTestService, ROOT } from '../../support/checking.ts';
import { respondWithStatus, startHttpServer } from '../../support/http.ts';

const GOOGLE_PATHS = [
  'common-crawlers',
  'special-crawlers',
  'user-triggered-fetchers',
  'user-triggered-fetchers-google',
  'user-triggered-agents',
].map((name) => `/static/crawling/ipranges/${name}.json`);
const RANGES = JSON.stringify({
  prefixes: [{ ipv4Prefix: '192.0.2.0/27' }, { ipv6Prefix: '2001:db8:1::/64' }],
});

describe('verification by IP range', () => {
  let mock;
  beforeEach(
    async () =>
      (mock = await startHttpServer(
        Object.fromEntries([...GOOGLE_PATHS, '/gptbot.json'].map((path) => [path, RANGES])),
      )),
  );
  afterEach(() => mock.close());

  /** Every request goes to the mock on loopback, whatever host it names. */
  async function replay(log, { verify = true, now = Date.UTC(2026, 11) } = {}) {
    const fetch = createNodeFetch({});
    const service = createTestService(
      { 'robots.txt': 'User-agent: *\nDisallow: /a', 'access.log': log },
      {
        now: () => now,
        fetch: (request) => fetch({ ...request, url: mock.origin + new URL(request.url).pathname }),
      },
    );
    const result = await service.replayLogs({
      robots: { kind: 'file', uri: `${ROOT}robots.txt` },
      logs: [{ kind: 'file', uri: `${ROOT}access.log` }],
      verify,
    });
    const rows = getLogRows(result, 'crawler');
    return {
      rows,
      outcomes: rows.map((row) =>
        row.verifiedHitCount ? 'verified' : row.falseHitCount ? 'false' : 'unverifiable',
      ),
      notices: result.notices.map(({ kind, message }) => `${kind}: ${toEnglish(message)}`).join('\n'),
    };
  }

  for (const [expected, addresses] of Object.entries({
    verified: [
      '192.0.2.0',
      '192.0.2.31',
      '::ffff:192.0.2.1',
      '2001:DB8:1:0::9',
      '192.0.2.1:4000',
      '[2001:db8:1::9]:4000',
    ],
    false: ['192.0.2.32', '2001:db8:2::1'],
    unverifiable: [
      '10.1.2.3',
      '127.0.0.1',
      '::1',
      'fd00::1',
      '100.64.0.1',
      '172.70.1.1',
      '2400:cb00::1',
      '130.176.0.1',
      'client.example.net',
      '-',
      '1234',
    ],
  })) {
    it(`finds ${addresses.join(', ')} ${expected}`, async () => {
      for (const address of addresses)
        assert.deepEqual(
          (await replay(formatLogLine('/a', USER_AGENTS.gptbot, { address }))).outcomes,
          [expected],
          address,
        );
    });
  }

  it('separates the hits of one crawler, and downloads each list that it needs once', async () => {
    const addresses = ['192.0.2.1', '192.0.2.2', '198.51.100.1', '10.0.0.1'];
    const log = addresses
      .map((address, index) => formatLogLine(index === 0 ? '/a' : '/b', undefined, { address }))
      .join('');
    const { rows, notices } = await replay(
      log + formatLogLine('/', 'Googlebot-Image/1.0') + formatLogLine('/', 'AhrefsBot/7.0'),
    );
    assert.partialDeepStrictEqual(rows, [
      {
        crawler: 'Googlebot',
        hitCount: 4,
        verifiedHitCount: 2,
        falseHitCount: 1,
        unverifiableHitCount: 1,
        verifiedBlockedHitCount: 1,
      },
      { crawler: 'Googlebot-Image', verifiedHitCount: 1 },
      { crawler: 'AhrefsBot', unverifiableHitCount: 1 },
    ]);
    assert.deepEqual(mock.requests.toSorted(), GOOGLE_PATHS.toSorted());
    assert.match(notices, /^note: Hits through a CDN.*: 1\./);
  });

  it('makes no request unless asked', async () => {
    await replay(formatLogLine('/a'), { verify: false });
    assert.deepEqual(mock.requests, []);
  });

  it('trusts no forwarded address, and does not refute a forwarded or an old hit', async () => {
    const address = '198.51.100.1';
    assert.deepEqual(
      (await replay(formatLogLine('/a', undefined, { address, suffix: ' "192.0.2.1"' }))).outcomes,
      ['unverifiable'],
    );
    const old = await replay(formatLogLine('/a', undefined, { address }), { now: Date.UTC(2028, 0) });
    assert.deepEqual(old.outcomes, ['unverifiable']);
    assert.match(old.notices, /older than 365 days/);
  });

  for (const [title, route] of Object.entries({
    'an error status': respondWithStatus(500),
    HTML: '<html>',
    'an empty list': '{"prefixes":[]}',
    'an invalid range': '{"prefixes":[{"ipv4Prefix":"192.0.2.0/99"}]}',
  })) {
    it(`calls no hit false if one list is ${title}`, async () => {
      mock.routes[GOOGLE_PATHS[1]] = route;
      const { outcomes, notices } = await replay(formatLogLine('/a', undefined, { address: '198.51.100.1' }));
      assert.deepEqual(outcomes, ['unverifiable']);
      assert.match(notices, /^unread: .*special-crawlers\.json/);
    });
  }
});
