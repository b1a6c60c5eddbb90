import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { runCommand, runJsonCommand } from '../support/command.ts';
import { createSitemap, createSitemapIndex, createTempDirectory } from '../support/directories.ts';

const ROBOTS = 'User-agent: *\nDisallow: /cart/\n';
const MEGABYTE = 1024 * 1024;

const wrapEntries = (entries) => createSitemap().replace('</urlset>', () => `${entries}</urlset>`);
const createEntries = (count, createEntry) =>
  Array.from({ length: count }, (_, index) => createEntry(index)).join('\n');
const repeatToSize = (text, megabytes = 40) => text.repeat((megabytes * MEGABYTE) / text.length);
const limitHeap = (files, megabytes = 256) => ({
  cwd: createTempDirectory({ 'robots.txt': ROBOTS, ...files }),
  nodeArgs: [`--max-old-space-size=${megabytes}`],
});

describe('a worst-case sitemap gets findings or a named limit under a 256 MB heap', () => {
  for (const [name, createText, code, listMessage] of [
    [
      'only ampersands',
      () => wrapEntries(`<url><loc>${repeatToSize('&')}</loc></url>`),
      'malformed-sitemap',
      /The limits are/,
    ],
    [
      'an error in each entry',
      () => wrapEntries(repeatToSize('<url><')),
      'malformed-sitemap',
      /The limits are/,
    ],
    ['deep nesting', () => wrapEntries(repeatToSize('<a>')), 'malformed-sitemap', /The limits are/],
    [
      'an unclosed comment',
      () => wrapEntries(`<!--${repeatToSize('<url>')}`),
      'malformed-sitemap',
      /The limits are/,
    ],
    [
      'distinct prefixes',
      () => wrapEntries(createEntries(2_000_000, (index) => `<p${index}:a/>`)),
      'malformed-sitemap',
      /The limits are/,
    ],
    [
      'distinct declarations',
      () => wrapEntries(createEntries(1_500_000, (index) => `<a xmlns:p${index}="a"/>`)),
      'malformed-sitemap',
      /The limits are/,
    ],
    ['empty entries', () => wrapEntries(repeatToSize('<url/>', 20)), 'invalid-sitemap-entry', /holds no URL/],
    ['skipped lines', () => wrapEntries(`<!x${repeatToSize('\n\n\n>')}`), 'malformed-sitemap', /invalid XML/],
    [
      'distinct hosts',
      () =>
        wrapEntries(
          createEntries(300_000, (index) => `<url><loc>https://h${index}.example.com/</loc></url>`),
        ),
      'sitemap-wrong-host',
      /several hosts/,
    ],
    [
      '55 MB',
      () =>
        wrapEntries(
          createEntries(
            40_000,
            (index) => `<url><loc>https://example.com/${index}${'a'.repeat(1400)}</loc></url>`,
          ),
        ),
      'sitemap-too-large',
      /larger than 50 MB. Every URL was read/,
    ],
  ]) {
    it(`with ${name}`, async () => {
      const options = limitHeap({ 'sitemap.xml': createText() });
      const { rows } = await runJsonCommand(['check'], options);
      assert.ok(rows.some((row) => row.code === code));
      const { stderr } = await runCommand(
        ['test', 'robots.txt', '--urls', 'sitemap.xml', '--by', 'rule'],
        options,
      );
      assert.match(stderr, listMessage);
    });
  }

  it('as a ZIP or gzip bomb', async () => {
    const bytes = Buffer.alloc(60 * MEGABYTE, '\n');
    const options = limitHeap({ 'a.zip': zipSync({ 'a.csv': bytes }), 'a.gz': gzipSync(bytes) });
    for (const list of ['a.zip', 'a.gz'])
      assert.match(
        (await runCommand(['test', 'robots.txt', '--urls', list], options)).stderr,
        /limit of 50 MB/,
      );
  });
});

describe('under a 128 MB heap', () => {
  it('twenty sitemaps of 50,000 URLs are checked and tested', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `sitemap-${index}.xml`);
    const createEntry = (name, index) =>
      `<url><loc>https://example.com/${index === 0 ? 'cart' : 'shop'}/${name}/${index}</loc><lastmod>2025-03-01</lastmod></url>`;
    const files = names.map((name) => [
      name,
      wrapEntries(createEntries(50_000, (index) => createEntry(name, index))),
    ]);
    const index = createSitemapIndex(...names.map((name) => `https://example.com/${name}`));
    const options = limitHeap({ ...Object.fromEntries(files), 'sitemap.xml': index }, 128);
    const findings = await runJsonCommand(['check'], options);
    assert.deepEqual(new Set(findings.rows.map(({ code }) => code)), new Set(['sitemap-lists-blocked']));
    const totals = await runJsonCommand(
      ['test', 'robots.txt', '--urls', 'sitemap.xml', '--by', 'rule'],
      options,
    );
    assert.deepEqual(
      totals.rows.map(({ urlCount }) => urlCount),
      [20, 999_980],
    );
  });

  it('diff lists 300,000 changed URLs, and its total agrees with its rows', async () => {
    const urls = createEntries(300_000, (index) => `https://example.com/cart/${index % 200_000}`);
    const options = limitHeap({ 'old.txt': 'User-agent: *\nDisallow:\n', 'urls.txt': urls }, 128);
    const { stdout, code } = await runCommand(
      ['diff', 'old.txt', 'robots.txt', '--urls', 'urls.txt'],
      options,
    );
    assert.match(stdout.slice(-100), /robots.txt: 300000 newly blocked\n$/);
    assert.deepEqual([stdout.match(/^ {2}newly blocked/gm).length, code], [300_000, 1]);
  });
});
