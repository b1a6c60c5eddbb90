import assert from 'node:assert/strict';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createPage, createTempDirectory } from '../support/directories.ts';

const createMetadata = (disallow, head = '') =>
  `${head}export default () => ({ rules: { disallow: ${disallow} } });\n`;
const IMPORTING = createMetadata('paths', "import { paths } from './paths';\n");

describe('a generator on the command line', () => {
  const cwd = createTempDirectory({
    'stage/app/robots.ts': createMetadata("process.env.VERCEL_ENV === 'production' ? '/a' : '/'"),
    'import/app/robots.ts': IMPORTING,
    'import/app/paths.ts': "\n\nexport const paths = ['/a'];",
    'switch.j2': 'User-agent: *\n{% if private %}\nDisallow: /\n{% else %}\nDisallow: /a\n{% endif %}\n',
    'hole.j2': 'User-agent: *\nDisallow: /a\nDisallow: /b/{{ path }}\n',
    'sitemap.j2': 'User-agent: *\nDisallow: /a\nSitemap: {{ url }}/sitemap.xml\n',
    'static.txt': 'User-agent: *\nDisallow: /a\nSitemap: https://example.com/sitemap.xml\n',
    'jekyll/_config.yml': '',
    'jekyll/robots.txt': 'User-agent: *\n{% if false %}\nDisallow: /\n{% endif %}\n',
    '.next/server/app/robots.txt.body': 'User-Agent: *\nDisallow: /a\n',
    'page.html': createPage(),
    'server.js': 'send(`\nUser-agent: *\nDisallow: /\n`);',
    'urls.txt': '/a\n/b/c\n/d\n',
  });

  it('states the production values that it assumes', async () => {
    const { code, stderr } = await runCommand(['test', 'stage/app/robots.ts', '/b'], { cwd });
    assert.deepEqual(
      [code, stderr],
      [0, 'stage/app/robots.ts: Evaluated for production, with `VERCEL_ENV=production`.\n'],
    );
  });

  it('prints one row where the variants agree, and else one for each', async () => {
    const { stdout, code } = await runCommand(['test', 'switch.j2', '/a', '/b', '--format', 'csv'], { cwd });
    assert.deepEqual(stdout.trim().split('\r\n'), [
      'url,crawler,allowed,line,rule,variant',
      '/a,Googlebot,false,5,Disallow: /a,',
      '/b,Googlebot,true,,,!private',
      '/b,Googlebot,false,3,Disallow: /,private',
    ]);
    assert.equal(code, 1);
  });

  it('names the imported file of a deciding rule', async () => {
    const { stdout } = await runCommand(['test', 'import/app/robots.ts', '/a'], { cwd });
    assert.match(stdout, /^blocked .* \(line 3 of import\/app\/paths.ts\)\n[^]*on line 3 of paths.ts blocks/);
  });

  it('exits with 2 only if a hole concerns a tested URL', async () => {
    const { stdout, stderr, code } = await runCommand(['test', 'hole.j2', '--urls', 'urls.txt'], { cwd });
    assert.match(stdout, /^blocked {2}\/a .*\nunknown {2}\/b\/c .*\nallowed {2}\/d /);
    assert.match(stderr, /`path` on line 3 cannot be evaluated[^]*1 allowed, 1 blocked, 1 unknown/);
    assert.deepEqual([code, (await runCommand(['test', 'hole.j2', '/d'], { cwd })).code], [2, 0]);
  });

  it('renders each variant, and one variant exactly', async () => {
    const render = async (...args) => (await runCommand(['render', ...args], { cwd })).stdout;
    assert.match(await render('switch.j2'), /^# ==> !private <==\n[^]*\n# ==> private <==\n/);
    assert.equal(
      await render('stage/app/robots.ts', '--env', 'VERCEL_ENV=preview'),
      'User-Agent: *\nDisallow: /\n\n',
    );
    assert.partialDeepStrictEqual(await runJsonCommand(['render', 'hole.j2'], { cwd }), {
      code: 2,
      rows: [{ variant: '', complete: false }],
    });
  });

  it('takes the literal text of a file that is served unchanged', async () => {
    for (const path of ['jekyll/robots.txt', '.next/server/app/robots.txt.body'])
      assert.equal((await runCommand(['test', path, '/a'], { cwd })).code, 1);
  });

  it('names the variant of a change', async () => {
    const args = ['diff', 'static.txt', 'switch.j2', '--crawler', 'Googlebot'];
    assert.match(
      (await runCommand(args, { cwd })).stdout,
      /newly blocked if `private` .*\n.*`Disallow: \/` \(line 3\)/,
    );
    const { rows } = await runJsonCommand([...args, '--urls', 'urls.txt'], { cwd });
    assert.deepEqual(
      rows.map(({ url, variant }) => `${url} ${variant}`),
      ['/b/c private', '/d private'],
    );
  });

  it('finds no change where only the origin of a sitemap is unknown', async () =>
    assert.equal((await runCommand(['diff', 'static.txt', 'sitemap.j2'], { cwd })).code, 0));

  it('never says "no change" across a hole', async () => {
    const { stdout, code } = await runCommand(['diff', 'hole.j2', 'hole.j2'], { cwd });
    assert.doesNotMatch(stdout, /no change/);
    assert.equal(code, 2);
  });

  it('takes source code on standard input as a version of the other generator', async () => {
    const changed = await runCommand(['diff', '-', 'import/app/robots.ts'], {
      cwd,
      input: createMetadata("'/b'"),
    });
    assert.match(changed.stdout, /newly blocked {2}\/a\n[^]*newly allowed {2}\/b\n/);
    const importing = await runCommand(['diff', '-', 'import/app/robots.ts'], { cwd, input: IMPORTING });
    assert.match(importing.stderr, /paths.ts: The other version was evaluated with the current text/);
    assert.deepEqual([changed.code, importing.code], [1, 2]);
  });

  it('refuses what is neither a robots.txt nor a generator', async () => {
    const cause = /is neither a robots.txt nor a supported generator/;
    for (const path of ['page.html', 'server.js', 'urls.txt'])
      await assertRefused(['test', path, '/a'], cause, { cwd });
    await assertRefused(['diff', 'static.txt', '-'], cause, {
      cwd,
      input: 'def view():\n  return """\nUser-agent: *\n"""',
    });
    await assertRefused(['render', 'switch.j2', '--env', 'private'], /--env takes NAME=VALUE/, { cwd });
  });
});
