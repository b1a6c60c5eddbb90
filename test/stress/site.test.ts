import assert from 'node:assert/strict';
import { runJsonCommand } from '../support/command.ts';
import { createPage, createSitemap, createTempDirectory } from '../support/directories.ts';
import { createArray, generateMixedRules } from '../support/generated.ts';

const PAGE_COUNT = 20_000;
const NOINDEX_TAG = '<meta name="robots" content="noindex">';

/** Every page has 30 blocked scripts, its own blocked image, and 10 language versions of which one says noindex. */
function generateFaultySite() {
  const scripts = createArray(30, (index) => `<script src="/assets/${index}.js"></script>`).join('');
  const createHead = (index) =>
    `${scripts}<meta property="og:image" content="/og?page=${index}">` +
    createArray(
      10,
      (offset) => `<link rel="alternate" hreflang="x${offset}" href="/p/${index - (index % 10) + offset}">`,
    ).join('');
  return {
    'index.html': createPage(),
    'robots.txt': `${generateMixedRules(5000)}Disallow: /assets/\nDisallow: /og\nDisallow: /drafts/\n`,
    'sitemap.xml': createSitemap(...createArray(PAGE_COUNT, (index) => `https://example.com/p/${index}`)),
    ...Object.fromEntries(
      createArray(PAGE_COUNT, (index) => [
        `p/${index}.html`,
        createPage(createHead(index) + (index % 10 ? '' : NOINDEX_TAG)),
      ]),
    ),
    ...Object.fromEntries(createArray(5000, (index) => [`drafts/${index}.html`, createPage(NOINDEX_TAG)])),
  };
}

describe('a site of 25,000 pages that all have faults', () => {
  it('gets one finding for each cause, within a 256 MB heap', async () => {
    const cwd = createTempDirectory(generateFaultySite());
    const { rows, code } = await runJsonCommand(['check'], { cwd, nodeArgs: ['--max-old-space-size=256'] });
    assert.deepEqual(
      rows.filter(({ severity }) => severity !== 'hint').map((row) => `${row.file} ${row.code}`),
      [
        'p/1.html noindex-link-target',
        'robots.txt blocked-resource',
        'robots.txt blocked-resource',
        'robots.txt hidden-noindex',
        'sitemap.xml sitemap-lists-noindex',
      ],
    );
    assert.equal(code, 0);
  });
});
