import assert from 'node:assert/strict';
import { InputError, parse } from '../../server/src/index.ts';
import { Robots } from '../../server/src/robots/robots.ts';
import { DIALECTS } from '../support/arbitraries.ts';
import { readFixture } from '../support/checking.ts';
import { readCorpusText, describeWithPublicData, readPublicJson } from '../support/public-data.ts';

const parseWildcardGroup = (...rules) => parse(`User-agent: *\n${rules.join('\n')}\n`);
const getVerdictsByDialect = (robots, url, crawler = 'OtherBot') =>
  DIALECTS.filter((dialect) => !robots.test(url, crawler, { dialect }).allowed);

describe('verdicts', () => {
  for (const { name, text, checks } of readFixture('verdicts')) {
    it(name, () => {
      for (const { crawler, url, dialect, allowed, line } of checks) {
        const verdict = parse(text).test(url, crawler, { dialect });
        assert.deepEqual([verdict.allowed, verdict.line], [allowed, line], `${crawler} ${url}`);
      }
    });
  }
});

describe('the examples of RFC 9309', () => {
  for (const [pattern, url] of [
    ['/foo/bar?baz=quz', '/foo/bar?baz=quz'],
    ['/foo/bar/ツ', '/foo/bar/%E3%83%84'],
    ['/foo/bar/%E3%83%84', '/foo/bar/ツ'],
    ['/foo/bar/%62%61%7A', '/foo/bar/baz'],
    ['/foo/bar/baz', '/foo/bar/%62%61%7A'],
    ['/path/file-with-a-%2A.html', '/path/file-with-a-*.html'],
    ['/path/foo-%24', '/path/foo-$'],
  ]) {
    it(`${pattern} matches ${url}`, () =>
      assert.equal(parseWildcardGroup(`Disallow: ${pattern}$`).test(url, 'OtherBot').allowed, false));
  }

  it('takes %2A for a literal `*`, not for a wildcard', () =>
    assert.ok(parseWildcardGroup('Disallow: /a%2Ab').test('/axb', 'OtherBot').allowed));

  it('5.1', () => {
    const robots = parse(
      'User-Agent: *\nDisallow: *.gif$\nDisallow: /example/\nAllow: /publications/\n\nUser-Agent: foobot\nDisallow:/\nAllow:/example/page.html\nAllow:/example/allowed.gif\n\nUser-Agent: barbot\nUser-Agent: bazbot\nDisallow: /example/page.html\n\nUser-Agent: quxbot\n',
    );
    const paths = ['/', '/a.gif', '/example/page.html', '/example/allowed.gif', '/publications/a.gif'];
    const open = (crawler) => paths.filter((path) => robots.test(path, crawler).allowed);
    assert.deepEqual(open('otherbot'), ['/', '/publications/a.gif']);
    assert.deepEqual(open('foobot'), ['/example/page.html', '/example/allowed.gif']);
    for (const crawler of ['barbot', 'bazbot']) assert.deepEqual(open(crawler), paths.toSpliced(2, 1));
    assert.deepEqual(open('quxbot'), paths);
  });

  it('5.2', () => {
    const robots = parseWildcardGroup('Allow: /example/page/', 'Disallow: /example/page/disallowed.gif');
    assert.equal(robots.test('/example/page/disallowed.gif', 'foobot').line, 3);
  });
});

describe('the examples of Google', () => {
  const fish = [
    '/fish /fish.html /fish/salmon.html /fishheads /fishheads/yummy.html /fish.php?id=anything',
    '/Fish.asp /catfish /?id=fish /desert/fish',
  ];
  for (const [pattern, hits, misses = ''] of [
    ['/', '/ /a/b'],
    ['/*', '/ /a/b'],
    ['/$', '/', '/a /?a'],
    ['/fish', ...fish],
    ['/fish*', ...fish],
    [
      '/fish/',
      '/fish/ /fish/?id=anything /fish/salmon.htm',
      '/fish /fish.html /animals/fish/ /Fish/Salmon.asp',
    ],
    [
      '/*.php',
      '/index.php /filename.php /folder/filename.php /folder/filename.php?parameters /folder/any.php.file.html /filename.php/',
      '/ /windows.PHP',
    ],
    [
      '/*.php$',
      '/filename.php /folder/filename.php',
      '/filename.php?parameters /filename.php/ /filename.php5 /windows.PHP',
    ],
    ['/fish*.php', '/fish.php /fishheads/catfish.php?parameters', '/Fish.PHP'],
  ]) {
    it(pattern, () => {
      const blocked = `${hits} ${misses}`
        .trim()
        .split(' ')
        .filter((path) => !parseWildcardGroup(`Disallow: ${pattern}`).test(path, 'Googlebot').allowed);
      assert.deepEqual(blocked, hits.split(' '));
    });
  }

  for (const [path, allow, disallow, allowed] of [
    ['/page', '/p', '/', true],
    ['/folder/page', '/folder', '/folder', true],
    ['/page.htm', '/page', '/*.htm', false],
    ['/page.php5', '/page', '/*.ph', true],
    ['/', '/$', '/', true],
    ['/page.htm', '/$', '/', false],
  ]) {
    it(`${allow} against ${disallow} on ${path}`, () =>
      assert.equal(
        parseWildcardGroup(`Allow: ${allow}`, `Disallow: ${disallow}`).test(path, 'Googlebot').allowed,
        allowed,
      ));
  }
});

describe('the dialects that block', () => {
  for (const [title, text, url, expected] of [
    [
      'a field between names',
      'User-agent: *\nFoo: 1\nUser-agent: B\nDisallow: /',
      '/a',
      ['google', 'rfc9309'],
    ],
    [
      'a comment between names',
      'User-agent: *\n# x\nUser-agent: B\nDisallow: /',
      '/a',
      ['google', 'rfc9309', 'bing'],
    ],
    ['a blank line before the rules', 'User-agent: *\n\nDisallow: /', '/a', DIALECTS],
    [
      'wildcards that add length',
      'User-agent: *\nAllow: /a\nDisallow: /a*',
      '/a',
      ['google', 'rfc9309', 'bing'],
    ],
    ['a missing colon', 'User-agent: *\nDisallow /a', '/a', ['google']],
    ['three words and no colon', 'User-agent: *\nDisallow /a /b', '/a', []],
    ['a colon inside the value', 'User-agent: *\nDisallow /a:/b', '/b', ['google']],
    ['/robots.txt', 'User-agent: *\nDisallow: /', '/robots.txt', ['google']],
    ['a second byte order mark', '\uFEFF\uFEFFUser-agent: *\nDisallow: /', '/a', []],
    [
      'a line past the cap',
      `User-agent: *\nDisallow: /${'a'.repeat(17_000)}`,
      `/${'a'.repeat(16_652)}`,
      ['google'],
    ],
    [
      'a path short of the capped rule',
      `User-agent: *\nDisallow: /${'a'.repeat(17_000)}`,
      `/${'a'.repeat(16_651)}`,
      [],
    ],
    [
      'a file past the limit',
      `User-agent: *\nDisallow: /a\n#${'é'.repeat(256_000)}`,
      '/a',
      ['google', 'rfc9309', 'bing'],
    ],
    ['a rule past the limit', `User-agent: *\n#${'é'.repeat(256_000)}\nDisallow: /a`, '/a', []],
    [
      'a rule that the limit cuts',
      `User-agent: *\n#${'x'.repeat(512_000 - 28)}\nDisallow: /abc`,
      '/ax',
      ['google', 'rfc9309', 'bing'],
    ],
  ]) {
    it(title, () => assert.deepEqual(getVerdictsByDialect(parse(text), url), expected));
  }

  for (const [status, expected] of [
    [204, ['google', 'rfc9309', 'bing']],
    [301, []],
    [403, []],
    [404, []],
    [429, ['google']],
    [503, ['google', 'rfc9309', 'bing']],
  ]) {
    it(`status ${status}`, () =>
      assert.deepEqual(
        getVerdictsByDialect(new Robots('User-agent: *\nDisallow: /', status), '/a'),
        expected,
      ));
  }
});

describe('a URL', () => {
  it('starts with a host only if the first segment can be one', () =>
    assert.deepEqual(
      ['index.php/admin', 'v1.2/admin', 'example.pl/admin', '192.0.2.1/admin'].map(
        (url) => parse('').test(url, 'Googlebot').path,
      ),
      ['/index.php/admin', '/v1.2/admin', '/admin', '/admin'],
    ));

  for (const [input, path] of [
    ['/a b/ü?q=a b#top', '/a%20b/%C3%BC?q=a%20b'],
    ['https://example.com/a/../b/./c', '/b/c'],
    ['https://example.com/a/%2e%2E/b', '/b'],
    ['https://example.com?', '/?'],
    ['https://user:secret@example.com:8443/%c3%bc', '/%C3%BC'],
    ['localhost:3000/a', '/a'],
    ['//example.com/a', '/a'],
    ['//a', '//a'],
    ['./a', '/a'],
    ['.well-known/a', '/.well-known/a'],
    ['wiki/Special:Search', '/wiki/Special:Search'],
    ['<https://example.com/a>', '/a'],
  ]) {
    it(`${input} is matched as ${path}`, () =>
      assert.equal(parseWildcardGroup().test(input, 'Googlebot').path, path));
  }

  for (const input of [
    '',
    '  ',
    'https://',
    'http://exa mple.com/',
    'mailto:a@example.com',
    'C:\\site\\a.html',
    'https//example.com/a',
    `/${'a'.repeat(70_000)}`,
  ]) {
    it(`"${input.slice(0, 30)}" gets no verdict`, () =>
      assert.throws(() => parseWildcardGroup().test(input, 'Googlebot'), InputError));
  }
});

describe('a crawler', () => {
  for (const [given, name] of [
    ['GOOGLEBOT-image', 'Googlebot-Image'],
    ['Googlebot-Image/1.0', 'Googlebot-Image'],
    [
      'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) Chrome/116.0 Safari/537.36',
      'Bingbot',
    ],
    [
      'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)',
      'Applebot',
    ],
    ['Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/help/us/ysearch/slurp)', 'Slurp'],
    ['Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)', 'Sogou web spider'],
    ['Mozilla/5.0 (compatible; OurMonitor/1.0)', 'OurMonitor'],
  ]) {
    it(`${given.slice(0, 70)} is ${name}`, () =>
      assert.equal(parseWildcardGroup().test('/', given).crawler, name));
  }

  it('needs a name, and a dialect that exists', () => {
    assert.throws(() => parseWildcardGroup().test('/', ' '), /name is empty/);
    assert.throws(
      () => parseWildcardGroup().test('/', 'Googlebot', { dialect: 'constructor' }),
      /no dialect `constructor`/,
    );
  });
});

describeWithPublicData("Google's own answers", () => {
  const findDisagreements = (sets) =>
    sets.flatMap(({ text, checks }) => {
      const robots = parse(text);
      return checks.filter(
        ([crawler, url, allowed]) => robots.test(url, crawler, { dialect: 'google' }).allowed !== allowed,
      );
    });

  it('on all 391 checks of its test suite', () => {
    const sets = readPublicJson('google-suite.json');
    assert.deepEqual([sets.flatMap(({ checks }) => checks).length, findDisagreements(sets)], [391, []]);
  });

  it('on all 10,932 checks of real files', () => {
    const sets = readPublicJson('corpus-verdicts.json').map(({ file, checks }) => ({
      text: readCorpusText(file),
      checks,
    }));
    assert.deepEqual([sets.flatMap(({ checks }) => checks).length, findDisagreements(sets)], [10_932, []]);
  });
});
