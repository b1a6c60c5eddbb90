import assert from 'node:assert/strict';
import { createTestService, ROOT } from '../../support/checking.ts';
import { createHandler, evaluateFiles } from '../../support/scripts.ts';

const ROUTE = 'app/robots.txt/route.ts';

/** The text of each variant, with `?` for a hole. */
async function renderTexts(id, files) {
  return (await evaluateFiles(id, files)).map(({ text }) => text.replace(/\{\{.*?\}\}/g, '?').trim());
}

describe('scripts with data that is loaded at run time', () => {
  // prettier-ignore
  for (const [statements, expected] of [
    ['return ["a", ...list.map((x) => `Sitemap: ${x.url}/s.xml`)].filter(Boolean).join("\\n");', 'a\nSitemap: ?'],
    ['return list.map((x) => `Disallow: /b/${x}\\n`).join("");', 'Disallow: /b/?'],
    ['return list.map((x) => `Sitemap: ${x}`).join(",");', '?'],
    ['return list.map((x) => `Sitemap: ${x}\\nDisallow: /`).join("\\n");', '?'],
    ['return list.map((x) => `Sitemap: ${x}`).map((x) => x.slice(9)).join("\\n");', '?'],
    ['let text = "a\\n"; for (const x of list) text += `Sitemap: ${x}\\n`; return text;', 'a\nSitemap: ?'],
    ['const lines = ["a"]; list.forEach((x) => lines.push(`Allow: ${x}`)); return lines.join("\\n");', 'a\nAllow: ?'],
    ['const lines = []; for (const x of list) { lines.push(`Sitemap: ${x}`); lines.push("b"); } return lines.join("\\n");', '?'],
    ['const data = { a: ["/a"] } as const; list(data); return data.a.join();', '/a'],
    ['const a = ["/a"]; list({ a } as const); return a.join();', '?'],
    ['const a = Object.freeze(["/a"]); list(a); return a.join();', '/a'],
    ['const a = ["/a"]; (await import("next-intl")).hasLocale(a); return a.join();', '/a'],
    ['class Paths { static a = "/a"; static b = this.a + "/b"; static list() { return [Paths.a, this.b]; } } return Paths.list().join();', '/a,/a/b'],
  ])
    it(statements, async () => {
      const files = { [ROUTE]: createHandler(statements, "import list from 'cms';") };
      assert.deepEqual(await renderTexts('next-route', files), [expected]);
    });

  it('has variants for a setting that an exported async function overwrites', async () => {
    const files = {
      [ROUTE]: createHandler(
        "return settings.isHidden ? 'a' : 'b';",
        "import { settings } from './settings';",
      ),
      'app/robots.txt/settings.ts': `export const settings = { isHidden: false };
        export async function refresh(database) { Object.assign(settings, await database.load()); }`,
    };
    assert.deepEqual(await renderTexts('next-route', files), ['b', 'a']);
  });

  for (const [before, after, isChanged] of [
    ["const host = process.env.A, suffix = '.dev';", "const host = process.env.A, suffix = '.com';", true],
    ["const host = process.env.A, suffix = '.dev';", "const host = process.env.B, suffix = '.dev';", true],
    ["const host = process.env.A, suffix = '.dev';", "const suffix = '.dev', host = process.env.A;", false],
  ])
    it(`compares the inputs of a condition that is not evaluated: ${after}`, async () => {
      const body = "export default () => ({ rules: { disallow: host.endsWith(suffix) ? '/' : '' } });";
      const service = createTestService({
        'a/app/robots.ts': before + body,
        'b/app/robots.ts': after + body,
      });
      const getInput = (name) => ({ kind: 'file', uri: `${ROOT}${name}/app/robots.ts` });
      const { comparison } = await service.diffRobots({ before: getInput('a'), after: getInput('b') });
      assert.equal(comparison.groups.length > 0, isChanged);
    });

  it('knows the base path of SvelteKit unless it is configured', async () => {
    for (const [kit, expected] of [
      ['{}', '/a'],
      ["{ paths: { base: '/b' } }", '?/a'],
    ]) {
      const files = {
        'src/routes/robots.txt/+server.ts': createHandler(
          'return `${base}/a`;',
          "import { base } from '$app/paths';",
        ),
        'svelte.config.js': `export default { kit: ${kit} };`,
      };
      assert.deepEqual(await renderTexts('sveltekit', files), [expected]);
    }
  });
});

describe('@nuxtjs/robots with @nuxtjs/i18n', () => {
  for (const [i18n, expected] of [
    ["{ locales: ['en', { code: 'de' }], defaultLocale: 'en' }", ['/a', '/de/a', '/_b', '/de/c']],
    ["{ locales: ['de'], defaultLocale: 'de', strategy: 'prefix' }", ['/a', '/de/a', '/_b', '/de/c']],
    ["{ locales: ['de'], strategy: 'no_prefix' }", ['/a', '/_b', '/de/c']],
    ["{ locales: ['de'], pages: {} }", ['/a', '/_b', '/de/c', '?']],
  ])
    it(i18n, async () => {
      const [text] = await renderTexts('nuxt', {
        'nuxt.config.ts': `export default { modules: ['@nuxtjs/robots', '@nuxtjs/i18n'], i18n: ${i18n},
          robots: { disallow: ['/a', '/_b', '/de/c'] } };`,
      });
      assert.deepEqual(text.match(/\/.*|\?/g), expected);
    });
});

describe('@nuxtjs/robots 2 and 3', () => {
  // prettier-ignore
  for (const [version, options, expected, otherFiles] of [
    [2, "{ Allow: '/a', disallow: () => ['/b', '/c'] }", ['User-agent: *\nDisallow: /b\nDisallow: /c\nAllow: /a']],
    [2, "[{ UserAgent: 'A' }, { 'crawl-delay': 1 }]", ['User-agent: A\nCrawl-delay: 1']],
    [2, '{}', ['?\nUser-agent: *\nDisallow:'], { 'static/robots.txt': 'Disallow: /' }],
    [3, "{ rules: { Disallow: '/a', Sitemap: () => 'b' } }", ['User-agent: *\nDisallow: /a']],
    [3, "{ Disallow: '/' }", ['User-agent: *\nDisallow:']],
    [3, '{}', ['# a\nSitemap: b'], { 'robots.config.ts': "export default [{ Comment: 'a', Allow: false }, { Sitemap: () => 'b' }];" }],
    [3, "{ configPath: '~/missing' }", ['?']],
    [3, '{}', [], { 'public/robots.txt': 'Disallow: /' }],
  ])
    it(`version ${version} with ${options} and ${Object.keys(otherFiles ?? {}).join() || 'no file'}`, async () => {
      const files = {
        'nuxt.config.ts': `export default { modules: ['@nuxtjs/robots'], robots: ${options} };`,
        'package.json': JSON.stringify({ devDependencies: { '@nuxtjs/robots': `^${version}.0.0` } }),
        ...otherFiles,
      };
      assert.deepEqual(await renderTexts('nuxt', files), expected);
    });
});
