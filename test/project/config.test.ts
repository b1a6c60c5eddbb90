import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { toEnglish } from '../../server/src/base/message.ts';
import { parseConfig } from '../../server/src/project/parse-config.ts';
import { checkProject } from '../support/checking.ts';
import { createDisallowRobots } from '../support/directories.ts';

describe('the configuration', () => {
  it('of format version 1 is read whole', () => {
    const { checks, extraFields, exclude, sites, errors } = parseConfig(
      readFileSync('test/fixtures/stored-formats/config-v1.jsonc', 'utf8'),
    );
    assert.deepEqual(
      checks.map(({ id, severity }) => [id.value, severity]),
      [
        ['retired-crawler', 'off'],
        ['hidden-noindex', 'error'],
      ],
    );
    assert.deepEqual(
      sites.map(({ robots, webRoot, origin }) => [robots.value, webRoot?.value, origin]),
      [
        ['public/robots.txt', 'dist', 'https://example.com'],
        ['blog/robots.txt', undefined, undefined],
      ],
    );
    assert.deepEqual(
      { extraFields, exclude, errors },
      { extraFields: ['X-Team'], exclude: ['fixtures/'], errors: [] },
    );
  });

  for (const [text, marked, message] of [
    ['{ "exclude": ["a", 1] }', '1', /must be a string/],
    ['{ "exclude": ["a"], "exlude": [] }', '"exlude"', /Did you mean `exclude`/],
    ['{ "exclude": ["a"], "sites": [{}] }', '{}', /needs `robots`/],
    ['{ "exclude": ["a"], "sites": 1 }', '1', /must be an array/],
    ['{ "exclude": ["a"], "checks": { "x": "off", "x": "off" } }', '"x"', /Duplicate key `x`/],
  ]) {
    it(`keeps the valid values of ${text}`, () => {
      const { exclude, errors } = parseConfig(text);
      assert.deepEqual(
        [exclude, errors.map(({ span }) => text.slice(span.start, span.end))],
        [['a'], [marked]],
      );
      assert.match(toEnglish(errors[0].message), message);
    });
  }

  it('applies to the files below it, and the nearest one wins', async () => {
    const findings = await checkProject({
      'robots-txt.config.json': '{ "checks": { "site-closed": "off" } }',
      'a/robots.txt': createDisallowRobots('/'),
      'b/robots-txt.config.json': '{}',
      'b/public/robots.txt': createDisallowRobots('/'),
    });
    assert.deepEqual(findings, ['b/public/robots.txt:2 site-closed']);
  });
});
