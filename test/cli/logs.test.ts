import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatLogLine, USER_AGENTS } from '../support/access-logs.ts';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createDisallowRobots, createTempDirectory } from '../support/directories.ts';
import { describeWithPublicData, publicData } from '../support/public-data.ts';

const LOG =
  formatLogLine('/a/1', USER_AGENTS.googlebot, { day: 15 }) +
  formatLogLine('/b?x=1', USER_AGENTS.googlebot, { day: 17 }) +
  formatLogLine('/a/1', USER_AGENTS.chatgptUser, { day: 16 }) +
  formatLogLine('/a/1', USER_AGENTS.unknownBot) +
  formatLogLine('/a/1', USER_AGENTS.browser);

const createGenerator = (rules) => `import { fetchPaths } from 'cms';
export default async function robots() {
  return { rules: ${rules} };
}`;

const createSite = (files) => ({
  cwd: createTempDirectory({ 'robots.txt': createDisallowRobots('/a/'), 'access.log': LOG, ...files }),
});
const LOGS = ['logs', 'robots.txt', 'access.log'];

describe('logs', () => {
  it('gives a row for each crawler, with its last hit and its last blocked hit', async () => {
    const { rows, code, stderr } = await runJsonCommand(LOGS, createSite());
    assert.deepEqual(rows[0], {
      crawler: 'Googlebot',
      purpose: 'search',
      hitCount: 2,
      blockedHitCount: 1,
      lastSeen: '2026-11-17T11:00:00.000Z',
      lastBlocked: '2026-11-15T11:00:00.000Z',
    });
    assert.deepEqual([rows.length, code], [2, 0]);
    assert.match(stderr, /may predate the rule[^]*only a claim/);
  });

  it('lists fetches for a user and unknown bots apart', async () => {
    const { stdout } = await runCommand(LOGS, createSite());
    assert.match(
      stdout,
      /Googlebot +2 +1 [^]*Fetches for a user[^]*ChatGPT-User +1 +1 [^]*does not know[^]*ExampleBot +1 /,
    );
  });

  it('reads gzip from standard input, and a file that is named twice once', async () => {
    const { rows } = await runJsonCommand([...LOGS, '-', './access.log'], {
      ...createSite(),
      input: gzipSync(LOG),
    });
    assert.equal(rows[0].hitCount, 4);
  });

  it('prints no client address that a URL or a User-Agent repeats', async () => {
    const formatLine = (address, path, agent) =>
      `${address} - - [17/Nov/2026:11:00:00 +0000] "GET ${path} HTTP/1.1" 200 1 "-" "${agent}"\n`;
    const site = createSite({
      'access.log':
        formatLine('192.0.2.7', '/a/?ip=192.0.2.7', 'Googlebot') +
        formatLine('2001:db8::7', '/a/?ip=2001%3Adb8%3A%3A7', 'Googlebot') +
        formatLine('192.0.2.7', '/', 'examplebot-192.0.2.7/1.0').repeat(3),
    });
    const { stdout } = await runCommand([...LOGS, '--format', 'html'], site);
    assert.match(stdout, /examplebot/);
    assert.match(stdout, /ip=CLIENT_ADDRESS/);
    const { stderr } = await runCommand(
      ['test', 'robots.txt', '--urls', 'access.log', '--column', '1'],
      site,
    );
    assert.match(stderr, /is an access log/);
    assert.doesNotMatch(stdout + stderr, /192\.0\.2|db8/);
  });

  it('covers every origin that is configured with the file, as do diff --logs and diff --urls', async () => {
    const origins = ['https://example.com', 'https://example.org'];
    const urls = [...origins, 'https://example.net'].map((origin) => `${origin}/a/1`);
    const site = createSite({
      'robots-txt.config.json': JSON.stringify({
        sites: origins.map((origin) => ({ robots: 'robots.txt', origin })),
      }),
      'old.txt': createDisallowRobots('/b/'),
      'urls.txt': urls.join('\n'),
      'access.log': urls.map((url) => formatLogLine(url, USER_AGENTS.googlebot)).join(''),
    });
    const getRows = async (...args) => (await runJsonCommand(args, site)).rows;
    const diff = ['diff', 'old.txt', 'robots.txt', '--crawler', 'Googlebot'];
    assert.equal((await getRows(...LOGS))[0].hitCount, 2);
    assert.equal((await getRows(...LOGS, '--origin', origins[1]))[0].hitCount, 1);
    assert.equal((await getRows(...diff, '--logs', 'access.log'))[0].hitCount, 2);
    assert.deepEqual(
      (await getRows(...diff, '--urls', 'urls.txt')).map(({ url }) => url),
      urls.slice(0, 2),
    );
  });

  it('takes --since and --until as inclusive dates in UTC', async () => {
    const times = [
      '15/Nov/2026:23:59:59 +0000',
      '15/Nov/2026:23:00:00 -0100',
      '16/Nov/2026:23:59:59 +0000',
      '17/Nov/2026:00:00:00 +0000',
    ];
    const log = times.map((time) => formatLogLine('/').replace(/\[.*\]/, `[${time}]`)).join('');
    const { rows, stderr } = await runJsonCommand(
      [...LOGS, '--since', '2026-11-16', '--until', '2026-11-16'],
      createSite({ 'access.log': log }),
    );
    assert.equal(rows[0].hitCount, 2);
    assert.match(stderr, /outside the dates.*: 2/);
  });

  it('lists the hosts, or leaves out those of other sites', async () => {
    const log = ['Example.com:80 ', 'example.com:443 ', 'shop.example.com:443 ']
      .map((prefix) => formatLogLine('/', undefined, { prefix }))
      .join('');
    const site = createSite({ 'access.log': log });
    assert.match(
      (await runCommand(LOGS, site)).stderr,
      /Counted hosts: `example.com` and `shop.example.com`/,
    );
    const config = JSON.stringify({ sites: [{ robots: 'robots.txt', origin: 'https://example.com' }] });
    const configured = await runJsonCommand(
      LOGS,
      createSite({ 'access.log': log, 'robots-txt.config.json': config }),
    );
    assert.deepEqual([configured.rows[0].hitCount, configured.code], [2, 0]);
    const mistyped = await runJsonCommand([...LOGS, '--origin', 'https://www.example.com'], site);
    assert.deepEqual([mistyped.rows, mistyped.code], [[], 2]);
  });

  it('lists no host that is an IP address', async () => {
    const { stderr } = await runCommand(
      LOGS,
      createSite({ 'access.log': formatLogLine('http://[2001:db8::1]/') }),
    );
    assert.match(stderr, /Counted host: an IP address/);
  });

  it('states what it did not read, which is an error only with --fail-on-blocked', async () => {
    for (const [line, note] of [
      ['192.0.2.9 garbage', /unreadable lines.*: 1 \(the first is line 2\)/],
      [
        '192.0.2.9 - - [17/Nov/2026:11:00:00 +0000] "GET /a/ HTTP/1.1" 200 5',
        /without a User-Agent field.*: 1/,
      ],
      [formatLogLine(`/${'a'.repeat(20_000)}`), /longer than 16384 characters.*: 1/],
      ['{"ClientRequestPath":"/b","ClientRequestUserAgent":"Googlebot/2.1"}', /without their query.*: 1/],
    ]) {
      const site = createSite({ 'access.log': formatLogLine('/') + line });
      const [lenient, strict] = [
        await runCommand(LOGS, site),
        await runCommand([...LOGS, '--fail-on-blocked'], site),
      ];
      assert.deepEqual([lenient.code, strict.code], [0, 2]);
      assert.match(lenient.stderr, note);
      assert.doesNotMatch(lenient.stderr, /192\.0\.2/);
    }
  });

  it('takes the key `uri` to have the query if any of its values does', async () => {
    const log = ['/b', '/b?x=1']
      .map((uri) => JSON.stringify({ uri, user_agent: 'Googlebot/2.1' }))
      .join('\n');
    assert.equal(
      (await runCommand([...LOGS, '--fail-on-blocked'], createSite({ 'access.log': log }))).code,
      0,
    );
  });

  it('accepts an empty log among others', async () => {
    const { code, stderr } = await runCommand([...LOGS, 'empty.log'], createSite({ 'empty.log': '' }));
    assert.equal(code, 0);
    assert.match(stderr, /empty.log has no requests/);
  });

  for (const [args, cause] of [
    [['robots.txt', 'missing.log'], /missing.log does not exist/],
    [['robots.txt', 'anonymous.log'], /No line of anonymous.log has a User-Agent/],
    [['robots.txt', 'robots.txt'], /robots.txt is not an access log/],
    [['access.log', 'robots.txt'], /neither a robots.txt/],
    [['robots.txt', 'https://example.com/access.log'], /not a URL/],
    [['-', '-'], /only once/],
    [['robots.txt', 'access.log', '--since', '2026-02-30'], /`--since` must be a date/],
    [['robots.txt', 'access.log', '--until', '17.11.2026'], /`--until` must be a date/],
    [['robots.txt', 'access.log', '--since', '2026-11-18', '--until', '2026-11-17'], /is after/],
  ])
    it(`refuses ${args.join(' ')}`, () =>
      assertRefused(['logs', ...args], cause, createSite({ 'anonymous.log': formatLogLine('/', '-') })));

  it('keeps text from a log inert, shows no address, and writes no file', async () => {
    const log =
      formatLogLine('/a/<script>\x1b[2J?<b>=1', '=cmd|Bot <i>', { address: '203.0.113.77' }) +
      formatLogLine('/a/&lt;<script>');
    const site = createSite({
      'robots.txt': 'User-agent: *\nUser-agent: =1+1\nDisallow: /a/\nDisallow: /\x1b[2J<b>',
      'access.log': log,
    });
    for (const format of ['text', 'csv', 'html']) {
      for (const grouping of ['crawler', 'rule']) {
        const { stdout, stderr } = await runCommand([...LOGS, '--format', format, '--by', grouping], site);
        assert.doesNotMatch(stdout + stderr, /203\.0\.113|192\.0\.2|^=/m);
        if (format !== 'csv') assert.doesNotMatch(stdout, format === 'html' ? /<script|<b>|<i>/ : /\x1b/);
      }
    }
    assert.deepEqual(readdirSync(site.cwd), ['access.log', 'robots.txt']);
  });

  it('has every section in HTML', async () => {
    const robots = `${createDisallowRobots('/a/')}Disallow: /unused/`;
    const { stdout } = await runCommand([...LOGS, '--format', 'html'], createSite({ 'robots.txt': robots }));
    assert.deepEqual(stdout.match(/(?<=<h2>).*?(?=<)/g), [
      'Hits per day',
      'Crawlers',
      'Fetches for a user',
      'Most requested URLs that would be blocked',
      'Directories with most hits',
      'Query parameters with most hits',
      'Rules with hits',
      'Rules without hits',
      'Frequent bots that the catalogue does not know',
    ]);
    assert.match(stdout, /2026-11-15 · Hits: 1 · Would be blocked: 1/);
  });

  describe('on a generator', () => {
    const runGenerator = (rules, ...args) =>
      runJsonCommand(
        ['logs', 'app/robots.ts', 'access.log', ...args],
        createSite({ 'app/robots.ts': createGenerator(rules) }),
      );
    const CONDITIONAL = "{ userAgent: '*', disallow: process.env.CLOSED === '1' ? '/' : '/a/' }";

    it('gives the lines of the source', async () => {
      const { rows } = await runGenerator("{ userAgent: '*', disallow: '/a/' }", '--by', 'rule');
      assert.partialDeepStrictEqual(rows, [{ line: 3, rule: 'Disallow: /a/', hitCount: 2 }]);
    });

    it('labels the rows of variants that disagree, unless --env decides', async () => {
      const getCounts = ({ rows }) =>
        rows
          .filter(({ crawler }) => crawler === 'Googlebot')
          .map((row) => [row.blockedHitCount, 'variant' in row]);
      assert.deepEqual(getCounts(await runGenerator(CONDITIONAL)).toSorted(), [
        [1, true],
        [2, true],
      ]);
      assert.deepEqual(getCounts(await runGenerator(CONDITIONAL, '--env', 'CLOSED=1')), [[2, false]]);
    });

    it('counts hits that depend on a hole as unknown', async () => {
      const { rows, code, stderr } = await runGenerator(
        "{ userAgent: '*', disallow: ['/a/', ...(await fetchPaths())] }",
      );
      assert.partialDeepStrictEqual(rows[0], { hitCount: 2, blockedHitCount: 1, unknownHitCount: 1 });
      assert.equal(code, 2);
      assert.match(stderr, /verdict is unknown: 1\. .*fetchPaths/);
    });
  });
});

describe('diff --logs', () => {
  const DIFF = ['diff', 'robots.txt', 'new.txt', '--logs', 'access.log'];

  it('exits with 0 if no logged URL changes, and says so', async () => {
    const { stdout, code } = await runCommand(
      DIFF,
      createSite({ 'new.txt': `${createDisallowRobots('/a/')}Disallow: /c` }),
    );
    assert.deepEqual([stdout, code], ['robots.txt: no change for the hits in the log\n', 0]);
  });

  it('sums repeated logs, and counts a crawler that only one file names', async () => {
    const site = createSite({
      'new.txt': `${createDisallowRobots('/a/')}\nUser-agent: ExampleBot\nDisallow:`,
      'other.log': LOG,
    });
    const { rows, code } = await runJsonCommand([...DIFF, '--logs', 'other.log'], site);
    assert.partialDeepStrictEqual(rows, [{ crawler: 'ExampleBot', url: '/a/1', allowed: true, hitCount: 2 }]);
    assert.deepEqual([rows.length, code], [1, 1]);
  });

  it('follows --crawler and --since', async () => {
    const site = createSite({ 'new.txt': '' });
    const getCrawlers = async (...args) =>
      (await runJsonCommand([...DIFF, ...args], site)).rows.map(({ crawler }) => crawler);
    assert.deepEqual(await getCrawlers('--crawler', '@search', '--crawler', 'examplebot'), [
      'Googlebot',
      'examplebot',
    ]);
    assert.deepEqual(await getCrawlers('--since', '2026-11-16'), ['ChatGPT-User']);
  });

  it('shows the hit counts as text and as Markdown', async () => {
    const site = createSite({ 'new.txt': createDisallowRobots('/'), 'access.log': LOG.repeat(3) });
    assert.match(
      (await runCommand(DIFF, site)).stdout,
      /newly blocked +\/b\?x=1 +\(3 hits\)[^]*would block 3 Googlebot hits/,
    );
    assert.match((await runCommand([...DIFF, '--format', 'markdown'], site)).stdout, /`\/b\?x=1` \(3 hits\)/);
  });

  it('covers each variant of a generator, and is unknown for a hole', async () => {
    const runGenerator = (rules) =>
      runJsonCommand(
        ['diff', 'robots.txt', 'app/robots.ts', '--logs', 'access.log'],
        createSite({ 'app/robots.ts': createGenerator(rules) }),
      );
    const conditional = await runGenerator(
      "{ userAgent: '*', disallow: process.env.VERCEL_ENV === 'preview' ? '/' : '/a/' }",
    );
    assert.partialDeepStrictEqual(conditional.rows, [{ url: '/b?x=1', hitCount: 1, after: { line: 3 } }]);
    assert.match(conditional.rows[0].variant, /VERCEL_ENV/);
    const unknown = await runGenerator("{ userAgent: '*', disallow: ['/a/', ...(await fetchPaths())] }");
    assert.deepEqual([unknown.rows, unknown.code], [[], 2]);
  });

  it('refuses --urls with it, and dates without it', async () => {
    const site = createSite({ 'new.txt': '' });
    await assertRefused([...DIFF, '--urls', 'new.txt'], /cannot be used with/, site);
    await assertRefused(['diff', 'robots.txt', 'new.txt', '--since', '2026-11-16'], /need `--logs`/, site);
  });
});

describeWithPublicData('logs on a real log', () => {
  it('reads every line, and agrees with a plain count', async () => {
    const { rows, stderr } = await runJsonCommand(
      ['logs', 'robots.txt', join(publicData, 'access-2015.log')],
      createSite(),
    );
    assert.partialDeepStrictEqual(rows[0], { crawler: 'Googlebot', hitCount: 510 });
    assert.match(stderr, /cut-off lines.*: 1\./);
    assert.doesNotMatch(stderr, /unreadable/);
  });
});
