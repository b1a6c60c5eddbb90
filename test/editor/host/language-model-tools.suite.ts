import assert from 'node:assert/strict';
import { lm } from 'vscode';
import { createDocument, getRange, replaceRange } from './editor.ts';

async function invokeTool(name, input) {
  const { content } = await lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return JSON.parse(content[0].value);
}

describe('the language-model tools', () => {
  const robots = 'tools/robots.txt';
  before(async () => {
    await createDocument('tools/robots.old.txt', 'User-agent: *\nDisallow: /saved/\n');
    const document = await createDocument(robots, 'User-agent: *\nDisallow: /saved/\n');
    await replaceRange(document, getRange(document, '/saved/'), '/unsaved/\nDisallow: typo');
  });

  it('see unsaved text', async () => {
    const { rows } = await invokeTool('test_urls', { robots, urls: ['/saved/', '/unsaved/'] });
    assert.deepEqual(
      rows.map(({ allowed }) => allowed),
      [true, false],
    );
    const findings = await invokeTool('check_files', { paths: [robots] });
    assert.ok(
      findings.rows.some(({ file, line, code }) => file === robots && line === 3 && code === 'missing-slash'),
    );
    const { digest } = await invokeTool('diff_robots', { before: 'tools/robots.old.txt', after: robots });
    assert.match(digest.join('\n'), /newly blocked `\/unsaved\/`/);
  });

  it('summarize, look up and plan', async () => {
    assert.match((await invokeTool('get_summary', { robots })).digest[0], /Googlebot/);
    assert.equal((await invokeTool('get_crawler', { name: 'GPTBot' })).rows[0].purpose, 'ai-training');
    const { rows } = await invokeTool('plan_ai_policy', { robots, block: ['ai-training'] });
    assert.match(rows[0].edit.newText, /User-agent: GPTBot/);
  });

  it('refuse a path outside of the workspace', () =>
    assert.rejects(invokeTool('get_summary', { robots: '../robots.txt' }), /outside of the project root/));
});
