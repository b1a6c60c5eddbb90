import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { parse } from '../../../server/src/index.ts';
import { formatPolicyBlock } from '../../../server/src/robots/analysis/ai-policy-block.ts';
import { formatAccessSummary } from '../../../server/src/robots/explain/describe-access.ts';

describe('the summary of a file', () => {
  for (const [text, expected] of [
    ['', /^Search engines: open · AI training: none blocked$/],
    [
      'User-agent: *\nDisallow: /a\nDisallow: /b\nDisallow: /c\nAllow: /c\nDisallow: d',
      /^Search engines: open except 2 paths/,
    ],
    ['User-agent: *\nDisallow: /\nAllow: /$', /^Search engines: blocked except 1 path/],
    ['User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /', /AI training: 2 of \d+ blocked$/],
    ['User-agent: *\nDisallow: /', /AI training: all blocked$/],
    [
      `${formatPolicyBlock(['ai-training']).join('\n')}\nAllow: /llms.txt`,
      /AI training: blocked except 1 path$/,
    ],
    ['User-agent: GPTBot\nDisallow: /\nAllow: /llms.txt', /AI training: 1 of \d+ blocked except 1 path$/],
    [
      'User-agent: GPTBot\nAllow: /a\nUser-agent: GPTBot\nUser-agent: CCBot\nDisallow: /',
      /2 of \d+ blocked, 1 with exceptions$/,
    ],
    ['User-agent: Bingbot\nDisallow: /', /^Googlebot: open · Bingbot: blocked/],
  ]) {
    it(String(expected), () => assert.match(toEnglish(formatAccessSummary(parse(text))), expected));
  }
});
