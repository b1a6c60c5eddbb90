import assert from 'node:assert/strict';
import { fixSource } from '../../../server/src/checks/runner/check-source.ts';
import {
  defineDiagnosticTests,
  getDiagnostics,
  createSource,
  parseMarkedText,
} from '../../support/checking.ts';
import { createArray } from '../../support/generated.ts';

const expandLines = (text) => `${text.replaceAll(' | ', '\n').replaceAll('UA ', 'User-agent: ')}\n`;

describe('the combined effect of rules', () => {
  defineDiagnosticTests(expandLines, [
    [
      '⟦Disallow: /a⟧ | UA GPTBot | Disallow: /',
      'error rule-outside-group',
      'UA * | Disallow: /a | UA GPTBot | Disallow: /',
    ],
    [
      'UA * | ⟦Crawl-delay: 5⟧ |  | UA GPTBot | Disallow: /',
      'error fused-groups',
      'UA * | Crawl-delay: 5 | Disallow: |  | UA GPTBot | Disallow: /',
    ],
    ['UA * | ⟦Sitemap: https://example.com/s.xml⟧ | UA GPTBot | Disallow: /', 'error fused-groups'],
    [
      '⟦UA *⟧ |  | UA GPTBot | Disallow: /',
      'error fused-groups',
      'UA * | Disallow: |  | UA GPTBot | Disallow: /',
    ],
    ['UA * | ⟦Disallow: /*⟧', 'error site-closed', 'UA * | Disallow:'],
    ['UA Googlebot | ⟦Disallow: /⟧', 'error site-closed'],
    ['UA * | ⟦Disallow: /⟧ | Allow: /ads.txt | Allow: /.well-known/', 'error site-closed'],
    ['UA * | ⟦Disallow: /⟧ | Allow: /blog/', 'warning site-closed'],
    ['UA * | ⟦Disallow: /$⟧', 'warning site-closed', null],
    ['UA * | Disallow: /a | ⟦UA Bingbot⟧ | Crawl-delay: 5', 'warning lost-wildcard-rules'],
    ['UA Bingbot | ⟦Disallow: /⟧', 'warning site-closed'],
    ['UA * | ⟦Disallow: /⟧ | Allow: /$', 'information site-closed', null],
    [
      'UA * | Disallow: /a/ | Allow: /a/b | ⟦UA Bingbot⟧ | Disallow: /c',
      'information lost-wildcard-rules',
      'UA * | Disallow: /a/ | Allow: /a/b | UA Bingbot | Disallow: /c | Disallow: /a/ | Allow: /a/b',
    ],
    ['UA * | ⟦Disallow: /_next/⟧', 'warning blocked-assets', 'UA * | Disallow:'],
    ['UA * | ⟦Disallow: /*.js$⟧', 'warning blocked-assets'],
    [
      'UA * | Disallow: /maps/ | Sitemap: ⟦https://example.com/maps/s.xml⟧',
      'warning blocked-sitemap',
      'UA * | Disallow: /maps/ | Allow: /maps/s.xml$ | Sitemap: https://example.com/maps/s.xml',
    ],
    ['UA * | ⟦Disallow: /a⟧ | Allow: /a', 'warning overridden-rule', 'UA * | # Disallow: /a | Allow: /a'],
    ['UA * | Disallow: /a* | ⟦Allow: /a⟧', 'warning overridden-rule'],
    ['UA * | Disallow: /a | ⟦Disallow: /a⟧', 'hint duplicate-rule', 'UA * | Disallow: /a'],
    ['UA * | Disallow: /a/ | ⟦Disallow: /a/b⟧ # why', 'hint needless-rule', 'UA * | Disallow: /a/ | # why'],
    ['UA * | Disallow: /a | ⟦Allow: /b⟧', 'hint needless-rule', 'UA * | Disallow: /a'],
    ['UA Googlebot | ⟦Crawl-delay: 5⟧ | Disallow:', 'information ignored-crawl-delay'],
    ['UA GPTBot | ⟦UA gptbot⟧ | Disallow: /', 'hint repeated-line', 'UA GPTBot | Disallow: /'],
    [
      'UA GPTBot | UA ⟦facebookexternalhit⟧ | UA CCBot | Disallow: /',
      'information non-ai-crawler-blocked',
      'UA GPTBot | UA CCBot | Disallow: /',
    ],
    [
      'UA GPTBot | Disallow: / | UA ⟦Applebot⟧ | Disallow: / | UA CCBot | Disallow: /',
      'information non-ai-crawler-blocked',
      'UA GPTBot | Disallow: / | UA CCBot | Disallow: /',
    ],
    ['UA GPTBot | UA CCBot | UA ⟦AdsBot-Google⟧ | Disallow: /', 'information non-ai-crawler-blocked'],
    ['UA GPTBot | UA CCBot | UA Googlebot | ⟦Disallow: /⟧', 'error site-closed'],
    ['UA GPTBot | UA CCBot | UA FacebookBot | UA PetalBot | Disallow: /'],
    ['UA GPTBot | UA CCBot | UA Twitterbot | Disallow: /drafts/'],
    ['UA GPTBot | UA CCBot | UA AhrefsBot | UA MJ12bot | UA Baiduspider | Disallow: /'],
    ['UA Googlebot | UA Bingbot | Disallow: | UA * | ⟦Disallow: /⟧', 'information site-closed', null],
    ['UA Bingbot | Crawl-delay: 5 | ⟦Crawl-delay: 9⟧ | Disallow:', 'warning repeated-line', null],
    ['UA Bingbot | Crawl-delay: 5 | ⟦Crawl-delay: 5.0⟧ | Disallow:', 'hint repeated-line'],
    ['UA * | Disallow: /a/b | UA OtherBot | Disallow: /a | Allow: /a/b'],
    ['UA GPTBot | UA CCBot | UA Twitterbot | Disallow: / | UA Twitterbot | Allow: /blog/'],
    ['UA * | Allow: / | Disallow: | Disallow: /a'],
    ['UA * | Disallow: /a | Allow: /a/b | Disallow: /a/b/c'],
    ['UA * | Disallow: /a |  | Disallow: /b'],
    ['UA * | Disallow: /a | UA AdsBot-Google | Disallow: /b'],
    ['UA GPTBot |  | UA CCBot | Disallow: /'],
    ['UA * | Disallow: /wp-includes/ | Allow: /wp-includes/*.css | Allow: /wp-includes/js/'],
  ]);

  it('does not claim that a group continues after a Crawl-delay for Bingbot', () =>
    assert.match(
      getDiagnostics(expandLines('UA Bingbot | Crawl-delay: 5 |  | UA * | Disallow: /a/'))[0].message,
      /^Bingbot takes this for a group with no rules/,
    ));

  it('applies no bulk fix to a list that contains `/`', () => {
    const text = expandLines('UA * | Disallow: /a/ /b/ / | Disallow: /c/, /');
    assert.equal(fixSource(createSource(text), undefined, true).text, text);
  });

  it('names only the engines that are blocked from the home page', () =>
    assert.match(
      getDiagnostics(expandLines('UA * | Disallow: / | Allow: /index.html'))[0].message,
      /^This blocks Bingbot from the home page/,
    ));

  for (const text of [
    'UA * | Disallow: /a/ | User_agent: GPTBot | Disallow: /',
    'UA * | Allow: /a/b | Disallow: a/',
    'UA * | Allow: /a/b | Disallow = /a/',
    'UA * | Allow: / | UA * | Disallow: /',
    'UA Googlebot Image | Disallow: /a | UA Googlebot | Disallow: /a',
    'UA Googlebot | Allow: /a | UA * | Disallow: /b',
    'UA * | Disallow: /a/ | Disallow: /a/b/c | Allow: a/b/',
  ]) {
    it(`keeps the rules of "${text}" out of safe bulk fixes`, () =>
      assert.equal(fixSource(createSource(expandLines(text)), undefined, false).text, expandLines(text)));
  }

  it('never turns a rule for another host into one for this site in bulk', () => {
    const text = expandLines(
      'UA * | Disallow: https://cdn.example.net/a | Sitemap: https://example.com/s.xml',
    );
    assert.equal(fixSource(createSource(text), undefined, true).text, text);
  });

  it('reports no crawler of a block list that `*` would block anyway', () =>
    assert.deepEqual(
      getDiagnostics(
        expandLines('UA GPTBot | UA CCBot | UA Twitterbot | Disallow: / | UA * | Disallow: /'),
      ).map(({ code }) => code),
      ['site-closed'],
    ));

  it('reports a blocked sitemap only on the host of the site', () => {
    const text = expandLines('UA * | Disallow: /maps/ | Sitemap: https://cdn.example.com/maps/s.xml');
    assert.deepEqual(
      ['https://example.com', 'https://cdn.example.com'].map(
        (origin) => getDiagnostics(text, 'robots.txt', { origin }).length,
      ),
      [0, 1],
    );
  });

  for (const text of [
    'Disallow: / | UA GPTBot | Disallow: /a',
    'UA * | Disallow: /docs/a, b',
    'UA * | Disallow: /docs/ a',
  ]) {
    it(`applies no guess to "${text}" in bulk`, () =>
      assert.equal(fixSource(createSource(expandLines(text)), undefined, true).text, expandLines(text)));
  }

  it('applies the fixes that change crawling before it removes a rule', () =>
    assert.equal(
      fixSource(
        createSource(expandLines('UA * | Disallow: /a/ | Disallow: /a/b/c | Allow: a/b/')),
        undefined,
        true,
      ).text,
      expandLines('UA * | Disallow: /a/ | Disallow: /a/b/c | Allow: /a/b/'),
    ));

  const groupRules = createArray(30, (index) => `Disallow: /b${index}/`);
  const groups = createArray(120, (index) => [`UA Fetcher-${'x'.repeat(index + 1)}`, ...groupRules]).flat();
  for (const [id, lines] of [
    ['overridden-rule', createArray(3000, () => 'Disallow: /a')],
    ['lost-wildcard-rules', [...createArray(3000, (index) => `Disallow: /a${index}/`), ...groups]],
  ]) {
    it(`says where the search for ${id} reached its limit`, () => {
      const diagnostics = getDiagnostics(expandLines(['UA *', ...lines].join(' | ')));
      assert.deepEqual(
        diagnostics.filter(({ isUnread }) => isUnread).map(({ code, severity }) => [code, severity]),
        [[id, 'information']],
      );
    });
  }

  it('points at the other line', () => {
    const { text, span } = parseMarkedText(expandLines('UA * | Crawl-delay: 5 | UA GPTBot | ⟦Disallow: /⟧'));
    assert.deepEqual(getDiagnostics(text)[0].related[0].span, span);
  });
});
