import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { applyEdits } from '../../../server/src/base/span.ts';
import { getFastCheckParameters } from '../../support/arbitraries.ts';
import { getDiagnostics } from '../../support/checking.ts';
import { createPage } from '../../support/directories.ts';
import { getIndexable } from '../../support/indexing.ts';

const COMMON_PIECES = [
  'X-Robots-Tag',
  'noindex',
  ' ',
  '\n',
  '\r\n',
  '"',
  "'",
  '#',
  ',',
  '\\',
  '*',
  '(',
  '[',
  '/',
  ':',
  '\uD800',
];
const JSON_RULE_END = '","headers":[{"key":"X-Robots-Tag","value":"noindex"}]}';

/** By path: the text before and after the random part, and the pieces of that part. */
// prettier-ignore
const SYNTAXES = {
  'site.conf': ['add_header A b;', '', 'add_header X-Robots-Tag ', 'server {', 'location ~ ', 'location ', 'if ', '{', '}', ';', ' always', '='],
  'public/.htaccess': ['', '', 'Header set X-Robots-Tag ', 'Header unset ', ' always', '\n<Files ', '\n<LocationMatch ', '>\n', '\n</Files>', ' env=a', ';'],
  'public/_headers': ['', '', '\n/*', '\nhttps://', '\n  X-Robots-Tag: ', '\n! ', ':name', '%'],
  'netlify.toml': ['', '', '[[headers]]\n', 'for = "/*"\n', 'values.X-Robots-Tag = ', '"noindex"\n', 'headers = ', '1', ']', '{', '}', '"""'],
  'vercel.json': ['{"headers":[{"source":"/', `${JSON_RULE_END}]}`, ':a', '(?!', ')', '.*', '{', '}', '?', '+'],
  'firebase.json': ['{"hosting":{"headers":[{"source":"', `${JSON_RULE_END}]}}`, '**', '!', '@(', ')', '{', '}', '|', ']', '..'],
};

describe('any text in a header configuration', () => {
  for (const [path, [prefix, suffix, ...pieces]] of Object.entries(SYNTAXES)) {
    const texts = fc
      .array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...COMMON_PIECES)), { maxLength: 30 })
      .map((parts) => prefix + parts.join('') + suffix);

    it(`gives findings within ${path}, and an indexing state`, () =>
      fc.assert(
        fc.asyncProperty(texts, async (text) => {
          for (const { span, fixes } of getDiagnostics(text, path)) {
            assert.ok(span.start >= 0 && span.start <= span.end && span.end <= text.length);
            for (const { edits } of fixes?.() ?? []) assert.notEqual(applyEdits(text, edits), text);
          }
          const files = { 'public/robots.txt': '', 'public/a.html': createPage(), [path]: text };
          assert.notEqual((await getIndexable(files, 'public/robots.txt', ['/a']))['/a'], undefined);
        }),
        getFastCheckParameters(100),
      ));
  }
});
