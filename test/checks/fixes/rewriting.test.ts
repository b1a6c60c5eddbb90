import assert from 'node:assert/strict';
import { check, diff, format, parse } from '../../../server/src/index.ts';
import { applyAllFixes } from '../../../server/src/checks/fixes/fix-all.ts';
import { checkSource, fixSource } from '../../../server/src/checks/runner/check-source.ts';
import { createIgnoreFixes } from '../../../server/src/checks/runner/ignore-comments.ts';
import { applyEdits } from '../../../server/src/base/span.ts';
import {
  generateAllPaths,
  CRAWLERS,
  DIALECTS,
  forAll,
  robotsFile,
  rules,
} from '../../support/arbitraries.ts';
import { getDiagnostics, createSource } from '../../support/checking.ts';
import { readCorpus, describeWithPublicData } from '../../support/public-data.ts';

const fixAll = (text, unsafe = false) => fixSource(createSource(text), undefined, unsafe).text;
const getComments = (text) => text.match(/#.*/g)?.map((comment) => comment.trim()) ?? [];
const paths = generateAllPaths(3);

function getVerdicts(text) {
  const robots = parse(text);
  return DIALECTS.flatMap((dialect) =>
    CRAWLERS.map((crawler) =>
      paths.map((path) => +robots.testPath(path, crawler, { dialect }).allowed).join(''),
    ),
  );
}

function assertVerdictPreserving(rewrite, text) {
  const after = rewrite(text);
  const { complete, changes } = diff(parse(text), parse(after));
  assert.deepEqual([complete, changes], [true, []]);
  assert.deepEqual(getVerdicts(after), getVerdicts(text));
  const kept = getComments(after);
  assert.deepEqual(
    getComments(text).filter((comment) => !kept.some((other) => other.endsWith(comment))),
    [],
  );
  assert.ok(kept.length >= getComments(text).length);
  assert.equal(rewrite(after), after);
}

describe('the formatter', () => {
  it('normalizes case and spacing, and keeps the rest', () => {
    const text =
      '\uFEFFuser-agent:*  \r\n\r\n\r\n  DISALLOW :\t/a    # old \r\ndisallow:\nDisalow:/b\n  # note\nallow:/#/x';
    assert.equal(
      format(text),
      '\uFEFFUser-agent: *\r\n\r\n\r\nDisallow: /a    # old\r\nDisallow:\nDisalow:/b\n# note\nAllow: /#/x',
    );
  });

  it('leaves template syntax, front matter and other formats alone', () => {
    assert.equal(
      format('---\nhost:  a\n---\nallow:{{ a }}\nallow:/a\n'),
      '---\nhost:  a\n---\nallow:{{ a }}\nAllow: /a\n',
    );
    assert.equal(format('<html>\n  allow:/a\n'), '<html>\n  allow:/a\n');
  });

  it('leaves a file that it would push past the size limit', () => {
    const text = `user-agent:*\n#${'x'.repeat(512_000 - 14)}`;
    assert.equal(format(text), text);
    assert.equal(format(text.slice(0, -1)).length, 512_000);
  });

  it('changes no verdict, loses no comment, and is idempotent', () =>
    forAll([robotsFile], (text) => assertVerdictPreserving(format, text), 100));
});

describe('fix-all', () => {
  for (const [title, text, expected] of [
    [
      'keeps one of two rules that cover each other',
      'User-agent: *\nDisallow: /a\nDisallow: /a*\n',
      'User-agent: *\nDisallow: /a\n',
    ],
    [
      'keeps the comment of a removed rule',
      'User-agent: *\nDisallow: /a\nDisallow: /a/b # old\n',
      'User-agent: *\nDisallow: /a\n# old\n',
    ],
    [
      'keeps groups apart',
      'User-agent: A\nAllow: /a\nAllow: /b\nUser-agent: B\nDisallow: /\n',
      'User-agent: A\nDisallow:\nUser-agent: B\nDisallow: /\n',
    ],
    [
      'removes a repeated group',
      'User-agent: A\nDisallow: /\n\nUser-agent: A\nDisallow: /\n\nUser-agent: B\nDisallow: /\n',
      'User-agent: A\nDisallow: /\n\nUser-agent: B\nDisallow: /\n',
    ],
    [
      'keeps a rule that only Yandex needs',
      'User-agent: *\nAllow: /a\nDisallow: /a*\n',
      'User-agent: *\nAllow: /a\nDisallow: /a*\n',
    ],
    ...[
      ['rules that a block-all covers', 'Disallow: /admin/\nDisallow: /cart/\nDisallow: /'],
      ['both of two opposite rules', 'Disallow: /private/\nAllow: /private/'],
      ['an exception to an overridden rule', 'Allow: /a/b\nDisallow: /a/\nAllow: /a/'],
      [
        'a rule that a block-all covers for one of its crawlers',
        'User-agent: B\nDisallow: /a/b\nUser-agent: *\nDisallow: /a\nUser-agent: B\nDisallow: /',
      ],
    ].map(([title, lines]) => [`keeps ${title}`, `User-agent: *\n${lines}\n`, `User-agent: *\n${lines}\n`]),
    [
      'leaves what changes crawling',
      'User-agent: *\nDisalow: /a\nDisallow: b\n',
      'User-agent: *\nDisalow: /a\nDisallow: b\n',
    ],
  ]) {
    it(title, () => assert.equal(fixAll(text), expected));
  }

  it('fixes several errors on one line when unsafe fixes are requested', () => {
    assert.equal(
      fixAll('Useragent: * \r\nDisalow: "a b/"\r\nDisallow: https://example.com/\r\n', true),
      'User-agent: * \r\nDisallow: /a%20b/\r\nDisallow: https://example.com/\r\n',
    );
  });

  it('postpones a safe fix while one that changes crawling is pending', () => {
    const createDiagnostic = (code, start, changes) => ({
      code,
      fixes: () => [{ edits: [{ start, end: start + 1, text: '-' }], changes }],
    });
    const checkText = (text) =>
      text === 'ab' ? [createDiagnostic('safe', 0), createDiagnostic('unsafe', 1, 'crawling')] : [];
    assert.deepEqual(applyAllFixes('ab', checkText, true), { text: 'a-', applied: ['unsafe'] });
  });

  it('refuses a file past the size limit', () =>
    assert.throws(() => fixAll(`#${'x'.repeat(512_000)}`), /larger than 500 KiB/));

  it('changes no verdict, loses no comment, and is idempotent', () => {
    forAll([robotsFile], (text) => assertVerdictPreserving(fixAll, text));
    forAll([rules(9)], (lines) => assertVerdictPreserving(fixAll, `User-agent: *\n${lines.join('\n')}\n`));
  });

  it('is made of fixes that are each safe alone, as are ignore comments', () => {
    forAll(
      [robotsFile],
      (text) => {
        for (const diagnostic of getDiagnostics(text)) {
          const safe = (diagnostic.fixes?.() ?? []).filter((fix) => !fix.changes && !fix.manual);
          for (const { edits } of [
            ...safe,
            ...createIgnoreFixes(diagnostic, createSource(text).robotsFile),
          ]) {
            assert.deepEqual(getVerdicts(applyEdits(text, edits)), getVerdicts(text));
          }
        }
      },
      60,
    );
  });
});

describe('an ignore comment', () => {
  it('suppresses one check, on its line or in the file', () => {
    const text = '---\na: b\n---\nUser-agent: *\nDisallow: a # old\nDisallow: b\nHost: c\n';
    const [diagnostic] = checkSource(createSource(text), { now: 0 });
    const [onLine, inFile] = createIgnoreFixes(diagnostic, createSource(text).robotsFile).map(({ edits }) =>
      applyEdits(text, edits),
    );
    assert.deepEqual(
      check(onLine).map(({ line }) => line),
      [6, 7],
    );
    assert.deepEqual(
      check(inFile).map(({ code }) => code),
      ['dead-field'],
    );
  });
});

describeWithPublicData('rewriting real files', () => {
  for (const rewrite of [format, fixAll]) {
    it(`${rewrite.name} changes no verdict, loses no comment, and is idempotent`, () => {
      for (const { text } of readCorpus().filter((file) => !parse(file.text).isTooLarge))
        assertVerdictPreserving(rewrite, text);
    });
  }
});
