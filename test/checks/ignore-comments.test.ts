import assert from 'node:assert/strict';
import { applyEdits } from '../../server/src/base/span.ts';
import { createPrivateSiteFixes, isNonProductionFile } from '../../server/src/checks/fixes/private-site.ts';
import { check } from '../../server/src/index.ts';
import { checkDocument } from '../../server/src/service/check/check-document.ts';
import {
  applyFix,
  assertFinding,
  assertNoDiagnostics,
  defineDiagnosticTests,
  createSource,
  wrapInGroup,
} from '../support/checking.ts';

const BLOCKED_SITE = 'User-agent: *\nDisallow: /\n';

describe('an ignore comment', () => {
  const invalid = 'warning invalid-ignore-comment';
  defineDiagnosticTests(wrapInGroup, [
    [
      'Disallow: /a # robots-txt-ignore ⟦hiden-noindex⟧',
      invalid,
      'Disallow: /a # robots-txt-ignore hidden-noindex',
    ],
    ['# robots-txt-ignore-file ⟦site_closed⟧', invalid, '# robots-txt-ignore-file site-closed'],
    ['# robots-txt-ignore-file dead-field, ⟦everything⟧', invalid, null],
    ['# robots-txt-ignore-file dead-field ⟦site-closd⟧', invalid],
    ['# ⟦robots-txt-ignore-next-line⟧ dead-field', invalid],
    ['Disallow: /a # ⟦robots-txt-ignore⟧', invalid],
    ['Host: a # robots-txt-ignore dead-field because an in-house tool reads it'],
    ['Host: a # robots-txt-ignore: Dead-Field -- legacy'],
    ['Host: a # robots-txt-ignore site-closed robots-txt-ignore dead-field'],
    ['Disallow: /robots-txt-ignore'],
  ]);

  it('is checked in pages, but not in their text', () => {
    assertFinding('<!-- robots-txt-ignore ⟦past-dat⟧-->', invalid, { path: 'a.html' });
    assertNoDiagnostics('<p>Write robots-txt-ignore before an id.</p>', 'a.html');
  });
});

describe('a private site', () => {
  for (const prefix of ['', '\uFEFF', '---\nlayout: none\n---\n']) {
    it(`is recorded by a quick fix after ${JSON.stringify(prefix)}`, async () => {
      const {
        diagnostics: [diagnostic],
      } = await checkDocument(createSource(prefix + BLOCKED_SITE), undefined, 0).getAllDiagnostics();
      const fixed = applyFix(prefix + BLOCKED_SITE, diagnostic, 1);
      assert.equal(
        fixed,
        `${prefix}# This site is private. robots-txt-ignore-file site-closed\n${BLOCKED_SITE}`,
      );
      assert.deepEqual(check(fixed), []);
    });
  }

  for (const [path, text, expected] of [
    ['index.html', '<!doctype html>', '<!doctype html>\n<!-- % -->\n'],
    ['index.php', '<?php head();\n', '<?php head();\n// %\n'],
    ['app/layout.tsx', 'export {};\n', '// %\nexport {};\n'],
    ['_headers', '/*\r\n', '# %\r\n/*\r\n'],
    ['vercel.json', '{}', undefined],
  ]) {
    it(`is recorded in the comment syntax of ${path}`, () => {
      const [fix] = createPrivateSiteFixes('id', { path, text });
      assert.equal(
        fix && applyEdits(text, fix.edits),
        expected?.replace('%', 'This site is private. robots-txt-ignore-file id'),
      );
    });
  }

  it('is not recorded where the comment would move the size limit', () =>
    assert.deepEqual(createPrivateSiteFixes('id', { path: 'robots.txt', text: '#'.repeat(511_990) }), []));

  it('is information in a file named for another environment', () => {
    const getSeverities = (path) => check(BLOCKED_SITE, { path }).map(({ severity }) => severity);
    for (const path of ['robots.staging.txt', 'robots-dev.txt', 'robots.txt.preview', 'robots.non-prod.txt'])
      assert.deepEqual(getSeverities(path), ['information'], path);
    for (const path of ['robots.production.txt', 'robots.latest.txt', '/home/dev/robots.txt'])
      assert.deepEqual(getSeverities(path), ['error'], path);
    assert.equal(isNonProductionFile('example.com.conf'), false);
  });
});
