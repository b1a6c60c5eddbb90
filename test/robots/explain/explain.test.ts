import assert from 'node:assert/strict';
import { parse } from '../../../server/src/index.ts';

const explain = (text, url, crawler) => parse(text).explain(url, crawler);

describe('an explanation', () => {
  it('names the group, the deciding rule, and the rules that it overrides', () => {
    assert.deepEqual(
      explain('User-agent: *\nDisallow: /\nDisallow: /a\nAllow: /a\nDisallow: /z\n', '/ab', 'Googlebot'),
      [
        'Googlebot obeys the `*` group (line 1), since no group names it.',
        '`Allow: /a` on line 4 allows `/ab`.',
        'It beats `Disallow: /a` on line 3, since Allow wins a tie.',
        'It beats `Disallow: /` on line 2, since the longer rule wins (length 2 against 1).',
      ],
    );
  });

  for (const [title, text, crawler, expected] of [
    ['a fallback', 'User-agent: googlebot\nDisallow:', 'Applebot', /obeys the one for Googlebot \(line 1\)/],
    [
      'merged groups',
      'User-agent: GPTBot\nAllow: /\nUser-agent: gptbot\nAllow: /',
      'GPTBot',
      /own group \(lines 1 and 3, merged\)/,
    ],
    ['a crawler that skips *', 'User-agent: *\nDisallow: /', 'AdsBot-Google', /never obeys `\*`/],
    [
      'a dialect that disagrees',
      'User-agent: *\nDisalow: /',
      'Googlebot',
      /By the rules of RFC 9309, Bing and Yandex, it would be allowed/,
    ],
    [
      'that a dialect is only assumed',
      'User-agent: *\nDisalow: /',
      'GPTBot',
      /only assumed[^]*rules of Google, it would be blocked/,
    ],
    [
      'a name that only controls use',
      'User-agent: *\nDisallow:',
      'Google-Extended',
      /fetches nothing itself/,
    ],
  ]) {
    it(`mentions ${title}`, () => assert.match(explain(text, '/a', crawler).join('\n'), expected));
  }

  it('does not count it as disagreement that Google would truncate a name', () => {
    assert.doesNotMatch(explain('User-agent: MJ12bot\nDisallow: /', '/a', 'MJ12bot').join(), /rules of/);
  });

  it('keeps a rule with backticks and links inside its code span', () => {
    const [, sentence] = explain(
      'User-agent: *\nDisallow: /?`[x](command:y)',
      '/?`[x](command:y)',
      'Googlebot',
    );
    assert.ok(sentence.startsWith('`` Disallow: /?`[x](command:y) `` on line 2'), sentence);
  });
});
