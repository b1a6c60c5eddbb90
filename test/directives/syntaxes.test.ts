import { defineDiagnosticTests } from '../support/checking.ts';

const TYPO = 'error unknown-directive';
const MISSPELT = '<meta name="robots" content="⟦noindx⟧" />';
const UNREPORTED = '<meta name="robots" content="noindx" />';
const [NOINDEX, INDEX] = ['noindex', 'index'].map((value) => `<meta name="robots" content="${value}" />`);

const tables = {
  'a.html': [
    ['<META CONTENT=⟦noindx⟧ NAME=Robots>', TYPO, '<META CONTENT=noindex NAME=Robots>'],
    ["<meta\r\n  name='bingbot'\r\n  content='⟦noindx⟧'>", TYPO],
    [
      '⟦<meta name=“robots” content=“noindex, nofollow”>⟧',
      'error curly-quotes',
      '<meta name="robots" content="noindex, nofollow">',
    ],
    [
      '<meta name="⟦google-bot⟧" content="noindex">',
      'error misspelt-meta-name',
      '<meta name="googlebot" content="noindex">',
    ],
    ['<meta name="⟦googlebot, bingbot⟧" content="noindex">', 'error misspelt-meta-name', null],
    [
      '<meta ⟦http-equiv="X-Robots-Tag"⟧ content="noindex">',
      'error wrong-meta-attribute',
      '<meta name="robots" content="noindex">',
    ],
    [
      '<meta name="robots" ⟦value⟧="noindex">',
      'error wrong-meta-attribute',
      '<meta name="robots" content="noindex">',
    ],
    ['<meta ⟦name="noindex"⟧>', 'error wrong-meta-attribute', '<meta name="robots" content="noindex">'],
    [
      '<meta name=robots content=⟦noindex, nofollow⟧>',
      'error missing-quotes',
      '<meta name=robots content="noindex, nofollow">',
    ],
    [`<!-- ${UNREPORTED} --><script>write('${UNREPORTED}')</script><textarea>${UNREPORTED}</textarea>`],
    ['<meta name="description" content="Why “noindex” matters"><meta name="pinterest" content="nopin">'],
    [`${INDEX}<meta name="googlebot" content="noindex">`],
  ],
  'a.php': [
    [`<?php if ($a > 1) { ?>${MISSPELT}<?php } ?>`, TYPO],
    [`<?php if ($a): ?>${NOINDEX}<?php else: ?>${INDEX}<?php endif; ?>`],
    [`<meta name="robots" content="<?= $hide ? "noindex" : "index" ?>"><?php // ${UNREPORTED} ?>`],
    [`@if ($a) ${NOINDEX} @else ${INDEX} @endif`],
  ],
  'a.liquid': [
    [`{% if a < b %}${MISSPELT}{% endif %}`, TYPO],
    [`{% if a %}${NOINDEX}{% elsif b %}${INDEX}{% endif %}{% comment %}${UNREPORTED}{% endcomment %}`],
    ['<meta name="robots" content="{{ page.robots | default: "all" }}">'],
  ],
  'a.twig': [[`{# ${UNREPORTED} #}<meta name="robots" content="{% if a %}no{% endif %}index">`]],
  'a.hbs': [[`{{#if a}}${NOINDEX}{{else}}${INDEX}{{/if}}{{!-- ${UNREPORTED} --}}`]],
  'a.html.erb': [[`<% if a %>${NOINDEX}<% else %>${INDEX}<% end %><%# ${UNREPORTED} %>`]],
  'a.vue': [
    [`<template><Head>${MISSPELT}</Head></template>`, TYPO],
    ['<meta v-if="a" name="robots" content="noindex"><meta v-else name="robots" content="index">'],
    ['<meta name="robots" :content="robots">'],
    [`<template><div v-if="a"><div></div>${NOINDEX}</div><div v-else>${INDEX}</div></template>`],
  ],
  'a.svelte': [
    [`<svelte:head>{#if a > 1}${MISSPELT}{/if}</svelte:head>`, TYPO],
    [`{#if a}${NOINDEX}{:else}${INDEX}{/if}<meta name="robots" content={a ? "x" : "y"} />`],
  ],
  'a.astro': [
    [`---\nconst a = 1 < 2;\n---\n{a && ${MISSPELT}}`, TYPO],
    [`---\nconst tag = '${UNREPORTED}';\n---\n{a ? ${NOINDEX} : ${INDEX}}`],
  ],
  'a.tsx': [
    [`const A = (p: Props<string>) => <Head title={a > b ? "x" : 'y'}>${MISSPELT}</Head>;`, TYPO],
    [`<meta name="robots" content={'⟦noindx⟧'} />`, TYPO, `<meta name="robots" content={'noindex'} />`],
    [
      `// ${UNREPORTED}\nconst tag = '${UNREPORTED}', A = () => <Head>{/* ${UNREPORTED} */}{a ? ${NOINDEX} : ${INDEX}}</Head>;`,
    ],
    ['<meta name="robots" content={`${prefix}index`} />'],
    [`const A = () => <Head>\n${MISSPELT}\n// ${UNREPORTED}\n<unclosed`, TYPO],
    [`/*\n${UNREPORTED}\n*/\nconst A = () => <><If>${NOINDEX}</If><Else>${INDEX}</Else></>;`],
    [
      `const A = () => <Head>${NOINDEX}<meta name="robots" content="⟦index⟧" /></Head>;`,
      'warning conflicting-directives',
    ],
  ],
  'nginx.conf': [
    ['location /a { add_header X-Robots-Tag "googlebot: ⟦noindx⟧" always; }', TYPO],
    [
      'add_header X-Robots-Tag ⟦noindex, nofollow⟧;',
      'error missing-quotes',
      'add_header X-Robots-Tag "noindex, nofollow";',
    ],
    [
      'add_header X-Robots-Tag "⟦googelbot⟧: noindex";',
      'error misspelt-meta-name',
      'add_header X-Robots-Tag "googlebot: noindex";',
    ],
    ['# add_header X-Robots-Tag noindx;\nadd_header X-Robots-Tag $robots;'],
    ['location /a { add_header X-Robots-Tag noindex; }\nlocation /b { add_header X-Robots-Tag all; }'],
  ],
  '.htaccess': [
    ['<Files *.pdf>\n  Header always set X-Robots-Tag "⟦noindx⟧"\n</Files>', TYPO],
    ['Header set ⟦X-Robot-Tag⟧ noindex', 'error misspelt-header', 'Header set X-Robots-Tag noindex'],
    ['⟦Header X-Robots-Tag⟧ "noindex"', 'error header-not-sent'],
    ['Header set X-Robots-Tag noindex env=STAGING'],
  ],
  _headers: [
    ['/a\n  ⟦X-Robots-Tag⟧ noindex', 'error header-not-sent'],
    ['/drafts/*\r\n  X-Robots-Tag: ⟦noindx⟧\r\n', TYPO],
    ['/a\n  X-Robots-Tag: noindex\n/b\n  X-Robots-Tag: all\n'],
  ],
  'netlify.toml': [['[[headers]]\nfor = "/*"\n[headers.values]\nX-Robots-Tag = "⟦noindx⟧"', TYPO]],
  'vercel.json': [
    [
      '{ "headers": [{ "source": "/a", "headers": [{ "value": "⟦noindx⟧", "key": "x-robots-tag" }] }] }',
      TYPO,
    ],
  ],
};

for (const [path, rows] of Object.entries(tables))
  describe(`in ${path}`, () => defineDiagnosticTests((text) => text, rows, path));
