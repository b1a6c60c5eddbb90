import assert from 'node:assert/strict';
import { evaluateFiles, getHoleReasons, renderFiles } from '../support/scripts.ts';

const createNuxtConfig = (options, modules = `'@nuxtjs/robots'`) => ({
  'nuxt.config.ts': `export default defineNuxtConfig({ modules: [${modules}], ${options} });`,
});
const wrapNuxtText = (text, state = 'indexable') =>
  `# START nuxt-robots (${state})\n${text}\n# END nuxt-robots`;

/** The generator's id, the files, and the text of each production variant by label. */
const TEXTS = {
  'Next.js: a single rule, an empty value and other fields': [
    'next-metadata',
    {
      'app/robots.ts': `export default async () => ({ rules: { allow: '', disallow: [''], other: { 'Request-rate': '1/5' } } });`,
    },
    { '': 'User-Agent: *\nDisallow: \nRequest-rate: 1/5\n\n' },
  ],
  'Next.js: the locales of next-intl': [
    'next-metadata',
    {
      'app/robots.ts': `import { routing } from '../routing';
        export default () => ({ rules: { disallow: routing.locales.map((locale) => \`/\${locale}/a\`) } });`,
      'routing.ts': `import { defineRouting } from 'next-intl/routing'; export const routing = defineRouting({ locales: ['de', 'en'] });`,
    },
    { '': 'User-Agent: *\nDisallow: /de/a\nDisallow: /en/a\n\n' },
  ],
  'Next.js: a route handler whose catch clause reports an outage': [
    'next-route',
    {
      'route.ts': `import { NextResponse } from 'next/server';
        export async function GET() { try { await ping(); return new NextResponse('a'); } catch { return new Response('', { status: 500 }); } }`,
    },
    { '!(ping() throws)': 'a' },
  ],
  'next-sitemap: a repeated sitemap, and a transformation': [
    'next-sitemap',
    {
      'next-sitemap.config.js': `module.exports = { siteUrl: 'https://example.com/', generateRobotsTxt: true, robotsTxtOptions: {
        additionalSitemaps: ['https://example.com/sitemap.xml'],
        transformRobotsTxt: async ({ siteUrl }, text) => text.replace(\`# Host\\nHost: \${siteUrl}\\n\\n\`, '') } };`,
    },
    { '': '# *\nUser-agent: *\nAllow: /\n\n# Sitemaps\nSitemap: https://example.com/sitemap.xml\n' },
  ],
  'next-sitemap: no generateRobotsTxt': [
    'next-sitemap',
    { 'next-sitemap.config.js': `module.exports = { siteUrl: 'a' };` },
    {},
  ],
  'Astro: site and base from the configuration': [
    'astro-endpoint',
    {
      'src/pages/robots.txt.ts':
        'export const GET = () => new Response(`${import.meta.env.SITE}${import.meta.env.BASE_URL}`);',
      'astro.config.mjs': `import { defineConfig } from 'astro/config'; import mdx from '@astrojs/mdx';
        export default defineConfig({ site: 'https://example.com', base: 'docs', trailingSlash: 'always', integrations: [mdx()] });`,
    },
    { '': 'https://example.com/docs/' },
  ],
  'astro-robots-txt: encoded paths, shared with another integration': [
    'astro-robots-txt',
    {
      'astro.config.mjs': `import robots from 'astro-robots-txt'; import sitemap from '@astrojs/sitemap'; const PATHS = ['/a b'];
        export default { site: 'https://example.com', integrations: [
          sitemap({ filter: (page) => !PATHS.some((path) => page.includes(path)) }),
          robots({ sitemap: false, host: true, policy: [{ userAgent: '*', disallow: PATHS }] })] };`,
    },
    { '': 'User-agent: *\nDisallow: /a%20b\nHost: example.com\n' },
  ],
  'astro-robots-txt: imported but not used': [
    'astro-robots-txt',
    {
      'astro.config.mjs': `import robots from 'astro-robots-txt'; export default { site: 'https://example.com', integrations: [other()] };`,
    },
    {},
  ],
  'SvelteKit 3: text and $app/env': [
    'sveltekit',
    {
      '+server.ts': `import { text } from '@sveltejs/kit'; import { dev } from '$app/env'; export const GET = () => text(dev ? 'a' : 'b');`,
    },
    { '': 'b' },
  ],
  'Remix: remix-seo, and an origin that is never empty': [
    'remix',
    {
      'route.ts': `import { generateRobotsTxt } from '@nasa-gcn/remix-seo';
        export function loader({ request }) { const { origin } = new URL(request.url); return generateRobotsTxt(origin ? [{ type: 'sitemap', value: origin }] : []); }`,
    },
    { '': 'User-agent: *\nAllow: /\nSitemap: {{origin}}\n' },
  ],
  'Gatsby: defaults of variables that the text does not use': [
    'gatsby',
    {
      'gatsby-config.js': `const { NODE_ENV, CONTEXT = NODE_ENV, ${Array.from({ length: 12 }, (_, index) => `ID_${index} = ''`)} } = process.env;
        module.exports = { plugins: [{ resolve: 'gatsby-plugin-robots-txt', options: { host: null, sitemap: null, resolveEnv: () => CONTEXT,
          env: { production: { policy: [{ userAgent: '*', disallow: [] }] } } } }] };`,
    },
    { '': 'User-agent: *\nDisallow:\n' },
  ],
  'Nuxt: top-level rules join the wildcard group of the merged file': [
    'nuxt',
    {
      ...createNuxtConfig(`robots: { disallow: ['/a', '/b'] }`),
      'public/_robots.txt': 'User-agent: *\nDisallow:\nDisallow: /b\nCrawl-delay: 5\n',
    },
    { '': wrapNuxtText('User-agent: *\nDisallow: /b\nDisallow: /a\n') },
  ],
  'Nuxt: route rules, with inline options': [
    'nuxt',
    createNuxtConfig(
      `routeRules: { '/a/**': { robots: false }, '/b': { ssr: false }, '/c': { robots: 'follow, noindex' }, '/d': { robots: 'index' } }`,
      `['@nuxtjs/robots', { disallowNonIndexableRoutes: true }]`,
    ),
    {
      '': wrapNuxtText(
        'User-agent: *\nDisallow: \nDisallow: /a/*\nDisallow: /c\nDisallow: /_nuxt\nDisallow: /_nuxt/*\n',
      ),
    },
  ],
  'Nuxt: a string as the comment of a group': [
    'nuxt',
    createNuxtConfig(`robots: { groups: [{ comment: 'ab', disallow: '/a' }] }`),
    { '': wrapNuxtText('# a\n# b\nUser-agent: *\nDisallow: /a\n') },
  ],
  'Nuxt: a site that is not indexable': [
    'nuxt',
    createNuxtConfig(`site: { indexable: false }, robots: { allow: '/a' }`),
    { '': wrapNuxtText('User-agent: *\nDisallow: /\n', 'indexing disabled') },
  ],
  'Nuxt: the route rules of Nitro': [
    'nuxt',
    createNuxtConfig(
      `nitro: { routeRules: { '/a': { robots: false } } }, robots: { disallowNonIndexableRoutes: true, header: false }`,
    ),
    { '': wrapNuxtText('User-agent: *\nDisallow: \nDisallow: /a\n') },
  ],
  'Nuxt: a base path': ['nuxt', createNuxtConfig(`app: { baseURL: '/docs/' }`), {}],
  'Nuxt: robotsTxt is switched off': ['nuxt', createNuxtConfig('robots: { robotsTxt: false }'), {}],
};

const HOLES = [
  ['next-metadata', { 'app/robots.ts': 'export const robots = () => ({});' }, /no export `default`/],
  ['next-metadata', { 'app/robots.ts': 'export default () => ({});' }, /throws an exception/],
  ['next-metadata', { 'app/robots.ts': 'export default () => ({' }, /syntax error/],
  [
    'next-route',
    { 'route.ts': `export const GET = () => new Response('a', { status: 404 });` },
    /status 404/,
  ],
  ['next-route', { 'route.ts': `export const GET = () => 'a';` }, /does not return a `Response`/],
  [
    'sveltekit',
    {
      '+server.ts': `import { error } from '@sveltejs/kit'; export function GET() { error(404); return new Response('a'); }`,
    },
    /throws/,
  ],
  ['nuxt', createNuxtConfig(`robots: { UserAgent: '*', Disallow: '/' }`), /3 or older/],
  ['nuxt', createNuxtConfig(`hooks: { 'robots:config'() {} }`), /hook/],
  ['nuxt', createNuxtConfig(`$production: { robots: loadRules() }`), /loadRules/],
  ['nuxt', createNuxtConfig(`robots: { disallow: '/a' }`, `'@nuxtjs/robots', '@nuxtjs/i18n'`), /each locale/],
];

describe('frameworks', () => {
  for (const [name, [id, files, expected]] of Object.entries(TEXTS))
    it(name, async () => {
      assert.deepEqual(await renderFiles(id, files), expected);
    });

  for (const [id, files, reason] of HOLES)
    it(`${id} has a hole for ${reason}`, async () => {
      assert.match((await evaluateFiles(id, files)).flatMap(getHoleReasons).join(), reason);
    });
});
