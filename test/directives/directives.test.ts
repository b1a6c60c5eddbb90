import assert from 'node:assert/strict';
import { check } from '../../server/src/index.ts';
import { parseDirectives, createTrimmedToken } from '../../server/src/directives/directive-list.ts';
import { getRestrictions } from '../../server/src/directives/effect.ts';
import { parsePage } from '../../server/src/directives/parse-page.ts';
import { forAll, createFuzzArbitrary } from '../support/arbitraries.ts';
import { defineDiagnosticTests } from '../support/checking.ts';
import { createPage } from '../support/directories.ts';
import { readCorpus, describeWithPublicData } from '../support/public-data.ts';

const createMeta = (content, name = 'robots') => `<meta name="${name}" content="${content}">`;

describe('a directive list', () => {
  const parseItems = (text, audience) =>
    parseDirectives(createTrimmedToken(text, 0), audience).directives.map(({ audience, key, argument }) => [
      audience,
      key,
      argument?.text,
    ]);

  it('keeps the commas and colons of a date', () =>
    assert.deepEqual(
      parseItems('NOFOLLOW,unavailable_after: Friday, 25-Jun-10 15:00:00 PST, max-snippet : -1', 'robots'),
      [
        ['robots', 'nofollow', undefined],
        ['robots', 'unavailable_after', 'Friday, 25-Jun-10 15:00:00 PST'],
        ['robots', 'max-snippet', '-1'],
      ],
    ));

  it('takes crawler prefixes in a header', () =>
    assert.deepEqual(parseItems('max-snippet: 5, googlebot: nofollow, nosnippet, OtherBot: noindex'), [
      ['robots', 'max-snippet', '5'],
      ['googlebot', 'nofollow', undefined],
      ['googlebot', 'nosnippet', undefined],
      ['otherbot', 'noindex', undefined],
    ]));

  it('keeps the range of each name in any text', () =>
    forAll(
      [createFuzzArbitrary('noindex', 'unavailable_after:', 'googlebot:', '25 Jun', 'max-snippet')],
      (text) => {
        for (const { name } of parseDirectives({ text, start: 0, end: text.length }, undefined).directives)
          assert.equal(text.slice(name.start, name.end), name.text);
      },
    ));

  defineDiagnosticTests(
    (content) => createPage(createMeta(content)),
    [
      ['⟦noindx⟧, follow', 'error unknown-directive', 'noindex, follow'],
      ['⟦no follow⟧', 'error unknown-directive', 'nofollow'],
      ['⟦unavailable-after⟧: 2099-01-01', 'error unknown-directive', 'unavailable_after: 2099-01-01'],
      ['⟦dofollow⟧', 'warning unknown-directive', 'follow'],
      ['⟦noindex nofollow⟧', 'error wrong-separator', 'noindex, nofollow'],
      ['⟦max-snippet=50⟧', 'warning wrong-separator', 'max-snippet:50'],
      ['⟦max-snippet=-1⟧', 'warning wrong-separator', 'max-snippet:-1'],
      ['max-snippet:⟦50px⟧', 'warning invalid-argument', 'max-snippet:50'],
      ['unavailable_after: ⟦2130-02-30⟧', 'warning invalid-argument', null],
      ['unavailable_after: ⟦21.09.2130⟧', 'warning invalid-argument', 'unavailable_after: 2130-09-21'],
      ['⟦unavailable_after: 25 Jun 2010 15:00:00 PST⟧', 'information past-date'],
      ['⟦index⟧, noindex', 'warning conflicting-directives', 'noindex'],
      ['none, ⟦follow⟧', 'warning conflicting-directives', 'none'],
      ['nofollow, ⟦NOODP⟧', 'hint retired-directive', 'nofollow'],
      ['⟦indexifembedded⟧', 'warning lone-indexifembedded', 'noindex, indexifembedded'],
      ['index,follow,max-image-preview:large,max-snippet:-1,max-video-preview:-1'],
      ['NOINDEX, NOARCHIVE,'],
      ['unavailable_after: Wed, 21 Sep 2130 15:00:00 GMT, nosnippet'],
      ['noai, noimageai'],
    ],
    'a.html',
  );
});

describe('the tags of a page', () => {
  const getRestrictionKeys = (engine, ...tags) =>
    getRestrictions(engine, parsePage(tags.join(''), 'html').tags, 0).map(({ key }) => key);

  it('add up for each engine', () => {
    const tags = [createMeta('nofollow'), createMeta('noindex', 'googlebot')];
    assert.deepEqual(getRestrictionKeys('Google', ...tags), ['nofollow', 'noindex']);
    assert.deepEqual(getRestrictionKeys('Bing', ...tags), ['nofollow']);
  });

  it('resolve to the stricter value at Google, and the more permissive at Yandex', () => {
    assert.deepEqual(getRestrictionKeys('Google', createMeta('index'), createMeta('noindex')), ['noindex']);
    assert.deepEqual(getRestrictionKeys('Yandex', createMeta('index'), createMeta('noindex')), []);
  });
});

describeWithPublicData('the HTML pages among real files', () => {
  it('have no findings but retired directives', () => {
    const pages = readCorpus().filter(({ text }) => /<html/i.test(text));
    assert.ok(pages.length > 5);
    const findings = pages.flatMap(({ text }) => check(text, { path: 'page.html' }));
    assert.deepEqual(
      findings.filter(({ code }) => code !== 'retired-directive'),
      [],
    );
  });
});
