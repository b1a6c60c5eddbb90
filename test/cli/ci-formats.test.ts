import assert from 'node:assert/strict';
import { join } from 'node:path';
import { runCommand } from '../support/command.ts';
import { createDisallowRobots, createTempDirectory } from '../support/directories.ts';

describe('the CI formats of check, run in a subdirectory of a repository', () => {
  const runCheck = (format, files) => {
    const root = createTempDirectory({
      '.git/HEAD': '',
      'apps/web/public/robots.txt': createDisallowRobots('a{b'),
      ...files,
    });
    return runCommand(['check', '--format', format], { cwd: join(root, 'apps/web') });
  };
  const OVERSIZED_PAGE = { 'apps/web/public/a.html': ' '.repeat(11_000_000) };

  it('annotates paths from the repository root', async () => {
    assert.match((await runCheck('github')).stdout, /^::error file=apps\/web\/public\/robots\.txt,line=2,/);
  });

  it('gives SARIF with such paths, rule descriptions and doubled braces', async () => {
    const [{ tool, results, invocations }] = JSON.parse((await runCheck('sarif')).stdout).runs;
    assert.equal(results[0].locations[0].physicalLocation.artifactLocation.uri, 'apps/web/public/robots.txt');
    assert.match(results[0].message.text, /a\{\{b/);
    for (const key of ['shortDescription', 'fullDescription', 'help'])
      assert.match(tool.driver.rules[0][key].text, /\w \w/);
    assert.equal(invocations[0].executionSuccessful, true);
  });

  it('states unread input in the result itself', async () => {
    assert.match(
      (await runCheck('github', OVERSIZED_PAGE)).stdout,
      /^::error::public\/a\.html is larger than the limit/m,
    );
    const { stdout, code } = await runCheck('sarif', OVERSIZED_PAGE);
    assert.deepEqual([JSON.parse(stdout).runs[0].invocations[0].executionSuccessful, code], [false, 2]);
  });

  it('passes no terminal escape on', async () => {
    for (const format of ['text', 'github']) {
      const { stdout } = await runCheck(format, {
        'apps/web/\x1b[2J.robots-tests': 'robots: \x1b[2J\ncrawler: \x1b[2J\nallowed: /\n',
      });
      assert.match(stdout, /invalid-test/);
      assert.ok(!stdout.includes('\x1b'));
    }
  });
});
