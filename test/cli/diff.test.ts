import assert from 'node:assert/strict';
import { runCommand, runJsonCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

describe('robots-txt diff', () => {
  const cwd = createTempDirectory({
    old: 'User-agent: *\nDisallow: /blog/drafts/\n',
    same: '# Reworded\nuser-agent: *\ndisallow: /blog/drafts/*\ndisallow: /blog/drafts/a\n',
    new: 'User-agent: *\nDisallow: /blog\nSitemap: https://example.com/s.xml\n',
    markup: 'User-agent: [a](b)\nDisallow: /?a|`b`\n',
    'urls.txt': '/\n/blog/one\n/blog/drafts/two\n',
  });

  it('lists what changed, with the rule before and after', async () => {
    const { stdout, code } = await runCommand(['diff', 'old', 'new'], { cwd });
    assert.match(
      stdout,
      /^Googlebot, Bingbot and any other crawler\n {2}newly blocked {2}\/blog\n {4}no rule → `Disallow: \/blog` \(line 2\)\n\nSitemap added/,
    );
    assert.equal(code, 1);
  });

  it('proves that nothing changed', async () =>
    assert.deepEqual(await runCommand(['diff', 'old', 'same'], { cwd }), {
      stdout: 'robots.txt: no change for any crawler\n',
      stderr: '',
      code: 0,
    }));

  it('counts a Clean-param as a change', async () => {
    const input = 'User-agent: *\nDisallow: /blog/drafts/\nClean-param: sid';
    assert.match(
      (await runCommand(['diff', '-', 'old'], { cwd, input })).stdout,
      /^Clean-param removed: `sid`/,
    );
  });

  it('gives rows for the crawlers asked about', async () => {
    const { rows } = await runJsonCommand(['diff', 'new', 'old', '--crawler', 'gptbot'], { cwd });
    assert.deepEqual(
      rows.map(({ crawler, url, allowed }) => [crawler, url, allowed]),
      [['GPTBot', '/blog', true]],
    );
  });

  it('keeps names and rules as text in Markdown', async () => {
    const { stdout } = await runCommand(['diff', 'old', 'markup', '--format', 'markdown'], { cwd });
    assert.match(stdout, /\*\*`\[a\]\(b\)`\*\*/);
    assert.match(stdout, /^\| newly blocked \| `` \/\?a\\\|`b` `` \| no rule \|/m);
  });

  it('lists the URLs of a list that flip', async () => {
    const { rows } = await runJsonCommand(
      ['diff', 'old', 'new', '--urls', 'urls.txt', '--crawler', 'Googlebot'],
      {
        cwd,
      },
    );
    assert.deepEqual(
      rows.map(({ url, allowed }) => [url, allowed]),
      [['/blog/one', false]],
    );
  });
});
