import assert from 'node:assert/strict';
import { runCommand } from '../support/command.ts';
import { createPage, createTempDirectory } from '../support/directories.ts';
import { createArray } from '../support/generated.ts';

const NEXT = { 'package.json': '{"dependencies":{"next":"*"}}' };
const ASTRO = { 'package.json': '{"dependencies":{"astro":"*"}}' };
const ADD = 'add_header X-Robots-Tag noindex;';
const SET = 'Header set X-Robots-Tag noindex\n';
const HEADERS = [{ key: 'X-Robots-Tag', value: 'noindex' }];
const LONG_NAME = 'a'.repeat(200);
const PATH = `/${LONG_NAME}.html`;

const createFiles = (count, createEntry) => Object.fromEntries(createArray(count, createEntry));

/** Each row is `[title, a function that makes the files, what the explanation of PATH says]`. */
// prettier-ignore
const WORST_CASES = [
  ['exponential backtracking on Vercel', () => ({ 'vercel.json': JSON.stringify({ headers: [{ source: '/((?!b)(?:a+)+b)', headers: HEADERS }] }) }), /may be indexed/],
  ['polynomial backtracking in a glob', () => ({ 'firebase.json': JSON.stringify({ hosting: { headers: [{ source: `${'*a'.repeat(40)}b`, headers: HEADERS }] } }) }), /may be indexed/],
  ['a glob that expands to a huge range', () => ({ 'firebase.json': JSON.stringify({ hosting: { headers: [{ source: '{1..99999999}'.repeat(9), headers: HEADERS }] } }) }), /may be indexed/],
  ['exponential backtracking in Apache', () => ({ 'public/.htaccess': `<FilesMatch "^(a|aa)+$">\n${SET}</FilesMatch>` }), /It may be indexed/],
  ['hundreds of wildcards on Netlify', () => ({ 'public/_headers': `/${'*a'.repeat(300)}\n X-Robots-Tag: noindex` }), /It may be indexed/],
  ['a million nested nginx blocks', () => ({ 'a.conf': ADD + 'a{'.repeat(4e5) }), /past the limit of 10000 headers, or that of nesting/],
  ['nested nginx locations that cannot be matched', () => ({ 'a.conf': ADD + 'location ~ (a)\\1 {'.repeat(90) }), /unknown/],
  ['millions of nginx words', () => ({ 'a.conf': ADD + 'a '.repeat(4e6) }), /limit of 1 MB/],
  ['millions of escapes in an nginx string', () => ({ 'a.conf': `${ADD} a "${'\\"'.repeat(4e6)}` }), /limit of 1 MB/],
  ['a long run of blanks in nginx', () => ({ 'a.conf': `${' '.repeat(9e5)}x\n${ADD}` }), /unknown/],
  ['a million Apache sections', () => ({ 'public/.htaccess': SET + '<a>\n'.repeat(2e6) }), /limit of 1 MB/],
  ['millions of blank lines in Apache', () => ({ 'public/.htaccess': ' \n'.repeat(4e5) + SET }), /not indexed/],
  ['millions of paths', () => ({ 'public/_headers': `${'/a\n'.repeat(3e6)} X-Robots-Tag: noindex` }), /limit of 1 MB/],
  ['endless nesting in TOML', () => ({ 'netlify.toml': `X-Robots-Tag = "none"\na = ${'['.repeat(5e5)}` }), /syntax error/],
  ['a million strings in a TOML array', () => ({ 'netlify.toml': `X-Robots-Tag = [${'"a",'.repeat(2e6)}]` }), /limit of 1 MB/],
  ['endless nesting in JSON', () => ({ 'vercel.json': `{"X-Robots-Tag":"none","a":${'['.repeat(5e5)}` }), /syntax error/],
  ['2,000 .htaccess files', () => createFiles(2000, (index) => [`public/${index}/.htaccess`, `<Files ~ "a">\n${SET}</Files>`]), /It may be indexed/],
  ['millions of unclosed tags', () => ({ [`public${PATH}`]: createPage('<a b="c" '.repeat(1e6)) }), /may be indexed/],
  ['millions of angle brackets', () => ({ [`public${PATH}`]: createPage('<a'.repeat(4e6)) }), /may be indexed/],
  ['millions of unclosed code elements', () => ({ [`public${PATH}`]: createPage(`${'<pre '.repeat(1e6)}>{% if a %}`) }), /may be indexed/],
  ['2,000 routes with metadata', () => ({ ...NEXT, ...createFiles(2000, (index) => [`app/${index}/[id]/page.tsx`, 'export const metadata = { robots: { index: false } };']) }), /may be indexed/],
  ['a chain of 3,000 components', () => ({ ...ASTRO, ...createFiles(3000, (index) => [`src/pages/${index ? '_' : ''}${index}.astro`, `---\nimport A from "./_${index + 1}.astro";\n---\n<A />`]) }), /may be indexed/],
  ['a million imports and scripts', () => ({ ...ASTRO, 'src/pages/a.astro': 'import a <script '.repeat(5e5), 'src/pages/b.tsx': '<meta '.repeat(1e6) }), /may be indexed/],
];

describe('under a heap of 256 MB, check and test answer or name a limit on', () => {
  for (const [title, createProject, expected] of WORST_CASES) {
    it(title, async () => {
      const files = { 'public/robots.txt': '', [`public${PATH}`]: createPage(), ...createProject() };
      const options = { cwd: createTempDirectory(files), nodeArgs: ['--max-old-space-size=256'] };
      assert.match((await runCommand(['test', 'public/robots.txt', PATH], options)).stdout, expected);
      const { code, stderr } = await runCommand(['check'], options);
      assert.ok(code <= 1 || /limit|syntax error/.test(stderr), stderr);
      assert.doesNotMatch(stderr, /^\s+at /m);
    });
  }
});
