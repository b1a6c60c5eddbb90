import assert from 'node:assert/strict';
import cases from '../fixtures/logs.json' with { type: 'json' };
import { runCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const isSubset = (expected, actual) =>
  typeof expected === 'object' && expected !== null
    ? Object.entries(expected).every(([key, value]) => isSubset(value, actual?.[key]))
    : expected === actual;

describe('access log fixtures', () => {
  for (const { name, files, args, exitCode, rows, rowCount } of cases) {
    it(name, async () => {
      const contents = Object.entries(files).map(([path, content]) => [
        path,
        typeof content === 'string' ? content : Buffer.from(content.base64, 'base64'),
      ]);
      const cwd = createTempDirectory(Object.fromEntries(contents));
      const { stdout, stderr, code } = await runCommand([...args, '--format', 'json'], { cwd });
      assert.ok([exitCode].flat().includes(code), `Exit code ${code}: ${stderr}`);
      assert.doesNotMatch(stdout + stderr, /192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8/);
      if (!rows) return;
      const actualRows = JSON.parse(stdout);
      for (const row of rows)
        assert.ok(
          actualRows.some((actual) => isSubset(row, actual)),
          `${JSON.stringify(row)} is not in ${stdout}`,
        );
      assert.equal(actualRows.length, rowCount ?? actualRows.length);
    });
  }
});
