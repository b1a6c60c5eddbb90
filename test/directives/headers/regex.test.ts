import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { compileRegex } from '../../../server/src/directives/headers/hosts/regex.ts';
import { forAll } from '../../support/arbitraries.ts';

const { alternatives } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('a', 'b', '.', '\\/', '[^/]', '[ab(]', '\\.', '\\w'),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('alternatives')).map(([opener, body]) => `${opener}${body})`),
  ),
  term: fc.oneof(
    { maxDepth: 3 },
    fc
      .tuple(tie('atom'), fc.constantFrom('', '', '*', '+?', '?', '{2}', '{1,2}'))
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc.tuple(fc.constantFrom('(?!', '(?='), tie('alternatives')).map(([opener, body]) => `${opener}${body})`),
  ),
  alternatives: fc
    .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((sequences) => sequences.map((terms) => terms.join('')).join('|')),
}));

describe('compileRegex', () => {
  it('agrees with RegExp, lookaheads included', () =>
    forAll(
      [alternatives, fc.string({ unit: fc.constantFrom('a', 'b', '/', '.'), maxLength: 6 })],
      (source, text) => assert.equal(compileRegex(source)(text), new RegExp(source).test(text)),
    ));

  it('takes the case-insensitive flag of PCRE', () => assert.equal(compileRegex('(?i)^(?!a)b$')('B'), true));

  it('answers for a pattern on which backtracking takes exponential time', () =>
    assert.equal(compileRegex('^(?!b)(a+)+$')(`${'a'.repeat(5000)}!`), false));

  for (const source of ['(a)\\1', '(?=a)(?<=b)', '(?!a', '(?!a))', '(?!a)b*+', '(a{999}){999}'])
    it(`declines ${source}`, () => assert.equal(compileRegex(source), undefined));
});
