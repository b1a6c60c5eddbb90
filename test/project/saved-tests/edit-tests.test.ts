import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { addTest } from '../../../server/src/project/saved-tests/edit-tests.ts';
import { parseSavedTests } from '../../../server/src/project/saved-tests/parse-tests.ts';
import { forAll } from '../../support/arbitraries.ts';

const createTest = (crawlers, path, allowed) => ({
  robots: 'robots.txt',
  isSameRobots: ({ value }) => value === 'robots.txt',
  crawlers,
  path,
  allowed,
});

const getExpectations = (text) =>
  new Set(
    parseSavedTests(text).tests.flatMap(({ robots, crawlers, path, allowed }) =>
      crawlers.map((crawler) => [robots.value, crawler, path, allowed].join()),
    ),
  );

describe('adding a saved test', () => {
  it('appends only the lines that it needs', () => {
    const first = addTest('', createTest(['Bingbot'], '/a', false), '\n');
    assert.equal(first, 'robots: robots.txt\n\ncrawler: Bingbot\nblocked: /a\n');
    assert.equal(addTest(first, createTest(['bingbot'], '/a', false), '\n'), first);
    assert.equal(
      addTest(first.trim(), createTest(['Bingbot'], '/b', false), '\r\n'),
      `${first.trim()}\r\nblocked: /b\r\n`,
    );
  });

  it('updates the opposite test in place', () =>
    assert.equal(
      addTest(
        'robots: robots.txt\nblocked: example.com/a # why\nallowed: /\n',
        createTest(['Googlebot'], '/a', true),
        '\n',
      ),
      'robots: robots.txt\nallowed: example.com/a # why\nallowed: /\n',
    ));

  it('replaces the opposite expectations, and keeps all others', () => {
    const crawlers = fc.subarray(['Googlebot', 'Bingbot', 'GPTBot'], { minLength: 1 });
    const path = fc.constantFrom('/a', '/b');
    const line = fc.oneof(
      fc.constantFrom('robots: robots.txt', 'robots: other.txt', '', '# comment'),
      crawlers.map((names) => `crawler: ${names.join(', ')}`),
      path.map((value) => `allowed: ${value}`),
      path.map((value) => `blocked: ${value} # comment`),
    );
    forAll(
      [fc.array(line, { maxLength: 12, size: 'max' }), crawlers, path, fc.boolean()],
      (lines, names, url, allowed) => {
        const text = ['robots: robots.txt', ...lines].join('\n');
        const expected = getExpectations(text);
        for (const name of names) {
          expected.delete(['robots.txt', name, url, !allowed].join());
          expected.add(['robots.txt', name, url, allowed].join());
        }
        const result = addTest(text, createTest(names, url, allowed), '\n');
        assert.deepEqual(getExpectations(result), expected);
        assert.deepEqual(parseSavedTests(result).errors, []);
      },
    );
  });
});
