import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { toEnglish } from '../../../server/src/base/message.ts';
import { isComplete } from '../../../server/src/base/notice.ts';
import { parseSavedTests } from '../../../server/src/project/saved-tests/parse-tests.ts';
import { forAll, createFuzzArbitrary } from '../../support/arbitraries.ts';
import { checkProject, createTestService, ROOT } from '../../support/checking.ts';

const SITE = { 'public/robots.txt': 'User-agent: *\nDisallow: /a\nUser-agent: GPTBot\nDisallow: /\n' };
const checkTests = (tests) => checkProject({ ...SITE, '.robots-tests': tests });
const HEAD = 'robots: public/robots.txt\n';

describe('saved tests', () => {
  it('pass with a BOM, CRLF, comments and any letter case', async () =>
    assert.deepEqual(
      await checkTests(
        '\uFEFFRobots : public\\robots.txt # ours\r\nBLOCKED:https://example.com/a\r\n\r\ncrawler: gptbot;GPTBot\r\nblocked: /\r\n',
      ),
      [],
    ));

  it('fail on the test and on the rule', async () =>
    assert.deepEqual(await checkTests(`${HEAD}crawler: Googlebot, Bingbot\nallowed: /a/b\n`), [
      '.robots-tests:3 failed-test',
      'public/robots.txt:2 failed-test',
    ]));

  for (const [name, text, line] of [
    ['nothing', '', 1],
    ['no test', `${HEAD}# later\n`, 1],
    ['a missing robots.txt', 'robots: robots.txt\nallowed: /\n', 1],
    ['no robots.txt', 'allowed: /\n', 1],
    ['an unreadable line', `${HEAD}allowed: /\nblock: /a\n`, 3],
    ['an unusable URL', `${HEAD}allowed: mailto:a\n`, 2],
    ['two URLs on a line', `${HEAD}allowed: /b /a\n`, 2],
    ['a misspelt crawler', `${HEAD}crawler: GTPBot\nallowed: /\n`, 2],
  ]) {
    it(`never pass with ${name}`, async () =>
      assert.deepEqual(await checkTests(text), [`.robots-tests:${line} invalid-test`]));
  }

  it('of any text have a test or an error', () =>
    forAll([createFuzzArbitrary('robots: a\n', 'crawler:', 'allowed: /', 'blocked:', 'GPTBot')], (text) => {
      const { tests, errors } = parseSavedTests(text);
      assert.ok(tests.length + errors.length > 0);
      for (const { span } of errors) assert.ok(span.start <= span.end && span.end <= text.length);
    }));

  it('of format version 1 keep their meaning', async () => {
    const text = readFileSync('test/fixtures/stored-formats/saved-tests-v1.txt', 'utf8');
    const { tests, errors } = parseSavedTests(text);
    assert.deepEqual(errors, []);
    assert.deepEqual(
      tests.map(({ robots, crawlers, path, allowed }) => [robots.value, crawlers.join(), path, allowed]),
      [
        ['public/robots.txt', 'Googlebot', '/', true],
        ['public/robots.txt', 'Googlebot,Bingbot,*', '/a/orders?page=2', false],
        ['public/robots.txt', 'Googlebot,Bingbot,*', '/m%C3%BCtzen%20rot', true],
        ['public/robots.txt', 'GPTBot', '/report.pdf', false],
        ['public\\robots.txt', 'GPTBot', '/b', false],
      ],
    );
    assert.deepEqual(await checkTests(text), []);
  });

  it('of format version 1 run for `*` below `crawler: all`, with a warning', async () => {
    const service = createTestService({
      ...SITE,
      '.robots-tests': `${HEAD}crawler: all\nblocked: /a\nblocked: /`,
    });
    const { rows } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
    assert.deepEqual(
      rows.map(({ line, code, severity }) => [line, code, severity]),
      [
        [2, 'invalid-test', 'warning'],
        [4, 'failed-test', 'error'],
        [1, 'failed-test', 'error'],
      ],
    );
  });

  it('take a purpose, and name its crawlers that do not obey robots.txt', async () => {
    assert.deepEqual(await checkTests(`${HEAD}crawler: @search\nallowed: /\n`), []);
    const service = createTestService({
      ...SITE,
      '.robots-tests': `${HEAD}crawler: Perplexity-User\nblocked: /a\nblocked: /ab\nallowed: /`,
    });
    const { rows } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
    assert.deepEqual(
      rows.map(({ line, code, severity }) => [line, code, severity]),
      [[2, 'unenforced-test', 'information']],
    );
    const results = await service.editor.runTests({ uri: `${ROOT}.robots-tests` });
    assert.deepEqual(
      results.map(({ state, description }) => [state, /does not obey/.test(toEnglish(description))]),
      [
        ['passed', true],
        ['passed', true],
        ['passed', false],
      ],
    );
  });

  it('have no verdict for a URL on another host than the configured one', async () => {
    const service = createTestService({
      ...SITE,
      'robots-txt.config.json':
        '{ "sites": [{ "robots": "public/robots.txt", "origin": "https://example.com" }] }',
      '.robots-tests': `${HEAD}blocked: https://example.org/a\nblocked: https://example.com/a\n`,
    });
    const { rows } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
    assert.deepEqual(
      rows.map(({ line, code, severity }) => [line, code, severity]),
      [[2, 'cross-host-test', 'error']],
    );
    const results = await service.editor.runTests({ uri: `${ROOT}.robots-tests` });
    assert.deepEqual(
      results.map(({ state }) => state),
      ['errored', 'passed'],
    );
  });

  it('do not run on the previous subject after an invalid line', () => {
    for (const line of ['robots: https://example.com/robots.txt', 'crawler: @none', 'crawler:'])
      assert.equal(parseSavedTests(`${HEAD}allowed: /\n${line}\nallowed: /`).tests.length, 1, line);
  });

  it('that cannot run make the check of their robots.txt incomplete', async () => {
    const checkRobots = async (tests) =>
      createTestService({ ...SITE, '.robots-tests': tests }).checkFiles({
        inputs: [{ kind: 'file', uri: `${ROOT}public/robots.txt` }],
      });
    assert.equal(isComplete(await checkRobots(`${HEAD}block: /a\n`)), false);
    assert.equal(isComplete(await checkRobots(`robots: other.txt\nblock: /a\n`)), true);
  });

  it('put no control character in a message', async () => {
    const escape = '\x1B]0;title\x07';
    const lines = [
      `robots: a${escape}`,
      'allowed: /',
      HEAD,
      `crawler: a${escape}`,
      'allowed: /a',
      'crawler: *',
      `allowed: /a${escape}`,
      `allowed: x:${escape}`,
      `${escape}: /`,
    ];
    const { rows } = await createTestService({ ...SITE, '.robots-tests': lines.join('\n') }).checkFiles({
      inputs: [{ kind: 'file', uri: ROOT }],
    });
    assert.equal(rows.length, 6);
    for (const { message } of rows) assert.doesNotMatch(toEnglish(message), /\p{Cc}/u);
  });

  it('run on a generator, with the production values of its variables', async () => {
    const generator = `export default () => ({
      rules: { userAgent: '*', disallow: process.env.VERCEL_ENV === 'production' ? '/admin' : '/' },
    });`;
    const { rows, notices } = await createTestService({
      'app/robots.ts': generator,
      '.robots-tests': 'robots: app/robots.ts\nallowed: /\nallowed: /admin\n',
    }).checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
    assert.deepEqual(
      rows.map(({ file, line, code }) => `${file}:${line} ${code}`),
      ['.robots-tests:3 failed-test', 'app/robots.ts:2 failed-test'],
    );
    assert.match(toEnglish(notices[0].message), /`VERCEL_ENV=production`/);
  });
});
