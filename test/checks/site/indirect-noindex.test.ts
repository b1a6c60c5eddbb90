import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { isComplete } from '../../../server/src/base/notice.ts';
import { findPageAtPath } from '../../../server/src/checks/site/site-check.ts';
import { runCommand } from '../../support/command.ts';
import { createTempDirectory } from '../../support/directories.ts';
import { getIndexable, testProjectUrls } from '../../support/indexing.ts';
import { assertSiteFindings, checkFiles, createManifest, PAGE } from '../../support/sites.ts';

const ROBOTS = 'User-agent: *\nDisallow:\n';
const TAG = '<meta name="robots" content="noindex" />';
const NOINDEX_PAGE = PAGE.replace('</head>', `${TAG}</head>`);
const NEXT = {
  'package.json': createManifest('next'),
  'public/robots.txt': ROBOTS,
  'app/page.tsx': 'export default () => <p />;',
};
const NUXT = {
  'package.json': createManifest('nuxt'),
  'public/robots.txt': ROBOTS,
  'pages/index.vue': '<template><p /></template>',
};
const NEXT_COMPONENT = { ...NEXT, 'components/no-index.tsx': `export default () => ${TAG};` };
const NUXT_COMPONENT = {
  ...NUXT,
  'components/seo/NoIndex.vue': `<script setup>useSeoMeta({ robots: 'noindex' })</script>`,
};
const createNextPage = (imports) => ({
  ...NEXT_COMPONENT,
  'app/a/page.tsx': `${imports}\nexport default () => <div>{a && <NoIndex />}</div>;`,
});

describe('a robots tag in a component', () => {
  // prettier-ignore
  for (const [title, files, expected] of [
    ['imported by a page', createNextPage(`import NoIndex from '@/components/no-index';`), null],
    ['imported through an index file', createNextPage(`import { NoIndex } from '@/components';`), null],
    ['that a layout always renders', { ...NEXT_COMPONENT, 'app/a/page.tsx': '', 'app/a/layout.tsx': `import NoIndex from '@/components/no-index';\nexport default () => <p><NoIndex /></p>;` }, false],
    ['that is rendered after a tag of the page', { ...NEXT_COMPONENT, 'pages/a.tsx': `import NoIndex from '@/components/no-index';\nexport default () => <p>${TAG.replace('noindex', 'index')}<NoIndex /></p>;` }, false],
    ['that overrides the script of a Nuxt page', { ...NUXT_COMPONENT, 'pages/a.vue': `<template><SeoNoIndex /></template><script setup>useSeoMeta({ robots: 'index' })</script>` }, null],
    ['imported dynamically', createNextPage(`const NoIndex = dynamic(() => import('../../components/no-index'));`), null],
    ['but not the layout of another route', { ...NEXT, 'app/b/layout.tsx': 'export const metadata = { robots: { index: false } };', 'app/a/page.tsx': `import { Layout } from '@/ui';\nexport default () => <Layout />;` }, true],
    ['of a package with the same name', createNextPage(`import { NoIndex } from 'library';`), true],
    ['re-exported as the page', { ...NEXT_COMPONENT, 'app/a/page.tsx': `export { default } from '@/components/no-index';` }, false],
    ['whose metadata Next.js ignores', { ...createNextPage(`import NoIndex from '@/components/no-index';`), 'components/no-index.tsx': 'export const metadata = { robots: { index: false } };' }, true],
    ['auto-imported by Nuxt', { ...NUXT_COMPONENT, 'pages/a.vue': '<template><SeoNoIndex /></template>' }, null],
    ['auto-imported lazily in kebab case', { ...NUXT_COMPONENT, 'pages/a.vue': '<template><lazy-seo-no-index /></template>' }, null],
  ])
    it(title, async () =>
      assert.deepEqual(await getIndexable(files, 'public/robots.txt', ['/', '/a']), { '/': true, '/a': expected }));

  it('is named once in a note of `test` if it leaves the answer unknown', async () => {
    const files = createNextPage(`import NoIndex from '@/components/no-index';`);
    const { notices } = await testProjectUrls(files, 'public/robots.txt', ['/a'], {
      crawlers: ['Googlebot', 'Bingbot'],
    });
    assert.deepEqual(
      notices.map(({ kind }) => kind),
      ['note'],
    );
    assert.match(toEnglish(notices[0].message), /^\/a: .* unknown: line 1 of `components\/no-index.tsx`/);
  });
});

describe('the home page for site-noindex', () => {
  const metadata = 'export const metadata = { robots: { index: false } };';
  const basePath = { ...NEXT, 'next.config.js': `module.exports = { basePath: '/docs' };` };
  const nuxtHead = `app: { head: { meta: [{ name: 'robots', content: 'noindex' }] } }`;
  const createNuxtSite = (settings) => ({ ...NUXT, 'nuxt.config.ts': `export default { ${settings} };` });
  const createDocusaurusSite = (settings, extension = 'ts') => ({
    'package.json': createManifest('@docusaurus/core'),
    [`docusaurus.config.${extension}`]: `const config = {\n${settings},\nbaseUrl: '/docs/' };\nexport default config;`,
  });
  // prettier-ignore
  for (const [title, files, location] of [
    ['is at the base path', { ...basePath, 'app/page.tsx': metadata }, 'app/page.tsx:1'],
    ['is not another page below the base path', { ...basePath, 'app/a/page.tsx': metadata }],
    ['gets the head of $production', createNuxtSite(`$production: { ${nuxtHead} }`), 'nuxt.config.ts:1'],
    ['gets the route rules of $production', createNuxtSite(`$production: { routeRules: { '/**': { headers: { 'X-Robots-Tag': 'noindex' } } } }`), 'nuxt.config.ts:1'],
    ['does not get the head of $development', createNuxtSite(`$development: { ${nuxtHead} }`)],
    ['gets the noIndex of Docusaurus', { ...createDocusaurusSite('noIndex: true'), 'src/pages/index.tsx': '' }, 'docusaurus.config.ts:2'],
    ['gets it without a page file', createDocusaurusSite('noIndex: true', 'js'), 'docusaurus.config.js:2'],
    ['gets the metadata of the theme', createDocusaurusSite(`themeConfig: { metadata: [{ name: 'robots', content: 'noindex' }] }`), 'docusaurus.config.ts:2'],
    ['does not get the noIndex of previews', createDocusaurusSite(`noIndex: process.env.CONTEXT !== 'production'`)],
    ['does not get the noIndex of a version', createDocusaurusSite('presets: [{ versions: { current: { noIndex: true } } }]')],
    ['is not a section with the name of a language', { 'robots.txt': ROBOTS, 'about.html': PAGE, 'it/index.html': NOINDEX_PAGE }],
    ['may be that of each language', { 'robots.txt': ROBOTS, 'de/index.html': NOINDEX_PAGE, 'it/index.html': NOINDEX_PAGE }, 'de/index.html'],
  ])
    it(title, async () => {
      const { rows } = await checkFiles(files);
      assert.deepEqual(rows.map(({ code }) => code), location ? ['site-noindex'] : []);
      if (location) assert.ok(`${rows[0].file}:${rows[0].line}`.startsWith(location), rows[0].file);
    });
});

describe('hidden-noindex on a blocked site', () => {
  const listCodes = async (comment) => {
    const { rows } = await checkFiles({
      'index.html': NOINDEX_PAGE,
      'robots.txt': `User-agent: *\nDisallow: /${comment}\n`,
    });
    return [...new Set(rows.map(({ code }) => code))];
  };
  it('adds nothing to site-closed', async () =>
    assert.deepEqual(await listCodes(''), ['site-noindex', 'site-closed']));
  it('adds nothing to site-closed on a generator', async () => {
    const { rows } = await checkFiles({
      'package.json': createManifest('next'),
      'app/robots.ts': `export default () => ({ rules: { userAgent: '*', disallow: '/' } });`,
      'app/page.tsx': 'export const metadata = { robots: { index: false } };',
    });
    assert.deepEqual(
      rows.map(({ code }) => code),
      ['site-noindex', 'site-closed'],
    );
  });
  it('is reported if the site is private', async () =>
    assert.deepEqual(await listCodes(' # robots-txt-ignore site-closed'), ['hidden-noindex']));
});

describe('a faulty sitemap', () => {
  const createSitemap = (content) =>
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${content}</urlset>`;
  it('is information in test data', () => {
    const sitemap = createSitemap('<url><loc>https://example.com/?a&b</loc></url>');
    return assertSiteFindings(
      { 'staging/sitemap.xml': sitemap, 'test/fixtures/sitemap.xml': sitemap },
      'staging/sitemap.xml:1 error malformed-sitemap',
      'test/fixtures/sitemap.xml:1 information malformed-sitemap',
    );
  });
  it('makes the result incomplete past a limit of the parser', async () =>
    assert.equal(isComplete(await checkFiles({ 'sitemap.xml': createSitemap('<a>'.repeat(200)) })), false));
});

describe('a large route file', () => {
  for (const [megabyteCount, pattern] of [
    [2, /this code serves one/],
    [11, /may serve one.*10 MB/],
  ])
    it(`of ${megabyteCount} MB is reported`, async () => {
      const cwd = createTempDirectory({
        'urls.py': `path("robots.txt", view)\n${' '.repeat(megabyteCount * 2 ** 20)}`,
      });
      const { code, stdout } = await runCommand(['check'], { cwd });
      assert.match(stdout, pattern);
      assert.equal(code, 2);
    });
});

describe('a URL with a query', () => {
  it('is answered by a local page, but not by a page that was fetched without the query', () => {
    const hasPage = (uri) => findPageAtPath({ pages: [{ uri, paths: ['/a'] }] }, '/a?x') !== undefined;
    assert.deepEqual(['file:///a.html', 'https://example.com/a'].map(hasPage), [true, false]);
  });
});
