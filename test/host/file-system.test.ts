import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chownSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../server/src/base/input-error.ts';
import { toEnglish } from '../../server/src/base/message.ts';
import { createMemoryFileSystem, createTestService, ROOT } from '../support/checking.ts';
import { runCommand } from '../support/command.ts';
import { createDisallowRobots, createTempDirectory } from '../support/directories.ts';

const ROBOTS = { 'robots.txt': createDisallowRobots('/a/') };
const onLinux = process.platform === 'linux' ? it : it.skip;
const asRoot = process.getuid?.() === 0 ? it : it.skip;

async function assertIncomplete(cwd, cause) {
  const { code, stderr } = await runCommand(['check'], { cwd });
  assert.match(stderr, cause);
  assert.doesNotMatch(stderr, /No findings/);
  assert.equal(code, 2);
}

describe('input that a walk cannot read', () => {
  onLinux('includes a FIFO, which is not waited for', async () => {
    const cwd = createTempDirectory(ROBOTS);
    execFileSync('mkfifo', [join(cwd, 'index.html')]);
    await assertIncomplete(cwd, /index\.html is a pipe/);
  });

  onLinux('includes a directory whose name is not UTF-8', async () => {
    const cwd = createTempDirectory(ROBOTS);
    mkdirSync(Buffer.from(`${cwd}/caf\xE9`, 'latin1'));
    await assertIncomplete(cwd, /its name is not valid UTF-8/);
  });

  onLinux('includes a link to a directory elsewhere, unless it is excluded', async () => {
    const cwd = createTempDirectory({ ...ROBOTS, 'inner/a.css': '' });
    symlinkSync(join(cwd, 'inner'), join(cwd, 'alias'));
    symlinkSync(createTempDirectory(ROBOTS), join(cwd, 'outer'));
    await assertIncomplete(cwd, /^outer: This link[^\n]*\n$/);
    writeFileSync(join(cwd, 'robots-txt.config.json'), '{ "exclude": ["outer"] }');
    assert.equal((await runCommand(['check'], { cwd })).code, 0);
  });

  it('includes a directory that cannot be listed', async () => {
    const files = createMemoryFileSystem({ ...ROBOTS, 'private/index.html': '' });
    const list = (uri) =>
      uri.endsWith('/private/') ? Promise.reject(new InputError('denied')) : files.list(uri);
    const { notices } = await createTestService({}, { files: { ...files, list } }).checkFiles({
      inputs: [{ kind: 'file', uri: ROOT }],
    });
    assert.deepEqual(
      [...new Set(notices.map(({ kind, message }) => `${kind} ${toEnglish(message)}`))],
      ['unread denied'],
    );
  });
});

describe('rewriting a file', () => {
  it('reports a failed write as unread input', async () => {
    const files = createMemoryFileSystem({ 'robots.txt': 'User-agent: *\nDisallow: /a\nDisallow: /a\n' });
    const service = createTestService(
      {},
      { files: { ...files, write: () => Promise.reject(new InputError('disk full')) } },
    );
    const { notices } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }], fix: 'safe' });
    assert.deepEqual(
      notices.map(({ kind, message }) => `${kind} ${toEnglish(message)}`),
      ['unread disk full'],
    );
  });

  asRoot('keeps its owner', async () => {
    const cwd = createTempDirectory({ 'robots.txt': 'user-agent:*\nDisallow: /a\n' });
    chownSync(join(cwd, 'robots.txt'), 33, 33);
    assert.match((await runCommand(['format'], { cwd })).stdout, /^Formatted/);
    const { uid, gid } = statSync(join(cwd, 'robots.txt'));
    assert.deepEqual([uid, gid], [33, 33]);
  });
});
