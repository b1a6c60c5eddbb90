import assert from 'node:assert/strict';
import { runCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';
import { worstCaseFiles, createArray } from '../support/generated.ts';
import { createStressJobs } from '../support/stress-jobs.ts';

// The benchmark times the same jobs.
describe('under a heap of 256 MB, check, test, diff and the server answer or name a limit', () => {
  for (const [name, generate] of Object.entries(worstCaseFiles))
    it(`on ${name}`, () => Promise.all(Object.values(createStressJobs(generate())).map((job) => job())));
});

describe('under a heap of 256 MB, check names what is wrong with', () => {
  const TAG = '<meta name="robots" content="noindx" />';
  for (const [name, path, text, cause] of [
    ['a tag after a large bundle', 'a.js', `${'a.b(c, 1);'.repeat(300_000)} x = ${TAG}`, /unknown-directive/],
    [
      'a million directives',
      'a.html',
      TAG.replace('noindx', 'x,'.repeat(1e6)),
      /past the limit of 10000 tags/,
    ],
    [
      '300,000 headers',
      '_headers',
      '/a\n  X-Robots-Tag: noindex\n'.repeat(3e5),
      /past the limit of 10000 tags/,
    ],
    [
      'a header after 250,000 redirects',
      'vercel.json',
      `{"redirects":[${'{"source":"/a","destination":"/b"},'.repeat(25e4)}{}],"headers":[{"headers":[{"key":"X-Robots-Tag","value":"noindx"}]}]}`,
      /unknown-directive/,
    ],
    ['a tag with millions of attributes', 'a.html', `<meta ${'a '.repeat(4e6)}>`, /too-many-tags/],
    [
      'millions of attributes in JSX',
      'a.jsx',
      `<meta name=robots ${'a=b '.repeat(400)}/>;`.repeat(6000),
      /too-many-tags/,
    ],
    ['a million tags', 'a.html', '<meta a>'.repeat(1.2e6), /too-many-tags/],
    ['millions of conditions', 'a.html', '@if '.repeat(2.4e6), /too-many-tags/],
    ['millions of expressions', 'a.svelte', '{a}'.repeat(3e6), /too-many-tags/],
    [
      'millions of ignored ids',
      'a.html',
      `${TAG} robots-txt-ignore ${'a '.repeat(4e6)}`,
      /unknown-directive/,
    ],
    ['millions of crawlers to test', '.robots-tests', `crawler: ${'a,'.repeat(2e6)}`, /past the limit/],
    [
      'millions of settings',
      'robots-txt.config.json',
      `{"exclude":[${'1,'.repeat(4e6)}1]}`,
      /maximum is 1048576/,
    ],
    [
      'a sitemap of 900,000 URLs',
      'sitemap.xml',
      `<urlset>${createArray(9e5, (index) => `<url><loc>https://example.com/${index}</loc></url>`).join('')}</urlset>`,
      /sitemap-too-large/,
    ],
    ['an encoding that Node lacks', 'a.html', '<meta charset="iso-2022-kr">', /encoding .* is not supported/],
    ['three million lines of tests', '.robots-tests', '\n'.repeat(3e6), /past the limit of 100000 lines/],
    ['endless nesting', 'robots-txt.config.json', '['.repeat(100_000), /nested too deeply/],
    [
      'half a character in a path',
      'robots-txt.config.json',
      '{"sites":[{"robots":"\\ud800"}]}',
      /does not exist/,
    ],
  ]) {
    it(name, async () => {
      const options = {
        cwd: createTempDirectory({ 'robots.txt': 'User-agent: *\nDisallow: /1\n', [path]: text }),
        nodeArgs: ['--max-old-space-size=256'],
      };
      const { stdout, stderr } = await runCommand(['check'], options);
      assert.match(stdout + stderr, cause);
    });
  }
});
