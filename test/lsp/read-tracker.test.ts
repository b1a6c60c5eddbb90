import assert from 'node:assert/strict';
import { ReadTracker } from '../../server/src/lsp/read-tracker.ts';
import { createMemoryFileSystem, ROOT } from '../support/checking.ts';

describe('a change on disk', () => {
  let tracker;
  beforeEach(async () => {
    tracker = new ReadTracker(
      createMemoryFileSystem({ 'a.html': '', 'b.log': '', 'build/deep/robots.txt': '' }),
    );
    await tracker.files.list(ROOT);
    await tracker.files.read(`${ROOT}a.html`);
  });
  const filterRelevant = (isCreatedOrDeleted, ...paths) =>
    paths.filter((path) => tracker.isRelevant(ROOT + path, isCreatedOrDeleted));

  it('to a file matters only if it was read', () =>
    assert.deepEqual(filterRelevant(false, 'a.html', 'b.log'), ['a.html']));

  it('does not matter inside a directory that was skipped', () =>
    assert.deepEqual(filterRelevant(true, 'c.html', 'build', 'new/a/b.html', 'build/a.js', 'build/deep'), [
      'c.html',
      'build',
      'new/a/b.html',
    ]));

  it('matters there once something below it was read', async () => {
    await tracker.files.read(`${ROOT}build/deep/robots.txt`);
    assert.deepEqual(filterRelevant(true, 'build/deep'), ['build/deep']);
  });
});
