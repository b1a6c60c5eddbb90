import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { strFromU8, unzipSync } from 'fflate';
import { getVsixPath } from '../../scripts/vscode/programs.ts';
import { commitAll, createTempDirectory } from '../support/directories.ts';

const runProgram = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

const isDevelopmentFile = (path) =>
  /^(?:test|bench|scripts|client|server|common|examples)\/|^\.|\.(?:map|cache)$|config\.m?js|^tsconfig/.test(
    path,
  );

const LIBRARY_CALL = "console.log(parse('User-agent: *\\nDisallow: /a').test('/a', 'Googlebot').line);";

describe('the .vsix', () => {
  it('is under 2 MB, and holds no dev file', async () => {
    assert.ok(statSync(getVsixPath()).size < 2_000_000, `${statSync(getVsixPath()).size} bytes`);
    assert.deepEqual(
      (await listFiles({ packageManager: PackageManager.None })).filter(isDevelopmentFile),
      [],
    );
  });

  it('holds every module that the server imports, and no MCP SDK', () => {
    const files = unzipSync(readFileSync(getVsixPath()));
    const scripts = Object.keys(files).filter((path) => /\.c?js$/.test(path));
    const importedPaths = scripts.flatMap((path) => {
      const code = strFromU8(files[path]);
      assert.ok(!code.includes('notifications/tools/list_changed'), `${path} contains the MCP SDK`);
      return [...code.matchAll(/\brequire\(["`](\.\.?\/[^"`]+\.c?js)["`]/g)].map(([, specifier]) =>
        posix.join(path, '..', specifier),
      );
    });
    assert.ok(importedPaths.some((path) => path.startsWith('extension/dist/server/check-generator-')));
    assert.deepEqual(
      importedPaths.filter((path) => !(path in files)),
      [],
    );
  });
});

describe('the npm package', () => {
  const sources = {
    'npm pack': (directory) =>
      join(directory, runProgram('.', 'npm', 'pack', '--silent', '--pack-destination', directory).trim()),
    'a git URL'() {
      const repository = createTempDirectory();
      const files = runProgram('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard')
        .split('\n')
        .filter(existsSync);
      for (const file of files) cpSync(file, join(repository, file));
      return `git+${pathToFileURL(commitAll(repository))}`;
    },
  };

  for (const [name, source] of Object.entries(sources)) {
    it(`gives the command, the library and its types from ${name}`, () => {
      const cwd = createTempDirectory({
        'package.json': '{}',
        'robots.txt': 'User-agent: *\nDisallow: /a\n',
        'use.cjs': `const { parse } = require('robots-txt-tools'); ${LIBRARY_CALL}`,
        'use.mjs': `import { parse } from 'robots-txt-tools'; ${LIBRARY_CALL}`,
        'use.mts': `import { parse } from 'robots-txt-tools'; ${LIBRARY_CALL}\n// @ts-expect-error\nparse(1);`,
        'use.cts': `import { check, type Finding } from 'robots-txt-tools'; export const found: Finding[] = check('');`,
      });
      runProgram(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', source(cwd));
      assert.match(runProgram(cwd, 'npx', '--no', 'robots-txt', 'test', 'robots.txt', '/b'), /^allowed/);
      cpSync('examples-next', join(cwd, 'next-site'), { recursive: true });
      const { status, stdout } = spawnSync(
        'npx',
        ['--no', 'robots-txt', 'test', 'next-site/app/robots.ts', '/account/'],
        {
          cwd,
          encoding: 'utf8',
        },
      );
      assert.match(stdout, /^blocked .*lib.site\.ts/);
      assert.equal(status, 1);
      for (const file of ['use.cjs', 'use.mjs']) assert.equal(runProgram(cwd, process.execPath, file), '2\n');
      runProgram(
        cwd,
        resolve('node_modules/.bin/tsc'),
        '--noEmit',
        '--strict',
        '--module',
        'nodenext',
        'use.mts',
        'use.cts',
      );
      const files = readdirSync(join(cwd, 'node_modules/robots-txt-tools'), { recursive: true });
      assert.deepEqual(
        files.filter((path) => isDevelopmentFile(path) && !path.startsWith('dist/test-')),
        [],
      );
    });
  }
});
