import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../server/src/base/input-error.ts';
import { toEnglish } from '../../../server/src/base/message.ts';
import { createMemoryFileSystem, createTestService, ROOT } from '../../support/checking.ts';
import { runCommand } from '../../support/command.ts';
import {
  createDisallowRobots,
  createPage,
  createSitemap,
  createTempDirectory,
  NOINDEX,
} from '../../support/directories.ts';
import { checkFiles, createManifest, createPages, PAGE } from '../../support/sites.ts';

const SITE = {
  'package.json': createManifest('astro'),
  'public/robots.txt': createDisallowRobots('/a'),
  'public/sitemap.xml': createSitemap('https://example.com/'),
  'public/b/page.html': PAGE,
};

const checkPath = (service, path) => service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT + path }] });
const formatNotices = ({ notices }) => notices.map(({ kind, message }) => `${kind}: ${toEnglish(message)}`);

describe('loading a site', () => {
  for (const [method, path, checkedPath] of [
    ['read', 'public/b/page.html', 'public/robots.txt'],
    ['read', 'public/b/page.html', ''],
    ['list', 'public/b/', 'public/robots.txt'],
    ['read', 'public/CNAME', ''],
    ['read', 'public/sitemap.xml', 'public/robots.txt'],
    ['read', 'public/robots.txt', 'public/b/page.html'],
  ])
    it(`states once that ${path} is unreadable, when checking ./${checkedPath}`, async () => {
      const memory = createMemoryFileSystem({ ...SITE, 'public/CNAME': 'example.com' });
      const fail = (uri, ...rest) =>
        uri === ROOT + path ? Promise.reject(new InputError('No permission.')) : memory[method](uri, ...rest);
      const service = createTestService({}, { files: { ...memory, [method]: fail } });
      assert.deepEqual(formatNotices(await checkPath(service, checkedPath)), ['unread: No permission.']);
    });

  it('states that a page exceeds the tag limit', async () => {
    const files = { ...SITE, 'public/big.html': createPage('<meta>'.repeat(10_001)) };
    assert.match(formatNotices(await checkFiles(files, ['public/robots.txt'])).join(), /^unread: .*limit/);
  });

  it('follows a link to a directory of the project', async () => {
    const cwd = createTempDirectory({ ...SITE, 'shared/a.html': NOINDEX });
    symlinkSync(join(cwd, 'shared'), join(cwd, 'public/a'), 'junction');
    symlinkSync(join(cwd, 'shared'), join(cwd, 'shared/loop'), 'junction');
    symlinkSync(createTempDirectory(), join(cwd, 'public/outside'), 'junction');
    const { stdout, stderr } = await runCommand(['check', 'public/robots.txt'], { cwd });
    assert.match(stdout, /hides the noindex of `\/a\/a.html`/);
    assert.match(stderr, /^public.outside: The site checks do not follow this link[^\n]*\nErrors/);
  });

  it('reads each page once in a batch run', async () => {
    const files = createMemoryFileSystem({
      ...createPages(20, 'p#.html', NOINDEX),
      'index.html': PAGE,
      'robots.txt': '',
    });
    await checkPath(createTestService({}, { files }), '');
    assert.equal(files.reads.length, 22);
  });

  it('follows pages that are edited, created and replaced with their directory', async () => {
    const files = { 'robots.txt': createDisallowRobots('/a'), 'a/1.html': PAGE };
    const service = createTestService(files);
    const countFindings = async (path, text, changedPath, isCreatedOrDeleted) => {
      files[path] = text;
      service.workspace.didChangeOnDisk(ROOT + changedPath, isCreatedOrDeleted);
      return (await checkPath(service, 'robots.txt')).rows[0]?.related.length ?? 0;
    };
    assert.equal(await countFindings('a/1.html', PAGE, 'a/1.html', false), 0);
    assert.equal(await countFindings('a/1.html', NOINDEX, 'a/1.html', false), 1);
    assert.equal(await countFindings('a/2.html', NOINDEX, 'a/2.html', true), 2);
    assert.equal(await countFindings('a/1.html', PAGE, 'a', true), 1);
  });
});
