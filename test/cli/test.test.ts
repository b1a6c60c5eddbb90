import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { assertRefused, CLI, runCommand, runJsonCommand } from '../support/command.ts';
import {
  createTempDirectory,
  createPage,
  createSitemap,
  createSitemapIndex,
} from '../support/directories.ts';
import { generateUrls } from '../support/generated.ts';

const RULES = 'User-agent: *\nDisallow: /a\nAllow: /a/open\n\nUser-agent: GPTBot\nDisallow: /\n';

describe('robots-txt test', () => {
  const cwd = createTempDirectory({
    'public/robots.txt': RULES,
    'public/a/index.html': createPage('<meta name="robots" content="noindex">'),
    'public/thanks.html': createPage('<meta name="robots" content="noindex">'),
    'utf16.txt': Buffer.from(`\uFEFF${RULES}`, 'utf16le'),
    'latin1.txt': Buffer.from(`${RULES}Disallow: /über\n`, 'latin1'),
    'list.csv': 'Adresse;Status\nhttps://example.com/a;200\nhttps://example.net/b;200\n/b;404\n',
    'index.xml': createSitemapIndex('https://example.com/maps/one.xml.gz', 'https://example.com/index.xml'),
    'maps/one.xml.gz': gzipSync(createSitemap('https://example.com/a/open')),
    'many.txt': generateUrls(50_000).join('\n'),
  });
  const test = ['test', 'public/robots.txt'];

  it('explains a verdict, and exits with 1 only if a URL is blocked', async () => {
    const open = await runCommand([...test, 'example.com/a/open'], { cwd });
    assert.match(
      open.stdout,
      /^allowed {2}\/a\/open {2}Googlebot {2}Allow: \/a\/open \(line 3\)\n[^]*It beats `Disallow: \/a` on line 2/,
    );
    assert.deepEqual([open.code, (await runCommand([...test, '/b', '/a'], { cwd })).code], [0, 1]);
  });

  it('gives rows in input order, with the file on standard input', async () => {
    const args = [
      'test',
      '-',
      '/b',
      '/a',
      '--crawler',
      'Mozilla/5.0 (compatible; GPTBot/1.2)',
      '--crawler',
      'bingbot',
    ];
    const { rows } = await runJsonCommand(args, { input: RULES });
    assert.deepEqual(
      rows.map(({ url, crawler, allowed, line }) => [url, crawler, allowed, line]),
      [
        ['/b', 'GPTBot', false, 6],
        ['/b', 'Bingbot', true, null],
        ['/a', 'GPTBot', false, 6],
        ['/a', 'Bingbot', false, 2],
      ],
    );
  });

  it('takes the names of Search Console', async () => {
    const { rows } = await runJsonCommand(
      [...test, '/', '--crawler', 'Googlebot Smartphone', '--crawler', 'Googlebot Image'],
      { cwd },
    );
    assert.deepEqual(
      rows.map(({ crawler }) => crawler),
      ['Googlebot', 'Googlebot-Image'],
    );
  });

  it('takes a dialect', async () => {
    const input = 'User-agent: *\nDisalow: /a';
    const getExitCode = async (dialect) =>
      (await runCommand(['test', '-', '/a', '--dialect', dialect], { input })).code;
    assert.deepEqual([await getExitCode('google'), await getExitCode('rfc9309')], [1, 0]);
  });

  it('tells whether a local page may be indexed', async () => {
    const { rows } = await runJsonCommand([...test, '/thanks', '/a/', '/none'], { cwd });
    assert.deepEqual(
      rows.map((row) => [row.page?.file, row.page?.indexable, row.page?.line]),
      [
        ['public/thanks.html', false, 3],
        ['public/a/index.html', true, 3],
        [undefined, undefined, undefined],
      ],
    );
  });

  it('takes a header of the host into account', async () => {
    const directory = createTempDirectory({
      'public/robots.txt': '',
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`public/${name}.html`, createPage('')])),
      'public/_headers':
        '/a\n  X-Robots-Tag: noindex\n/b*\n  X-Robots-Tag: noindex\n/b\n  X-Robots-Tag: all\n',
    });
    const { rows } = await runJsonCommand([...test, '/a?x', '/b', '/c'], { cwd: directory });
    assert.deepEqual(
      rows.map((row) => [row.page?.indexable, row.page?.tagFile, row.page?.line]),
      [
        [false, 'public/_headers', 2],
        [null, null, null],
        [true, null, null],
      ],
    );
  });

  it('says what weakens a verdict', async () => {
    assert.match(
      (await runCommand(['test', 'latin1.txt', '/a'], { cwd })).stderr,
      /line 7 is not valid UTF-8/,
    );
    assert.match(
      (await runCommand([...test, '/a', '--crawler', 'GTPBot'], { cwd })).stderr,
      /Did you mean `GPTBot`/,
    );
  });

  it('speaks German where the locale does', async () =>
    assert.match(
      (await runCommand([...test, '/a'], { cwd, env: { LANG: 'de_AT.UTF-8' } })).stdout,
      /^gesperrt/,
    ));

  for (const [args, cause] of [
    [['test', 'none.txt', '/'], /none.txt does not exist/],
    [['test', 'public', '/'], /public is a directory/],
    [['test', 'utf16.txt', '/'], /UTF-16/],
    [[...test, '/b', 'http://'], /not a usable URL/],
    [[...test, 'mailto:a'], /not a web address/],
    [test, /Give a URL/],
    [[...test, '/', '--dialect', 'yahoo'], /Allowed choices/],
    [[...test, '--urls', 'public/robots.txt'], /holds no URL/],
    [['test', 'file:///etc/robots.txt', '/'], /not a usable http or https URL/],
    [['test', '-', '/', '--origin', 'example.com'], /--origin must start with .*`example.com`/],
    [['tset'], /unknown command/],
  ]) {
    it(`refuses ${args.join(' ')}`, () => assertRefused(args, cause, { cwd }));
  }

  it('prints a list as CSV, and the rows that it set apart on standard error', async () => {
    const { stdout, stderr } = await runCommand(
      [...test, '--urls', 'list.csv', '--origin', 'https://example.com', '--format', 'csv'],
      { cwd },
    );
    assert.equal(
      stdout,
      'url,crawler,allowed,line,rule\r\nhttps://example.com/a,Googlebot,false,2,Disallow: /a\r\n/b,Googlebot,true,,\r\n',
    );
    assert.match(stderr, /no URL.*: 1[^]*another host.*: 1/);
  });

  it("follows a local sitemap index without looping, and lists the site's own files", async () => {
    const testList = async (list) =>
      (await runJsonCommand([...test, '--urls', list], { cwd })).rows.map(({ path }) => path);
    assert.deepEqual(await testList('index.xml'), ['/a/open']);
    assert.deepEqual(await testList('public'), ['/a/', '/robots.txt', '/thanks.html']);
  });

  it('keeps its exit code when standard output is closed', async () => {
    const child = spawn(process.execPath, [CLI, ...test, '--urls', 'many.txt'], { cwd });
    child.stdout.once('data', () => child.stdout.destroy());
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, 'close')]), [
      'Verdicts: 46870 allowed, 3130 blocked.\n',
      [1, null],
    ]);
  });
});
