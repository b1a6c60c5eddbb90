import { defineDiagnosticTests } from '../../support/checking.ts';

const SYNTAX = 'error invalid-header-syntax';
const QUOTES = 'error missing-quotes';
const ADD = 'add_header X-Robots-Tag';
const SET = 'Header set X-Robots-Tag';

// prettier-ignore
const tables = {
  'nginx.conf': [
    [`${ADD} ⟦"noindex" "nofollow"⟧ always;`, QUOTES, `${ADD} "noindex, nofollow" always;`],
    [`${ADD} ⟦"noindex", "nofollow"⟧;`, QUOTES, `${ADD} "noindex, nofollow";`],
    [`${ADD} ⟦googlebot: noindex⟧;`, QUOTES, `${ADD} "googlebot: noindex";`],
    ['add_header ⟦"X-Robots-Tag: noindex"⟧;', SYNTAX, `${ADD} "noindex";`],
    ['add_header ⟦X-Robots-Tag:⟧ noindex;', 'error misspelt-header', `${ADD} noindex;`],
    [`${ADD} ⟦always⟧ "noindex";`, SYNTAX, `${ADD} "noindex" always;`],
    ['add_header ⟦always⟧ X-Robots-Tag "noindex";', SYNTAX, `${ADD} "noindex" always;`],
    [`${ADD} "noindex" ⟦ALWAYS⟧;`, SYNTAX, `${ADD} "noindex" always;`],
    [`${ADD} ⟦=⟧ "noindex";`, SYNTAX, `${ADD} "noindex";`],
    ['add_header ⟦X-Robots-Tag⟧;', SYNTAX, null],
    [`location / {\n  ⟦${ADD} "noindex"⟧\n}`, SYNTAX, `location / {\n  ${ADD} "noindex";\n}`],
    [`⟦${ADD} noindex⟧\r\nroot /srv;`, SYNTAX, `${ADD} noindex;\r\nroot /srv;`],
    [`server { if ($a) { ⟦${ADD} noindex⟧; } }`, SYNTAX, null],
    ['⟦proxy_set_header X-Robots-Tag⟧ noindex;', 'error header-not-sent'],
    [`${ADD} none always;\nlocation / {\n  ⟦add_header A b⟧;\n}`, 'warning dropped-header',
      `${ADD} none always;\nlocation / {\n  ${ADD} none always;\n  add_header A b;\n}`],
    [`${ADD} all;\nlocation / { add_header A b; }`],
    [`${ADD} none;\nlocation / { add_header A b; include headers.conf; }`],
    [`${ADD} none;\nlocation / { if ($request_method = OPTIONS) { add_header A b; return 204; } }`],
    [`add_header\n  X-Robots-Tag\n  "noindex, nofollow" # why\n  always;`],
    [`add_header Content-Security-Policy "a;\n  b #c";\n${ADD} \${ROBOTS};\n${ADD} {{ robots | quote }};`],
    [`fastcgi_hide_header X-Robots-Tag;\n${ADD} "";\nmore_set_headers "X-Robots-Tag: noindex";`],
  ],
  '.htaccess': [
    [`${SET} ⟦"noindex" "nofollow"⟧`, QUOTES, `${SET} "noindex, nofollow"`],
    [`${SET} ⟦noindex, nofollow⟧ env=A`, QUOTES, `${SET} "noindex, nofollow" env=A`],
    ['Header set ⟦"X-Robots-Tag: noindex"⟧', SYNTAX, `${SET} "noindex"`],
    [`${SET} "noindex" ⟦always⟧`, SYNTAX, 'Header always set X-Robots-Tag "noindex"'],
    ['Header set ⟦always⟧ X-Robots-Tag "noindex"', SYNTAX, 'Header always set X-Robots-Tag "noindex"'],
    [`${SET} "noindex"⟦;⟧`, SYNTAX, `${SET} "noindex"`],
    [`<Files a>\r\n  ${SET} "noindex" ⟦# don't list⟧\r\n</Files>`, SYNTAX, `<Files a>\r\n  # don't list\r\n  ${SET} "noindex"\r\n</Files>`],
    ['Header set ⟦X-Robots-Tag⟧', SYNTAX, null],
    ['⟦RequestHeader set X-Robots-Tag⟧ noindex', 'error header-not-sent'],
    [`⟦${ADD}⟧ noindex;`, 'error header-not-sent'],
    [`\uFEFF${SET}: "noindex"`],
    [`${SET} \\\n  "noindex, nofollow" "expr=%{REQUEST_URI} =~ m#^/a#"`],
    ['Header onsuccess unset X-Robots-Tag\nHeader edit X-Robots-Tag ^a b'],
  ],
  _headers: [
    ['⟦X-Robots-Tag: noindex⟧\n/*\n', 'error header-not-sent'],
    ['/*\n  X-Robots-Tag: noindex ⟦# why⟧\n', SYNTAX, '/*\n  # why\n  X-Robots-Tag: noindex\n'],
    ['\uFEFF/*\nx-robots-tag:noindex\n# X-Robots-Tag noindx\n'],
  ],
  'netlify.toml': [
    ['[headers.values]\nX-Robots-Tag = ["noindex", "⟦nofolow⟧"]', 'error unknown-directive'],
    ['[headers.values]\n⟦X-Robots-Tag⟧: "noindex"', 'error header-not-sent'],
    ['command = "echo \'X-Robots-Tag: noindx\' >> _headers" # X-Robots-Tag = "noindx"'],
  ],
};

for (const [path, rows] of Object.entries(tables))
  describe(`the header syntax of ${path}`, () => defineDiagnosticTests((text) => text, rows, path));
