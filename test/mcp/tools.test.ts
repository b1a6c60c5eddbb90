import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, runJsonCommand } from '../support/command.ts';
import { createDisallowRobots, createTempDirectory, NOINDEX } from '../support/directories.ts';
import { createArray } from '../support/generated.ts';

const ROBOTS = createDisallowRobots('/thanks');
const SECRET = 'secret-outside-of-the-root';

describe('robots-txt mcp', () => {
  let client, cwd, outside;
  before(async () => {
    outside = createTempDirectory({
      'robots.txt': createDisallowRobots(SECRET),
      'paths.ts': `export const path = '${SECRET}';`,
    });
    cwd = createTempDirectory({
      'site/robots.txt': ROBOTS,
      'site/thanks.html': NOINDEX,
      'old/robots.txt': createDisallowRobots('/old/'),
      'next/package.json': '{ "dependencies": { "next": "16" } }',
      'next/app/robots.ts':
        "import { path } from './paths';\nexport default () => ({ rules: { disallow: path } });",
    });
    symlinkSync(outside, join(cwd, 'link'), 'junction');
    symlinkSync(join(outside, 'paths.ts'), join(cwd, 'next/app/paths.ts'));
    writeFileSync(join(cwd, 'old/.robots-tests'), `robots: ${join(outside, 'robots.txt')}\nblocked: /a\n`);
    client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd }));
  });
  after(() => client.close());
  const callTool = (name, args) => client.callTool({ name, arguments: args });

  it('lists six read-only tools', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), [
      'check_files',
      'diff_robots',
      'get_crawler',
      'get_summary',
      'plan_ai_policy',
      'test_urls',
    ]);
    assert.ok(tools.every(({ annotations }) => annotations.readOnlyHint));
  });

  for (const [name, args, command] of [
    [
      'test_urls',
      { robots: 'site/robots.txt', urls: ['/thanks', '/a'], crawlers: ['GPTBot', 'Bingbot'] },
      'test site/robots.txt /thanks /a --crawler GPTBot,Bingbot',
    ],
    ['check_files', { paths: ['site'] }, 'check site'],
    [
      'diff_robots',
      { before: 'old/robots.txt', after: 'site/robots.txt' },
      'diff old/robots.txt site/robots.txt',
    ],
    ['get_summary', { robots: 'site/robots.txt' }, 'summary site/robots.txt'],
  ]) {
    it(`${name} gives the rows of \`${command}\``, async () => {
      const { structuredContent, content } = await callTool(name, args);
      const { rows } = await runJsonCommand(command.split(' '), { cwd });
      assert.ok(rows.length > 0);
      assert.deepEqual([structuredContent.rows, structuredContent.complete], [rows, true]);
      assert.ok(content[0].text.length < 8000 && JSON.parse(content[0].text).complete);
    });
  }

  const readText = async (name, args) => JSON.parse((await callTool(name, args)).content[0].text);

  it('gives the source line of a finding in the text, and no editor fix', async () => {
    const { rows } = await readText('check_files', { paths: ['site'] });
    const row = rows.find(({ file }) => file === 'site/robots.txt');
    assert.deepEqual([row.line, row.text, row.fix], [2, 'Disallow: /thanks', undefined]);
  });

  it('merges crawlers with the same verdict in the text, and counts a hidden noindex', async () => {
    const { rows, summary } = await readText('test_urls', {
      robots: 'site/robots.txt',
      urls: ['/thanks'],
      crawlers: ['Googlebot', 'Bingbot', 'AdsBot-Google'],
    });
    assert.deepEqual(
      rows.map(({ crawlers, allowed }) => [crawlers, allowed]),
      [
        [['Googlebot', 'Bingbot'], false],
        [['AdsBot-Google'], true],
      ],
    );
    assert.match(summary, /noindex in page\.tag: 1\./);
  });

  it('totals the access by purpose', async () => {
    const { summary } = await readText('get_summary', { robots: 'old/robots.txt' });
    assert.match(
      summary,
      /^Search engines: 0 allowed, [1-9]\d+ partial, 0 blocked, 0 unknown\. AI training: /,
    );
  });

  for (const text of [
    '',
    'User-agent: *\nDisallow: /a',
    'User-agent: A\nAllow: /\n\nUser-agent: B\nAllow: /\n',
  ]) {
    it(`plans an edit whose oldText occurs once in ${JSON.stringify(text)}`, async () => {
      const [path, args] = [
        join(cwd, 'old/robots.new.txt'),
        { robots: 'old/robots.new.txt', block: ['ai-search'] },
      ];
      writeFileSync(path, text);
      const [{ edit }] = (await readText('plan_ai_policy', args)).rows;
      assert.equal(text.indexOf(edit.oldText), text.lastIndexOf(edit.oldText));
      writeFileSync(path, text.replace(edit.oldText, edit.newText));
      assert.equal((await readText('plan_ai_policy', args)).rows[0].edit, null);
    });
  }

  it('gives a snippet for a generator that it cannot edit', async () => {
    const { rows } = await readText('plan_ai_policy', {
      robots: 'next/app/robots.ts',
      block: ['ai-training'],
    });
    assert.equal(rows[0].edit, null);
    assert.match(rows[0].snippet, /userAgent: \[[^]*GPTBot/);
  });

  it('looks up a crawler', async () => {
    assert.equal(
      (await callTool('get_crawler', { name: 'gptbot' })).structuredContent.rows[0].operator,
      'OpenAI',
    );
  });

  it('plans an edit without writing it, and sees the file once it is applied', async () => {
    const [path, args] = [
      join(cwd, 'site/robots.txt'),
      { robots: 'site/robots.txt', block: ['ai-training'] },
    ];
    const [{ edit, newlyBlocked }] = (await callTool('plan_ai_policy', args)).structuredContent.rows;
    assert.ok(newlyBlocked.includes('GPTBot'));
    assert.equal(readFileSync(path, 'utf8'), ROBOTS);
    writeFileSync(
      path,
      ROBOTS.split(/(?<=\n)/)
        .toSpliced(edit.line - 1, edit.deletedLineCount, edit.newText)
        .join(''),
    );
    assert.equal((await callTool('plan_ai_policy', args)).structuredContent.rows[0].edit, null);
    const { rows } = (
      await callTool('test_urls', { robots: args.robots, urls: ['/'], crawlers: ['GPTBot', 'Googlebot'] })
    ).structuredContent;
    assert.deepEqual(
      rows.map(({ allowed }) => allowed),
      [false, true],
    );
  });

  it('refuses a path outside of the root', async () => {
    for (const robots of [
      join(outside, 'robots.txt'),
      '../robots.txt',
      'link/robots.txt',
      'http://127.0.0.1/robots.txt',
    ]) {
      const { isError, content } = await callTool('get_summary', { robots });
      assert.ok(isError, robots);
      assert.match(content[0].text, /outside of the project root/);
    }
  });

  it('reads nothing outside of the root through an import or a saved test, and says that the answer is unknown', async () => {
    const result = await callTool('check_files', {});
    assert.doesNotMatch(JSON.stringify(result), new RegExp(SECRET));
    assert.match(result.structuredContent.summary, /^Some input was not read/);
    const { rows, complete } = (await callTool('test_urls', { robots: 'next/app/robots.ts', urls: ['/a'] }))
      .structuredContent;
    assert.deepEqual([rows[0].allowed, complete], [null, false]);
  });

  it('says when an answer is cut off', async () => {
    const result = await callTool('test_urls', {
      robots: 'old/robots.txt',
      urls: createArray(1000, (index) => `/old/${index}`),
    });
    assert.match(result.structuredContent.summary, /1000 blocked.*cut off: \d+ of 1000 rows/);
    assert.ok(result.structuredContent.truncated && JSON.stringify(result).length < 100_000);
  });
});
