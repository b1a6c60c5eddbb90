import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { crawlers } from '../../../server/src/catalog/crawlers/index.ts';
import { inspectLine, isPlain } from '../../../server/src/checks/runner/robots-checks.ts';
import { forAll } from '../../support/arbitraries.ts';
import { assertFinding, defineDiagnosticTests, wrapInGroup, createSource } from '../../support/checking.ts';

describe('the syntax of a line', () => {
  defineDiagnosticTests(wrapInGroup, [
    ['⟦Disalow⟧: /a', 'warning misspelt-field', 'Disallow: /a'],
    ['⟦Dsiallow⟧: /a', 'error misspelt-field', 'Disallow: /a'],
    ['⟦Dis-allow⟧: /a', 'error misspelt-field', 'Disallow: /a'],
    ['⟦Crawl_delay⟧: 5', 'warning misspelt-field', 'Crawl-delay: 5'],
    ['⟦Sitmap⟧: https://example.com/s.xml', 'error misspelt-field', 'Sitemap: https://example.com/s.xml'],
    ['⟦Disallow /a⟧', 'warning missing-colon', 'Disallow: /a'],
    ['⟦Disallow=/a⟧', 'error missing-colon', 'Disallow: /a'],
    ['⟦Disallow;/a⟧', 'error missing-colon', 'Disallow: /a'],
    ['⟦Disallow：/a⟧', 'error missing-colon', 'Disallow: /a'],
    ['⟦Sitemap https://example.com/s.xml⟧', 'error missing-colon', 'Sitemap: https://example.com/s.xml'],
    ['⟦Disallow-AI: /a⟧', 'error misread-field', '# Disallow-AI: /a'],
    ['⟦X-Team⟧: search', 'warning unknown-field', '# X-Team: search'],
    ['⟦Allow all of our partners⟧', 'warning stray-text', '# Allow all of our partners'],
    ['⟦- Disallow: /a⟧', 'error stray-text', 'Disallow: /a'],
    ['⟦**Disallow:** /a⟧', 'error stray-text', 'Disallow: /a'],
    ['⟦/private/⟧', 'warning stray-text', 'Disallow: /private/'],
    ['⟦Disallow: /a Disallow: /b⟧', 'error joined-lines', 'Disallow: /a\nDisallow: /b'],
    ['⟦Disallow: /a\\nDisallow: /b⟧', 'error joined-lines', 'Disallow: /a\nDisallow: /b'],
    ['Disallow: /a ⟦// old⟧', 'error foreign-comment', 'Disallow: /a # old'],
    ['Disallow: /a ⟦<!-- old -->⟧', 'error foreign-comment', 'Disallow: /a # old'],
    ['⟦; a note⟧', 'warning foreign-comment', '# a note'],
    ['⟦/*\nDisallow: /a\n*/⟧', 'error foreign-comment', '# /*\n# Disallow: /a\n# */'],
    ['Disallow: ⟦“/a”⟧', 'error quoted-value', 'Disallow: /a'],
    ['Disallow: ⟦"/"⟧', 'error quoted-value', null],
    ['Disallow: /a/⟦ (staff only)⟧', 'error trailing-text', 'Disallow: /a/ # (staff only)'],
    ['Disallow: /a/⟦<br>⟧', 'error trailing-text', 'Disallow: /a/'],
    ['Disallow: /a/⟦;⟧', 'warning trailing-text', 'Disallow: /a/'],
    ['⟦Disallow: /a\u200B⟧', 'error invisible-character', 'Disallow: /a'],
    ['⟦\uFEFFDisallow: /a⟧', 'error invisible-character', 'Disallow: /a'],
    ['⟦Disаllow⟧: /a', 'error look-alike-character', 'Disallow: /a'],
    ['Disallow: ⟦／a⟧', 'error look-alike-character', 'Disallow: /a'],
    [`⟦Disallow: /${'a'.repeat(17_000)}⟧`, 'error line-too-long', null],
    ['\tdisallow :/a   # any spacing'],
    ['Disallow: /wiki/Sitemap:Help'],
    ['Disallow: /*;'],
    ['Disallow: /می\u200Cخواهم'],
  ]);

  it('says whether Google accepts a typo', () => {
    assertFinding(wrapInGroup('⟦Disalow⟧: /a'), 'warning misspelt-field', { message: /^Google accepts/ });
    assertFinding(wrapInGroup('⟦Disllow⟧: /a'), 'error misspelt-field', { message: /not even Google/ });
  });

  it('keeps the line end of the file in a fix', () =>
    assertFinding('User-agent: *\r\nDisallow: ⟦/a /b⟧\r\n', 'error several-paths', {
      fixed: 'User-agent: *\r\nDisallow: /a\r\nDisallow: /b\r\n',
    }));

  it('has no finding if it names a crawler that the fast path skips', () => {
    const { robotsFile } = createSource(crawlers.map(({ name }) => `User-agent: ${name}`).join('\n'));
    const lines = robotsFile.robots.lines.filter(isPlain);
    assert.ok(lines.length > 300);
    assert.deepEqual(
      lines.flatMap((line) => inspectLine(line, robotsFile) ?? []),
      [],
    );
  });

  it('has no finding if the fast path skips it', () => {
    const pieces = [
      '/',
      '*',
      '?',
      '=',
      '&',
      '+',
      '-',
      '.',
      '$',
      '%',
      '%2F',
      'a',
      'js',
      'com',
      'amp',
      'www',
      'http',
    ];
    const value = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((parts) => `/${parts.join('')}`);
    let plain = 0;
    const test = (path) => {
      const { robotsFile } = createSource(`User-agent: *\nDisallow: ${path}`);
      const lines = robotsFile.maskedRobots.lines.filter(isPlain);
      plain += lines.length - 1;
      assert.deepEqual(
        lines.flatMap((line) => inspectLine(line, robotsFile) ?? []),
        [],
      );
    };
    forAll([value], test, 5000);
    assert.ok(plain > 1000);
  });
});

describe('a path', () =>
  defineDiagnosticTests(wrapInGroup, [
    ['Disallow: ⟦admin/⟧', 'error missing-slash', 'Disallow: /admin/'],
    ['Disallow: ⟦./admin⟧', 'error missing-slash', 'Disallow: /admin'],
    ['Disallow: ⟦.pdf$⟧', 'error missing-slash', 'Disallow: /*.pdf$'],
    ['Disallow: ⟦?sort=⟧', 'error missing-slash', 'Disallow: /*?sort='],
    ['Disallow: ⟦sort=⟧', 'error missing-slash', 'Disallow: /*sort='],
    ['Disallow: ⟦/.pdf$⟧', 'warning missing-wildcard', 'Disallow: /*.pdf$'],
    ['Disallow: ⟦/www.example.com/a⟧', 'warning url-in-rule', null],
    ['Disallow: /a/⟦ staff only⟧', 'error trailing-text', 'Disallow: /a/ # staff only'],
    ['Disallow: ⟦all⟧', 'error missing-slash', null],
    ['Disallow: ⟦https://example.com/a?b⟧', 'error url-in-rule', 'Disallow: /a?b'],
    ['Disallow: ⟦www.example.com/a⟧', 'error url-in-rule', 'Disallow: /a'],
    ['Disallow: ⟦https://staging.example.com⟧', 'error url-in-rule', null],
    ['Disallow: ⟦https://staging.example.com/*⟧', 'error url-in-rule', null],
    ['Disallow: ⟦/shop/Men / Women / Kids⟧', 'error space-in-path', 'Disallow: /shop/Men/Women/Kids'],
    ['Disallow: ⟦/a/.*⟧', 'warning regex-syntax', 'Disallow: /a/*'],
    ['Disallow: /a⟦"⟧', 'error trailing-text', 'Disallow: /a'],
    ['Disallow: ⟦/a, /b⟧', 'error several-paths', 'Disallow: /a\nDisallow: /b'],
    ['Disallow: ⟦/my files/⟧', 'error space-in-path', 'Disallow: /my%20files/'],
    ['Disallow: ⟦/ admin⟧', 'error space-in-path', 'Disallow: /admin'],
    ['Disallow: ⟦^/a/.*\\.php$⟧', 'error regex-syntax', 'Disallow: /a/*.php$'],
    ['Disallow: ⟦/*.(gif|png)$⟧', 'error regex-syntax', null],
    ['Disallow: ⟦/page/\\d+⟧', 'error regex-syntax', null],
    ['Disallow: ⟦/[locale]/users/[id]/edit⟧', 'warning route-parameter', 'Disallow: /*/users/*/edit'],
    ['Disallow: ⟦/docs/[[...slug]]⟧', 'warning route-parameter', 'Disallow: /docs/*'],
    ['Disallow: ⟦/users/:id/edit⟧', 'warning route-parameter', 'Disallow: /users/*/edit'],
    ['Disallow: ⟦/users/{id}⟧', 'warning route-parameter', 'Disallow: /users/*'],
    ['Disallow: ⟦/users/<int:id>/⟧', 'warning route-parameter', 'Disallow: /users/*/'],
    ['Disallow: ⟦/[slug]⟧', 'warning route-parameter', null],
    ['Disallow: /:preview/*'],
    ['Disallow: /wiki/:Category'],
    ['Disallow: /*?filter[color]='],
    ['Disallow: ⟦/var/www/html/admin/⟧', 'warning disk-path', 'Disallow: /admin/'],
    ['Disallow: ⟦/home/shop/public_html/⟧', 'warning disk-path', null],
    ['Disallow: ⟦C:\\inetpub\\wwwroot\\admin⟧', 'error disk-path', 'Disallow: /admin'],
    ['Disallow: /var/cache/'],
    ['Disallow: /home/news/'],
    ['Disallow: ⟦/a$/b⟧', 'warning inner-dollar', 'Disallow: /a$'],
    ['Disallow: ⟦/50%-off⟧', 'warning broken-escape', 'Disallow: /50%25-off'],
    ['Disallow: ⟦/*?a&amp;b⟧', 'warning html-entity', 'Disallow: /*?a&b'],
    ['Disallow: ⟦/*?a&#38;b⟧', 'warning html-entity', 'Disallow: /*?a&b'],
    ['Disallow: ⟦/a#top⟧', 'warning hash-in-path', '# Disallow: /a#top'],
    ['Disallow: ⟦/#!/a⟧', 'error hash-in-path', '# Disallow: /#!/a'],
    ['Disallow: ⟦/u\u0308ber⟧', 'information decomposed-letter', 'Disallow: /über'],
    ['Disallow: ⟦/a/../b⟧', 'warning unencoded-character', null],
    ['Disallow: ⟦/{{lang}}/a⟧', 'hint literal-placeholder', null],
    ...[
      '*.pdf',
      '/a*',
      '/*?ids[]=',
      '/wiki/A_(b)',
      '/c++/',
      '/$metadata',
      '/*?$filter=',
      '/über',
      '/%c3%bc',
      '/.git/',
      '/a,b',
      '/*%',
      '/a # b',
    ].map((path) => [`Disallow: ${path}`]),
  ]));

describe('a crawler name', () =>
  defineDiagnosticTests(
    (lines) => `${lines}\nDisallow: /a\n`,
    [
      ['⟦User-agent:⟧', 'error empty-agent', 'User-agent: *'],
      ['User-agent: ⟦GPTBot; CCBot⟧', 'error agent-list', 'User-agent: GPTBot\nUser-agent: CCBot'],
      ['User-agent: ⟦Googlebot Bingbot⟧', 'error agent-list', 'User-agent: Googlebot\nUser-agent: Bingbot'],
      [
        'User-agent: ⟦Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)⟧',
        'error browser-string',
        'User-agent: Bingbot',
      ],
      ['User-agent: ⟦*GPTBot*⟧', 'error agent-wildcard', 'User-agent: GPTBot'],
      ['User-agent: ⟦Googlebot/2.1⟧', 'information agent-version', 'User-agent: Googlebot'],
      ['User-agent: ⟦Googlebot News⟧', 'error agent-cut-short', 'User-agent: Googlebot-News'],
      ['User-agent: ⟦GPT-Bot⟧', 'warning misspelt-crawler', 'User-agent: GPTBot'],
      ['User-agent: ⟦Googlebot-Extended⟧', 'warning misspelt-crawler', 'User-agent: Google-Extended'],
      ['User-agent: ⟦Bignbot⟧', 'warning misspelt-crawler', 'User-agent: Bingbot'],
      [
        'User-agent: ⟦anthropic-ai⟧',
        'hint retired-crawler',
        'User-agent: anthropic-ai\nUser-agent: ClaudeBot',
      ],
      ...[
        'MJ12bot',
        '360Spider',
        'Brightbot 1.0',
        'archive.org_bot',
        'Sogou web spider',
        'Screaming Frog SEO Spider',
        'OurOwnMonitor',
        'googlebot',
        '__usage_ai-training',
      ].map((name) => [`User-agent: ${name}`]),
    ],
  ));

describe('another field', () =>
  defineDiagnosticTests(wrapInGroup, [
    ['Sitemap: ⟦/sitemap.xml⟧', 'error invalid-url', null],
    ['Sitemap: ⟦www.example.com/s.xml⟧', 'error invalid-url', 'Sitemap: https://www.example.com/s.xml'],
    [
      'Sitemap: ⟦https://example.com/a.xml, https://example.com/b.xml⟧',
      'error invalid-url',
      'Sitemap: https://example.com/a.xml\nSitemap: https://example.com/b.xml',
    ],
    ['Sitemap: ⟦http://localhost:3000/s.xml⟧', 'warning invalid-url', null],
    ['Sitemap: ⟦https://example.comsitemap.xml⟧', 'warning invalid-url', null],
    ['Sitemap: https://example.com/s.xml⟦.⟧', 'error trailing-text', 'Sitemap: https://example.com/s.xml'],
    ['License: ⟦license.xml⟧', 'warning invalid-url', null],
    ['Crawl-delay: ⟦500ms⟧', 'warning invalid-crawl-delay', 'Crawl-delay: 0.5'],
    ['Crawl-delay: ⟦1,5⟧', 'warning invalid-crawl-delay', 'Crawl-delay: 1.5'],
    ['Crawl-delay: ⟦-1⟧', 'warning invalid-crawl-delay', null],
    ['Crawl-delay: ⟦3600⟧', 'information invalid-crawl-delay', null],
    ['⟦Noindex: /a⟧', 'warning page-directive', '# Noindex: /a'],
    ['⟦Host: example.com⟧', 'hint dead-field'],
    ['⟦Clean-param: sid, sort /forum⟧', 'warning invalid-clean-param', 'Clean-param: sid&sort /forum'],
    ['⟦Request-rate: fast⟧', 'warning invalid-rate', null],
    ['⟦Visit-time: 9am-5pm⟧', 'warning invalid-rate', null],
    [
      'Content-Signal: search=yes, ai-train=⟦false⟧',
      'warning invalid-preference',
      'Content-Signal: search=yes, ai-train=no',
    ],
    ['Content-Usage: ⟦ai-train⟧=n', 'warning invalid-preference', 'Content-Usage: train-ai=n'],
    ['Content-Signal: search=yes,ai-train=no'],
    ['Content-Usage: /blog/ train-ai=n'],
    ['Crawl-delay: 0.5'],
    ['Request-rate: 1/10s 0800-1700'],
    ['Clean-param: sid&sort /forum/*.php'],
    ['Schemamap: https://example.com/schemamap.xml'],
    ['Agentmap: /agents.json'],
  ]));
