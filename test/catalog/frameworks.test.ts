import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { frameworks } from '../../server/src/catalog/frameworks.ts';

describe('docs/whole-site.md', () => {
  const rows = readFileSync('docs/whole-site.md', 'utf8')
    .split('## Frameworks')[1]
    .split('\n')
    .map((line) => line.split('|').slice(1));

  for (const { name, staticDirectory, outputDirectories = [] } of frameworks)
    it(`has the directories of ${name}`, () => {
      const [, staticCell, outputCell] =
        rows.find(([cell]) => cell?.includes(name)) ?? assert.fail('No row.');
      assert.ok(
        staticCell.includes(
          staticDirectory ? `\`${staticDirectory}\`` : staticDirectory === '' ? 'root' : 'None',
        ),
      );
      assert.ok(outputCell.includes(outputDirectories[0] ?? ''));
    });
});
