import assert from 'node:assert/strict';
import { check } from '../../../server/src/index.ts';
import {
  assertFinding,
  assertNoDiagnostics,
  checkProject,
  wrapInGroup,
  getDiagnostics,
} from '../../support/checking.ts';

const RULES = 'User-agent: *\nDisallow: /über\n';
const summarizeDiagnostics = (reports) => reports.map(({ severity, code }) => `${severity} ${code}`);

describe('the file as a whole', () => {
  for (const [name, text] of Object.entries({
    HTML: `<!DOCTYPE html>\n<html>\n${'<p>Not: found</p>\n'.repeat(500)}`,
    JSON: '{\n  "error": "not found",\n  "status": 404\n}',
    RTF: '{\\rtf1\\ansi\nUser-agent: *\\\nDisallow: /a}',
    gzip: '\x1F\uFFFD\x08\0\0\0\0\0\0\x03\x01\x02\n\x04:\x05',
  })) {
    it(`gets one finding if it is ${name}`, () =>
      assert.deepEqual(summarizeDiagnostics(check(text)), ['error not-robots-txt']));
  }

  for (const [name, bytes] of Object.entries({
    'UTF-16': Buffer.from(`\uFEFF${RULES}`, 'utf16le'),
    'UTF-16, big-endian': Buffer.from(`\uFEFF${RULES}`, 'utf16le').swap16(),
    'UTF-16 with no mark': Buffer.from(RULES, 'utf16le'),
    'Latin-1': Buffer.from(RULES, 'latin1'),
  })) {
    it(`gets one finding if it is saved as ${name}`, () =>
      assert.deepEqual(summarizeDiagnostics(check(bytes.toString())), ['error wrong-encoding']));
  }

  it('shows an encoding that the editor hides', () => {
    for (const encoding of ['utf16le', 'windows1252'])
      assert.deepEqual(summarizeDiagnostics(getDiagnostics(RULES, 'robots.txt', { encoding })), [
        'error wrong-encoding',
      ]);
    assert.deepEqual(
      getDiagnostics('User-agent: *\nDisallow: /a\n', 'robots.txt', { encoding: 'windows1252' }),
      [],
    );
  });

  it('must have a name that crawlers ask for, or that of a variant', () => {
    for (const path of ['Robots.txt', 'a/robot.txt', 'C:\\site\\ROBOTS.TXT', 'robots.txt.txt'])
      assert.deepEqual(summarizeDiagnostics(check(RULES, { path })), ['error wrong-file-name'], path);
    for (const path of ['robots.staging.txt', 'robots-dev.txt', '_robots.txt'])
      assertNoDiagnostics(RULES, path);
  });

  it('gives the same findings with any line end, and with a byte order mark', () => {
    const text = 'Disallow: a\nUser-agent: *\nDisalow: /b\n';
    for (const variant of [`\uFEFF${text}`, text.replaceAll('\n', '\r\n'), text.replaceAll('\n', '\r')])
      assert.deepEqual(check(variant), check(text));
  });

  it('gets one finding past the size limit, whatever is left of the line there', () => {
    const start = 'User-agent: *\nDisallow: /ab\n';
    const text = `${start}#${'-'.repeat(512_000 - start.length - 14)}\nDisallow: /abc\n`;
    assert.deepEqual(summarizeDiagnostics(check(text)), ['error file-too-large']);
  });

  it('keeps the most severe findings of a check when it truncates them', () => {
    const diagnostics = getDiagnostics(`User-agent: *\n${'Sitemap:\n'.repeat(150)}Sitemap: a\n`);
    assert.deepEqual([diagnostics.length, diagnostics.at(-1).severity], [100, 'error']);
  });

  it('truncates the findings of one check, and gives the count of the rest', () => {
    const findings = check(wrapInGroup('Disallow: a\n'.repeat(350)));
    assert.equal(findings.length, 100);
    assert.match(findings.at(-1).message, /not shown: 250\.$/);
  });
});

describe('the literal text of a template, in the library', () => {
  for (const [path, text] of [
    ['robots.txt', '---\nlayout: null\n---\nUser-agent: *\nSitemap: {{ site.url }}/sitemap.xml\n'],
    ['robots.txt', 'User-agent: *\n{% if staging %}\nDisallow: /\n{% else %}\nDisallow: /a\n{% endif %}\n'],
    ['robots.txt', 'User-agent: *\n{{ range .Pages }}\nDisallow: {{ .RelPermalink }}\n{{ end }}\n'],
    ['robots.txt.erb', '<% if open %>\nUser-agent: *\nDisallow: /<%= path %>/a b\n<% end %>\n'],
    ['robots.txt.php', '<?php header("Content-Type: text/plain"); ?>\nUser-agent: *\nSitemap: <?= $url ?>\n'],
    [
      'robots.txt.liquid',
      '{% for group in robots.default_groups %}\n{{- group.user_agent }}\nDisallow: /a\n{% endfor %}\n',
    ],
  ]) {
    it(`raises nothing on ${JSON.stringify(text.slice(0, 50))}`, () =>
      assert.deepEqual(check(text, { path }), []));
  }

  it('still has its literal lines checked', () =>
    assert.partialDeepStrictEqual(check('{% if a %}\nUser-agent: *\nDisllow: {{ path }}\n{% endif %}\n'), [
      { code: 'misspelt-field', line: 3 },
    ]));
});

describe('a check', () => {
  it('is disabled for a line or a file by a comment', () => {
    assertNoDiagnostics(wrapInGroup('Disallow: a # old robots-txt-ignore stray-text, missing-slash'));
    assertNoDiagnostics(wrapInGroup('Disallow: a\nDisallow: b\n# robots-txt-ignore-file missing-slash'));
    assertFinding(
      wrapInGroup('Disallow: a # robots-txt-ignore missing-slash\nDisallow: ⟦b⟧'),
      'error missing-slash',
    );
    assertNoDiagnostics(
      '<meta name="robots" content="noodp"> <!-- robots-txt-ignore retired-directive -->',
      'a.html',
    );
  });

  it('is disabled by the configuration, which also declares fields and excludes files', async () => {
    const files = { 'robots.txt': wrapInGroup('Host: a\nX-Team: search'), 'old/robots.txt': 'nonsense' };
    assert.equal((await checkProject(files)).length, 3);
    const config = { checks: { 'dead-field': 'off' }, extraFields: ['x-team'], exclude: ['old/'] };
    assert.deepEqual(await checkProject({ ...files, 'robots-txt.config.json': JSON.stringify(config) }), []);
  });
});
