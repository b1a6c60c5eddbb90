import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { parse } from '../../../server/src/index.ts';
import { CRAWLERS, getFastCheckParameters } from '../../support/arbitraries.ts';
import { loadTemplate } from '../../support/templates.ts';

describe('a verdict on text with a hole', () => {
  for (const [lines, path, crawler, expected] of [
    ['User-agent: *|Disallow: {{ a }}', '/a', 'Googlebot', null],
    ['User-agent: *|Disallow: /a|Disallow: {{ a }}', '/a', 'Googlebot', false],
    ['User-agent: *|Disallow: /a|Allow: {{ a }}', '/a', 'Googlebot', null],
    ['User-agent: *|Disallow: /a|Allow: {{ a }}', '/b', 'Googlebot', true],
    ['User-agent: *|Disallow: /{{ a }}/admin', '/pricing', 'Googlebot', true],
    ['User-agent: *|Disallow: /{{ a }}/admin', '/de/admin', 'Googlebot', null],
    ['User-agent: GPTBot|Disallow: {{ a }}', '/a', 'Googlebot', true],
    ['User-agent: {{ a }}|Disallow: /a', '/a', 'Googlebot', null],
    ['User-agent: {{ a }}|Disallow: /a', '/b', 'Googlebot', true],
    ['User-agent: {{ a }}|Disallow: /|User-agent: Googlebot|Allow: /a', '/a', 'Googlebot', true],
    ['User-agent: *{{ a }}', '/a', 'Googlebot', null],
    ['User-agent: *|Disallow: /|{{ a }}', '/a', 'Googlebot', null],
    ['{{ a }}', '/robots.txt', 'Bingbot', true],
    ['User-agent: * # {{ a }}|Disallow: /|Sitemap: {{ a }}|Crawl-delay: {{ a }}', '/a', 'Googlebot', false],
  ]) {
    it(`is ${expected} for ${path} under ${lines}`, async () => {
      const [variant] = await loadTemplate('robots.txt.j2', lines.replaceAll('|', '\n'));
      assert.equal(variant.testPath(path, crawler).allowed, expected);
    });
  }

  it('is definite only if every value of the holes gives it', async () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 3 });
    const agent = fc.constantFrom('*', ...CRAWLERS);
    const line = fc.oneof(
      fc
        .tuple(agent, fc.boolean())
        .map(([name, isHole]) => [`User-agent: ${isHole ? '{{ a }}' : name}`, `User-agent: ${name}`]),
      fc
        .tuple(
          fc.constantFrom('Allow', 'Disallow'),
          text('a', 'b', '*'),
          text('a', 'b', '*'),
          text('a', 'b'),
          fc.boolean(),
        )
        .map(([field, prefix, value, suffix, isHole]) =>
          [isHole ? '{{ a }}' : value, value].map((middle) => `${field}: /${prefix}${middle}${suffix}`),
        ),
    );
    const samples = await fc.sample(
      fc.tuple(fc.array(line, { maxLength: 7 }), text('a', 'b'), fc.constantFrom(...CRAWLERS)),
      getFastCheckParameters(3000),
    );
    let definiteCount = 0;
    for (const [lines, path, crawler] of samples) {
      const [template, rendered] = [0, 1].map((index) => lines.map((pair) => pair[index]).join('\n'));
      const { allowed } = (await loadTemplate('robots.txt.j2', template))[0].testPath(`/${path}`, crawler);
      if (allowed === null) continue;
      definiteCount++;
      assert.equal(
        allowed,
        parse(rendered).test(`/${path}`, crawler).allowed,
        `${crawler} /${path}\n${template}\n\n${rendered}`,
      );
    }
    assert.ok(definiteCount > samples.length / 2);
  });
});
