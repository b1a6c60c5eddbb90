import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { getPathSuggestions } from '../../../server/src/service/language/complete-site.ts';
import { checkProject, createTestService, ROOT } from '../../support/checking.ts';
import { createDisallowRobots } from '../../support/directories.ts';
import { getIndexable, testProjectUrls } from '../../support/indexing.ts';

const ROBOTS = 'public/robots.txt';
const createApp = (name, robots = ROBOTS) => ({
  'package.json': JSON.stringify({ dependencies: { [name]: '*' } }),
  [robots]: createDisallowRobots('/private'),
});
const [NEXT, ASTRO, NUXT] = ['next', 'astro', 'nuxt'].map((name) => createApp(name));
const SVELTE = createApp('@sveltejs/kit', 'static/robots.txt');

const META = '<meta name="robots" content="noindex" />';
const createMetadata = (robots) => `export const metadata = {\n  robots: ${robots},\n};\n`;
const NOINDEX = createMetadata('{ index: false }');
const createVue = (script) =>
  `<template><p>a</p></template>\n<script setup lang="ts">\n${script}\n</script>\n`;
const VUE_NOINDEX = createVue('useSeoMeta({ robots: "noindex" })');
const createModuleConfig = (settings) =>
  `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'],\n${settings} });`;
const createNextConfig = (rule) =>
  `const config = {\n  async headers() {\n    return [{ ${rule}, headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }];\n  },\n};\nexport default config;\n`;

/** Each row is `[title, files, expected indexable by URL]`. Undefined stands for no page. */
function defineRouteTests(title, app, rows) {
  const robots = Object.keys(app)[1];
  describe(title, () => {
    for (const [rowTitle, files, expected] of rows)
      it(rowTitle, async () =>
        assert.deepEqual(await getIndexable({ ...app, ...files }, robots, Object.keys(expected)), expected),
      );
  });
}

// prettier-ignore
defineRouteTests('the app router of Next.js', NEXT, [
  ['groups add no segment, and private directories have no route',
    { 'src/app/(shop)/über/page.tsx': NOINDEX, 'src/app/_a/page.tsx': '', 'src/app/@modal/b/page.tsx': '', 'src/app/page.tsx': '' },
    { '/über': false, '/über/?a': false, '/': true, '/_a': undefined, '/b': undefined }],
  ['a static segment precedes a parameter, and that a catch-all',
    { 'app/a/new/page.tsx': '', 'app/a/[id]/page.tsx': NOINDEX, 'app/a/[...rest]/page.tsx': '', 'app/b/[[...rest]]/page.tsx': NOINDEX },
    { '/a/new': true, '/a/1': false, '/a/1/2': true, '/a': undefined, '/b': false, '/b/1/2': false, '/a/logo.png': undefined }],
  ['a template wraps its pages as a layout does',
    { 'app/a/template.tsx': `export default ({ children }) => <>${META}{children}</>;`, 'app/a/b/page.tsx': '', 'app/page.tsx': '' },
    { '/a/b': false, '/': true }],
  ['a page with more imports than the limit is unknown',
    { 'app/a/page.tsx': 'import A from "./a";\n'.repeat(501), 'app/b/page.tsx': 'import A from "./a";\n'.repeat(500) },
    { '/a': null, '/b': true }],
  ['the nearest robots key replaces the inherited one',
    { 'app/a/layout.tsx': createMetadata('{ googleBot: { index: false } }'), 'app/a/page.tsx': 'export const metadata = { title: "a" };',
      'app/a/b/page.tsx': createMetadata('{ follow: false }'), 'app/a/c/page.tsx': createMetadata('undefined') },
    { '/a': false, '/a/b': true, '/a/c': true }],
  ['a string is written as it is, and an unknown key is not',
    { 'app/a/page.tsx': createMetadata('"none"'), 'app/b/page.tsx': createMetadata('{ noindex: true }'),
      'app/c/page.tsx': 'export const metadata = { other: { robots: "noindex" } };' },
    { '/a': false, '/b': true, '/c': false }],
  ['an imported helper is evaluated',
    { 'lib/seo.ts': 'export const create = ({ isHidden = false }) => ({ ...(isHidden && { robots: { index: false } }) });',
      'app/a/page.tsx': 'import { create } from "../../lib/seo";\nexport const metadata = create({ isHidden: true });',
      'app/b/page.tsx': 'import { create } from "../../lib/seo";\nexport const metadata = create({});' },
    { '/a': false, '/b': true }],
  ['generateMetadata is known where its branches agree',
    { 'app/a/page.tsx': 'export async function generateMetadata({ params }) { const post = await load(params); return { title: post.title, robots: { index: false } }; }',
      'app/b/page.tsx': 'export async function generateMetadata() { if (!(await load())) return { robots: { index: false } }; return {}; }',
      'app/c/page.tsx': 'export const generateMetadata = async () => (await load()).seo;' },
    { '/a': false, '/b': null, '/c': null }],
  ['well-known variables have their production values',
    { 'app/layout.tsx': createMetadata('{ index: process.env.VERCEL_ENV === "production" }'), 'app/page.tsx': '',
      'app/a/page.tsx': createMetadata('{ index: process.env.INDEXING === "on" }') },
    { '/': true, '/a': null }],
  ['a branch that throws serves no page',
    { 'app/page.tsx': 'export async function generateMetadata() { if (!(await load())) throw new Error(); return { robots: "noindex" }; }' }, { '/': false }],
  ['a curried plugin keeps headers()',
    { 'next.config.js': createNextConfig('source: "/"').replace('default config', 'default require("a")()(config)'), 'app/page.tsx': '' }, { '/': false }],
  ['a syntax error is unknown', { 'app/page.tsx': createMetadata('{') }, { '/': null }],
  ['basePath moves every route', { 'next.config.js': 'module.exports = { basePath: "/shop" };', 'app/a/page.tsx': NOINDEX },
    { '/shop/a': false, '/a': undefined }],
  ['headers() matches with and without a final slash',
    { 'next.config.ts': createNextConfig('source: "/a/:path*"'), 'app/a/page.tsx': '', 'app/page.tsx': '' }, { '/a': false, '/a/': false, '/': true }],
  ['a request condition in headers() is unknown',
    { 'next.config.mjs': createNextConfig('source: "/:path*", has: [{ type: "cookie", key: "a" }]'), 'app/page.tsx': '' }, { '/': null }],
  ['computed headers that mention no X-Robots-Tag change nothing',
    { 'next.config.js': 'module.exports = { headers: () => require("next-safe")() };', 'app/page.tsx': '' }, { '/': true }],
  ['a middleware that mentions the header is unknown',
    { 'middleware.ts': 'response.headers.set("X-Robots-Tag", "noindex");', 'app/page.tsx': '' }, { '/': null }],
]);

// prettier-ignore
defineRouteTests('the pages router of Next.js', NEXT, [
  ['a meta element counts if the page always renders it',
    { 'pages/a/index.tsx': `const A = () => <Layout><Head>${META}</Head></Layout>;\nexport default withAuth(A);`,
      'pages/b.jsx': `export default function B({ isDraft }) { return <Head>{isDraft && ${META}}</Head>; }`,
      'pages/c.js': `export default function C({ a }) { if (a) return null; return <Head>${META}</Head>; }`,
      'pages/api/d.ts': '' },
    { '/a': false, '/b': null, '/c': null, '/api/d': undefined }],
  ['a page replaces the tag of _app',
    { 'pages/_app.tsx': `export default () => <Head>${META}</Head>;`, 'pages/index.tsx': '',
      'pages/a.tsx': `export default () => <Head>${META.replace('no', '')}</Head>;` },
    { '/': false, '/a': true }],
  ['the property of a library is unknown', { 'pages/a.tsx': 'export default () => <NextSeo noindex />;' }, { '/a': null }],
]);

// prettier-ignore
defineRouteTests('the routes of Astro', ASTRO, [
  ['parentheses are literal',
    { 'src/pages/(a)/b.astro': META, 'src/pages/_c.astro': '', 'src/pages/post-[id].astro': META, 'src/pages/d/index.md': '' },
    { '/(a)/b/': false, '/b': undefined, '/_c': undefined, '/post-1': false, '/post-': undefined, '/d/': true }],
  ['a layout counts where it is rendered',
    { 'src/layouts/Hidden.astro': `<head>${META}</head>`,
      'src/pages/a.astro': '---\nimport Hidden from "@layouts/Hidden.astro";\n---\n<Hidden>a</Hidden>',
      'src/pages/b.astro': '---\nimport Hidden from "../layouts/Hidden.astro";\n---\n{isDraft && <Hidden />}',
      'src/pages/c.astro': '---\nimport Hidden from "../layouts/Hidden.astro";\n---\n<!-- <Hidden /> -->',
      'src/pages/d.md': '---\nlayout: ../layouts/Hidden.astro\n---\n' },
    { '/a': false, '/b': null, '/c': true, '/d': false }],
  ['a component that renders itself ends the search',
    { 'src/pages/a.astro': '---\nimport A from "./a.astro";\n---\n<A />' }, { '/a': true }],
]);

// prettier-ignore
defineRouteTests('the routes of SvelteKit', SVELTE, [
  ['layouts add up, unless a page resets them',
    { 'src/routes/(app)/+layout.svelte': `<svelte:head>${META}</svelte:head>`, 'src/routes/(app)/[[lang]]/a/+page.svelte': '',
      'src/routes/(app)/b/+page@.svelte': '', 'src/routes/(app)/c/+page@(app).svelte': '', 'src/routes/+page.svelte': '' },
    { '/a': false, '/de/a': false, '/b': true, '/c': false, '/': true }],
  ['setHeaders is unknown',
    { 'src/routes/+page.svelte': '', 'src/routes/+page.server.ts': 'setHeaders({ "x-robots-tag": value });' }, { '/': null }],
]);

// prettier-ignore
defineRouteTests('the routes of Nuxt', NUXT, [
  ['useSeoMeta, useHead and Meta set the tag',
    { 'app/pages/a.vue': createVue('useSeoMeta({ robots: "noindex" })'), 'app/pages/b.vue': createVue('useSeoMeta({ robots: { noindex: true } })'),
      'app/pages/(g)/c.vue': createVue('useHead({ meta: [{ name: "robots", content: "noindex" }] })'),
      'app/pages/d.vue': '<template><Head><Meta name="robots" content="noindex" /></Head></template>',
      'app/pages/e.vue': createVue('useSeoMeta({ title: "e" })'), 'app/pages/f.vue': createVue('useSeoMeta({ robots: () => post.value.robots })'),
      'app/pages/g.vue': createVue('onMounted(() => useSeoMeta({ robots: "noindex" }))') },
    { '/a': false, '/b': false, '/c': false, '/d': false, '/e': true, '/f': null, '/g': null }],
  ['a page replaces the tag of its layout, its parent and the configuration',
    { 'nuxt.config.ts': 'export default defineNuxtConfig({ app: { head: { meta: [{ name: "robots", content: "noindex" }] } } });',
      'layouts/shop.vue': createVue('useSeoMeta({ robots: "all" })'), 'pages/index.vue': '', 'pages/a.vue': createVue('definePageMeta({ layout: "shop" })'),
      'pages/b.vue': createVue('useSeoMeta({ robots: "index" })'), 'pages/b/index.vue': '' },
    { '/': false, '/a': true, '/b': true }],
  ['the most specific route rule wins',
    { 'nuxt.config.ts': `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], routeRules: {
        '/a/b': { robots: true }, '/a/**': { robots: false }, '/c': { headers: { 'X-Robots-Tag': 'none' } } } });`,
      'pages/[...slug].vue': '' },
    { '/a': false, '/a/c': false, '/a/b': true, '/c': null, '/': true }],
  ...[['', null], ['robots: { header: false, metaTag: false },', false], ['robots: { enabled: false },', false]].flatMap(([options, expected]) =>
    [`routeRules: { '/': { headers: { 'X-Robots-Tag': 'noindex' } } }`, `app: { head: { meta: [{ name: 'robots', content: 'noindex' }] } }`].map((setting) =>
      [`the page is ${expected} with @nuxtjs/robots and ${options} ${setting}`,
        { 'nuxt.config.ts': `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], ${options} ${setting} });`, 'pages/index.vue': '' },
        { '/': expected }])),
  ...[
    ['robots: { robotsTxt: false }, site: { indexable: false }', { '/': false, '/meta': false, '/rule': true }],
    ['robots: { robotsTxt: false, disallow: ["/"] }', { '/': false }],
    ['robots: { robotsTxt: false, header: false }, site: { env: "staging" }', { '/': false, '/meta': true }],
    ['robots: { robotsTxt: false, header: false, metaTag: false }, site: { indexable: false }', { '/': true }],
    ['robots: { robotsTxt: false, enabled: false }, site: { indexable: false }', { '/': true }],
    ['robots: { robotsTxt: false, robotsDisabledValue: "nofollow" }, site: { indexable: false }', { '/': true }],
    ['robots: { robotsTxt: false }, site: { indexable: process.env.INDEXING === "on" }', { '/': null }],
    ['robots: { robotsTxt: false }, $development: { site: { indexable: false } }', { '/': true }],
    ['robots: { robotsTxt: false, disallow: ["/a"], allow: ["/ab"] }', { '/': true, '/a': null, '/ab': true }],
    ['robots: { robotsTxt: false, disallow: [`/a/${load()}`] }', { '/': true, '/a/b': null }],
    ['robots: { robotsTxt: false, groups: [{ userAgent: "Googlebot", disallow: "/a" }, { userAgent: "GPTBot", disallow: "/" }] }', { '/': true, '/a': null }],
  ].map(([settings, expected]) =>
    [`@nuxtjs/robots adds its noindex as ${settings} says`,
      { 'nuxt.config.ts': createModuleConfig(settings), 'pages/[...slug].vue': '',
        'pages/meta.vue': createVue('useSeoMeta({ robots: "index" })'), 'pages/rule.vue': createVue('useRobotsRule(true)') },
      expected]),
  ['the route rules of Nitro apply',
    { 'nuxt.config.ts': `export default defineNuxtConfig({ nitro: { routeRules: { '/a': { headers: { 'x-robots-tag': 'noindex' } } } } });`, 'pages/[...slug].vue': '' },
    { '/a': false, '/b': true }],
  ['a layout is selected by its kebab-case name, by a parent page or by an element',
    { 'layouts/SignIn.vue': VUE_NOINDEX, 'layouts/shop/ShopCart.vue': VUE_NOINDEX, 'pages/index.vue': '',
      'pages/a.vue': createVue('definePageMeta({ layout: "sign-in" })'), 'pages/a/b.vue': '', 'pages/a/c.vue': createVue('definePageMeta({ layout: false })'),
      'pages/d.vue': '<template><NuxtLayout name="shop-cart" /></template>' },
    { '/': true, '/a': false, '/a/b': false, '/a/c': true, '/d': false }],
  ['a computed layout, and that of a route rule, may apply',
    { 'nuxt.config.ts': `export default defineNuxtConfig({ routeRules: { '/c/**': { appLayout: 'admin' } } });`, 'layouts/admin.vue': VUE_NOINDEX,
      'pages/a.vue': createVue('definePageMeta({ layout: name })'), 'pages/b.vue': '<template><NuxtLayout :name="name" /></template>',
      'pages/c/index.vue': '', 'pages/d.vue': '' },
    { '/a': null, '/b': null, '/c': null, '/d': true }],
  ...[['<NuxtPage />', true], ['<NuxtLayout><NuxtPage /></NuxtLayout>', false], ['<NuxtLayout v-if="a > 1" />', null]].map(([markup, expected]) =>
    [`the page is ${expected} with a noindex in the default layout and ${markup} in app.vue`,
      { 'app.vue': `<template>${markup}</template>`, 'layouts/default.vue': VUE_NOINDEX, 'pages/index.vue': '' },
      { '/': expected }]),
  ['a composable that the page calls may set the tag',
    { 'composables/seo.ts': 'export const useHidden = () => useSeoMeta({ robots: "noindex" });', 'composables/use-draft.ts': 'export default () => useHidden();',
      'utils/title.ts': 'export const setTitle = () => useSeoMeta({ title: "a" });',
      'pages/a.vue': createVue('useHidden()'), 'pages/b.vue': createVue('useDraft()'), 'pages/c.vue': createVue('setTitle()') },
    { '/a': null, '/b': null, '/c': true }],
  ['a plugin may set the tag, unless the page replaces it',
    { 'plugins/a.ts': 'export default defineNuxtPlugin(() => useSeoMeta({ robots: "noindex" }));', 'pages/a.vue': '', 'pages/b.vue': createVue('useSeoMeta({ robots: "all" })') },
    { '/a': null, '/b': true }],
  ['code for the server runs, and a comment does not',
    { 'pages/a.vue': createVue('if (import.meta.server) useSeoMeta({ robots: "noindex" })'), 'pages/b.vue': createVue('// useSeoMeta({ robots: "noindex" })'),
      'pages/c.vue': createVue('useHeadSafe({ meta: [{ name: "robots", content: "noindex" }] })') },
    { '/a': false, '/b': true, '/c': false }],
]);

describe('a path that @nuxtjs/robots disallows for `*`', () => {
  it('may have a noindex for a crawler whose own group allows it', async () => {
    const files = {
      'package.json': NUXT['package.json'],
      'nuxt.config.ts': createModuleConfig(
        'robots: { disallow: ["/a"], groups: [{ userAgent: "Googlebot", disallow: "/b" }] }',
      ),
      'pages/[...slug].vue': '',
    };
    assert.deepEqual(await getIndexable(files, 'nuxt.config.ts', ['/', '/a']), { '/': true, '/a': null });
  });
});

describe('the site checks on routes', () => {
  const assertFindings = async (files, ...expected) =>
    assert.deepEqual((await checkProject(files)).sort(), expected.sort());

  it('report a noindex in app.head that @nuxtjs/robots replaces', () =>
    assertFindings(
      {
        'package.json': NUXT['package.json'],
        'nuxt.config.ts': `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'],
          app: { head: { meta: [{ name: 'robots', content: 'noindex' }] } } });`,
        'pages/index.vue': '',
      },
      'nuxt.config.ts:2 dropped-robots-value',
    ));

  it('report a Nuxt site that is not indexable and has a static robots.txt', () =>
    assertFindings(
      {
        ...NUXT,
        'nuxt.config.ts': createModuleConfig('robots: { robotsTxt: false },\nsite: { indexable: false }'),
        'pages/index.vue': '',
      },
      'nuxt.config.ts:3 site-noindex',
    ));

  for (const [settings, expected] of [
    ['robots: { disallow: ["/private"] }', []],
    ['robots: { disallow: ["/private"], groups: [{ userAgent: "GPTBot", disallow: "/" }] }', []],
    ['site: { indexable: false }', ['nuxt.config.ts:2 site-closed']],
  ])
    it(`do not report the noindex that @nuxtjs/robots adds to the pages that ${settings} blocks`, () =>
      assertFindings(
        {
          'package.json': NUXT['package.json'],
          'nuxt.config.ts': createModuleConfig(settings),
          'pages/index.vue': '',
          'pages/private.vue': '',
        },
        ...expected,
      ));

  it('find a hidden noindex in the layout that sets it', () =>
    assertFindings(
      { ...NEXT, 'app/private/layout.tsx': NOINDEX, 'app/private/[id]/page.tsx': '', 'app/page.tsx': '' },
      'app/private/layout.tsx:2 hidden-noindex',
      `${ROBOTS}:2 hidden-noindex`,
    ));

  for (const [file, text, line, pages] of [
    ['app/layout.tsx', NOINDEX, 2, ['app/page.tsx']],
    ['app/layout.tsx', NOINDEX, 2, ['app/a/page.tsx', 'app/b/page.tsx']],
    ['app/[locale]/layout.tsx', NOINDEX, 2, ['app/[locale]/page.tsx']],
    [
      'app/layout.tsx',
      createMetadata('{ index: process.env.NODE_ENV !== "production" }'),
      2,
      ['app/page.tsx'],
    ],
    ['app/layout.tsx', 'import { seo } from "../seo";\nexport const metadata = seo;', 2, ['app/page.tsx']],
    ['next.config.ts', createNextConfig('source: "/:path*"'), 3, ['app/page.tsx']],
  ]) {
    it(`report a site-wide noindex in ${file}, with ${pages.join(' and ')}: ${text.slice(0, 70).replace(/\s+/g, ' ')}`, () =>
      assertFindings(
        {
          ...NEXT,
          'seo.ts': 'export const seo = { robots: "noindex" };',
          ...Object.fromEntries(pages.map((page) => [page, ''])),
          [file]: text,
        },
        `${file}:${line} site-noindex`,
      ));
  }

  for (const [file, text] of [
    ['app/layout.tsx', createMetadata('{')],
    ['vercel.json', '{ "headers": [{ "key": "X-Robots-Tag", "value": "noindex"'],
  ]) {
    it(`are incomplete if ${file} has a syntax error`, async () => {
      const service = createTestService({ ...NEXT, 'app/page.tsx': '', 'app/a/page.tsx': '', [file]: text });
      const { notices } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
      assert.deepEqual(
        notices.map(({ kind, uri }) => [kind, uri]),
        [['unread', ROOT + file]],
      );
    });
  }

  it('accept a noindex for previews', () =>
    assertFindings({
      ...NEXT,
      'app/page.tsx': '',
      'app/layout.tsx': createMetadata('process.env.VERCEL_ENV === "preview" ? "noindex" : undefined'),
    }));

  it('accept the noindex of a home page that only forwards', () =>
    assertFindings({
      ...ASTRO,
      'src/pages/index.astro': `${META}<meta http-equiv="refresh" content="0;url=/en/" />`,
      'src/pages/en/index.astro': '',
    }));

  for (const [app, file, text, severity, fixed] of [
    [NEXT, 'app/a/page.tsx', createMetadata('{ noindex: true }'), 'error', NOINDEX],
    [NEXT, 'app/a/page.tsx', createMetadata('{ index: "false" }'), 'error', NOINDEX],
    [NEXT, 'app/a/page.tsx', createMetadata('false'), 'error', NOINDEX],
    [
      NEXT,
      'app/a/page.tsx',
      createMetadata('{ maxSnippet: 5 }'),
      'warning',
      createMetadata("{ 'max-snippet': 5 }"),
    ],
    [
      NEXT,
      'app/a/page.tsx',
      createMetadata('{ googlebot: "none" }'),
      'warning',
      createMetadata('{ googleBot: "none" }'),
    ],
    [NEXT, 'app/a/page.tsx', createMetadata('"noindx"'), 'error'],
    [
      NUXT,
      'pages/a.vue',
      createVue('useSeoMeta({ robots: { index: false } })'),
      'warning',
      createVue('useSeoMeta({ robots: { noindex: true } })'),
    ],
    [
      NUXT,
      'nuxt.config.ts',
      'export default defineNuxtConfig({ routeRules: { "/a": { robots: false } } });',
      'error',
    ],
  ]) {
    it(`report the dropped value in ${text.replace(/\s+/g, ' ').slice(-60)}`, async () => {
      const files = { ...app, [file]: text };
      const inputs = [{ kind: 'file', uri: ROOT }];
      const { rows } = await createTestService(files).checkFiles({ inputs });
      assert.deepEqual(
        rows.map((row) => [row.file, row.severity, row.code]),
        [[file, severity, 'dropped-robots-value']],
      );
      assert.equal(rows[0].fix !== undefined && rows[0].fix !== null, fixed !== undefined);
    });
  }
});

describe('routes in the editor', () => {
  const files = {
    ...NEXT,
    'app/(a)/shop/[id]/cart/page.tsx': '',
    'app/shop/page.tsx': '',
    'app/layout.tsx': '',
  };

  it('give Test This Page its URL', async () => {
    const { editor } = createTestService(files);
    assert.deepEqual(await editor.locatePage({ uri: `${ROOT}app/(a)/shop/[id]/cart/page.tsx` }), {
      uri: ROOT + ROBOTS,
      url: '/shop/example/cart',
    });
  });

  it('answer Test This Page beside a generated robots.txt', async () => {
    const { editor } = createTestService({
      'package.json': NEXT['package.json'],
      'app/robots.ts': 'export default () => ({ rules: { userAgent: "*", disallow: "/a" } });',
      'app/a/page.tsx': NOINDEX,
    });
    const query = await editor.locatePage({ uri: `${ROOT}app/a/page.tsx` });
    const { indexing } = await editor.testUrl({ ...query, crawlers: [] });
    assert.deepEqual(
      indexing.map(({ label }) => toEnglish(label)),
      ['noindex is hidden'],
    );
  });

  it('complete a path', async () => {
    const project = await createTestService(files).workspace.findProject(ROOT + ROBOTS);
    const getLabels = async (path) =>
      (await getPathSuggestions(project, ROOT + ROBOTS, path)).map(({ label }) => label);
    assert.deepEqual(await getLabels('/'), ['/', '/shop', '/shop/']);
    assert.deepEqual(await getLabels('/shop/*/'), ['/shop/*/', '/shop/*/cart']);
  });

  it('follow a change to an imported file', async () => {
    const contents = { ...NEXT, 'app/page.tsx': 'export { metadata } from "../seo";', 'seo.ts': NOINDEX };
    const { editor, workspace } = createTestService(contents);
    const isIndexable = async () =>
      (await editor.testUrl({ uri: ROOT + ROBOTS, url: '/', crawlers: [] })).indexing[0].indexable;
    assert.equal(await isIndexable(), false);
    contents['seo.ts'] = createMetadata('{ index: true }');
    workspace.didChangeOnDisk(`${ROOT}seo.ts`, false);
    assert.equal(await isIndexable(), true);
  });

  it('do not fail `test` for a tag that depends on data', async () => {
    const { rows, notices } = await testProjectUrls(
      { ...ASTRO, 'src/pages/a.astro': `{isDraft && ${META}}` },
      ROBOTS,
      ['/a'],
    );
    assert.deepEqual([rows[0].page.indexable, notices.map(({ kind }) => kind)], [null, ['note']]);
    assert.match(rows[0].explanation.at(-1), /unknown: line 1 of `src\/pages\/a\.astro`/);
  });
});
