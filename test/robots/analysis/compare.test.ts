import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { diff, parse } from '../../../server/src/index.ts';
import { generateAllPaths, CRAWLERS, forAll, robotsFile, rule, rules } from '../../support/arbitraries.ts';
import { readCorpus, describeWithPublicData } from '../../support/public-data.ts';

const parseWildcardGroup = (...lines) => `User-agent: *\n${lines.join('\n')}\n`;
const getChanges = (before, after, crawlers = ['Googlebot']) =>
  diff(parse(before), parse(after), { crawlers }).changes.map(
    ({ url, allowed }) => `${allowed ? '+' : '-'}${url}`,
  );

function assertConfirmed(before, after, changes) {
  for (const { url, crawler, allowed } of changes) {
    const absolute = `https://example.com${url}`;
    assert.equal(new URL(absolute).href, absolute);
    assert.deepEqual(
      [before.test(absolute, crawler).allowed, after.test(absolute, crawler).allowed],
      [!allowed, allowed],
      url,
    );
  }
}

describe('a comparison', () => {
  it('gives the deciding rule before and after', () => {
    const [before, after] = [
      parse(parseWildcardGroup('Disallow: /blog/drafts/')),
      parse(parseWildcardGroup('Disallow: /blog')),
    ];
    const change = {
      url: '/blog',
      allowed: false,
      before: { line: null, rule: null },
      after: { line: 2, rule: 'Disallow: /blog' },
    };
    const changes = ['Googlebot', 'Bingbot', '*'].map((crawler) => ({ crawler, ...change }));
    assert.deepEqual(diff(before, after), { complete: true, changes, fields: [] });
  });

  for (const [title, before, after, expected] of [
    [
      'natural examples',
      [],
      ['Disallow: /*.pdf$', 'Disallow: /*&page=', 'Disallow: /a/*/b'],
      ['-/page.pdf', '-/page?a=1&page=', '-/a/page/b'],
    ],
    [
      'patterns that meet only by overlapping',
      ['Disallow: /ab*'],
      ['Disallow: /ab*', 'Allow: /*bc$', 'Disallow: /ab*bc'],
      ['+/abc'],
    ],
    ['a rule that only gains length', ['Allow: /a', 'Disallow: /a'], ['Allow: /a', 'Disallow: /a*'], ['-/a']],
    [
      'an index page that allows its directory',
      ['Disallow: /'],
      ['Disallow: /', 'Allow: /d/index.htm'],
      ['+/d/index.htm', '+/d/'],
    ],
    ['text that survives only in a query', [], ['Disallow: /*{x}'], ['-/page?{x}']],
    [
      'nothing in a new order or spelling',
      ['Disallow: /a', 'Disallow: /ü'],
      ['disallow:/%c3%bc', 'Disallow: /a*'],
      [],
    ],
    ['nothing in a rule that no crawler can request', [], ['Disallow: /a b', 'Disallow: /a/../b'], []],
  ]) {
    it(`finds ${title}`, () =>
      assert.deepEqual(getChanges(parseWildcardGroup(...before), parseWildcardGroup(...after)), expected));
  }

  it('lists crawlers that follow a fallback, and those whose dialect differs', () => {
    const listChangedCrawlers = (before, after) =>
      diff(parse(before), parse(after)).changes.map(({ crawler }) => crawler);
    const byFallback = listChangedCrawlers('', 'User-agent: Googlebot\nDisallow: /a');
    assert.ok(
      byFallback.includes('Applebot') && !byFallback.includes('*') && !byFallback.includes('GoogleOther'),
    );
    const byTypo = listChangedCrawlers(parseWildcardGroup('Disallow:'), parseWildcardGroup('Disalow: /a'));
    assert.ok(byTypo.includes('GoogleOther') && !byTypo.includes('Bingbot'));
  });

  it('lists Sitemap and Crawl-delay changes', () => {
    const { changes, fields } = diff(
      parse(parseWildcardGroup('Crawl-delay: 5', 'Sitemap: https://example.com/a')),
      parse(parseWildcardGroup('Crawl-delay: 9')),
    );
    assert.deepEqual(changes, []);
    assert.deepEqual(fields, [
      { field: 'Sitemap', crawler: null, before: { value: 'https://example.com/a', line: 3 }, after: null },
      { field: 'Crawl-delay', crawler: '*', before: { value: '5', line: 2 }, after: { value: '9', line: 2 } },
    ]);
  });

  it('says so when it reaches its work limit', () => {
    const allow = `Allow: /${'*a'.repeat(40)}`;
    const guard = `Disallow: /${'*a'.repeat(40)}${'*'.repeat(90)}`;
    const kept = [allow, guard, `Disallow: /${'*b'.repeat(40)}`.slice(0, 70)];
    assert.equal(
      diff(
        parse(parseWildcardGroup(...kept)),
        parse(parseWildcardGroup(...kept, `Disallow: /${'*b'.repeat(50)}`)),
      ).complete,
      false,
    );
  });

  const paths = generateAllPaths(5);
  const assertExact = (before, after) => {
    const { complete, changes } = diff(before, after, { crawlers: CRAWLERS });
    assert.ok(complete);
    assertConfirmed(before, after, changes);
    for (const crawler of CRAWLERS) {
      const flipped = paths.find(
        (path) => before.testPath(path, crawler).allowed !== after.testPath(path, crawler).allowed,
      );
      if (flipped)
        assert.ok(
          changes.some((change) => change.crawler === crawler),
          `${crawler} ${flipped}`,
        );
    }
  };

  it('agrees with brute force on changed rules', () => {
    forAll(
      [rules(5), fc.array(rule, { maxLength: 2 }), fc.array(rule, { maxLength: 1 })],
      (kept, old, added) =>
        assertExact(parse(parseWildcardGroup(...kept, ...old)), parse(parseWildcardGroup(...added, ...kept))),
      400,
    );
  });

  it('agrees with brute force on whole files', () => {
    forAll([robotsFile, fc.nat(13)], (text, index) =>
      assertExact(
        parse(text),
        parse(
          text
            .split(/\r\n?|\n/)
            .toSpliced(index, 1)
            .join('\n'),
        ),
      ),
    );
  });
});

describeWithPublicData('comparisons of real files', () => {
  it('all complete, with a rule deleted or added', () => {
    for (const { name, text } of readCorpus()) {
      const lines = text.split(/\r\n?|\n/);
      const indexes = [...lines.keys()].filter((index) => /^(dis)?allow:/i.test(lines[index]));
      const before = parse(text);
      for (const index of new Set(
        [0, 0.3, 0.6].flatMap((share) => indexes[Math.floor(share * indexes.length)] ?? []),
      )) {
        for (const edited of [
          lines.toSpliced(index, 1),
          lines.toSpliced(index, 0, index % 2 ? 'Allow: /*/new-page$' : 'Disallow: /*?new='),
        ]) {
          const after = parse(edited.join(/\r\n?|\n/.exec(text)?.[0] ?? '\n'));
          const { complete, changes } = diff(before, after);
          assert.ok(complete, `${name}:${index + 1}`);
          assertConfirmed(before, after, changes);
        }
      }
    }
  });
});
