import assert from 'node:assert/strict';
import { createDisallowRobots } from '../../support/directories.ts';
import { assertSiteFindings, createManifest, PAGE } from '../../support/sites.ts';

const CODE = 'robots-not-served';
const RULES = createDisallowRobots('/cart/');
const BLOCK_ALL = createDisallowRobots('/');
const NEXT = { 'package.json': createManifest('next') };
const NEXT_GENERATOR =
  "export default function robots() {\n  return { rules: { userAgent: '*', disallow: '/' } };\n}\n";
const NUXT = { 'nuxt.config.ts': "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'] });" };

describe(CODE, () => {
  for (const [title, files, finding, message] of [
    [
      'below a web root',
      { 'index.html': PAGE, 'robots.txt': RULES, 'blog/robots.txt': BLOCK_ALL },
      'blog/robots.txt:1 warning',
      /served as `\/blog\/robots.txt`/,
    ],
    [
      'below a web root without robots.txt',
      { 'public/index.html': PAGE, 'public/a/robots.txt': BLOCK_ALL },
      'public/a/robots.txt:1 warning',
      /to `public\/robots.txt`/,
    ],
    [
      'in the root of a Next.js application',
      { ...NEXT, 'robots.txt': BLOCK_ALL },
      'robots.txt:1 warning',
      /Next.js publishes only the files in `public\/`/,
    ],
    [
      'in public/ of SvelteKit',
      { 'package.json': createManifest('@sveltejs/kit'), 'public/robots.txt': RULES },
      'public/robots.txt:1 warning',
      /`static\/robots.txt`/,
    ],
    [
      'that a static file shadows',
      { ...NEXT, 'public/robots.txt': RULES, 'app/robots.ts': NEXT_GENERATOR },
      'app/robots.ts:1 warning',
      /from `public\/robots.txt` instead/,
    ],
    [
      'that a Hugo template shadows',
      { 'hugo.toml': 'enableRobotsTXT = true', 'layouts/robots.txt': RULES, 'static/robots.txt': RULES },
      'static/robots.txt:1 warning',
      /from `layouts\/robots.txt`/,
    ],
    [
      'that Hugo does not render',
      { 'hugo.toml': '# enableRobotsTXT = true', 'layouts/robots.txt': RULES },
      'layouts/robots.txt:1 warning',
      /enableRobotsTXT/,
    ],
    [
      'that next-sitemap overwrites',
      {
        ...NEXT,
        'next-sitemap.config.js':
          "module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true }; // robots-txt-ignore-file dead-field",
        'public/robots.txt': RULES,
      },
      'public/robots.txt:1 information',
      /Each build replaces/,
    ],
    [
      'beside the web root',
      { 'robots.txt': RULES, 'public_html/index.php': PAGE },
      'robots.txt:1 information',
      /`public_html\/`/,
    ],
  ])
    it(`reports a file ${title}`, async () => {
      const [row] = await assertSiteFindings(files, `${finding} ${CODE}`);
      assert.match(row.message, message);
    });

  const outer = { 'public/index.html': PAGE, 'public/robots.txt': RULES };
  for (const [title, files] of [
    ['build output', { ...NEXT, 'public/robots.txt': RULES, 'out/robots.txt': RULES }],
    ['the build output of Jekyll', { '_config.yml': '', 'robots.txt': RULES, '_site/robots.txt': RULES }],
    ['the metadata file of Next.js', { ...NEXT, 'app/robots.txt': RULES }],
    ['a test fixture', { ...NEXT, 'test/fixtures/robots.txt': RULES }],
    [
      'a file that the build copies',
      {
        'package.json':
          '{ "devDependencies": { "vite": "7" }, "scripts": { "build": "cp robots.txt dist" } }',
        'index.html': PAGE,
        'robots.txt': RULES,
      },
    ],
    [
      'an Angular asset',
      { 'angular.json': '{ "assets": ["src/robots.txt"] }', 'public/a.png': '', 'src/robots.txt': RULES },
    ],
    ['a file that Nuxt merges', { ...NUXT, 'public/robots.txt': RULES }],
    ['the directory of another domain', { ...outer, 'public/shop.example.com/robots.txt': RULES }],
    [
      'a nested deployment',
      { ...outer, 'public/docs/CNAME': 'docs.example.com', 'public/docs/robots.txt': RULES },
    ],
    [
      'a configured site',
      {
        ...outer,
        'public/a/robots.txt': RULES,
        'robots-txt.config.json': '{ "sites": [{ "robots": "public/a/robots.txt" }] }',
      },
    ],
    [
      'static/ in Nuxt 2',
      { 'package.json': '{ "dependencies": { "nuxt": "^2.17.0" } }', 'static/robots.txt': RULES },
    ],
    [
      'a Jekyll permalink',
      {
        '_config.yml': '',
        'index.html': PAGE,
        'assets/robots.txt': `---\npermalink: /robots.txt\n---\n${RULES}`,
      },
    ],
    ['an application that has documentation', { 'mkdocs.yml': '', 'static/robots.txt': RULES }],
    ['a repository with a GitHub Pages theme', { '_config.yml': '', 'server/robots.txt': RULES }],
    ['a build that is committed to the root', { ...NEXT, 'index.html': PAGE, 'robots.txt': RULES }],
    [
      'the source of a site in the root',
      { 'index.html': PAGE, 'robots.txt': RULES, 'src/robots.txt': RULES },
    ],
    [
      'a vendored package',
      { ...outer, 'public/core/composer.json': '{}', 'public/core/scaffold/robots.txt': RULES },
    ],
    ['a variant', { ...outer, 'public/a/robots.staging.txt': RULES }],
  ])
    it(`accepts ${title}`, () => assertSiteFindings(files));

  it('leaves site-closed in place when it is ignored', () =>
    assertSiteFindings(
      { ...NEXT, 'robots.txt': `${BLOCK_ALL}# robots-txt-ignore-file ${CODE}\n` },
      'robots.txt:2 error site-closed',
    ));
});
