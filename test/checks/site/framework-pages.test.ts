import assert from 'node:assert/strict';
import { createDisallowRobots, createPage, NOINDEX } from '../../support/directories.ts';
import { assertSiteFindings, createManifest, getOpenDiagnostics, PAGE } from '../../support/sites.ts';

const COMPONENT = 'export default function Page() {\n  return <h1 />;\n}\n';
const createSite = (framework, rule, files) => ({
  'package.json': createManifest(framework),
  'public/robots.txt': createDisallowRobots(rule),
  ...files,
});

describe('site checks on the routes of a framework', () => {
  it('find a blocked preview image in the metadata of a Next.js layout', async () => {
    const layout = `export const metadata = { openGraph: { images: [{ url: '/api/og' }] } };\n${COMPONENT}`;
    const files = createSite('next', '/api/', { 'app/layout.tsx': layout, 'app/page.tsx': COMPONENT });
    await assertSiteFindings(files, 'public/robots.txt:2 warning blocked-resource');
    const [{ span }] = await getOpenDiagnostics(files, 'app/layout.tsx');
    assert.match(layout.slice(span.start, span.end), /^'?\/api\/og'?$/);
  });

  for (const [url, ...expected] of [
    ['`/api/og?title=${params.slug}`', 'public/robots.txt:2 warning blocked-resource'],
    ['`${process.env.CDN}/api/og`'],
  ])
    it(`evaluate the image ${url} of generateMetadata`, () =>
      assertSiteFindings(
        createSite('next', '/api/', {
          'app/blog/[slug]/page.tsx': `export const generateMetadata = ({ params }) => ({ twitter: { images: ${url} } });\n${COMPONENT}`,
        }),
        ...expected,
      ));

  it('find a blocked link in an Astro page, but not a script that the bundler moves', () =>
    assertSiteFindings(
      createSite('astro', '/og/\nDisallow: /src/', {
        'src/pages/index.astro': createPage(
          '<meta property="og:image" content="/og/a.png" /><script src="/src/a.js"></script>',
        ),
      }),
      'public/robots.txt:2 warning blocked-resource',
    ));

  it('know that Astro serves a route as a directory, unless it is configured not to', async () => {
    const files = createSite('astro', '/admin/', { 'src/pages/admin.astro': NOINDEX });
    await assertSiteFindings(
      files,
      'public/robots.txt:2 warning hidden-noindex',
      'src/pages/admin.astro:3 warning hidden-noindex',
    );
    await assertSiteFindings({ ...files, 'src/pages/admin.astro': PAGE });
    await assertSiteFindings({ ...files, 'astro.config.mjs': "export default { trailingSlash: 'never' };" });
  });

  it('know that a final slash misses a route of Next.js', async () => {
    const files = createSite('next', '/admin/', { 'app/admin/page.tsx': COMPONENT });
    const [row] = await assertSiteFindings(files, 'public/robots.txt:2 information rule-misses-pages');
    assert.match(row.message, /add `Disallow: \/admin\$`\.$/);
    await assertSiteFindings({
      ...files,
      'app/admin/page.tsx': `export const metadata = { robots: 'noindex' };\n${COMPONENT}`,
    });
  });

  it('take a dynamic segment for a locale only by its name', async () => {
    const createFiles = (name) =>
      createSite('next', '/account', { [`app/[${name}]/account/page.tsx`]: COMPONENT });
    await assertSiteFindings(createFiles('locale'), 'public/robots.txt:2 information rule-misses-pages');
    await assertSiteFindings(createFiles('team'));
  });
});
