// Compares the serializers in server/src/generators/frameworks with the real packages, on seeded random options.
// The packages are no dependencies of this project: they are installed into a temporary directory.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import { evaluateFiles } from '../test/support/scripts.ts';

const PACKAGES = [
  'next',
  'next-sitemap',
  'astro-robots-txt',
  'gatsby-plugin-robots-txt',
  '@nuxtjs/robots',
  '@nasa-gcn/remix-seo',
  'dedent',
  '@babel/runtime',
];
const RUN_COUNT = 300;

const directory = mkdtempSync(join(tmpdir(), 'verify-serializers-'));
const importFile = (path) => import(pathToFileURL(join(directory, 'node_modules', path)).href);
const requirePackage = createRequire(join(directory, 'package.json'));
const toCode = (value) => JSON.stringify(value);

const pick = (...values) => fc.constantFrom(...values);
const createOneOrManyArbitrary = (item, minLength = 0) =>
  fc.oneof(item, fc.array(item, { minLength, maxLength: 3 }));
const createRecord = (model, requiredKeys = []) => fc.record(model, { requiredKeys, noNullPrototype: true });
const agent = pick('*', 'Googlebot', 'Yandex');
const path = pick('/', '', '/a/', '/b c', '/%20', '/ü', '/*.pdf$');
const siteUrl = pick('https://example.com', 'https://example.com/', 'http://example.com:8080');
const sitemapUrl = pick('https://example.com/a.xml', 'https://example.com/b.xml');
const rule = {
  allow: createOneOrManyArbitrary(path),
  disallow: createOneOrManyArbitrary(path),
  crawlDelay: pick(0, 2, 0.5),
};
const createPolicies = (userAgent, model = {}) =>
  fc.array(createRecord({ userAgent, ...rule, ...model }, ['userAgent']), { minLength: 1, maxLength: 3 });
const cleanParam = createOneOrManyArbitrary(pick('ref /a/', 'utm'));

/** For each package: random input, the files that hold it, and the text of the real package. */
const SERIALIZERS = {
  next: {
    id: 'next-metadata',
    input: createRecord(
      {
        rules: createOneOrManyArbitrary(
          createRecord({
            userAgent: createOneOrManyArbitrary(agent),
            ...rule,
            other: createRecord({ 'Request-rate': createOneOrManyArbitrary(pick('1/5', 3, null)) }),
          }),
        ),
        host: pick('', 'example.com'),
        sitemap: createOneOrManyArbitrary(sitemapUrl),
      },
      ['rules'],
    ),
    createFiles: (input) => ({ 'app/robots.ts': `export default () => (${toCode(input)});` }),
    serialize: (input) =>
      requirePackage('next/dist/build/webpack/loaders/metadata/resolve-route-data.js').resolveRobots(input),
  },

  'next-sitemap': {
    id: 'next-sitemap',
    input: createRecord(
      {
        siteUrl,
        generateRobotsTxt: pick(true),
        generateIndexSitemap: fc.boolean(),
        sitemapBaseFileName: pick('pages'),
        robotsTxtOptions: createRecord({
          policies: createPolicies(createOneOrManyArbitrary(agent)),
          additionalSitemaps: fc.array(sitemapUrl, { maxLength: 2 }),
          includeNonIndexSitemaps: fc.boolean(),
        }),
      },
      ['siteUrl', 'generateRobotsTxt'],
    ),
    createFiles: (input) => ({ 'next-sitemap.config.js': `module.exports = ${toCode(input)};` }),
    async serialize(input) {
      const { ExportableBuilder } = await importFile('next-sitemap/dist/esm/builders/exportable-builder.js');
      const { withDefaultConfig } = await importFile('next-sitemap/dist/esm/utils/defaults.js');
      const { getRuntimePaths } = await importFile('next-sitemap/dist/esm/utils/path.js');
      const config = withDefaultConfig(input);
      const builder = new ExportableBuilder(config, getRuntimePaths(config));
      await builder.registerSitemaps([[]]);
      if (config.generateIndexSitemap) await builder.registerIndexSitemap();
      await builder.registerRobotsTxt();
      return builder.exportableList.at(-1).content;
    },
  },

  'astro-robots-txt': {
    id: 'astro-robots-txt',
    input: fc.tuple(
      siteUrl,
      pick('/', '/docs'),
      createRecord({
        policy: createPolicies(agent, { cleanParam }),
        sitemap: fc.oneof(fc.boolean(), createOneOrManyArbitrary(sitemapUrl)),
        host: pick(true, false, 'example.com'),
        sitemapBaseFileName: pick('pages'),
      }),
    ),
    createFiles: ([site, base, options]) => ({
      'astro.config.mjs': `import robotsTxt from 'astro-robots-txt';
        export default { ...${toCode({ site, base })}, integrations: [robotsTxt(${toCode(options)})] };`,
    }),
    async serialize([site, base, options]) {
      const { hooks } = (await importFile('astro-robots-txt/dist/index.js')).default(options);
      await hooks['astro:config:done']({ config: { site, base } });
      return captureOutput(() =>
        hooks['astro:build:done']({ dir: pathToFileURL(join(directory, 'public/')) }),
      );
    },
  },

  'gatsby-plugin-robots-txt': {
    id: 'gatsby',
    input: fc.tuple(
      siteUrl,
      createRecord({
        policy: createPolicies(createOneOrManyArbitrary(agent, 1), { cleanParam }),
        sitemap: fc.oneof(
          pick(null, '/pages.xml'),
          sitemapUrl,
          fc.array(sitemapUrl, { minLength: 1, maxLength: 2 }),
        ),
        host: pick('https://www.example.com/', 'http://example.com'),
        env: createRecord({
          production: createRecord({ policy: createPolicies(agent) }),
          development: pick({ sitemap: null, host: null }),
        }),
      }),
    ),
    createFiles: ([url, options]) => ({
      'gatsby-config.js': `module.exports = ${toCode({ siteMetadata: { siteUrl: url }, plugins: [{ resolve: 'gatsby-plugin-robots-txt', options }] })};`,
    }),
    serialize([url, options]) {
      const graphql = async () => ({ data: { site: { siteMetadata: { siteUrl: url } } } });
      return captureOutput(() =>
        requirePackage('gatsby-plugin-robots-txt/gatsby-node.js').onPostBuild({ graphql }, options),
      );
    },
  },

  // Covers its parser, normalization and serializer. How the module merges top-level rules needs a Nuxt build.
  '@nuxtjs/robots': {
    id: 'nuxt',
    input: fc.tuple(
      fc.array(
        createRecord(
          {
            userAgent: createOneOrManyArbitrary(pick('Googlebot', 'Yandex'), 1),
            comment: pick(['note']),
            allow: createOneOrManyArbitrary(path),
            disallow: createOneOrManyArbitrary(path),
            contentSignal: pick('search=yes', ['ai-train=no'], { search: 'yes', 'ai-train': 'no' }),
          },
          ['userAgent'],
        ),
        { maxLength: 2 },
      ),
      fc.array(
        pick(
          'user-agent: Yandex',
          'Useragent:Bingbot',
          'Allow: /a # note',
          'Allow:',
          ' disalow : /b\r',
          'Crawl-delay: 1',
          'Clean-param: ref',
          'Sitemap: https://example.com/a.xml',
          '',
        ),
        { maxLength: 8 },
      ),
    ),
    createFiles: ([groups, lines]) => ({
      'nuxt.config.ts': `export default defineNuxtConfig(${toCode({ modules: ['@nuxtjs/robots'], robots: { groups, credits: false } })});`,
      'public/_robots.txt': lines.join('\n'),
    }),
    async serialize([groups, lines]) {
      const { generateRobotsTxt, normalizeGroup, parseRobotsTxt } = await importFile(
        '@nuxtjs/robots/dist/util.mjs',
      );
      const file = lines.join('\n') ? parseRobotsTxt(lines.join('\n')) : { groups: [], sitemaps: [] };
      const allGroups = [{ userAgent: ['*'], disallow: [''] }, ...groups, ...file.groups];
      return generateRobotsTxt({
        groups: allGroups.map(normalizeGroup),
        sitemaps: [...new Set(file.sitemaps)],
      });
    },
  },

  '@nasa-gcn/remix-seo': {
    id: 'remix',
    input: fc.tuple(
      fc.array(
        createRecord({ type: pick('userAgent', 'allow', 'disallow', 'sitemap', 'crawlDelay'), value: path }, [
          'type',
          'value',
        ]),
        { maxLength: 3 },
      ),
      createRecord({ appendOnDefaultPolicies: fc.boolean() }),
    ),
    createFiles: (args) => ({
      'route.ts': `import { generateRobotsTxt } from '@nasa-gcn/remix-seo'; export const loader = () => generateRobotsTxt(...${toCode(args)});`,
    }),
    serialize: async (args) =>
      (
        await requirePackage('@nasa-gcn/remix-seo/build/robotstxt/index.js').generateRobotsTxt(...args)
      ).text(),
  },

  dedent: {
    id: 'next-route',
    input: fc.array(pick('\n', '  ', '\t', ' ', 'a: b'), { maxLength: 12 }).map((parts) => parts.join('')),
    createFiles: (text) => ({
      'route.ts': `import dedent from 'dedent'; export const GET = () => new Response(dedent\`${text}\`);`,
    }),
    serialize: (text) => requirePackage('dedent')(text),
  },
};

/** The robots.txt that `build` writes. Its log is dropped. */
async function captureOutput(build) {
  const outputPath = join(directory, 'public/robots.txt');
  const { log } = console;
  rmSync(outputPath, { force: true });
  console.log = () => {};
  await build().finally(() => (console.log = log));
  return readFileSync(outputPath, 'utf8');
}

const workingDirectory = process.cwd();
try {
  writeFileSync(join(directory, 'package.json'), '{}');
  mkdirSync(join(directory, 'public'));
  execSync(`npm install --silent --ignore-scripts --omit=optional --legacy-peer-deps ${PACKAGES.join(' ')}`, {
    cwd: directory,
    stdio: 'inherit',
  });
  process.chdir(directory);
  process.env.NODE_ENV = 'production';
  for (const [name, serializer] of Object.entries(SERIALIZERS)) {
    const { version } = JSON.parse(
      readFileSync(join(directory, 'node_modules', name, 'package.json'), 'utf8'),
    );
    const property = fc.asyncProperty(serializer.input, async (value) => {
      const variants = await evaluateFiles(serializer.id, serializer.createFiles(value));
      assert.deepEqual(
        variants.map(({ text }) => text),
        [await serializer.serialize(structuredClone(value))],
      );
    });
    try {
      await fc.assert(property, { seed: 9309, numRuns: RUN_COUNT });
      console.log(`${name}@${version}: equal for ${RUN_COUNT} inputs`);
    } catch (error) {
      console.log(`${name}@${version}: ${error.message}`, error.cause?.message ?? '');
      process.exitCode = 1;
    }
  }
} finally {
  process.chdir(workingDirectory);
  rmSync(directory, { recursive: true, force: true });
}
