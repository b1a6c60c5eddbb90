import assert from 'node:assert/strict';
import { createTestService, ROOT } from '../../support/checking.ts';

const HUGO = 'layouts/robots.txt';
const HUGO_FLAG = '{{ if .Site.Params.seo.noIndex }}a{{ else }}b{{ end }}';
const DEFAULT_LAYOUT = "defaults:\n  - { scope: { path: '' }, values: { layout: page } }";
const ALIAS_CHAIN = Array.from(
  { length: 30 },
  (_, index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]`,
).join('\n');

/** The production texts of the first of `files`. */
async function renderTexts(files, variables = {}) {
  const service = createTestService(files);
  service.workspace.variables = variables;
  const { rows } = await service.renderRobots({
    robots: { kind: 'file', uri: ROOT + Object.keys(files)[0] },
  });
  return rows.map(({ text }) => text.trim()).sort();
}

const createJekyllSite = (body, config, others = {}) => ({
  'robots.txt': `---\nbots: [A, B]\n---\n${body}`,
  '_config.yml': config,
  ...others,
});

describe('site settings', () => {
  const staged = {
    [HUGO]: HUGO_FLAG,
    'config/_default/params.yaml': 'seo: { noindex: true }',
    'config/production/params.json': '{ "seo": { "noindex": false } }',
  };
  // prettier-ignore
  for (const [title, files, expected, variables] of [
    ['Hugo ignores the case of keys', { [HUGO]: HUGO_FLAG, 'hugo.toml': '\uFEFF[params.SEO]\r\nnoindex = true' }, ['a']],
    ['a missing key is unknown', { [HUGO]: HUGO_FLAG, 'hugo.toml': '[params.seo]\nb = 1' }, ['a', 'b']],
    ['an invalid file supplies nothing', { [HUGO]: HUGO_FLAG, 'hugo.toml': '[params' }, ['a', 'b']],
    ['--env takes precedence', { [HUGO]: HUGO_FLAG, 'hugo.toml': 'params.seo.noindex = true' }, ['b'], { '.Site.Params.seo.noIndex': 'false' }],
    ['the production directory overrides the default', staged, ['b']],
    ['another stage keeps the default', staged, ['a'], { HUGO_ENV: 'staging' }],
    ['a language may override a key', { [HUGO]: HUGO_FLAG, 'hugo.toml': 'params.seo.noindex = true\nlanguages.de.params.seo.noindex = false' }, ['a', 'b']],
    ['a language leaves other keys known', { [HUGO]: HUGO_FLAG, 'hugo.toml': 'params.seo.noindex = true\nlanguages.de.params.seo.title = "a"' }, ['a']],
    ['the params file of a language may override a key', { ...staged, 'config/_default/params.de.toml': 'seo.noindex = true' }, ['a', 'b']],
    ['the languages file may override a key', { ...staged, 'config/_default/languages.toml': 'de.params.seo.noindex = true' }, ['a', 'b']],
    ['HUGO_PARAMS_ in --env overrides a key', staged, ['a'], { HUGO_PARAMS_SEO_NOINDEX: 'true' }],
    ['HUGO_PARAMS_ in a workflow may override a key', { ...staged, '.github/workflows/a.yml': 'HUGOxPARAMSxSEOxNOINDEX: 1' }, ['a', 'b']],
    ['a theme gets the settings of the site', { [`themes/a/${HUGO}`]: HUGO_FLAG, 'config.yml': 'params: { seo: { noindex: true } }' }, ['a']],
    ['`with` enters a dictionary', { [HUGO]: '{{ with site.Params.a }}{{ range .b }}{{ . }}{{ end }}{{ end }}', 'hugo.toml': 'params.a.b = ["x", "y"]' }, ['xy']],
    ['relURL has the base path', { [HUGO]: '{{ "a/" | relURL }} {{ relURL "/b" }}', 'hugo.toml': 'baseURL = "https://example.com/docs/"' }, ['/docs/a/ /b']],
    ['Jekyll has no base path by default', createJekyllSite("{{ site.baseurl }}/a {{ 'b' | relative_url }}", 'title: T'), ['/a /b']],
    ['relative_url has the base path', createJekyllSite("{{ '/b' | relative_url }}", 'baseurl: docs/'), ['/docs/b']],
    ['the URL of the site stays a hole', createJekyllSite('{{ site.url }}', "url: ''"), ['{{site.url}}']],
    ['front matter and data files', createJekyllSite("{{ page.bots | join: '' }}{% for p in site.data.paths %}{{ p.path }}{% endfor %}", 'a: 1', { '_data/paths.yml': '- path: /a' }), ['AB/a']],
    ['a production configuration overrides the default', createJekyllSite('{{ site.a }}', 'a: x', { '_config_prod.yml': 'a: z' }), ['z']],
    ['a boolean of YAML 1.1 is unknown', createJekyllSite('{% if site.a %}a{% else %}b{% endif %}', 'a: no'), ['a', 'b']],
    ['no prototype is visible', createJekyllSite('{{ site.constructor.name }}', 'a: 1'), ['{{site.constructor.name}}']],
    ['an exponential list is a hole', createJekyllSite('{{ site.a30 }}', `a0: &a0 [x]\n${ALIAS_CHAIN}`), ['{{site.a30}}']],
    ['`default` keeps false in Hugo', { [HUGO]: '{{ if .Site.Params.a | default true }}a{{ else }}b{{ end }}', 'hugo.toml': 'params.a = false' }, ['b']],
    ['a missing key may be false despite `default`', { [HUGO]: '{{ if .Site.Params.a | default true }}a{{ else }}b{{ end }}' }, ['a', 'b']],
    ['Hugo reads data files', { [HUGO]: '{{ range .Site.Data.a }}{{ . }}{{ end }}{{ hugo.Data.b.c }}', 'data/a.json': '["x", "y"]', 'data/b.toml': 'c = "z"' }, ['xyz']],
    ['a key of an item is unknown if only its case differs', { [HUGO]: '{{ range site.Params.a }}{{ if .B }}a{{ else }}b{{ end }}{{ end }}', 'hugo.toml': 'params.a = [{ b = true }]' }, ['a', 'b']],
    ['a key that an item lacks is nil', createJekyllSite('{% for g in site.a %}{{ g.b }}{% for p in g.c %}{{ p }}{% endfor %}{% endfor %}', 'a: [{ b: x }, { c: [z] }]'), ['xz']],
    ['`blank` depends on the plugins of Jekyll', createJekyllSite('{% if site.a == blank %}a{% else %}b{% endif %}{% if site.b == blank %}c{% endif %}', "a: ''\nb: x"), ['a', 'b']],
    ['a layout is a hole', { 'robots.njk': '---\nlayout: base.njk\n---\na' }, ['{{layout}}\na']],
    ['a default layout is a hole', createJekyllSite('a', DEFAULT_LAYOUT), ['{{layout}}\na']],
    ['`layout: null` overrides the default layout', { 'robots.txt': '---\nlayout: null\n---\na', '_config.yml': DEFAULT_LAYOUT }, ['a']],
    ['a longer scope overrides the default layout', createJekyllSite('a', `${DEFAULT_LAYOUT}\n  - { scope: { path: robots.txt }, values: { layout: none } }`), ['a']],
    ['the layout of other files does not apply', createJekyllSite('a', "defaults: [{ scope: { path: '', type: posts }, values: { layout: a } }, { scope: { path: docs }, values: { layout: a } }]"), ['a']],
    ['Django prints a comment that spans lines', { 'a/templates/robots.txt': '{# a\nb #}{# c #}', 'manage.py': 'import django' }, ['{# a\nb #}']],
    ['Flask does not', { 'templates/robots.txt': '{# a\nb #}c', 'manage.py': 'import flask' }, ['c']],
    ['`default` replaces empty text in Django', { 'templates/robots.txt': '{% with "" as a %}{{ a|default:"b" }}{% endwith %}' }, ['b']],
    ['Eleventy has front matter without a prefix', { 'robots.njk': '---\nbots: [A, B]\n---\n{{ bots | join("") }}' }, ['AB']],
  ])
    it(title, async () => assert.deepEqual(await renderTexts(files, variables), expected));
});

describe('template expressions', () => {
  // prettier-ignore
  for (const [path, text, expected, variables] of [
    ['robots.txt.j2', "{% for p in ['a', 'b'] if p != 'a' %}{{ p }}{% endfor %}", ['b']],
    ['robots.txt.twig', "{% if app.environment is same as('prod') %}{{ ['a']|merge(['b'])|join('') }}{% endif %}", ['ab']],
    ['robots.txt.twig', "{{ 'a' if app.environment|upper == 'PRODUCTION' else 'b' }}", ['a']],
    ['robots.txt.j2', "{{ 'a' if stage|lower == 'live' else 'b' }}", ['a'], { stage: 'Live' }],
    ['robots.txt.php', "<?php $text = 'a'; foreach (load() as $row) { $text = 'b'; } echo $text;", ['a', 'b']],
    ['robots.txt.php', "<?php echo 'a'; foreach (load() as $row) { exit; } echo 'b';", ['a', 'ab']],
    ['robots.txt.j2', "{% for p in ['a', 'b'] if p != 'b' %}{{ p }}{% if loop.last %}.{% endif %}{% endfor %}", ['a.']],
    ['robots.txt.twig', "{% for p in ['a'] %}{% set q = p %}{% endfor %}{{ q|default('b') }}", ['{{q}}']],
    ['robots.txt.twig', "{% for p in ['a'] %}{% set q = p %}{% endfor %}{{ q }}", ['a'], { q: 'b' }],
    ['robots.txt.njk', "{% for p in ['a'] %}{% set q = p %}{% endfor %}{{ q }}", ['b'], { q: 'b' }],
    ['robots.txt.j2', "{% for p in [] %}{% else %}{% set q = 'a' %}{% endfor %}{{ q }}", ['{{q}}']],
    ['robots.txt.gotmpl', '{{ printf "%s" 1 }}', ['{{printf("%s", 1)}}']],
    ['robots.txt.gotmpl', '{{ print (index (dict "b" 1) "a") }}', ['{{print(null)}}']],
    ['robots.txt.j2', "{% set d = {'a': []} %}{% set _ = d.a.append('b') %}{{ d.a[0] }}", ['{{d.a[0]}}']],
    ['robots.txt.j2', "{% set d = {'a': 1} %}{% set _ = d.setdefault('b', 'c') %}{{ d.b }}", ['{{d.b}}']],
    ['robots.txt.j2', "{{ 'key' if 'a' in {'a': 'b'} }}{{ 'value' if 'b' in {'a': 'b'} }}", ['key']],
    ['robots.txt.twig', "{{ 'a' in {a: 'b'} ? 'key' }}{{ 'b' in {a: 'b'} ? 'value' }}", ['value']],
    ['robots.txt.php', "<?php echo in_array('b', ['a' => 'b']) ? 'a' : 'b';", ['a']],
    ['robots.txt.php', "<?php foreach (['a'] + ['b'] as $p) echo $p;", ['{{["a"] + ["b"][i]}}']],
    ['robots.txt.php', "<?php http_response_code(404);", ['{{http_response_code(404)}}']],
    ['robots.blade.php', "{{ config('app.env', 'local') == 'production' ? 'a' : 'b' }}", ['a']],
    ['robots.text.erb', "<%= Rails.env.to_sym == :production ? 'a' : 'b' %>", ['a']],
    ['robots.text.erb', '<% cache :robots do %>a<% end %>', ['a']],
    ['robots.text.erb', "<%= (ENV['A'] || 'x') == 'x' ? 'a' : 'b' %>", ['b'], { A: 'y' }],
  ])
    it(text, async () => assert.deepEqual(await renderTexts({ [path]: text }, variables), expected));

  for (const [path, condition] of [
    ['robots.text.erb', "<%= ENV.fetch('A', 'VALUE') == 'x' ? '/' : '' %>"],
    ['robots.text.erb', "<%= (ENV['A'] || 'VALUE') == 'x' ? '/' : '' %>"],
    ['robots.blade.php', "{{ env('A', 'VALUE') == 'x' ? '/' : '' }}"],
    ['robots.txt.j2', "{{ '/' if a|default('VALUE') == 'x' }}"],
  ])
    it(`has a change if the fallback changes in ${condition}`, async () => {
      const createText = (value) => `User-agent: *\nDisallow: ${condition.replace('VALUE', value)}\n`;
      const service = createTestService({ [`a/${path}`]: createText('x'), [`b/${path}`]: createText('y') });
      const [before, after] = ['a', 'b'].map((name) => ({ kind: 'file', uri: `${ROOT}${name}/${path}` }));
      assert.equal((await service.diffRobots({ before, after })).comparison.groups.length, 1);
    });
});
