import assert from 'node:assert/strict';
import { check } from '../../server/src/index.ts';
import { isAtLeast } from '../../server/src/checks/diagnostic.ts';
import { applyFix, readFixture, getDiagnostics } from '../support/checking.ts';

describe('a file with an error', () => {
  for (const { name, code, text, line, lastLine = line, atLeast, fixed, count } of readFixture('mistakes')) {
    it(name, () => {
      const findings = check(text);
      const index = findings.findIndex(
        (finding) => finding.line >= line && finding.line <= lastLine && isAtLeast(finding.severity, atLeast),
      );
      assert.equal(findings[index]?.code, code);
      if (count !== undefined) assert.equal(findings.length, count);
      if (fixed !== undefined) assert.equal(applyFix(text, getDiagnostics(text)[index]), fixed);
    });
  }
});

describe('a correct file', () => {
  for (const { name, path, text, atMost } of readFixture('quiet')) {
    it(name, () =>
      assert.deepEqual(
        check(text, { path }).filter(({ severity }) => atMost === 'none' || !isAtLeast(atMost, severity)),
        [],
      ),
    );
  }
});
