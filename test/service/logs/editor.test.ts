import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { localize, toEnglish } from '../../../server/src/base/message.ts';
import { formatLogLine, USER_AGENTS } from '../../support/access-logs.ts';
import { createTestService, ROOT } from '../../support/checking.ts';

const LOG =
  formatLogLine('/a/1').repeat(1204) +
  formatLogLine('/a/x|`y`', USER_AGENTS.bingbot).repeat(2) +
  formatLogLine('/b?sort=1', USER_AGENTS.gptbot) +
  formatLogLine('/b', USER_AGENTS.unknownBot).repeat(3);

/** Loads `LOG`, then deletes the file, so that a second read would fail. */
async function openSession(text, path = 'robots.txt', otherFiles = {}) {
  const files = { [path]: text, 'access.log': LOG, ...otherFiles };
  const { editor, workspace } = createTestService(files);
  const session = { sessionId: 'a', uri: ROOT + path };
  await editor.loadLogs({ ...session, logUris: [`${ROOT}access.log`], verify: false });
  delete files['access.log'];
  const call = async (name, params, signal) =>
    localize(await editor[name]({ ...session, ...params }, signal), toEnglish);
  return {
    call,
    edit: (newText) =>
      workspace.didChange(
        TextDocument.create(session.uri, path.endsWith('.ts') ? 'typescript' : 'robots-txt', 1, newText),
      ),
    getHints: async (params) =>
      (await call('getRuleHints', params)).map(({ position, label }) => `${position.line + 1}: ${label}`),
    async planRule(proposal) {
      const { choices } = await call('planLogRule', { proposal: { allow: false, ...proposal } });
      return choices.map(({ label, impact, edits }) => [
        label,
        impact,
        edits && TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits),
      ]);
    },
  };
}

describe('a replay in the editor', () => {
  it('follows edits without reading the log again, also for a newly named crawler', async () => {
    const { getHints, edit } = await openSession('User-agent: *\nDisallow: /a/ # Note\nDisallow:\nAllow: /b');
    assert.deepEqual(await getHints(), ['2: 1,206 hits', '4: 1 hit']);
    edit('User-agent: ExampleBot\nDisallow: /');
    assert.deepEqual(await getHints(), ['2: 3 hits']);
  });

  it('answers a request that an edit overtakes with the new counts', async () => {
    const { getHints, edit } = await openSession('User-agent: *\nDisallow: /a/');
    const pending = getHints();
    edit('User-agent: *\nDisallow: /b');
    assert.deepEqual(await getHints(), ['2: 1 hit']);
    assert.equal((await pending).length, 1);
  });

  it('explains a count, and never advises deleting a rule without hits', async () => {
    const { call } = await openSession('User-agent: *\nDisallow: /a/\nDisallow: /c/');
    const [used, unused] = await Promise.all(
      (await call('getRuleHints')).map(({ position }) => call('explainRuleHint', { position })),
    );
    assert.match(
      used,
      /would block: 1,206[^]*- `Googlebot`: 1,204, last seen 2026-11-17[^]*`\/a\/x\|%60y%60`: 2[^]*may predate/,
    );
    assert.match(unused, /no reason to delete/);
  });

  it('puts the counts of a generator beside their source, in an imported file too', async () => {
    const generator =
      "import { paths } from './paths';\nexport default () => ({ rules: { userAgent: '*', allow: '/b', disallow: paths } });";
    const { call, getHints, edit, planRule } = await openSession(generator, 'app/robots.ts', {
      'app/paths.ts': "export const paths = [\n'/a/'];",
    });
    assert.deepEqual(await getHints({ uri: `${ROOT}app/paths.ts` }), ['2: 1,206 hits']);
    assert.deepEqual(await call('getRuleHints'), [{ position: { line: 1, character: 60 }, label: '1 hit' }]);
    edit(`\n${generator}`);
    assert.deepEqual(await getHints(), ['3: 1 hit']);
    assert.deepEqual(await planRule({ patterns: ['/*?sort='] }), [
      ['Add to the group of `*`', 'would block 1 GPTBot hit', null],
    ]);
  });

  it('states the impact of the edits since the baseline, for a generator too', async () => {
    const createGenerator = (path) =>
      `export default () => ({ rules: { userAgent: '*', disallow: '${path}' } });`;
    const { call } = await openSession(createGenerator('/a/1'), 'app/robots.ts');
    const getHtml = async (path) =>
      (await call('getLogReport', { baseline: { kind: 'head', text: createGenerator(path) } })).html;
    assert.match(
      await getHtml('/b'),
      /Since HEAD: would block 1,204 Googlebot hits, would allow 1 GPTBot hit</,
    );
    assert.doesNotMatch(await getHtml('/a/1'), /Since HEAD/);
  });

  it('keeps the earlier log if loading is cancelled, and frees it when closed', async () => {
    const { call, getHints } = await openSession('User-agent: *\nDisallow: /a/', 'robots.txt', {
      'other.log': formatLogLine('/'),
    });
    await assert.rejects(call('loadLogs', { logUris: [`${ROOT}other.log`] }, AbortSignal.abort()), {
      name: 'AbortError',
    });
    assert.deepEqual(await getHints(), ['2: 1,206 hits']);
    await call('closeLogs');
    await assert.rejects(getHints(), /no longer in memory/);
  });

  it('proposes rules for the rows of the report', async () => {
    const { call } = await openSession('User-agent: *\nDisallow: /a/1');
    const { proposals, html } = await call('getLogReport');
    assert.equal(proposals.length, html.match(/<table>/g).length);
    assert.deepEqual(
      proposals.flat().map(({ allow, patterns, crawler }) => [allow, ...patterns, crawler].join(' ').trim()),
      [
        'false / Googlebot',
        'false / Bingbot',
        'false / GPTBot',
        'true /a/1$ Googlebot',
        'false /a/',
        'false /*?sort= /*&sort=',
        'false / ExampleBot',
      ],
    );
  });

  describe('adds a rule', () => {
    it('to every group that a logged crawler obeys, or to one', async () => {
      const { planRule } = await openSession(
        'User-agent: GPTBot\r\nDisallow: /\r\n\r\nUser-agent: Googlebot\r\nDisallow: /x',
      );
      const [all, ...others] = await planRule({ patterns: ['/a/'] });
      assert.deepEqual(all, [
        'Add for all crawlers, in 2 groups',
        'would block 1,204 Googlebot hits and 2 of other crawlers',
        'User-agent: GPTBot\r\nDisallow: /\r\n\r\nUser-agent: Googlebot\r\nDisallow: /x\r\nDisallow: /a/\r\n\r\nUser-agent: *\r\nDisallow: /a/',
      ]);
      assert.deepEqual(
        others.map(([, impact]) => impact),
        ['would block 2 Bingbot hits', 'would block 1,204 Googlebot hits'],
      );
    });

    for (const [text, proposal, impact, expected] of [
      ['', {}, 'would block 2 Bingbot hits', 'User-agent: Bingbot\nDisallow: /'],
      [
        'User-agent: bingbot\nDisallow: /x\n',
        {},
        'would block 2 Bingbot hits',
        'User-agent: bingbot\nDisallow: /x\nDisallow: /\n',
      ],
      [
        'User-agent: *\n',
        {},
        'would block 2 Bingbot hits',
        'User-agent: *\nDisallow:\n\nUser-agent: Bingbot\nDisallow: /\n',
      ],
      [
        'User-agent: *\nDisallow: /a/\n',
        { allow: true, patterns: ['/a/1$'] },
        'would allow 1,204 Googlebot hits',
        'User-agent: *\nDisallow: /a/\nAllow: /a/1$\n',
      ],
    ]) {
      it(`for one crawler to ${JSON.stringify(text)}`, async () => {
        const { planRule } = await openSession(text);
        const choices = await planRule({ patterns: ['/'], crawler: 'Bingbot', ...proposal });
        assert.deepEqual(
          choices.map((choice) => choice.slice(1)),
          [[impact, expected]],
        );
      });
    }
  });
});
