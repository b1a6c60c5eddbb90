import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assertRefused, runCommand, runJsonCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const RULES = 'User-agent: *\nDisallow: /admin/\n';

describe('robots-txt ai-policy', () => {
  it('finds work with --check, does it without, and removes the policy with `none`', async () => {
    const cwd = createTempDirectory({ 'robots.txt': RULES });
    const run = (...args) => runCommand(['ai-policy', 'robots.txt', '--block', ...args], { cwd });
    const readRobots = () => readFileSync(join(cwd, 'robots.txt'), 'utf8');
    assert.deepEqual([(await run('ai-training', '--check')).code, readRobots()], [1, RULES]);
    assert.match(
      (await run('ai-training,ai-search')).stderr,
      /^\d+ crawlers newly blocked, 0 crawlers allowed again/,
    );
    assert.equal((await run('ai-search', '--block', 'ai-training', '--check')).code, 0);
    const { rows } = await runJsonCommand(['test', 'robots.txt', '/', '--crawler', '@ai-training'], { cwd });
    assert.deepEqual([...new Set(rows.map(({ allowed }) => allowed))], [false]);
    assert.deepEqual([(await run('none')).code, readRobots()], [0, RULES]);
  });

  it('fails --check where an Allow rule overrides the policy, but not for an exception', async () => {
    const args = ['ai-policy', '-', '--block', 'ai-training'];
    const checkWithRule = async (rule) => {
      const { stdout } = await runCommand(args, { input: `User-agent: GPTBot\n${rule}\n` });
      return runCommand([...args, '--check'], { input: stdout });
    };
    const [overridden, excepted] = await Promise.all(['Allow: /', 'Allow: /llms.txt'].map(checkWithRule));
    assert.match(overridden.stderr, /override the policy for GPTBot/);
    assert.deepEqual([overridden.code, excepted.code], [1, 0]);
  });

  it('checks a generator, and names what to add to it', async () => {
    const createGenerator = (rules) =>
      `export default function robots() { return { rules: Array.from(${JSON.stringify(rules)}) }; }`;
    const cwd = createTempDirectory({
      'app/robots.ts': createGenerator([{ userAgent: 'GPTBot', disallow: '/' }]),
    });
    const args = ['ai-policy', 'app/robots.ts', '--block', 'ai-training'];
    const { stderr, code } = await runCommand([...args, '--check'], { cwd });
    assert.match(stderr, /Add a group with .* for Google-Extended, ClaudeBot/);
    assert.deepEqual([code, (await runCommand(args, { cwd })).code], [1, 2]);
  });

  it('rejects a purpose that it cannot block', () =>
    assertRefused(['ai-policy', '-', '--block', 'search'], /`search` is not valid for --block/));
});

describe('robots-txt summary', () => {
  it('gives the access of every crawler', async () => {
    const input = `${RULES}\nUser-agent: GPTBot\nUser-agent: MyBot\nDisallow: /\n`;
    const { rows, code } = await runJsonCommand(['summary', '-'], { input });
    const getRow = (name) =>
      rows
        .filter(({ crawler }) => crawler === name)
        .map(({ purpose, access }) => `${purpose} ${access}`)
        .join();
    assert.deepEqual(['Googlebot', 'GPTBot', 'AdsBot-Google', 'MyBot', '*', 'anthropic-ai'].map(getRow), [
      'search partial',
      'ai-training blocked',
      'ads allowed',
      'other blocked',
      'other partial',
      '',
    ]);
    assert.equal(code, 0);
  });

  it('gives a row for each variant that differs, and no access where a hole could change it', async () => {
    const cwd = createTempDirectory({
      'app/robots.ts': `export default async function robots() {
        return { rules: [
          { userAgent: 'GPTBot', disallow: process.env.NO_AI ? '/' : '/drafts/' },
          { userAgent: 'Bingbot', disallow: await (await fetch('https://example.com')).json() },
          { userAgent: '*', allow: '/' },
        ] };
      }`,
    });
    const { rows, code } = await runJsonCommand(
      ['summary', 'app/robots.ts', '--crawler', 'Googlebot,Bingbot,GPTBot'],
      { cwd },
    );
    assert.deepEqual(
      rows.map(({ crawler, access, variant }) => [crawler, access, variant !== undefined]),
      [
        ['Googlebot', 'allowed', false],
        ['Bingbot', null, false],
        ['GPTBot', 'partial', true],
        ['GPTBot', 'blocked', true],
      ],
    );
    assert.equal(code, 2);
  });

  it('rejects `--crawler all`', () =>
    assertRefused(['summary', '-', '--crawler', 'all'], /`all` is not the name of a crawler/));
});
