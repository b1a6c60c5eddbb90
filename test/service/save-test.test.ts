import assert from 'node:assert/strict';
import { toEnglish } from '../../server/src/base/message.ts';
import { createTestService, ROOT } from '../support/checking.ts';

const RULES = 'User-agent: *\nDisallow: /a\n';

function planTest(files, params, workspaceFolder = ROOT) {
  const service = createTestService(files);
  service.workspace.setFolders([workspaceFolder]);
  const uri = ROOT + Object.keys(files)[0];
  return service.editor.saveTest({
    uri,
    url: 'example.com/a b',
    crawlers: ['Googlebot'],
    allowed: false,
    ...params,
  });
}

describe('saving a test', () => {
  it('writes the path from the new file, and the encoded URL path', async () =>
    assert.equal(
      (await planTest({ 'public/robots.txt': RULES })).edit.text,
      'robots: public/robots.txt\n\ncrawler: Googlebot\nblocked: /a%20b\n',
    ));

  for (const [title, files, expected, wouldBePublished, workspaceFolder] of [
    ['outside the web root', { 'public/robots.txt': RULES }, '.robots-tests', false],
    ['in a workspace that is the web root', { 'robots.txt': RULES }, '.robots-tests', true],
    [
      'that git does not ignore',
      { 'public/robots.txt': RULES, '.gitignore': '.*' },
      'site.robots-tests',
      false,
    ],
    [
      'inside the workspace, below the configuration',
      { 'web/public/robots.txt': RULES, 'robots-txt.config.json': '{}' },
      'web/.robots-tests',
      false,
      `${ROOT}web/`,
    ],
    [
      'that has tests for the robots.txt',
      { 'public/robots.txt': RULES, 'test/a.robots-tests': 'robots: ../public/robots.txt\nallowed: /' },
      'test/a.robots-tests',
      false,
    ],
  ]) {
    it(`selects a file ${title}`, async () => {
      const plan = await planTest(files, {}, workspaceFolder);
      assert.deepEqual([plan.target, plan.wouldBePublished], [ROOT + expected, wouldBePublished]);
    });
  }

  it('fails where no test file would be found', () =>
    assert.rejects(planTest({ 'robots.txt': RULES, '.gitignore': '*.robots-tests' }), /No test would run/));

  it('names the test that it would replace', async () => {
    const { conflict, edit } = await planTest({
      'robots.txt': RULES,
      '.robots-tests': 'robots: ./robots.txt\nallowed: /a b',
    });
    assert.equal(
      toEnglish(conflict),
      'Line 2 of .robots-tests expects `/a%20b` to be allowed for Googlebot.',
    );
    assert.equal(edit.range.start.line, 1);
  });

  it('leaves out a name that would not read back', async () =>
    assert.match(
      (await planTest({ 'robots.txt': RULES }, { crawlers: ['Bingbot', 'a, b', 'GPT-Bot', '*'] })).edit.text,
      /^crawler: Bingbot, \*$/m,
    ));
});
