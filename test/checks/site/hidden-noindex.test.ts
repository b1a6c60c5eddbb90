import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { Robots } from '../../../server/src/robots/robots.ts';
import { getFastCheckParameters } from '../../support/arbitraries.ts';
import { createDisallowRobots, createPage, NOINDEX } from '../../support/directories.ts';
import {
  applySiteFix,
  assertSiteFindings,
  checkFiles,
  createPages,
  getOpenDiagnostics,
  PAGE,
} from '../../support/sites.ts';

const CODE = 'hidden-noindex';

/** Also asserts that the site has no finding afterwards. */
async function assertFixedRobots(files, path, expected, fixIndex = 0) {
  const fixed = await applySiteFix(files, path, CODE, fixIndex);
  assert.equal(fixed['robots.txt'], expected);
  await assertSiteFindings(fixed);
}

describe(CODE, () => {
  for (const [path, rule] of [
    ['a.html', '/a$'],
    ['a.html', '/a.html$'],
    ['d/index.html', '/d/$'],
    ['d/index.html', '/d/index.html'],
  ])
    it(`finds ${path} under Disallow: ${rule}`, () =>
      assertSiteFindings(
        { [path]: NOINDEX, 'robots.txt': createDisallowRobots(rule) },
        `${path}:3 warning ${CODE}`,
        `robots.txt:2 warning ${CODE}`,
      ));

  it('ignores the noindex of a redirect page', () =>
    assertSiteFindings({
      'old/index.html': createPage(
        '<meta name="robots" content="noindex"><meta http-equiv="refresh" content="0; url=/new/">',
      ),
      'robots.txt': createDisallowRobots('/old/'),
    }));

  it('reports many pages once, and each page while it is open', async () => {
    const files = {
      ...createPages(30, 'drafts/#.html', NOINDEX),
      'robots.txt': createDisallowRobots('/drafts/'),
    };
    const [row] = await assertSiteFindings(files, `robots.txt:2 warning ${CODE}`);
    assert.match(row.message, /`\/drafts\/0.html`, `\/drafts\/1.html` and 28 more/);
    assert.deepEqual(
      (await getOpenDiagnostics(files, 'drafts/7.html')).map(({ code }) => code),
      [CODE],
    );
  });

  it('reports a page that is checked without its robots.txt', async () => {
    const files = {
      ...createPages(30, 'drafts/#.html', NOINDEX),
      'robots.txt': createDisallowRobots('/drafts/'),
    };
    assert.deepEqual(
      (await checkFiles(files, ['drafts/7.html'])).rows.map(({ code }) => code),
      [CODE],
    );
  });

  it('is silenced on the page by an ignore comment on the rule', () =>
    assertSiteFindings({
      'a.html': NOINDEX,
      'robots.txt': createDisallowRobots(`/a # robots-txt-ignore ${CODE}`),
    }));

  describe('fix', () => {
    for (const path of ['robots.txt', 'thanks.html'])
      it(`allows every URL of the page, from ${path}`, () =>
        assertFixedRobots(
          { 'thanks.html': NOINDEX, 'robots.txt': createDisallowRobots('/thanks') },
          path,
          'User-agent: *\nDisallow: /thanks\nAllow: /thanks.html$\nAllow: /thanks$\n',
        ));

    it('edits every group, with the line ends of the file', () =>
      assertFixedRobots(
        {
          'a.html': NOINDEX,
          'robots.txt': ['*', 'Googlebot', 'Bingbot']
            .map((name) => `User-agent: ${name}\r\nDisallow: /a.\r\n`)
            .join('\r\n'),
        },
        'a.html',
        ['*', 'Googlebot', 'Bingbot']
          .map((name) => `User-agent: ${name}\r\nDisallow: /a.\r\nAllow: /a.html$\r\n`)
          .join('\r\n'),
      ));

    it('removes a rule that an exception would override', () =>
      assertFixedRobots(
        { 'a.html': NOINDEX, 'robots.txt': 'User-agent: *\nDisallow: /a.html$\nDisallow: /cart/\n' },
        'robots.txt',
        'User-agent: *\nDisallow: /cart/\n',
      ));

    it('keeps the group when it removes its only rule', () =>
      assertFixedRobots(
        { _headers: '/drafts/*\n  X-Robots-Tag: noindex\n', 'robots.txt': createDisallowRobots('/drafts/') },
        '_headers',
        'User-agent: *\nDisallow:\n',
      ));

    it('allows the paths of a header below a wider rule', () =>
      assertFixedRobots(
        {
          _headers: '/files/old/*\n  X-Robots-Tag: noindex\n',
          'robots.txt': createDisallowRobots('/files/'),
        },
        'robots.txt',
        'User-agent: *\nDisallow: /files/\nAllow: /files/old/\n',
      ));

    it('offers both removal and exceptions for many pages', async () => {
      const files = {
        ...createPages(30, 'd/#.html', NOINDEX),
        'd/a.html': PAGE,
        'robots.txt': createDisallowRobots('/d/'),
      };
      await assertFixedRobots(files, 'robots.txt', 'User-agent: *\nDisallow:\n');
      const fixed = await applySiteFix(files, 'robots.txt', CODE, 1);
      await assertSiteFindings(fixed);
      assert.equal(new Robots(fixed['robots.txt']).test('/d/a.html', 'Googlebot').allowed, false);
    });

    it('always allows the page, and adds no overridden rule', () => {
      const patterns = [
        '/d',
        '/d/',
        '/d/a',
        '/d/a$',
        '/d/a.html',
        '/d/a.html$',
        '/*.html$',
        '/*a*.html*',
        '/d/*',
        '/x',
      ];
      const rule = fc.tuple(fc.constantFrom('Disallow', 'Disallow', 'Allow'), fc.constantFrom(...patterns));
      const group = fc.tuple(
        fc.constantFrom('*', 'Googlebot', 'Bingbot'),
        fc.array(rule, { minLength: 1, maxLength: 3 }),
      );
      const countFindings = async (files, code) =>
        (await checkFiles(files)).rows.filter((row) => row.code === code).length;
      return fc.assert(
        fc.asyncProperty(fc.array(group, { minLength: 1, maxLength: 3 }), async (groups) => {
          const text = groups
            .map(
              ([agent, rules]) =>
                `User-agent: ${agent}\n${rules.map((parts) => `${parts.join(': ')}\n`).join('')}`,
            )
            .join('\n');
          const files = { 'd/a.html': NOINDEX, 'robots.txt': text };
          fc.pre((await countFindings(files, CODE)) > 0);
          const fixed = await applySiteFix(files, 'd/a.html', CODE);
          const robots = new Robots(fixed['robots.txt']);
          for (const crawler of ['Googlebot', 'Bingbot'])
            for (const path of ['/d/a', '/d/a.html'])
              assert.ok(robots.test(path, crawler).allowed, fixed['robots.txt']);
          assert.ok(
            (await countFindings(fixed, 'overridden-rule')) <=
              (await countFindings(files, 'overridden-rule')),
            fixed['robots.txt'],
          );
        }),
        getFastCheckParameters(150),
      );
    });
  });
});
