import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHandler } from '../support/scripts.ts';

const createRange = (length, format) => Array.from({ length }, (_, index) => format(index));
const createRoute = (statements, imports?) => ({ 'route.ts': createHandler(statements, imports) });

/** The files, and the expected reason of the only hole or the expected length of the text. */
const WORST_CASES = {
  'an endless loop': [createRoute('for (;;) {}'), /steps/],
  'an endless loop that allocates': [
    createRoute('const list = []; for (;;) list.push({ list: [{}] });'),
    /steps/,
  ],
  'endless recursion': [
    createRoute('const recurse = () => [1].map(recurse); return recurse();'),
    /levels deep/,
  ],
  'a doubling string': [createRoute(`let text = 'a'; for (;;) text += text;`), /longer than/],
  'a million segments': [
    createRoute(`let text = 'a'; for (let i = 0; i < 20; i++) text += text; return text;`),
    /steps/,
  ],
  'a doubling array': [createRoute('let list = [1]; for (;;) list = [...list, ...list];'), /steps/],
  'an exponential join': [
    createRoute('let list = []; for (let i = 0; i < 30; i++) list = [list, list]; return `${list}`;'),
    /steps|longer than/,
  ],
  'a huge repetition': [createRoute(`return 'a'.repeat(1e12);`), /steps/],
  'a backtracking pattern': [createRoute(`return ('a'.repeat(5000) + 'b').replace(/(a+)+$/, '');`), 5001],
  'a quadratic pattern': [createRoute(`return 'a'.repeat(100000).replace(/a*b|a/g, '');`), /steps/],
  'a large pattern': [createRoute(`for (;;) /(?:[a-z]{30}){30}x/.test('a');`), /steps/],
  'a quadratic search': [
    createRoute(`const text = 'a'.repeat(1000).repeat(500); for (;;) text.includes('a'.repeat(200) + 'b');`),
    /steps/,
  ],
  'forty conditions': [
    createRoute(`return [${createRange(40, (index) => `process.env.A${index} ? 'a' : 'b'`)}].join();`),
    /combinations/,
  ],
  'a loop on a changing condition': [createRoute('while (unknown() === unknown()) {}'), /combinations/],
  'thousands of deferred properties': [
    createRoute(
      `return Object.values({ ${createRange(5000, (index) => `a${index}: process.env.A${index} || ''`)} }).join();`,
    ),
    /steps|combinations/,
  ],
  'deep nesting': [createRoute(`return ${'['.repeat(100_000)}${']'.repeat(100_000)};`), /too deeply/],
  'a long concatenation': [createRoute(`return ${createRange(2000, () => `'a'`).join(' + ')};`), 2000],
  'a long file': [createRoute(`return '${'a'.repeat(600_000)}';`), /longer than/],
  'the densest syntax trees': [
    {
      ...createRoute('return a + b;', `import { a } from './a'; import { b } from './b';`),
      'a.ts': `export const a = 'a'; function unused() { ${'a;'.repeat(250_000)} }`,
      'b.ts': `export const b = 'b'; unknown(() => [${'a,'.repeat(250_000)}]);`,
    },
    2,
  ],
  'a chain of imports': [
    {
      ...createRoute('return value;', `import { value } from './m0';`),
      ...Object.fromEntries(
        createRange(500, (index) => [`m${index}.ts`, `export { value } from './m${index + 1}';`]),
      ),
    },
    /imports exceed/,
  ],
  'a cycle of re-exports': [
    { ...createRoute('return a;', `import { a } from './a';`), 'a.ts': `export { a } from './a';` },
    /levels deep/,
  ],
  'ten thousand rules': [
    createRoute(`let text = ''; for (let i = 0; i < 10000; i++) text += 'Disallow: /a\\n'; return text;`),
    130_000,
  ],
};

const PROGRAM = `
  import { readFileSync } from 'node:fs';
  import { evaluateFiles, getHoleReasons } from ${JSON.stringify(import.meta.resolve('../support/scripts.ts'))};
  const [variant] = await evaluateFiles('next-route', JSON.parse(readFileSync(0, 'utf8')));
  console.log(getHoleReasons(variant).join() || variant.text.length);`;

describe('script generators under a 256 MB heap', () => {
  for (const [name, [files, expected]] of Object.entries(WORST_CASES))
    it(`answers or names a limit for ${name}`, () => {
      const args = ['--max-old-space-size=256', '--stack-size=500', '--input-type=module', '--eval', PROGRAM];
      const { stdout, stderr } = spawnSync(process.execPath, args, {
        input: JSON.stringify(files),
        encoding: 'utf8',
        timeout: 60_000,
      });
      assert.match(
        stdout.trim(),
        expected instanceof RegExp ? expected : new RegExp(`^${expected}$`),
        stdout + stderr.slice(0, 600),
      );
    });
});
