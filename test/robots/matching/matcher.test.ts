import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { parse } from '../../../server/src/index.ts';
import { dialects } from '../../../server/src/robots/matching/dialects.ts';
import {
  compilePattern,
  matchesPattern,
  matchesEverything,
} from '../../../server/src/robots/matching/pattern.ts';
import { generateExamplePaths } from '../../../server/src/robots/explain/describe-pattern.ts';
import { getRequestPath, parseUrl } from '../../../server/src/robots/url.ts';
import { generateAllPaths, forAll, pattern, createFuzzArbitrary } from '../../support/arbitraries.ts';

function matchByBacktracking(value, path) {
  if (value === '' || value === '$') return value === '' || path === '';
  if (value[0] === '*')
    return (
      matchByBacktracking(value.slice(1), path) || (path !== '' && matchByBacktracking(value, path.slice(1)))
    );
  return value[0] === path[0] && matchByBacktracking(value.slice(1), path.slice(1));
}

function findReferenceLine(rules, path) {
  const matching = rules
    .map((rule, index) => ({ ...rule, line: index + 2 }))
    .filter(({ value }) => matchByBacktracking(value, path));
  return matching.sort((a, b) => b.value.length - a.value.length || b.allow - a.allow)[0]?.line ?? null;
}

describe('the matcher', () => {
  const paths = generateAllPaths(4);

  it('agrees with a naive implementation', () => {
    forAll([pattern], (value) => {
      const compiled = compilePattern(value, dialects.google);
      assert.deepEqual(
        paths.filter((path) => matchesPattern(compiled, path)),
        paths.filter((path) => matchByBacktracking(value, path)),
      );
      assert.equal(
        matchesEverything(value),
        paths.every((path) => matchByBacktracking(value, path)),
      );
    });
  });

  it('agrees with it when the rule index is used', () => {
    const createTextArbitrary = (pieces, maxLength) =>
      fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));
    const words = ['a', 'b', '/', 'shop', 'print', '.html'];
    const rule = fc.record({
      allow: fc.boolean(),
      value: fc
        .tuple(
          fc.constantFrom('/', '/*', '*'),
          createTextArbitrary([...words, '*'], 4),
          fc.constantFrom('', '$'),
        )
        .map((parts) => parts.join('')),
    });
    forAll(
      [
        fc.array(rule, { minLength: 20, maxLength: 300, size: 'max' }),
        fc.array(createTextArbitrary(words, 6), { minLength: 60, maxLength: 60 }),
      ],
      (rules, tails) => {
        const robots = parse(
          `User-agent: *\n${rules.map(({ allow, value }) => `${allow ? 'Allow' : 'Disallow'}: ${value}`).join('\n')}`,
        );
        for (const path of tails.map((tail) => `/${tail}`))
          assert.equal(robots.testPath(path, 'Googlebot').line, findReferenceLine(rules, path), path);
      },
      60,
    );
  });

  it('classifies the example paths of a pattern correctly', () => {
    forAll([pattern], (value) => {
      const { hits, misses } = generateExamplePaths(compilePattern(value, dialects.google));
      assert.ok(
        hits.length > 0 &&
          hits.every((path) => matchByBacktracking(value, path)) &&
          !misses.some((path) => matchByBacktracking(value, path)),
      );
    });
  });
});

describe('the parser', () => {
  it('accepts any string, and its spans match the parsed text', () => {
    forAll(
      [fc.oneof(fc.string({ unit: 'binary' }), createFuzzArbitrary('User-agent', 'Disallow', 'Allow'))],
      (text) => {
        const robots = parse(text);
        assert.equal(robots.lines.length, text.split(/\r\n|\r|\n/).length);
        for (const line of robots.lines) {
          assert.equal(text.substr(line.nameStart, line.name.length), line.name);
          assert.equal(text.substr(line.valueStart, line.value.length), line.value);
          assert.ok(
            line.start <= line.nameStart &&
              line.valueStart <= line.commentStart &&
              line.commentStart <= line.end,
          );
        }
        assert.ok(robots.explain('/a', 'Googlebot').length > 0);
      },
      500,
    );
  });
});

describe('URL parsing', () => {
  it('gives the same path with and without the URL parser', () => {
    forAll(
      [createFuzzArbitrary('/', '/', '.', '..', '%2E', '%2e', '%41', '?', '^', '|', '[', '~', 'b')],
      (tail) => {
        const url = `https://example.com/${tail}`.trim();
        assert.equal(parseUrl(url).path, getRequestPath(new URL(url)));
      },
      1000,
    );
  });
});
