import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { isComplete } from '../../../server/src/base/notice.ts';
import { checkProject, createTestService, ROOT } from '../../support/checking.ts';
import { checkFiles, createManifest } from '../../support/sites.ts';
import { check } from '../../../server/src/index.ts';

const ROUTE = 'app/robots.txt/route.ts';
const createRoute = (body) => `export const GET = () => new Response(${body});\n`;
const createMetadata = (rules, head = '') => `${head}export default () => ({ rules: ${rules} });\n`;

async function fixFile(path, text, others = {}) {
  const files = { [path]: text, ...others };
  await createTestService(files).checkFiles({ inputs: [{ kind: 'file', uri: ROOT }], fix: 'unsafe' });
  assert.partialDeepStrictEqual(files, others);
  return files[path];
}

describe('check of a generator', () => {
  it('reports a mistake once, however many variants and groups have it', async () => {
    const rules =
      "[{ disallow }, { userAgent: 'GPTBot', disallow, crawlDelay: process.env.A ? 0 : undefined, allow: process.env.B ? '/a/b' : '/a/c' }]";
    const files = { 'app/robots.ts': createMetadata(rules, "const disallow = [\n  '/a',\n  'b/',\n];\n") };
    assert.deepEqual(await checkProject(files), ['app/robots.ts:3 missing-slash']);
  });

  it('reports an imported value in its own file, and names source lines in messages', async () => {
    const { rows } = await checkFiles({
      'app/robots.ts': createMetadata(
        "{ disallow: [...paths, '/a'] }",
        "import { paths } from '../lib/seo';\n",
      ),
      'lib/seo.ts': "export const paths = [\n\n\n\n  '/a',\n  'b/',\n];\n",
    });
    assert.partialDeepStrictEqual(rows, [
      {
        file: 'app/robots.ts',
        code: 'duplicate-rule',
        message: 'This rule changes nothing: line 5 of seo.ts has it already.',
      },
      { file: 'lib/seo.ts', code: 'missing-slash', line: 6, column: 4, endColumn: 6, fix: { bulk: 'never' } },
    ]);
  });

  it('names the condition that all variants with the finding share', async () => {
    const text = 'User-agent: *\nDisallow: /{% if not a %}a{% endif %}\n{% if b %}Crawl-delay: 1{% endif %}';
    const { rows } = await checkFiles({ 'robots.txt': text });
    assert.match(rows.find(({ code }) => code === 'site-closed').message, /This applies if `a`\.$/);
  });

  it('is refused by the library', () =>
    assert.throws(() => check(createMetadata('{}'), { path: 'app/robots.ts' }), /is a generator/));

  it('keeps a rule that another variant needs', async () => {
    const text = 'User-agent: *\n{% if a %}\nDisallow: /a\n{% endif %}\nDisallow: /a/b\n';
    assert.deepEqual(await checkProject({ 'robots.txt': text }), []);
  });

  it('reports nothing on the text that a framework adds', async () => {
    const files = {
      'a/next-sitemap.config.js':
        "module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true };",
      'b/gatsby-config.js':
        "module.exports = { siteMetadata: { siteUrl: 'https://example.com' }, plugins: ['gatsby-plugin-robots-txt'] };",
      'c/nuxt.config.ts': "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'] });",
    };
    assert.deepEqual(await checkProject(files), []);
  });

  it('reports a mistake in the file that Nuxt merges once', async () => {
    const files = {
      'package.json': createManifest('nuxt'),
      'nuxt.config.ts': "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'] });",
      'public/_robots.txt': 'User-agent: *\nDisallow: /_nuxt/\nSitemap: /sitemap.xml\n',
    };
    assert.deepEqual(await checkProject(files), ['public/_robots.txt:2 blocked-assets']);
  });

  for (const [condition, expected, variables = {}] of [
    ['Rails.env.production?', 'error'],
    ['Rails.env.production?', undefined, { RAILS_ENV: 'staging' }],
    ['!Rails.env.production?', undefined],
    ['!Rails.env.production?', undefined, { NODE_ENV: 'development' }],
    ["ENV['STAGE'] == 'staging'", undefined],
    ['@is_staging', undefined],
    ['!@live', undefined],
    ['@live', 'error'],
    ["ENV['BLOCK']", 'information'],
    ["!ENV['NOINDEX']", 'error'],
    ["ENV.fetch('NOINDEX', 'true') == 'true'", 'information'],
    ["ENV['ALLOW_INDEXING'] == 'true'", 'error'],
    ["ENV['ALLOW_INDEXING'] != 'true'", 'information'],
    ["!ENV['MAINTENANCE'] && Rails.env.production?", 'error'],
    ["ENV['MAINTENANCE'] && Rails.env.production?", 'information'],
    ["Rails.env.include?('prod')", 'error'],
    ["ENV['BLOCK']", 'error', { BLOCK: '1' }],
  ]) {
    it(`gives ${expected ?? 'nothing'} for \`Disallow: /\` if ${condition} with ${JSON.stringify(variables)}`, async () => {
      const service = createTestService({
        'robots.text.erb': `User-agent: *\nDisallow: <%= ${condition} ? '/' : '/a' %>\n`,
      });
      for (const [name, value] of Object.entries(variables)) service.workspace.setVariable(name, value);
      const { rows } = await service.checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
      assert.deepEqual(
        rows.map(({ code, severity }) => `${code} ${severity}`),
        expected ? [`site-closed ${expected}`] : [],
      );
    });
  }

  for (const [body, expected] of [
    ['return get().allowIndexing === false ? blocked : allowed', 'information'],
    ['return get().allowIndexing === true ? blocked : allowed', 'error'],
    ['try { get(); return allowed } catch { return blocked }', 'information'],
    ['try { get(); return blocked } catch { return allowed }', 'error'],
    ['return process.env.A ? get() : blocked', 'error'],
  ]) {
    it(`gives ${expected} for \`${body}\``, async () => {
      const { rows } = await checkFiles({
        'app/robots.ts': `import get from 'cms';
          const blocked = { rules: { disallow: '/' } }, allowed = { rules: { allow: '/' } };
          export default function () { ${body} }`,
      });
      assert.equal(rows.find(({ code }) => code === 'site-closed').severity, expected);
    });
  }

  it('has no finding for an unknown Allow rule in a file without Disallow', async () =>
    assert.deepEqual(await checkProject({ 'robots.txt': 'User-agent: *\nAllow: {{ a }}\nDisallow:\n' }), []));

  it('tells the editor about a route that cannot be evaluated', async () => {
    const service = createTestService({ 'site/urls.py': '\nurlpatterns = [path("robots.txt", view)]' });
    assert.partialDeepStrictEqual(await service.editor.findRobots({}), {
      files: [],
      unsupportedGenerator: { uri: `${ROOT}site/urls.py`, range: { start: { line: 1 } } },
    });
  });

  it('is incomplete for a hole, unless that finding is ignored or off', async () => {
    const text = 'User-agent: *\nDisallow: {{ a }}\n';
    const result = await checkFiles({ 'robots.txt': text });
    assert.partialDeepStrictEqual(result.rows, [{ code: 'not-evaluated', line: 2, column: 14 }]);
    assert.equal(isComplete(result), false);
    for (const files of [
      { 'robots.txt': `{# robots-txt-ignore-file not-evaluated #}\n${text}` },
      { 'robots.txt': text, 'robots-txt.config.json': '{ "checks": { "not-evaluated": "off" } }' },
    ]) {
      const { rows, notices } = await checkFiles(files);
      assert.deepEqual([rows, notices], [[], []]);
    }
  });

  it("has one finding for Shopify's default rules, and checks the added ones", async () => {
    const text = [
      '{% for group in robots.default_groups %}',
      '  {{- group.user_agent }}',
      '  {%- for rule in group.rules -%}{{ rule }}{%- endfor -%}',
      "  {%- if group.user_agent.value == '*' -%}{{ 'Disallow: search' }}{%- endif -%}",
      '  {%- if group.sitemap != blank -%}{{ group.sitemap }}{%- endif -%}',
      '{% endfor %}',
    ].join('\n');
    assert.deepEqual(await checkProject({ 'robots.txt.liquid': text }), [
      'robots.txt.liquid:1 not-evaluated',
      'robots.txt.liquid:4 missing-slash',
    ]);
  });

  it('still reports a blocked site beside an unknown Disallow', async () => {
    const findings = await checkProject({ 'robots.txt': 'User-agent: *\nDisallow: /\nDisallow: {{ a }}\n' });
    assert.deepEqual(findings, ['robots.txt:2 site-closed', 'robots.txt:3 not-evaluated']);
  });

  it('runs saved tests against production, and fails one whose verdict is unknown', async () => {
    const files = {
      '.robots-tests': 'robots: robots.txt\nallowed: /a\nallowed: /b\nblocked: /c/d\n',
      'robots.txt':
        '{{ if hugo.IsProduction }}\nUser-agent: *\nDisallow: /b\nDisallow: /c/{{ .A }} # robots-txt-ignore not-evaluated\n{{ end }}',
    };
    assert.deepEqual(await checkProject(files), [
      '.robots-tests:3 failed-test',
      '.robots-tests:4 invalid-test',
      'robots.txt:3 failed-test',
    ]);
    assert.equal(isComplete(await checkFiles(files)), false);
  });
});

describe('a fix in a generator', () => {
  for (const [path, before, after] of [
    ['app/robots.ts', createMetadata("{ disallow: ['a/'] }"), createMetadata("{ disallow: ['/a/'] }")],
    [
      ROUTE,
      createRoute("'User-agent: *\\nDisallow: /a/, /b/'"),
      createRoute("'User-agent: *\\nDisallow: /a/\\nDisallow: /b/'"),
    ],
    [
      ROUTE,
      createRoute("`User-agent: *\\n${['a/', '/b'].map((p) => `Disallow: ${p}\\n`).join('')}`"),
      createRoute("`User-agent: *\\n${['/a/', '/b'].map((p) => `Disallow: ${p}\\n`).join('')}`"),
    ],
    [
      'robots.txt',
      'User-agent: *\n{% if a %}Disallow: a/{% endif %}\n',
      'User-agent: *\n{% if a %}Disallow: /a/{% endif %}\n',
    ],
    ['robots.php', '<?php echo "User-agent: *\\nDisalow: /a";', '<?php echo "User-agent: *\\nDisallow: /a";'],
  ])
    it(`edits the literal of ${JSON.stringify(before.slice(-70))}`, async () =>
      assert.equal(await fixFile(path, before), after));

  for (const [title, path, text, others] of [
    ['a computed value', 'app/robots.ts', createMetadata("{ disallow: 'A/'.toLowerCase() }")],
    ['a line break in a serialized value', 'app/robots.ts', createMetadata("{ disallow: '/a/, /b/' }")],
    [
      'a line break in a string without escapes',
      'robots.txt.liquid',
      "User-agent: *\n{{ 'Disallow: /a/, /b/' }}",
    ],
    [
      'an imported file',
      'app/robots.ts',
      createMetadata('{ disallow }', "import disallow from './a.json';"),
      { 'app/a.json': '["a/"]' },
    ],
  ])
    it(`does not change ${title}`, async () => assert.equal(await fixFile(path, text, others), text));
});

describe('code that serves a robots.txt and cannot be evaluated', () => {
  for (const [path, text] of [
    ['shop/urls.py', 'urlpatterns = [\n    path("robots.txt", views.get_robots),\n]'],
    ['app.py', '\n@app.route("/robots.txt")\ndef get_robots(): ...'],
    ['theme/functions.php', "<?php\nadd_filter( 'robots_txt', 'add_rules' );"],
    ['config/routes.rb', 'routes.draw do\n  get "/robots.txt", to: "pages#robots"\nend'],
    ['server.ts', "\napp.get('/robots.txt', sendRobots);"],
    ['robots.php', "<?php\nheader('Content-Type: text/plain');\nreadfile($rules);"],
    ['robots.php', '<?php\nfunction printRules() { echo "User-agent: *\\nDisallow: /"; }\nprintRules();'],
    ['web/robots.php', '<?php\nfunction getRules() { return "Disallow: /"; }\nprint(getRules());'],
    ['robots.php', 'Sitemap: /a.xml\nUser-agent: *\n<?php\nfunction getPath() {}'],
    ['robots.php', '<?php ?>\nUser-agent: *\n<?php\nfunction getPath() {}'],
    ['robots.php', '<?php\nclass Robots { static function send() { echo "Disallow: /"; } }\nRobots::send();'],
  ]) {
    it(`is reported in ${path}, unless a robots.txt was read`, async () => {
      const result = await checkFiles({ [path]: text });
      assert.partialDeepStrictEqual(result.rows, [{ file: path, line: 2, code: 'not-evaluated' }]);
      assert.match(result.rows[0].message, /^No robots.txt was read/);
      assert.match(toEnglish(result.notices[0].message), /not fully evaluated/);
      assert.deepEqual(
        await checkProject({ [path]: text, 'templates/robots.txt': 'User-agent: *\nDisallow:\n' }),
        [],
      );
    });
  }

  it('is reported once in a robots.php that is an argument', async () => {
    const service = createTestService({
      'robots.php': '<?php\nfunction getRules() { return "Disallow: /"; }\necho getRules();',
    });
    for (const uris of [[`${ROOT}robots.php`], [ROOT, `${ROOT}robots.php`]]) {
      const result = await service.checkFiles({
        inputs: uris.map((uri) => ({ kind: 'file', uri })),
      });
      assert.deepEqual([result.rows.map(({ code }) => code), isComplete(result)], [['not-evaluated'], false]);
    }
  });

  for (const [title, text] of [
    ['a class', '<?php\nclass Robots {\n  function send() {\n    echo "User-agent: *";\n  }\n}'],
    ['a settings array', "<?php\nreturn [\n  'print' => 'User-agent: *',\n];"],
    [
      'a function that prints nothing',
      '<?php\n// echo getRules();\nfunction getRules() { return "Disallow: /"; }',
    ],
    ['an HTML page', '<html><body><?php echo "User-agent: *"; ?></body></html>'],
  ])
    it(`is not suspected in a robots.php that is ${title}`, async () =>
      assert.deepEqual(await checkProject({ 'robots.php': text }), []));

  it('is not suspected in a crawler, a test, a comment or a settings file', async () => {
    const files = {
      'crawl.py': 'requests.get(urljoin(base, "/robots.txt"))\nsession.get("/robots.txt")',
      'tests/server.js': "app.get('/robots.txt', stub);",
      'urls.py': '# path("robots.txt", views.get_robots),',
      'config/robots.php': "<?php\n// User-agent: all\nreturn [\n  'index' => true,\n];",
    };
    assert.deepEqual(await checkProject(files), []);
  });
});
