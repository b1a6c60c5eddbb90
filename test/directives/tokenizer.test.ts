import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { createSkipPattern, TagScanner } from '../../server/src/directives/html/tokenizer.ts';
import { forAll } from '../support/arbitraries.ts';

const skipPattern = createSkipPattern(['meta'], ['v-if']);

function scanMetas(text, pattern) {
  const scanner = new TagScanner(text, false);
  const tags = [];
  for (let tag; (tag = scanner.readTag(pattern));) if (tag.name === 'meta') tags.push(tag);
  return tags;
}

const getValues = (text) =>
  scanMetas(text, skipPattern).flatMap(({ attributes }) =>
    attributes.map(({ value }) => text.slice(value.start, value.end)),
  );

describe('TagScanner', () => {
  for (const [text, expected] of [
    ['<meta a=1 b = "2 > 3" c=\'4\'d e=5/>', ['1', '2 > 3', '4', '', '5/']],
    ['<a title="<meta a=1>"><b title=\'<meta a=2>\'><META/a=3>', ['3']],
    ['<a b"c><meta a=1><a b="c"><meta a=2>', ['1', '2']],
    ['<!--><meta a=1><!-- <meta a=2> --!><meta a=3>', ['1', '3']],
    ['<title><meta a=1></TITLE ><iframe><meta a=2></iframe><metadata a=3>', []],
    ['a < b <meta a=1><meta a="2>', ['1']],
  ])
    it(`finds ${JSON.stringify(expected)} in ${text}`, () => assert.deepEqual(getValues(text), expected));

  it('finds the same tags with and without skipping', () => {
    const pieces = [
      '<meta',
      '<a',
      '</a',
      '</',
      '<script',
      '</script',
      '<!--',
      '-->',
      '<',
      '>',
      '/',
      ' ',
      'b',
      '=',
      '"',
      "'",
      '="',
    ];
    forAll([fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })], (parts) =>
      assert.deepEqual(scanMetas(parts.join(''), skipPattern), scanMetas(parts.join(''), undefined)),
    );
  });
});
