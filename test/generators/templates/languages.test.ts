import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import outputs from '../../fixtures/template-output.json' with { type: 'json' };
import { loadTemplate, renderVariants } from '../../support/templates.ts';

const PRODUCTION = 'NODE_ENV == "production"';
const OTHER = 'NODE_ENV != "production"';

/** The expected texts were confirmed with the real engines. */
describe('a template without variables', () => {
  for (const [extension, template, expected] of outputs) {
    it(`${extension}: ${JSON.stringify(template.slice(0, 70))}`, async () => {
      const variants = await loadTemplate(`robots.txt.${extension}`, template);
      assert.deepEqual(
        variants.map(({ text }) => text),
        [expected],
      );
      for (const { kind, text, source } of variants[0].generated.segments)
        if (kind === 'literal') assert.equal(template.slice(source.start, source.end), text);
    });
  }
});

describe("a framework's production flag", () => {
  for (const [path, template, variable] of [
    [
      'layouts/robots.txt',
      '{{ if hugo.IsProduction }}Allow: /{{ else }}Disallow: /{{ end }}',
      'HUGO_ENVIRONMENT',
    ],
    [
      'layouts/robots.txt',
      '{{ if ne hugo.Environment "production" }}Disallow: /{{ else }}Allow: /{{ end }}',
      'HUGO_ENV',
    ],
    [
      'robots.txt',
      '---\n---\n{% unless jekyll.environment == "production" %}Disallow: /{% else %}Allow: /{% endunless %}',
      'JEKYLL_ENV',
    ],
    ['robots.text.erb', '<% if Rails.env.production? %>Allow: /<% else %>Disallow: /<% end %>', 'RAILS_ENV'],
    ['robots.text.erb', '<%= Rails.env == "production" ? "Allow" : "Disallow" %>: /', 'RACK_ENV'],
    ['robots.blade.php', '@production\nAllow: /\n@else\nDisallow: /\n@endproduction', 'APP_ENV'],
    ['robots.blade.php', "@env(['production'])\nAllow: /\n@else\nDisallow: /\n@endenv", 'APP_ENV'],
    [
      'robots.blade.php',
      "@if (! app()->environment('production'))\nDisallow: /\n@else\nAllow: /\n@endif",
      'APP_ENV',
    ],
    [
      'robots.blade.php',
      "@unless(config('app.env') === 'production')\nDisallow: /\n@else\nAllow: /\n@endunless",
      'APP_ENV',
    ],
    [
      'robots.blade.php',
      '{{-- note --}}@if(App::isProduction())\nAllow: /\n@else\nDisallow: /\n@endif',
      'APP_ENV',
    ],
  ]) {
    it(`follows NODE_ENV and ${variable}: ${JSON.stringify(template.slice(0, 60))}`, async () => {
      for (const text of [template, `\uFEFF${template.replaceAll('\n', '\r\n')}`])
        assert.deepEqual(await renderVariants(path, text), {
          [PRODUCTION]: 'Allow: /',
          [OTHER]: 'Disallow: /',
        });
      assert.deepEqual(await renderVariants(path, template, { NODE_ENV: 'test' }), { '': 'Disallow: /' });
      assert.deepEqual(await renderVariants(path, template, { NODE_ENV: 'test', [variable]: 'production' }), {
        '': 'Allow: /',
      });
    });
  }

  it("takes Symfony's `prod` as production", async () => {
    const template = "{% if app.environment == 'prod' %}A{% else %}B{% endif %}";
    for (const [variables, expected] of [
      [{ NODE_ENV: 'production' }, 'A'],
      [{ APP_ENV: 'prod' }, 'A'],
      [{ APP_ENV: 'dev' }, 'B'],
    ])
      assert.deepEqual(await renderVariants('robots.txt.twig', template, variables), { '': expected });
  });
});

describe('a value of the application', () => {
  for (const [title, path, template, expected, variables] of [
    [
      'is tested consistently',
      'robots.txt',
      '{% if a %}1{% endif %}{% if not a %}2{% endif %}',
      { a: '1', '!a': '2' },
    ],
    [
      'is assigned by an inline @php',
      'robots.blade.php',
      "@php($a = '/a')\nDisallow: {{ $a }}",
      { '': 'Disallow: /a' },
    ],
    ['adds no variant if it changes nothing', 'robots.txt', '{% if a %}{% endif %}1', { '': '1' }],
    [
      'can be set',
      'robots.txt',
      'Disallow: {{ site.baseurl }}/a{% if debug %}b{% endif %}',
      { '': 'Disallow: /x/a' },
      { 'site.baseurl': '/x', debug: 'false' },
    ],
    [
      'is a hole after its fallback too',
      'robots.txt.j2',
      "Host: {{ host | default('a') }}",
      { '': 'Host: {{host}}' },
    ],
    [
      'is a hole inside a value, in a templates directory',
      'templates/robots.txt',
      'Disallow: /{{ lang }}/a',
      { '': 'Disallow: /{{lang}}/a' },
    ],
    [
      'is an environment variable in PHP',
      'robots.php',
      "<?php echo 'Disallow: ', getenv('P');",
      { '': 'Disallow: /a' },
      { P: '/a' },
    ],
    [
      'is an environment variable in ERB',
      'robots.text.erb',
      "<% if ENV['A'] == '1' %>1<% end %>",
      { 'A == "1"': '1', 'A != "1"': '' },
    ],
    [
      'is an environment variable for envsubst',
      'robots.txt.tmpl',
      'Disallow: ${P}\nHost: ${H}',
      { '': 'Disallow: /a\nHost: {{H}}' },
      { P: '/a' },
    ],
    [
      'gives a loop one iteration',
      'robots.txt',
      '{{ range .Pages }}Disallow: {{ .Path }}\n{{ end }}',
      { '': 'Disallow: {{.Pages[i].Path}}' },
    ],
    [
      'makes a literal rule in a loop conditional',
      'robots.txt',
      '{% for a in b %}Disallow: /\n{% endfor %}',
      { b: 'Disallow: /', '!b': '' },
    ],
    [
      'is escaped by Blade',
      'robots.blade.php',
      "@foreach(['/?a&b'] as $p)\nDisallow: {{ $p }}\nAllow: {!! $p !!}\n@endforeach",
      { '': 'Disallow: /?a&amp;b\nAllow: /?a&b' },
    ],
    [
      'is unknown after a call that may change it',
      'robots.text.erb',
      "<% a = ['/a'] %><%= a.push('/b').size %>\n<% a.each do |p| %>Disallow: <%= p %>\n<% end %>",
      { '': '{{["/a"].push("/b").size}}\nDisallow: {{a[i]}}' },
    ],
  ])
    it(title, async () => assert.deepEqual(await renderVariants(path, template, variables), expected));
});

describe('what is not evaluated', () => {
  for (const [path, template, reason] of [
    ['robots.txt', '{% include "rules.txt" %}', /may print any rules/],
    ['robots.txt', '{% extends "a" %}{% block b %}Allow: /{% endblock %}', /may print any rules/],
    ['robots.txt', '{% filter upper %}Allow: /{% endfilter %}', /may print any rules/],
    ['robots.txt', '{{ partial "rules" . }}', /may print any rules/],
    ['robots.text.erb', 'Sitemap: <%= render "rules" %>', /may print any rules/],
    ['robots.blade.php', "User-agent: *\n@include('rules')", /may print any rules/],
    ['robots.php', "User-agent: *\n<?php readfile('rules.txt');", /may print any rules/],
    ['robots.php', "User-agent: *\n<?php while ($a) { echo 'b'; }", /may print any rules/],
    ['robots.blade.php', '{!! $rules !!}', /known only when/],
    ['robots.txt.tpl', '{if $a}Disallow: /{/if}', /may print any rules/],
    ['robots.txt.liquid', '{% for g in robots.default_groups %}{{- g.user_agent -}}{% endfor %}', /Shopify/],
    ['robots.txt', 'User-agent: *\n{% if a %}', /line 2 .* never closed/],
    ['robots.txt', 'User-agent: *\n{% endif %}', /line 2 .* no open block/],
    ['robots.txt', '{% if a %}'.repeat(101), /limit of 100 levels/],
    [
      'robots.txt',
      Array.from({ length: 9 }, (_, index) => `{% if a${index} %}${index}{% endif %}`).join(''),
      /more than 256 combinations/,
    ],
  ]) {
    it(`gives no verdict: ${JSON.stringify(template.slice(0, 50))}`, async () => {
      const [variant] = await loadTemplate(path, template);
      assert.equal(variant.testPath('/a', 'Googlebot').allowed, null);
      assert.match(toEnglish(variant.explainPath('/a', 'Googlebot')[0]), reason);
    });
  }
});

describe('an nginx configuration', () => {
  const createServer = (name, body) =>
    `server {\n  server_name ${name};\n  location = /robots.txt {\n    ${body}\n  }\n}\n`;

  it('yields the text of `return 200`', async () => {
    const text = createServer(
      'example.com',
      'add_header A "}"; # return 200 "x";\nreturn 200 "User-agent: *\\nSitemap: https://$host/a.xml\\n";',
    );
    assert.deepEqual(await renderVariants('nginx.conf', text), {
      '': 'User-agent: *\nSitemap: https://{{$host}}/a.xml',
    });
  });

  it('has a variant for each server', async () => {
    const text =
      createServer('example.com', "return 200 'A';") + createServer('staging.example.com', 'return 200 B;');
    assert.deepEqual(await renderVariants('nginx.conf', text), {
      '$server_name == "example.com"': 'A',
      '$server_name != "example.com"': 'B',
    });
  });

  it('yields nothing if the location serves a file', async () => {
    const text = `${createServer('example.com', 'allow all;')}location /health { return 200 "ok"; }`;
    assert.deepEqual(await renderVariants('nginx.conf', text), {});
  });
});
