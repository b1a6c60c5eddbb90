import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { isAtLeast } from '../../../server/src/checks/diagnostic.ts';
import { parse } from '../../../server/src/index.ts';
import { forAll } from '../../support/arbitraries.ts';
import { applyFix, defineDiagnosticTests, getDiagnostics, wrapInGroup } from '../../support/checking.ts';

/** A way to write a rule, and a URL that its author means to block. */
const ITEMS = [
  ['/admin/', '/admin/a'],
  ['/cart', '/cart'],
  ['tmp/', '/tmp/a'],
  ['cache/', '/cache/a'],
  ['private', '/private'],
  ['.pdf', '/a/b.pdf'],
  ['.doc', '/a/b.doc'],
  ['*.zip', '/a/b.zip'],
  ['login.php', '/login.php'],
  ['./old/', '/old/a'],
  ['?sort=', '/a?sort=1'],
  ['"/beta/"', '/beta/a'],
  ['https://example.com/shop/', '/shop/a'],
  ['example.co/files/', '/files/a'],
];

const getProblems = (text) => getDiagnostics(text).filter(({ severity }) => isAtLeast(severity, 'warning'));

describe('the fix for a list of paths', () => {
  const toRules = (...paths) => paths.map((path) => `Disallow: ${path}`).join('\n');
  defineDiagnosticTests(wrapInGroup, [
    ['Disallow: ⟦/admin, private⟧', 'error several-paths', toRules('/admin', '/private')],
    ['Disallow: ⟦.pdf, .doc⟧', 'error several-paths', toRules('/*.pdf', '/*.doc')],
    ['Disallow: ⟦.pdf,.doc⟧', 'error several-paths', toRules('/*.pdf', '/*.doc')],
    ['Disallow: ⟦tmp/ cache/⟧', 'error several-paths', toRules('/tmp/', '/cache/')],
    ['Disallow: ⟦/a.html b.html⟧', 'error several-paths', toRules('/a.html', '/b.html')],
    ['Disallow: ⟦/a/ and /b/⟧', 'error several-paths', toRules('/a/', '/b/')],
    ['Disallow: ⟦/a, all⟧', 'error several-paths', null],
    ['Disallow: ⟦/a/, /⟧', 'error space-in-path', null],
    ['Disallow: ⟦index.php/admin⟧', 'error missing-slash', toRules('/index.php/admin')],
    ['Disallow: ⟦example.co/admin⟧', 'error url-in-rule', toRules('/admin')],
    ['Disallow: ⟦(none)⟧', 'error missing-slash', null],
    ['Disallow: /component/option,com_user/'],
  ]);

  it('never leaves a rule that is ineffective and no longer reported', () =>
    forAll(
      [
        fc.uniqueArray(fc.constantFrom(...ITEMS), { minLength: 1, maxLength: 3 }),
        fc.constantFrom(', ', '; ', ' | ', ' ', '\t', ',', ' and '),
      ],
      (items, separator) => {
        const original = `User-agent: *\nDisallow: ${items.map(([item]) => item).join(separator)}\n`;
        // A space between two words may be part of one name.
        fc.pre(!/(?:cart|private) (?:and )?(?!https|and )\w/.test(original));
        // So may a bare comma in a value that is a valid path.
        fc.pre(getProblems(original).length > 0);
        let text = original;
        for (let pass = 0; pass < 10; pass++) {
          const diagnostic = getProblems(text).find(({ fixes }) => fixes?.()[0]);
          if (diagnostic) text = applyFix(text, diagnostic);
        }
        if (text === original || getProblems(text).length > 0) return;
        const allowedUrls = items
          .map(([, url]) => url)
          .filter((url) => parse(text).test(url, 'Googlebot').allowed);
        assert.deepEqual(allowedUrls, [], `${original} became\n${text}`);
      },
      1000,
    ));
});
