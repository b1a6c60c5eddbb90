import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { convertMarkdownToText, quoteCodeSpans } from '../../common/plain-text.ts';
import { formatCodeSpan } from '../../server/src/base/format-text.ts';
import { forAll } from '../support/arbitraries.ts';

describe('plain text', () => {
  it('has quotes in place of code spans', () => {
    assert.equal(quoteCodeSpans('Change `a` to `/a`.'), 'Change "a" to "/a".');
    assert.equal(quoteCodeSpans('Write `name="robots"`.'), `Write 'name="robots"'.`);
    assert.equal(quoteCodeSpans('Disallow: /a`b/**/c'), 'Disallow: /a`b/**/c');
  });

  it('keeps the content of any code span', () =>
    forAll([fc.string({ unit: fc.constantFrom(...'`* a[]()'), minLength: 1 })], (code) => {
      const markdown = `Before ${formatCodeSpan(code)} and ${formatCodeSpan('b')}.`;
      for (const convert of [quoteCodeSpans, convertMarkdownToText])
        assert.equal(convert(markdown), `Before "${code}" and "b".`);
    }));

  it('has no bold text, code block or link syntax', () =>
    assert.equal(
      convertMarkdownToText(
        '**`Allow`** a\n\n```robots-txt\nAllow: /**\n```\n\n[example.com](https://example.com/a)',
      ),
      '"Allow" a\n\nAllow: /**\n\nhttps://example.com/a',
    ));
});
