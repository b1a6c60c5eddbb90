import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { runTaskSync } from '../../../server/src/base/task.ts';
import { AI_PURPOSES } from '../../../server/src/catalog/purposes.ts';
import { check, diff, parse } from '../../../server/src/index.ts';
import { END_MARKER, getBlockedPurposes } from '../../../server/src/robots/analysis/ai-policy-block.ts';
import { planAiPolicy } from '../../../server/src/robots/analysis/ai-policy.ts';
import { CRAWLERS, forAll, robotsFile } from '../../support/arbitraries.ts';
import { assertFinding, createSource } from '../../support/checking.ts';

const createPlan = (text, ...purposes) => runTaskSync(planAiPolicy(createSource(text).robotsFile, purposes));
const applyPolicy = (...args) => createPlan(...args).text;
const getBlockedNames = (text) =>
  ['Googlebot', 'GPTBot', 'OAI-SearchBot', 'ChatGPT-User'].filter(
    (name) => !parse(text).test('/', name).allowed,
  );

const USER_RULES = '# Mine\nUser-agent: *\nDisallow: /a\n';
const WITH_POLICY = applyPolicy(USER_RULES, 'ai-training');
const USER_GROUP = 'User-agent: PerplexityBot\nDisallow: /shop/\n';

describe('the AI crawler policy', () => {
  it('blocks the chosen purposes, and can be changed and removed', () => {
    const original = USER_RULES.replaceAll('\n', '\r\n');
    const first = applyPolicy(original, 'ai-training');
    assert.ok(first.startsWith(original));
    assert.deepEqual(getBlockedNames(first), ['GPTBot']);
    assert.equal(applyPolicy(first, 'ai-training'), first);

    const second = createPlan(first, 'ai-search', 'user-triggered');
    assert.doesNotMatch(second.text, /[^\r]\n/);
    assert.deepEqual(getBlockedNames(second.text), ['OAI-SearchBot', 'ChatGPT-User']);
    assert.deepEqual(
      [second.newlyBlocked.includes('OAI-SearchBot'), second.newlyAllowed.includes('GPTBot')],
      [true, true],
    );
    assert.deepEqual(getBlockedPurposes(second.robots), ['ai-search', 'user-triggered']);
    assert.equal(applyPolicy(second.text), original);
  });

  it('raises no finding', () => assert.deepEqual(check(applyPolicy('', ...AI_PURPOSES)), []));

  it('does not merge with a last group that has no rule', () =>
    assert.deepEqual(getBlockedNames(applyPolicy('User-agent: *\nCrawl-delay: 5', 'ai-training')), [
      'GPTBot',
    ]));

  for (const [title, text] of [
    ['at the end of the block', WITH_POLICY.replace(END_MARKER, USER_GROUP + END_MARKER)],
    ['at the start of the block', WITH_POLICY.replace('Tools)\n', `Tools)\n${USER_GROUP}`)],
    ['after a deleted end marker', WITH_POLICY.replace(`${END_MARKER}\n`, USER_GROUP)],
    [
      'between two blocks',
      WITH_POLICY.replace(`${END_MARKER}\n`, USER_GROUP) + applyPolicy('', 'ai-training'),
    ],
  ]) {
    it(`keeps a group of the user ${title}`, () => {
      assert.deepEqual(getBlockedPurposes(createSource(text).robotsFile.robots), ['ai-training']);
      const updated = applyPolicy(text, 'user-triggered');
      assert.ok(updated.includes(USER_GROUP));
      assert.deepEqual(getBlockedNames(updated), ['ChatGPT-User']);
      assert.equal(applyPolicy(updated, 'user-triggered'), updated);
      assert.equal(applyPolicy(text), `${USER_RULES}\n${USER_GROUP}`);
    });
  }

  for (const name of ['anthropic-ai', 'PerplexityBot', 'OtherBot']) {
    it(`keeps ${name}, which the user added to its group`, () => {
      const text = WITH_POLICY.replace('User-agent: GPTBot', `User-agent: ${name}\n$&`);
      assert.equal(applyPolicy(text, 'ai-training'), text);
      assert.equal(applyPolicy(text), `${USER_RULES}\nUser-agent: ${name}\nDisallow: /\n`);
    });
  }

  it("keeps the user's exception, as a comment once the group is gone", () => {
    const text = WITH_POLICY.replace(END_MARKER, `Allow: /llms.txt\n${END_MARKER}`);
    assert.equal(parse(applyPolicy(text, 'ai-search')).test('/llms.txt', 'OAI-SearchBot').allowed, true);
    assert.equal(applyPolicy(text), `${USER_RULES}\n# Allow: /llms.txt\n`);
  });

  it('keeps a comment on a line that it removes', () =>
    assert.match(applyPolicy(WITH_POLICY.replace('GPTBot', 'GPTBot # ticket 7')), /^# ticket 7$/m));

  it('restores a deleted end marker', () =>
    assert.equal(applyPolicy(WITH_POLICY.replace(`${END_MARKER}\n`, ''), 'ai-training'), WITH_POLICY));

  it('accepts a group for the first word of a name that it writes', () =>
    assert.deepEqual(getBlockedNames(applyPolicy('User-agent: Linguee\nDisallow: /a\n', 'ai-training')), [
      'GPTBot',
    ]));

  it('reports a rule at the end of the file, and does not pass it to another group', () => {
    assertFinding(`${WITH_POLICY}⟦Disallow: /b⟧\n`, 'error rule-after-ai-policy', {
      fixed: `${WITH_POLICY}User-agent: *\nDisallow: /b\n`,
    });
    assertFinding(`${WITH_POLICY}⟦Allow: /b⟧\n`, 'warning rule-after-ai-policy');
    assert.throws(() => applyPolicy(`${WITH_POLICY}Disallow: /b\n`), /would also affect Googlebot/);
  });

  it('updates the block of version 0.1.0, whose ignore comments still apply', () => {
    const text = readFileSync('test/fixtures/stored-formats/robots-v1.txt', 'utf8');
    assert.deepEqual(
      check(text).filter(({ code }) => code !== 'lost-wildcard-rules'),
      [],
    );
    assert.deepEqual(getBlockedPurposes(createSource(text).robotsFile.robots), AI_PURPOSES);
    const plan = createPlan(text, ...AI_PURPOSES);
    assert.deepEqual([plan.newlyBlocked.includes('TikTokSpider'), plan.newlyAllowed], [true, []]);
    assert.equal(plan.text.match(/BEGIN/g).length, 1);
    assert.equal(applyPolicy(text), text.slice(0, text.indexOf('\n# BEGIN')));
  });

  it('allows nothing, and changes nothing for other crawlers', () =>
    forAll(
      [robotsFile, fc.subarray([...AI_PURPOSES])],
      (text, purposes) => {
        const after = applyPolicy(text, ...purposes);
        assert.ok(after.startsWith(text));
        const { complete, changes } = diff(parse(text), parse(after));
        assert.ok(complete);
        assert.deepEqual(
          changes.filter(({ allowed, crawler }) => allowed || [...CRAWLERS, '*'].includes(crawler)),
          [],
        );
      },
      60,
    ));
});
