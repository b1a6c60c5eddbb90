import assert from 'node:assert/strict';
import { evaluateScriptGenerator } from '../../../server/src/generators/frameworks/index.ts';
import { findSourceSpan } from '../../../server/src/generators/mapped-text.ts';
import { evaluateCalls, evaluateExport } from '../../../server/src/generators/script/index.ts';
import {
  ROOT_URI,
  createGeneratorContext,
  createHandler,
  evaluateFiles,
  getHoleReasons,
  renderFiles,
} from '../../support/scripts.ts';

const renderHandler = (statements, imports?, files?, environment?) =>
  renderFiles('next-route', { 'app/route.ts': createHandler(statements, imports), ...files }, environment);

const maskHoles = (variants) => Object.values(variants).map((text) => text.replace(/\{\{.*?\}\}/g, '?'));

describe('script evaluation', () => {
  describe('imports', () => {
    const lib = `export const PATH = '/a';`;
    const cases = {
      'a relative file': [`import { PATH } from '../lib';`, { 'lib.ts': lib }],
      'an index file': [`import { PATH } from '../lib';`, { 'lib/index.js': lib }],
      'a source by the name of its output': [`import { PATH } from '../lib.js';`, { 'lib.ts': lib }],
      'a namespace': [`import * as all from '../lib'; const { PATH } = all;`, { 'lib.ts': lib }],
      'a barrel file with a cycle': [
        `import { PATH } from '../barrel';`,
        {
          'barrel.ts': `export * from './other'; export * from './lib';`,
          'other.ts': `export * from './barrel';`,
          'lib.ts': lib,
        },
      ],
      'a renamed default export': [
        `import { PATH } from '../barrel';`,
        { 'barrel.ts': `export { default as PATH } from './lib';`, 'lib.ts': `export default '/a';` },
      ],
      JSON: [
        `import data from '../data.json' with { type: 'json' }; const PATH = data.paths[0];`,
        { 'data.json': '{ "paths": ["/a"] }' },
      ],
      CommonJS: [`const { PATH } = require('../lib');`, { 'lib.js': `exports.PATH = '/a';` }],
      'a raw text file': [`import PATH from '../path.txt?raw';`, { 'path.txt': '/a' }],
      'a dynamic import': [`const { PATH } = await import('../lib');`, { 'lib.ts': lib }],
      'a string enum': [
        `import { Route } from '../lib'; const PATH = Route.A;`,
        { 'lib.ts': `export enum Route { A = '/a' }` },
      ],
      'inherited tsconfig paths': [
        `import { PATH } from '@/lib';`,
        {
          'tsconfig.json': '{ "extends": "./config/base", /* comment */ }',
          'config/base.json': '{ "compilerOptions": { "paths": { "@/*": ["../src/*"] } } }',
          'src/lib.ts': lib,
        },
      ],
      baseUrl: [
        `import { PATH } from 'lib';`,
        { 'jsconfig.json': '{ "compilerOptions": { "baseUrl": "src" } }', 'src/lib.js': lib },
      ],
      'package.json imports': [
        `import { PATH } from '#lib/paths';`,
        { 'package.json': '{ "imports": { "#lib/*": "./src/*.ts" } }', 'src/paths.ts': lib },
      ],
      'a side effect in another module': [
        `import '../register'; import { paths } from '../lib'; const PATH = paths[0];`,
        {
          'register.ts': `import { paths } from './lib'; paths.push('/a');`,
          'lib.ts': 'export const paths = [];',
        },
      ],
      'a file with a byte order mark and CRLF': [
        `import { PATH } from '../lib';`,
        { 'lib.ts': `\uFEFF// comment\r\n${lib}\r\n` },
      ],
    };
    for (const [name, [imports, files]] of Object.entries(cases))
      it(`follows ${name}`, async () => {
        assert.deepEqual(await renderHandler('return PATH;', imports, files), { '': '/a' });
      });

    it('reads no file that the text does not depend on', async () => {
      const context = createGeneratorContext({
        'route.ts': createHandler(
          'return config.path;',
          `import { config } from './config'; import { unused } from './unused';`,
        ),
        'config.ts': `import { connect } from './database'; import { Icon } from './icon';
          export const client = await connect('url');
          export const config = { path: '/a', icon: Icon, menu: [{ icon: Icon }] };`,
        'database.ts': 'syntax error',
        'icon.tsx': 'syntax error',
        'unused.ts': 'syntax error',
      });
      const [variant] = await evaluateScriptGenerator('next-route', context);
      assert.equal(variant.text, '/a');
      assert.deepEqual(
        [...context.dependencies].filter((uri) => /database|icon|unused/.test(uri)),
        [],
      );
    });

    it('maps a value to the imported file', async () => {
      const [variant] = await evaluateFiles('next-route', {
        'route.ts': createHandler('return `Disallow: ${PATH.trim()}\\n`;', `import { PATH } from './lib';`),
        'lib.ts': `export const PATH = ' /a ';`,
      });
      assert.deepEqual(findSourceSpan(variant, { start: 0, end: 12 }), {
        uri: `${ROOT_URI}lib.ts`,
        start: 22,
        end: 24,
      });
    });

    for (const [imports, files, reason] of [
      [`import { PATH } from './gone';`, {}, /`\.\/gone` was not found/],
      [`import { PATH } from 'package';`, {}, /comes from `package`/],
      [`import { PATH } from './lib';`, { 'lib.ts': 'export const OTHER = 1;' }, /has no export `PATH`/],
      [`import { PATH } from './lib';`, { 'lib.ts': 'export const = ;' }, /`lib\.ts` has a syntax error/],
      [`import { PATH } from '../outside';`, {}, /was not found/],
    ])
      it(`names the cause ${reason}`, async () => {
        const [variant] = await evaluateFiles('next-route', {
          'route.ts': createHandler('return PATH;', imports),
          ...files,
        });
        assert.match(getHoleReasons(variant).join(), reason);
      });
  });

  describe('holes', () => {
    for (const [statements, expected] of [
      [`return ({}).constructor.constructor('return process')();`, '?'],
      [`return [].map.constructor + ({}).__proto__ + globalThis.process;`, '?'],
      [`return eval('"/a"');`, '?'],
      [`return '/a'.replace(/(?<=a)/, 'b');`, '?'],
      [`const list = ['/a']; unknown(list); return list.join();`, '?'],
      [`const list = ['/a']; console.log(list); JSON.stringify(list); return list.join();`, '/a'],
      [`const list = ['/a']; unknown((page) => list.includes(page)); return list.join();`, '/a'],
      [
        `const list = ['/a']; for (const path of unknown()) list.push(path); list.push('/b'); return list.join();`,
        '/a,?,/b',
      ],
      [`let text = 'a\\n'; for (const path of unknown()) text += path; return text;`, 'a\n?\n'],
      [`let path = '/a'; while (unknown()) path = '/b'; return path;`, '?'],
      [`return { path: '/a', ...unknown() }.path;`, '?'],
      [`return { ...unknown(), path: '/a' }.path;`, '/a'],
      [`const list = []; [1].forEach(async () => { await 0; list.push('/a'); }); return list.join();`, '?'],
      [`const list = ['/a']; class Changer { static { list.pop(); } } return list.join();`, '?'],
      [`const url = new URL('https://example.com/'); url.searchParams.set('a', 'b'); return url.href;`, '?'],
      ['return `\n  a\n  ${unknown()}/b\n`.replace(/^ +/gm, "").trim();', 'a\n?/b'],
      ['return `  a\n  ${unknown()}`.split("\\n").map((line) => line.trim()).join("|");', 'a|?'],
      ['return `${unknown()}/a`.replace("/", "-");', '?'],
      ['return `a\nHost: ${unknown()}\nb`.replace(/Host: .*\\n/, "");', 'a\nb'],
      ['return `a\nHost: ${unknown()}\nb`.replace(/Host: [^/]*/, "");', '?'],
      ['return `a\nHost: ${process.env.URL}\nb`.replace(`Host: ${process.env.URL}\n`, "");', 'a\nb'],
      ['return `a\nHost: b\n`.replace(`Host: ${process.env.URL}\n`, "");', '?'],
    ])
      it(statements, async () => {
        assert.deepEqual(maskHoles(await renderHandler(statements)), [expected]);
      });

    it('taints an imported array that an imported function hands to a package', async () => {
      const variants = await renderHandler(
        'return paths.join();',
        `import { paths } from '../lib'; import { extend } from '../extend'; const result = extend();`,
        {
          'lib.ts': `import { fill } from 'package'; export const paths = ['/a']; export const filled = fill(paths);`,
          'extend.ts': 'export const extend = () => 1;',
        },
      );
      assert.deepEqual(maskHoles(variants), ['?']);
    });
  });

  describe('variants', () => {
    it('decides one variable consistently', async () => {
      const statements = `const { STAGE } = process.env; return (STAGE === 'a' ? 'A' : '') + (STAGE === 'b' ? 'B' : '') + (STAGE === 'a' ? STAGE : '');`;
      assert.deepEqual(await renderHandler(statements), {
        'STAGE == "a"': 'Aa',
        'STAGE == "b"': 'B',
        'STAGE != "a" && STAGE != "b"': '',
      });
    });

    it('adds none for conditions that the text does not depend on', async () => {
      const settings = Array.from(
        { length: 40 },
        (_, index) => `key${index}: process.env.KEY_${index} || 'default'`,
      );
      const variants = await renderHandler(
        `if (process.env.DEBUG) console.log(1); return config.path;`,
        `const config = { ${settings}, path: '/a' };`,
      );
      assert.deepEqual(variants, { '': '/a' });
    });

    it('takes production values, --env, or every value', async () => {
      const render = (environment) =>
        renderHandler(
          `return process.env.NEXT_PUBLIC_VERCEL_ENV?.startsWith('prod') ? 'P' : 'N';`,
          '',
          {},
          environment,
        );
      assert.deepEqual(await render({}), { '': 'P' });
      assert.deepEqual(await render({ variables: { VERCEL_ENV: 'preview' } }), { '': 'N' });
      assert.equal((await render({ scope: 'all' }))['VERCEL_ENV == "production"'], 'P');
    });

    it('has one for a catch clause that unknown code can reach', async () => {
      assert.deepEqual(await renderHandler(`try { await ping(); return 'up'; } catch { return 'down'; }`), {
        '!(ping() throws)': 'up',
        'ping() throws': 'down',
      });
    });

    it('has none for a guard against a missing variable, but a hole for any other exception', async () => {
      assert.deepEqual(await renderHandler(`if (!process.env.URL) throw new Error(); return '/a';`), {
        URL: '/a',
      });
      assert.deepEqual(
        maskHoles(await renderHandler(`if (process.env.MODE === 'a') throw new Error(); return '/a';`)),
        ['?', '/a'],
      );
    });
  });

  describe('values for page directives', () => {
    it('selects a property of an export, and calls functions on the way', async () => {
      const text = `export async function generateMetadata({ params }) { return { title: await load(params), robots: { index: false } }; }`;
      const context = createGeneratorContext({ 'page.tsx': text });
      const [{ result }] = await evaluateExport(context, 'generateMetadata', ['robots']);
      const { value, source } = result.properties.get('index');
      assert.deepEqual([value, text.slice(source.start, source.end)], [false, 'false']);
      assert.equal((await evaluateExport(context, 'metadata', ['robots']))[0].result.kind, 'absent');
    });

    it('collects the arguments of top-level calls', async () => {
      const context = createGeneratorContext({
        'page.vue': `const robots = 'noindex'; useSeoMeta({ title: t('a'), robots });`,
      });
      const [{ result }] = await evaluateCalls(context, 'useSeoMeta', ['robots']);
      assert.deepEqual(
        result.map(({ text }) => text),
        ['noindex'],
      );
    });
  });
});
