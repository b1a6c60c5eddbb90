import assert from 'node:assert/strict';
import { isAtLeast } from '../../server/src/checks/diagnostic.ts';
import { readFixture } from '../support/checking.ts';
import { runCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const isSubset = (expected, actual) =>
  expected !== null && typeof expected === 'object'
    ? Object.entries(expected).every(([key, value]) => isSubset(value, actual?.[key]))
    : expected === actual;

const decodeFiles = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path,
      content.base64 ? Buffer.from(content.base64, 'base64') : content,
    ]),
  );

for (const fixtureName of ['sites', 'faults', 'pages', 'generators']) {
  describe(`the projects in fixtures/${fixtureName}.json`, () => {
    for (const { name, files, args = ['check', '.'], ...expected } of readFixture(fixtureName)) {
      it(name, async () => {
        const cwd = createTempDirectory(decodeFiles(files));
        const { code, stdout, stderr } = await runCommand([...args, '--format', 'json'], { cwd });
        const rows = stdout === '' ? [] : JSON.parse(stdout);
        const output = `Exit code ${code}:\n${stdout}${stderr}`;
        const {
          exitCode = fixtureName === 'generators' ? code : [0, 1],
          file,
          line,
          lastLine = line,
          atLeast,
          atMost,
          absentCodes = [],
        } = expected;
        const isExpectedFinding = (row) =>
          row.file === file && row.line >= line && row.line <= lastLine && isAtLeast(row.severity, atLeast);
        const isExcessive = (row) => atMost === 'none' || (atMost && !isAtLeast(atMost, row.severity));

        assert.ok([exitCode].flat().includes(code), output);
        if (expected.rowCount !== undefined) assert.equal(rows.length, expected.rowCount, output);
        for (const row of expected.rows ?? [])
          assert.ok(
            rows.some((actual) => isSubset(row, actual)),
            output,
          );
        if (file) assert.ok(rows.some(isExpectedFinding), output);
        assert.ok(!rows.some((row) => isExcessive(row) || absentCodes.includes(row.code)), output);
      });
    }
  });
}
