import assert from 'node:assert/strict';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createSitemap, createSitemapIndex, createTempDirectory, NOINDEX } from '../support/directories.ts';

const [WWW, SHOP] = ['https://example.com', 'https://shop.example.com'];
const ESCAPE = '\u001B';

describe('URL lists on the command line', () => {
  const cwd = createTempDirectory({
    'robots-txt.config.json': JSON.stringify({
      sites: [
        { robots: 'www/robots.txt', origin: WWW },
        { robots: 'shop/robots.txt', origin: SHOP },
        { robots: 'missing/robots.txt', origin: 'https://old.example.com' },
      ],
    }),
    'www/robots.txt': 'User-agent: *\nDisallow: /private/\nAllow: /private/help\n',
    'www/index.html': NOINDEX,
    'www/robots.staging.txt': 'User-agent: *\nDisallow: /\n',
    'shop/robots.txt': 'User-agent: *\nDisallow: /cart/\n',
    'mixed.txt': `${WWW}/cart/\n${SHOP}/cart/\n${WWW}/private/a\n${SHOP}/private/a\nhttps://example.net/\n`,
    'old.txt': `${WWW}/\nhttps://old.example.com/\n`,
    'paths.txt': '/\n/private/a\n/private/b\n/private/help\n/private/a\n',
    'partial.txt': '/\nexample.com/cart/\n',
    'markup.txt': `/private/<script>|\`a\`${ESCAPE}[2J\n${ESCAPE}[2Jexample.com/a\n`,
    'index.xml': createSitemapIndex(
      ...['page.xml', 'en/part.xml', 'de/part.xml', 'absent.xml'].map((name) => `${WWW}/${name}`),
    ),
    'page.xml': `<!doctype html><html>${'<p>text</p>'.repeat(50_000)}`,
    'part.xml': createSitemap(`${WWW}/private/a`),
  });
  const TEST = ['test', 'www/robots.txt'];
  const run = (...args) => runCommand(args, { cwd });
  const runJson = (...args) => runJsonCommand(args, { cwd });

  it('tests each URL against the robots.txt of its configured site', async () => {
    const { rows, stderr, code } = await runJson(...TEST, '--urls', 'mixed.txt');
    assert.deepEqual(
      rows.map(({ robots, path, allowed }) => `${robots} ${path} ${allowed}`),
      [
        'www/robots.txt /cart/ true',
        'shop/robots.txt /cart/ false',
        'www/robots.txt /private/a false',
        'shop/robots.txt /private/a true',
      ],
    );
    assert.match(stderr, /were not tested: 1 \(`https:..example.net/);
    assert.equal(code, 1);
  });

  it('never replaces a robots.txt that is not configured, or that is given an origin', async () => {
    assert.ok(
      (await runJson('test', 'www/robots.staging.txt', '--urls', 'mixed.txt')).rows.every(
        (row) => !row.allowed,
      ),
    );
    assert.equal((await runJson(...TEST, '--urls', 'mixed.txt', '--origin', WWW)).rows.length, 2);
  });

  it('exits with 2 if the robots.txt of another site cannot be read', async () => {
    const { stdout, code } = await run(...TEST, '--urls', 'old.txt');
    assert.match(stdout, /^allowed[^]*Incomplete: The URLs on https:..old.example.com were not tested/);
    assert.equal(code, 2);
  });

  it('notes a named URL with another scheme', async () =>
    assert.match(
      (await run(...TEST, 'http://example.com/')).stderr,
      /http:..example.com has a robots.txt of its own/,
    ));

  it('gives totals by rule, and leaves out allowed URLs on request', async () => {
    const args = [...TEST, '--origin', WWW, '--urls', 'paths.txt'];
    assert.equal(
      (await run(...args, '--by', 'rule', '--format', 'csv')).stdout,
      'line,rule,crawler,allowed,urlCount\r\n2,Disallow: /private/,Googlebot,false,3\r\n,,Googlebot,true,1\r\n3,Allow: /private/help,Googlebot,true,1\r\n',
    );
    assert.match(
      (await run(...args, '--by', 'rule')).stdout,
      /3 +blocked +Disallow: \/private\/ +line 2 +Googlebot/,
    );
    const { rows, code } = await runJson(...args, '--blocked-only');
    assert.deepEqual([rows.map(({ url }) => url), code], [['/private/a', '/private/b', '/private/a'], 1]);
  });

  it('says in each blocked row that a crawler ignores robots.txt', async () => {
    const { stdout } = await run(
      ...TEST,
      '--origin',
      WWW,
      '--urls',
      'paths.txt',
      '--crawler',
      'Perplexity-User',
      '--format',
      'csv',
    );
    assert.match(
      stdout,
      /^url,crawler,allowed,line,rule,note\r\n\/,Perplexity-User,true,,,\r\n.*false.*obey robots.txt/,
    );
  });

  it('reads the other children of an index after one fails, and accounts for each', async () => {
    const { rows, stderr, code } = await runJson(...TEST, '--urls', 'index.xml');
    assert.deepEqual([rows.map(({ path }) => path), code], [['/private/a'], 2]);
    assert.match(stderr, /page.xml is an HTML page[^]*were not read: 2 .*de\/part.xml.*absent.xml/);
  });

  it('completes its JSON if one of several lists is missing', async () => {
    const { rows, code } = await runJson(...TEST, '--urls', 'paths.txt', '--urls', 'absent.txt');
    assert.deepEqual([rows.length, code], [5, 2]);
  });

  it('refuses --column without a list', () =>
    assertRefused([...TEST, '/', '--column', 'A'], /only together with --urls/, { cwd }));

  for (const format of ['html', 'markdown']) {
    it(`writes a report as ${format}, with its caveats and with URLs as text`, async () => {
      const { stdout, code } = await run(...TEST, '--urls', 'markup.txt', '--format', format);
      assert.match(stdout, /This result is incomplete[^]*By crawler[^]*By deciding rule[^]*Blocked URLs/);
      assert.match(
        stdout,
        format === 'html' ? /\/private\/&(?:lt|#60);script/ : /`` \/private\/<script>\|`a`\S* ``/,
      );
      assert.equal(code, 2);
    });
  }

  it('lists the URLs whose local page says noindex in a report', async () =>
    assert.match(
      (await run(...TEST, '--urls', 'paths.txt', '--format', 'markdown')).stdout,
      /\| 5 \| 3 \| 1 \|[^]*says noindex\n\n- `\/`/,
    ));

  it('prints no terminal escape from a list, in any format', async () => {
    const diff = ['diff', 'shop/robots.txt', 'www/robots.txt'];
    const commands = [
      ...['text', 'csv', 'json', 'html', 'markdown'].map((format) => [...TEST, '--format', format]),
      ...['text', 'markdown'].map((format) => [...diff, '--format', format]),
    ];
    for (const { stdout, stderr } of await Promise.all(
      commands.map((args) => run(...args, '--urls', 'markup.txt')),
    ))
      assert.ok(stdout.includes('/private/') && !(stdout + stderr).includes(ESCAPE));
  });

  for (const format of ['text', 'markdown']) {
    it(`diff as ${format} does not say "no change" after an untested row`, async () => {
      const { stdout, code } = await run(
        'diff',
        'shop/robots.txt',
        'www/robots.txt',
        '--urls',
        'partial.txt',
        '--format',
        format,
      );
      assert.match(stdout, /robots.txt: unknown, because some input was not read[^]*`example.com\/cart\/`/);
      assert.equal(code, 2);
    });
  }

  it('diff counts a URL as often as it prints it', async () => {
    const { stdout } = await run('diff', 'shop/robots.txt', 'www/robots.txt', '--urls', 'paths.txt');
    assert.equal(stdout.match(/^ {2}newly blocked/gm).length, 3);
    assert.match(stdout, /robots.txt: 3 newly blocked/);
  });
});
