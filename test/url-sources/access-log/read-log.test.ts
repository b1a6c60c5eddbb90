import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { InputError } from '../../../server/src/base/input-error.ts';
import { isAccessLog } from '../../../server/src/url-sources/access-log/parse-log.ts';
import { LogStatistics, readLog } from '../../../server/src/url-sources/access-log/read-log.ts';
import { parseTimestamp } from '../../../server/src/url-sources/access-log/timestamp.ts';
import cases from '../../fixtures/logs.json' with { type: 'json' };
import { getFastCheckParameters } from '../../support/arbitraries.ts';

async function read(content, chunkSize = Infinity) {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunkSize)
    chunks.push(bytes.subarray(start, start + chunkSize));
  const statistics = new LogStatistics();
  const records = (await Array.fromAsync(readLog(chunks, 'access.log', statistics))).flat();
  return {
    statistics,
    requests: records.map((record) => ({ userAgent: record.userAgent, ...record.parseRequest() })),
  };
}

const AGENT = 'Example Bot/1.0 (+https://example.com/)';
const TIME = '[17/Nov/2026:11:00:00 +0000]';
const TAIL = `${TIME} "GET /a?b=1 HTTP/1.1" 200 5`;
const LINE = `192.0.2.1 - - ${TAIL} "-" "${AGENT}"`;
const EXPECTED = {
  userAgent: AGENT,
  method: 'GET',
  target: '/a?b=1',
  host: undefined,
  time: Date.UTC(2026, 10, 17, 11),
  clientAddress: '192.0.2.1',
};
const HOST = { host: 'example.com' };
const NGINX_OBJECT = {
  time_local: '17/Nov/2026:12:00:00 +0100',
  remote_addr: '192.0.2.1',
  request: 'GET /a?b=1 HTTP/1.1',
  http_user_agent: AGENT,
};
const IIS_FIELDS = '#Fields: date time cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status\n';
const CLOUDFRONT_LINE = `2026-11-17\t11:00:00\tFRA56-P4\t5\t192.0.2.1\tGET\td1.cloudfront.net\t/%7Ea%2520b\t200\t-\t${AGENT.replaceAll(' ', '%20')}\tb=1\t-\tHit\tid\texample.com\thttps`;
const FIXTURE_LOGS = cases
  .filter(({ rows }) => rows)
  .flatMap(({ files }) => Object.entries(files))
  .filter(([name, content]) => !name.endsWith('.txt') && typeof content === 'string')
  .map(([, content]) => content);

describe('access log formats', () => {
  for (const [title, content, differences] of [
    ['combined', LINE],
    ['a user name with spaces', `192.0.2.1 - Jo Doe ${TAIL} "-" "${AGENT}"`],
    ['a virtual host', `example.com:443 ${LINE}`, { host: 'example.com:443' }],
    ['the host in place of ident', `192.0.2.1 example.com - ${TAIL} "-" "${AGENT}"`, HOST],
    ['a labeled host', `${LINE} rt=0.1 host="example.com"`, HOST],
    [
      'a client host name',
      `client.example.net - - ${TAIL} "-" "${AGENT}"`,
      { clientAddress: 'client.example.net' },
    ],
    [
      'a client host name and a user',
      `client.example.net - Jo Doe ${TAIL} "-" "${AGENT}"`,
      { clientAddress: undefined },
    ],
    ['forwarded addresses first', `192.0.2.1, 10.0.0.1 - - ${TAIL} "-" "${AGENT}"`, { isForwarded: true }],
    ['a forwarded address last', `${LINE} "198.51.100.1"`, { isForwarded: true }],
    ['an empty forwarded address', `${LINE} "-"`, { isForwarded: false }],
    ['a syslog prefix', `Nov 17 11:00:00 web.example.net nginx[12]: ${LINE}`],
    ['a Compose prefix', `web-1  | ${LINE}`],
    ['a Kubernetes prefix', `2026-11-17T11:00:00.1Z stdout F ${LINE}`],
    ['ingress-nginx', `${LINE} 300 0.002 [default-web-80] [] 10.0.0.2:80 5 0.002 200 abc`],
    ['an ISO time', LINE.replace(TIME, '[2026-11-17T12:00:00+01:00]')],
    ['an unquoted field before the referrer', `192.0.2.1 - - ${TAIL} 0.003 "-" "${AGENT}"`],
    [
      'a quoted field before the referrer',
      `192.0.2.1 - - ${TAIL} "example.com" "https://example.com/" "${AGENT}"`,
    ],
    ['a quoted host before the User-Agent', `192.0.2.1 - - ${TAIL} "-" "example.com" "${AGENT}"`],
    ['the User-Agent before the referrer', `192.0.2.1 - - ${TAIL} "${AGENT}" "https://example.com/"`],
    ['no referrer', `192.0.2.1 - - ${TAIL} "${AGENT}"`],
    ['a quoted host before the request', LINE.replace(TIME, `${TIME} "example.com"`), HOST],
    ['an empty Apache user', `192.0.2.1 - "" ${TAIL} "-" "${AGENT}"`],
    ['HTTP/0.9', LINE.replace(' HTTP/1.1', '')],
    ['escaped bytes', LINE.replace('/a', String.raw`/\xC3\xA9\x22\"\\`), { target: '/%C3%A9%22%22%5C?b=1' }],
    [
      'Docker json-file',
      JSON.stringify({ log: `${LINE}\n`, stream: 'stdout', time: '2020-01-01T00:00:00Z' }),
    ],
    ['nginx JSON with a request line', JSON.stringify(NGINX_OBJECT)],
    ['JSON in Docker json-file', JSON.stringify({ log: JSON.stringify(NGINX_OBJECT) })],
    ['JSON after a syslog prefix', `Nov 17 11:00:00 web nginx: ${JSON.stringify(NGINX_OBJECT)}`],
    ['JSON with an empty unquoted variable', JSON.stringify(NGINX_OBJECT).replace('{', '{"upstream_time":,')],
    ['JSON whose `host` is the client', JSON.stringify(NGINX_OBJECT).replace('remote_addr', 'host')],
    ['a JSON array', JSON.stringify([NGINX_OBJECT])],
    ['an indented JSON array', JSON.stringify([{ ...NGINX_OBJECT, note: '}"{\\' }], null, 2)],
    ['indented JSON', JSON.stringify(NGINX_OBJECT, null, 2)],
    [
      'nginx JSON without escape=json',
      JSON.stringify(NGINX_OBJECT).replace('/a', '/\\xC3\\xA9'),
      { target: '/%C3%A9?b=1' },
    ],
    [
      'JSON with uri and args',
      JSON.stringify({
        msec: '1794913200.000',
        ip: '192.0.2.1',
        method: 'GET',
        uri: '/a',
        args: 'b=1',
        user_agent: AGENT,
      }),
      { isQueryUnknown: false },
    ],
    [
      'Cloudflare without ClientRequestURI',
      JSON.stringify({
        EdgeStartTimestamp: 1794913200,
        ClientIP: '192.0.2.1',
        ClientRequestPath: '/a',
        ClientRequestUserAgent: AGENT,
      }),
      { target: '/a', isQueryUnknown: true },
    ],
    [
      'the console encoder of Caddy',
      `2026/11/17 11:00:00.000\tINFO\thttp.log.access\thandled request\t${JSON.stringify({ request: { remote_ip: '192.0.2.1', method: 'GET', uri: '/a?b=1', headers: { 'User-Agent': [AGENT] } } })}`,
    ],
    [
      'IIS',
      `${IIS_FIELDS}2026-11-17 11:00:00 GET /a b=1 192.0.2.1 A+Bot/1.0 200`,
      { userAgent: 'A Bot/1.0' },
    ],
    [
      'a decoded IIS stem',
      `${IIS_FIELDS}2026-11-17 11:00:00 GET /100%#? - 192.0.2.1 Bot 200`,
      { userAgent: 'Bot', target: '/100%25%23%3F' },
    ],
    [
      'a space in an IIS stem',
      `#Software: Microsoft Internet Information Services 10.0\n${IIS_FIELDS}2026-11-17 11:00:00 GET /a+b q=c+d 192.0.2.1 Bot 200`,
      { userAgent: 'Bot', target: '/a%20b?q=c+d' },
    ],
    [
      'W3C with quoted values',
      `${IIS_FIELDS}2026-11-17 11:00:00 GET /a b=1 192.0.2.1 "A Bot/1.0" 200`,
      { userAgent: 'A Bot/1.0' },
    ],
    ['CloudFront without its header', CLOUDFRONT_LINE, { ...HOST, target: '/~a%20b?b=1' }],
    [
      'CloudFront JSON',
      JSON.stringify({
        date: '2026-11-17',
        time: '11:00:00',
        'c-ip': '192.0.2.1',
        'cs-method': 'GET',
        'cs-uri-stem': '/a',
        'cs-uri-query': 'b=1',
        'cs(User-Agent)': AGENT.replaceAll(' ', '%20'),
      }),
    ],
    [
      'a classic load balancer',
      `2026-11-17T11:00:00.000Z lb 192.0.2.1:4000 10.0.0.1:80 0 0 0 200 200 0 5 "GET http://example.com:80/a HTTP/1.1" "${AGENT}" - -`,
      { target: 'http://example.com:80/a' },
    ],
  ]) {
    it(`reads ${title}`, async () => {
      const { requests, statistics } = await read(content);
      const expected = { ...EXPECTED, ...differences };
      const selectKeys = (request) =>
        Object.fromEntries(Object.keys(expected).map((key) => [key, request[key]]));
      assert.deepEqual(requests.map(selectKeys), [expected]);
      assert.deepEqual(
        [statistics.unreadableCount, statistics.truncatedCount, isAccessLog(content)],
        [0, 0, true],
      );
    });
  }

  it('gives the same requests for any line end, encoding, compression and chunk size', async () => {
    for (const log of FIXTURE_LOGS) {
      const expected = await read(log);
      for (const [content, chunkSize] of [
        [log, 7],
        [log.replace(/\r?\n/g, '\r\n'), 3],
        [log.replace(/\r?\n/g, '\r'), 64],
        [`\uFEFF${log}`],
        [Buffer.from(`\uFEFF${log}`, 'utf16le'), 33],
        [gzipSync(log), 50],
      ])
        assert.deepEqual(await read(content, chunkSize), expected);
    }
  });

  it('reads concatenated logs of different formats', async () => {
    const { requests, statistics } = await read(
      [
        LINE,
        JSON.stringify(NGINX_OBJECT),
        `\uFEFF${IIS_FIELDS}2026-11-17 11:00:00 GET /a - 192.0.2.1 Bot 200`,
        `\0\0${LINE}`,
      ].join('\n'),
    );
    assert.deepEqual([requests.length, statistics.unreadableCount], [4, 0]);
  });

  it('takes no other quoted field for an empty User-Agent', async () => {
    const { requests } = await read(
      `192.0.2.1 - - ${TAIL} "-" "-" "Bearer secret" "text/html" "HTTP/1.1" "id=a/1"`,
    );
    assert.deepEqual(requests, []);
  });

  it('reads concatenated gzip files', async () => {
    const member = gzipSync(`${LINE}\n`);
    assert.equal((await read(Buffer.concat([member, member]))).requests.length, 2);
  });

  it('reads a cut-off User-Agent as far as it goes, in every format', async () => {
    for (const line of [
      LINE,
      JSON.stringify(NGINX_OBJECT),
      `${IIS_FIELDS}2026-11-17 11:00:00 GET /a b=1 192.0.2.1 Example+Bot/1.0+( 200`,
    ]) {
      const { requests, statistics } = await read(line.slice(0, line.indexOf('Bot/1') + 5));
      assert.deepEqual([requests[0].userAgent, statistics.truncatedCount], ['Example Bot/1', 1]);
    }
  });

  it('does not take JSON that is cut off after a nested object for a whole record', async () => {
    const { statistics } = await read(`${LINE}\n{"path":"/a","tls":{}\n{"cs-uri-stem":{"toString":1},"a":{`);
    assert.deepEqual([statistics.unreadableCount, statistics.truncatedCount], [1, 1]);
  });

  it('counts unreadable lines, oversized lines and lines without the field', async () => {
    const lines = [
      LINE,
      '',
      'error',
      LINE.slice(0, 55),
      `192.0.2.1 - - ${TAIL}`,
      LINE + 'x'.repeat(2 ** 21),
      LINE,
    ];
    const { statistics } = await read(lines.join('\n'));
    assert.deepEqual(
      { ...statistics },
      {
        requestCount: 3,
        userAgentCount: 2,
        unreadableCount: 3,
        truncatedCount: 0,
        missingFieldCount: 1,
        firstUnreadableLine: 3,
      },
    );
  });

  for (const [title, content, cause] of [
    ['the common format', `192.0.2.1 - - ${TAIL}`, /no User-Agent field.*`combined`/],
    [
      'IIS without the field',
      '#Fields: date time cs-method cs-uri-stem\n2026-11-17 11:00:00 GET /a',
      /no User-Agent field.*cs\(User-Agent\)/,
    ],
    ['Traefik without headers', '{"RequestMethod":"GET","RequestPath":"/a"}', /no User-Agent field.*Traefik/],
    [
      'IIS without its header',
      '2026-11-17 11:00:00 GET /a - 192.0.2.1 Bot 200',
      /not an access log.*#Fields/,
    ],
    ['an application log', '{"level":"info","msg":"started"}', /not an access log/],
    ['a URL list', 'https://example.com/a\n/b', /not an access log/],
    ['a zip archive', 'PK\x03\x04', /Extract the log/],
    ['a damaged gzip file', gzipSync(LINE).subarray(0, 40), /damaged gzip/],
  ])
    it(`refuses ${title}`, () => assert.rejects(read(content), cause));

  it('does not take lists for logs', () => {
    for (const sample of [
      'url,clicks\nhttps://example.com/a,1',
      '[{"url":"/a"}]',
      '<urlset/>',
      '/a[1] "b" 1',
    ])
      assert.equal(isAccessLog(sample), false, sample);
  });

  it('stops early in an endless file of another kind', async () => {
    function* generateChunks() {
      for (;;) yield Buffer.from('text\n'.repeat(1000));
    }
    await assert.rejects(
      Array.fromAsync(readLog(generateChunks(), 'a', new LogStatistics())),
      /not an access log/,
    );
  });

  it('parses every notation of a time', () => {
    for (const text of [
      '17/Nov/2026:05:30:00 -0530',
      '18/Nov/2026:00:00:00.000 +1300',
      '17/Nov/2026:11:00:00',
      '2026-11-17 11:00:00',
      '2026-11-17T12:00:00+0100',
      '2026-11-17T11:00:00.000000000Z',
      ...['', '.000', '000', '000000', '000000000'].map((suffix) => `1794913200${suffix}`),
    ])
      assert.equal(parseTimestamp(text), EXPECTED.time, text);
    for (const text of ['', '-', '17/Abc/2026:11:00:00 +0000', '12'])
      assert.equal(parseTimestamp(text), NaN, text);
  });

  it('gives requests or an InputError for any mutation of a log', async () => {
    const mutation = fc.tuple(
      fc.nat(),
      fc.nat(40),
      fc.constantFrom('', '"', '\\', '\n', '\t', ' ', '{', '}', '[', '%', '\0', 'é', '#Fields: '),
    );
    const property = fc.asyncProperty(
      fc.constantFrom(...FIXTURE_LOGS),
      fc.array(mutation, { maxLength: 20 }),
      async (log, mutations) => {
        const content = mutations.reduce((text, [position, length, insertion]) => {
          const offset = position % text.length;
          return text.slice(0, offset) + insertion + text.slice(offset + length);
        }, log);
        await read(content).then(
          ({ requests }) =>
            assert.ok(
              requests.every(({ target, time }) => typeof target === 'string' && typeof time === 'number'),
            ),
          (error) => assert.ok(error instanceof InputError, error),
        );
      },
    );
    await fc.assert(property, getFastCheckParameters(500));
  });
});
