import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { toEnglish } from '../../../server/src/base/message.ts';
import { applyEdits } from '../../../server/src/base/span.ts';
import { ShownDiagnostics } from '../../../server/src/lsp/shown-diagnostics.ts';
import { checkDocument } from '../../../server/src/service/check/check-document.ts';
import { checkEditedLines } from '../../../server/src/service/language/check-edited-lines.ts';
import { toLspDiagnostic } from '../../../server/src/service/language/lsp-diagnostic.ts';
import { getChecks } from '../../../server/src/checks/registry.ts';
import { forAll } from '../../support/arbitraries.ts';
import { createSource } from '../../support/checking.ts';

const FEATURES = { translate: toEnglish };
const LINE_CHECK_IDS = getChecks('line').map(({ id }) => id);

const checkFully = (source) =>
  checkDocument(source, undefined, 0)
    .getLocalDiagnostics()
    .map((diagnostic) => toLspDiagnostic(diagnostic, source, FEATURES));

const getLineFindings = (diagnostics) =>
  diagnostics.filter(({ code }) => LINE_CHECK_IDS.includes(code)).map(({ code, range }) => ({ code, range }));

describe('the check of the edited lines', () => {
  it('leaves the line diagnostics that a full check gives, after any two edits', () => {
    const pieces = [
      'Disallow: /a\n',
      'Disallow: b\n',
      'Disalow: /c\n',
      'Allow: /d e\n',
      'Allow: ',
      '/',
      ' ',
      '#',
      '\n',
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
    const edit = fc.record({ offset: fc.nat(), length: fc.nat(20), text });
    const header = 'User-agent: *\n';
    forAll([text, edit, edit], (body, ...edits) => {
      let source = createSource(header + body);
      const shown = new ShownDiagnostics(source.uri, source.uri);
      shown.items = checkFully(source);
      for (const { offset, length, text: inserted } of edits) {
        const start = header.length + (offset % (source.text.length - header.length + 1));
        const span = { start, end: Math.min(start + length, source.text.length) };
        shown.applyChange({ range: source.getRange(span), text: inserted });
        source = source.withText(applyEdits(source.text, [{ ...span, text: inserted }]));
      }
      const result = checkEditedLines(source, shown.items, shown.takeEditedRange(), undefined, FEATURES);
      assert.deepEqual(getLineFindings(result), getLineFindings(checkFully(source)));
    });
  });
});
