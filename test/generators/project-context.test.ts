import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { createHandler, evaluateFiles, getHoleReasons, renderFiles } from '../support/scripts.ts';

const createNuxtConfig = (settings) => ({
  'nuxt.config.ts': `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], robots: { credits: false, disallow: ['/a'] }, ${settings} });`,
});

describe('overrides of the Nuxt configuration', () => {
  const overrides = `$production: { robots: { disallow: ['/b'] } }, $development: { robots: { allow: ['/c'] } }`;
  for (const [settings, expected] of [
    [overrides, 'Disallow: /a\nDisallow: /b'],
    ['site: { indexable: true }, runtimeConfig: { public: { site: { indexable: false } } }', 'Disallow: /'],
    [`runtimeConfig: { site: { env: 'staging' } }`, 'Disallow: /'],
    ['runtimeConfig: { ...load(), public: { site: load() } }', 'Disallow: /a'],
    ['$env: { production: { site: { indexable: false } } }', 'Disallow: /'],
  ])
    it(`merges ${settings}`, async () =>
      assert.deepEqual(await renderFiles('nuxt', createNuxtConfig(settings)), {
        '': `User-agent: *\n${expected}\n`,
      }));

  for (const variables of [{ NUXT_PUBLIC_SITE_ENV: 'staging' }, { NUXT_PUBLIC_SITE_INDEXABLE: 'false' }])
    it(`closes the site for ${JSON.stringify(variables)}`, async () =>
      assert.deepEqual(await renderFiles('nuxt', createNuxtConfig(''), { variables }), {
        '': 'User-agent: *\nDisallow: /\n',
      }));

  const hook = `export default defineNitroPlugin((app) => app.hooks.hook('robots:robots-txt', edit));`;
  // prettier-ignore
  for (const [title, settings, files, expected] of [
    ['a server plugin', '', { 'server/plugins/seo/a.ts': hook }, /hook `robots:robots-txt`/],
    ['a plugin of a layer', `extends: './base'`, { 'base/server/plugins/a.ts': hook }, /hook/],
    ['an automatic layer', '', { 'layers/a/nuxt.config.ts': 'export default { site: { indexable: false } }' }, /layer/],
    ['a layer that is a package', `extends: ['theme']`, {}, /layer/],
    ['unrelated layers and plugins', `extends: ['./base']`, { 'base/nuxt.config.ts': 'export default { css: [] }', 'server/plugins/a.ts': '' }, /^$/],
  ])
    it(title, async () => {
      const [variant] = await evaluateFiles('nuxt', { ...createNuxtConfig(settings), ...files });
      assert.match(getHoleReasons(variant).join(), expected);
    });
});

const ROUTE = 'apps/web/src/routes/robots.txt/+server.ts';

describe('imports', () => {
  const data = `export const text = 'found';`;
  const createApp = (name, config) => ({
    'apps/web/package.json': '{}',
    [`apps/web/${name}.config.js`]: `export default ${config}`,
    'apps/web/src/data/a.ts': data,
  });
  const createMonorepo = (
    version,
    manifest,
    rootFiles = { 'package.json': '{ "workspaces": ["apps/*", "packages/*"] }' },
  ) => ({
    ...rootFiles,
    'apps/web/package.json': JSON.stringify({ dependencies: { '@repo/seo': version } }),
    'packages/seo/package.json': JSON.stringify({ name: '@repo/seo', ...manifest }),
    'packages/seo/src/a.ts': data,
  });
  // prettier-ignore
  for (const [title, specifier, files, expected = 'found'] of [
    ['kit.alias', '$data/a', createApp('svelte', `{ kit: { alias: { $data: 'src/data' } } }`)],
    ['a Vite alias', '@/a', createApp('vite', `defineConfig(() => ({ resolve: { alias: { '@': path.resolve(__dirname, 'src', 'data') } } }))`)],
    ['a list of Vite aliases', '@/a', createApp('vite', `{ resolve: { alias: [{ find: '@', replacement: fileURLToPath(new URL('./src/data', import.meta.url)) }] } }`)],
    ['no alias for tests', '@/a', createApp('vite', `{ test: { alias: { '@': './src/data' } } }`), '{{text}}'],
    ['no conditional alias', '@/a', createApp('vite', `{ resolve: isMock ? { alias: { '@': './src/data' } } : {} }`), '{{text}}'],
    ['a workspace package', '@repo/seo', createMonorepo('*', { main: 'src/a.ts' })],
    ['the exports of a pnpm package', '@repo/seo/a', createMonorepo('workspace:*', { exports: { './*': { import: { default: './src/*.ts' } } } }, { 'pnpm-workspace.yaml': `packages:\r\n  - 'packages/*'\r\n` })],
    ['no package from the registry', '@repo/seo', createMonorepo('1.0.0', { main: 'src/a.ts' }), '{{text}}'],
  ])
    it(title, async () => {
      const handler = createHandler('return text;', `import { text } from '${specifier}';`);
      assert.deepEqual(await renderFiles('sveltekit', { [ROUTE]: handler, ...files }), { '': expected });
    });
});

describe('Map, Set and JSON.parse', () => {
  const render = async (statements) =>
    Object.values(await renderFiles('sveltekit', { [ROUTE]: createHandler(statements) }));
  const map = `const m = new Map([['a', [1]], ['b', [2]], ['a', [3]]]); let s = '';`;
  for (const statements of [
    `${map} m.set('c', [4]).set('b', [5]); for (const [k, v] of m) s += k + v; return s + m.size;`,
    `${map} m.get('a').push(7); m.forEach((v, k) => { s += k + v; }); return s + m.has('z') + m.get('z');`,
    `${map} return [...m.keys(), ...m.values(), Array.from(m.entries()), Object.fromEntries(m).b].join();`,
    `return [...new Set(['a', 'b', 'a']).values()].join();`,
    `const { a, b } = JSON.parse('{"a": ["x", 1], "b": null}'); return a.join() + b;`,
    `try { return JSON.parse('{'); } catch { return 'invalid'; }`,
  ])
    it(`agree with Node: ${statements}`, async () =>
      assert.deepEqual(await render(statements), [runInNewContext(`(() => { ${statements} })()`)]));

  for (const change of [
    `m.delete('a')`,
    'load(m)',
    `m.set(load(), [1])`,
    `load(m.get('a'))`,
    `for (const x of load()) m.get('a').push(x)`,
    `for (const x of load()) m.set('a', x)`,
  ])
    it(`a map is unknown after ${change}`, async () =>
      assert.match((await render(`${map} ${change}; return String(m.get('a'));`))[0], /\{\{/));
});
