import assert from 'node:assert/strict';
import { runCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const repeatText = (count, format) => Array.from({ length: count }, (_, index) => format(index)).join('');
const PHP = 'User-agent: *\n<?php ';
const LIST = `[${'1,'.repeat(100)}]`;

/** The file name, its text, and what `check` prints. */
const WORST_CASES = {
  'unclosed tags': ['robots.txt.j2', '{{ {% '.repeat(150_000), /never closed/],
  'unclosed Go comments': ['robots.txt.gotmpl', '{{/* '.repeat(150_000), /never closed/],
  'unclosed heredocs': ['robots.php', PHP + '$a = <<<A\n;'.repeat(80_000), /too many syntax errors/],
  'many syntax errors': ['robots.txt.j2', '{{ ) }}'.repeat(100_000), /not-evaluated/],
  'many unsupported statements': ['robots.php', PHP + 'a();'.repeat(200_000), /too many syntax errors/],
  'nested blocks': ['robots.text.erb', '<% if a %>'.repeat(90_000), /100 levels/],
  'nested parentheses': ['robots.txt.j2', `{{ ${'('.repeat(500_000)} }}`, /not-evaluated/],
  'a long chain of filters': ['robots.txt.j2', `{{ a${'|b'.repeat(400_000)} }}`, /100 levels/],
  'a long chain of branches': [
    'robots.txt.j2',
    `{% if 0 %}${'{% elif 0 %}'.repeat(80_000)}{% endif %}`,
    /No findings/,
  ],
  'nested loops': [
    'robots.txt.j2',
    `${`{% for a in ${LIST} %}`.repeat(20)}${'{% endfor %}'.repeat(20)}`,
    /steps/,
  ],
  'a doubling string': ['robots.php', `${PHP}$a = 'a';${'$a .= $a;'.repeat(100)}`, /limit/],
  'a doubling list': ['robots.txt.j2', `{% set a = [1] %}${'{% set a = a + a %}'.repeat(100)}`, /steps/],
  'a list that nests itself': [
    'robots.blade.php',
    `User-agent: *\n@php $a = [];${'$a = [$a, $a];'.repeat(20_000)}@endphp\n@env($a)\n@endenv`,
    /No findings/,
  ],
  'a wide concatenation': [
    'robots.php',
    `${PHP}$a = 'a';${'$a .= $a;'.repeat(15)}echo ${'$a,'.repeat(100_000)}'';`,
    /limit/,
  ],
  'many comparisons': [
    'robots.txt.j2',
    `{% set l = [${repeatText(20_000, (index) => `'${index}',`)}] %}${'{% if "a" in l %}{% endif %}'.repeat(20_000)}`,
    /steps/,
  ],
  'many splits': [
    'robots.php',
    `${PHP}$a = 'a,';${'$a .= $a;'.repeat(15)}echo implode(explode(',', $a . 'a'), '');`,
    /not-evaluated/,
  ],
  'many conditions': [
    'robots.txt.j2',
    repeatText(20_000, (index) => `{% if a${index} %}{% endif %}`),
    /combinations|steps/,
  ],
  'many large variants': [
    'robots.txt.j2',
    repeatText(8, (index) => `{% if a${index} %}#${index}\n{% endif %}`) + '#\n'.repeat(20_000),
    /lines in total/,
  ],
  'many holes': [
    'robots.txt.j2',
    repeatText(10_000, (index) => `User-agent: {{ a }}\nDisallow: /${index}{{ b }}\n`),
    /not-evaluated/,
  ],
  'a long line of spaces': ['robots.text.erb', `<% a ${' '.repeat(900_000)}b %>`, /not-evaluated/],
  'many nginx locations': ['nginx.conf', 'location /robots.txt { return 200 a; }\n'.repeat(20_000), /limit/],
  'a file past the limit': ['robots.txt.j2', '{{ a }}\n'.repeat(2_000_000), /limit of 1 MB/],
};

describe('templates under a 256 MB heap', () => {
  for (const [title, [name, text, expected]] of Object.entries(WORST_CASES)) {
    it(`answers or names a limit for ${title}`, async () => {
      const options = { cwd: createTempDirectory({ [name]: text }), nodeArgs: ['--max-old-space-size=256'] };
      const { stdout, stderr } = await runCommand(['check', name], options);
      assert.match((stdout + stderr).slice(0, 100_000), expected);
      assert.doesNotMatch(stderr, /internal error|heap/i);
    });
  }
});
