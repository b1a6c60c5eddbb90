import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const INVALID_ROBOTS = 'user-agent:*\nDisallow: /a\nDisallow: /a\nDisallow: b\n';
const read = (directory, name = 'robots.txt') => readFileSync(join(directory, name), 'utf8');

describe('robots-txt check', () => {
  const cwd = createTempDirectory({
    '.gitignore': 'dist',
    'a,b/robots.txt': INVALID_ROBOTS,
    'dist/robots.txt': 'User-agent: *\nDisallow: /\n',
    'empty/notes.md': '',
  });

  it('shows the source line under each finding', async () => {
    const { stdout, stderr, code } = await runCommand(['check'], { cwd });
    assert.match(
      stdout,
      /^a,b\/robots.txt:4:11 error missing-slash\n.*\n {2}4 \| Disallow: b\n {4}\| {11}\^\n/m,
    );
    assert.match(stderr, /Errors: 1, warnings: 0, information: 0, hints: 1. Files checked: 1./);
    assert.equal(code, 1);
  });

  it('checks what git ignores only if it is named, and fails on what it is told to', async () => {
    const { rows, code } = await runJsonCommand(['check', 'dist'], { cwd });
    assert.deepEqual(
      [rows.map(({ file, code }) => `${file} ${code}`), code],
      [['dist/robots.txt site-closed'], 1],
    );
    const input = 'User-agent: Bingbot\nDisallow: /\n';
    assert.equal((await runCommand(['check', '-'], { input })).code, 0);
    assert.equal((await runCommand(['check', '-', '--fail-on', 'warning'], { input })).code, 1);
  });

  it('says so when it finds nothing to check', async () => {
    const { rows, stderr, code } = await runJsonCommand(['check', 'empty'], { cwd });
    assert.deepEqual([rows, code], [[], 0]);
    assert.match(stderr, /Nothing to check/);
  });

  it('writes annotations for GitHub, and SARIF', async () => {
    const getOutput = async (format) => (await runCommand(['check', '--format', format], { cwd })).stdout;
    assert.match(
      await getOutput('github'),
      /^::error file=a%2Cb\/robots.txt,line=4,endLine=4,col=11,endColumn=12,title=missing-slash::Crawlers/m,
    );
    const { ruleId, level, locations } = JSON.parse(await getOutput('sarif')).runs[0].results[1];
    assert.deepEqual(
      [ruleId, level, locations[0].physicalLocation.region.startLine],
      ['missing-slash', 'error', 4],
    );
  });

  it('takes the severity of a check from the configuration', async () => {
    const files = {
      'robots.txt': INVALID_ROBOTS,
      'robots-txt.config.json': '{ "checks": { "missing-slash": "hint" } }',
    };
    assert.equal((await runCommand(['check', 'robots.txt'], { cwd: createTempDirectory(files) })).code, 0);
  });

  it('finds a robots.txt under any name that the configuration gives', async () => {
    const files = {
      'cfg/prod': INVALID_ROBOTS,
      'robots-txt.config.json': '{ "sites": [{ "robots": "cfg/prod" }] }',
    };
    for (const args of [['check'], ['check', 'cfg/prod'], ['format', '--check']])
      assert.equal((await runCommand(args, { cwd: createTempDirectory(files) })).code, 1);
  });

  it('refuses a missing path, and --unsafe alone', async () => {
    await assertRefused(['check', 'none'], /none does not exist/, { cwd });
    await assertRefused(['check', '--unsafe'], /only together with --fix/, { cwd });
  });

  it('applies safe fixes, and the others only when asked', async () => {
    const directory = createTempDirectory({ 'robots.txt': INVALID_ROBOTS });
    assert.equal((await runCommand(['check', '--fix'], { cwd: directory })).code, 1);
    assert.equal(read(directory), 'user-agent:*\nDisallow: /a\nDisallow: b\n');
    assert.equal((await runCommand(['check', '--fix', '--unsafe'], { cwd: directory })).code, 0);
    assert.equal(read(directory), 'user-agent:*\nDisallow: /a\nDisallow: /b\n');
  });
});

describe('robots-txt format', () => {
  const FORMATTED = INVALID_ROBOTS.replace('user-agent:', 'User-agent: ');

  it('only reports with --check', async () => {
    const cwd = createTempDirectory({ 'robots.txt': INVALID_ROBOTS });
    assert.deepEqual(
      [(await runCommand(['format', '--check'], { cwd })).code, read(cwd)],
      [1, INVALID_ROBOTS],
    );
    assert.deepEqual([(await runCommand(['format'], { cwd })).code, read(cwd)], [0, FORMATTED]);
    assert.equal((await runCommand(['format', '--check'], { cwd })).code, 0);
  });

  it('formats standard input', async () =>
    assert.equal((await runCommand(['format', '-'], { input: INVALID_ROBOTS })).stdout, FORMATTED));

  it('replaces a file in one step, and keeps its mode and a link to it', async function () {
    if (process.platform === 'win32') this.skip();
    const cwd = createTempDirectory({ real: INVALID_ROBOTS });
    chmodSync(join(cwd, 'real'), 0o640);
    symlinkSync('real', join(cwd, 'robots.txt'));
    const before = statSync(join(cwd, 'real'));
    await runCommand(['format'], { cwd });
    const after = statSync(join(cwd, 'real'));
    assert.deepEqual(
      [read(cwd, 'real'), after.mode, readdirSync(cwd)],
      [FORMATTED, before.mode, ['real', 'robots.txt']],
    );
    assert.ok(after.ino !== before.ino && lstatSync(join(cwd, 'robots.txt')).isSymbolicLink());
  });

  for (const [name, bytes, cause] of [
    ['that is not UTF-8', Buffer.from(`${INVALID_ROBOTS}# ü`, 'latin1'), /not valid UTF-8/],
    ['past the size limit', Buffer.from(INVALID_ROBOTS + '#\n'.repeat(256_000)), /larger than 500 KiB/],
  ]) {
    it(`leaves a file ${name} as it is, and so does --fix`, async () => {
      const cwd = createTempDirectory({ 'robots.txt': bytes });
      await assertRefused(['format'], cause, { cwd });
      assert.match((await runCommand(['check', '--fix'], { cwd })).stderr, cause);
      assert.ok(readFileSync(join(cwd, 'robots.txt')).equals(bytes));
    });
  }
});
