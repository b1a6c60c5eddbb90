import assert from 'node:assert/strict';
import { createPage, NOINDEX } from '../../support/directories.ts';
import { applySiteFix, assertSiteFindings, createManifest, getOpenDiagnostics } from '../../support/sites.ts';

const createNextSite = (body, files = {}) => ({
  'package.json': createManifest('next'),
  'app/robots.ts': `import { PATHS } from './paths';\nexport default function robots() {\n${body}\n}\n`,
  'app/paths.ts': "export const PATHS = [\n  '/cart/',\n  '/thanks',\n];\n",
  'public/thanks.html': NOINDEX,
  ...files,
});
const createRules = (disallow) => `{ rules: { userAgent: '*', disallow: ${disallow} } }`;
const ON_PAGE = 'public/thanks.html:3 warning hidden-noindex';

describe('site checks on a generated robots.txt', () => {
  it('report on the string in the generator, and relate the page to it', async () => {
    const rows = await assertSiteFindings(
      createNextSite(`return ${createRules("'/thanks'")};`),
      'app/robots.ts:3 warning hidden-noindex',
      ON_PAGE,
    );
    assert.partialDeepStrictEqual(rows[1].related, [{ file: 'app/robots.ts', line: 3 }]);
  });

  it('report on an imported constant, and obey a comment there', async () => {
    const files = createNextSite(`return ${createRules('PATHS')};`);
    await assertSiteFindings(files, 'app/paths.ts:3 warning hidden-noindex', ON_PAGE);
    files['app/paths.ts'] = files['app/paths.ts'].replace(
      "'/thanks',",
      '$& // robots-txt-ignore hidden-noindex',
    );
    await assertSiteFindings(files);
  });

  for (const condition of ["process.env.VERCEL_ENV !== 'production'", "process.env.INDEXING !== 'on'"])
    it(`skip the variant that blocks everything if ${condition}`, async () => {
      const files = createNextSite(
        `return ${condition} ? ${createRules("'/'")} : ${createRules("'/cart/'")};`,
      );
      assert.deepEqual(await getOpenDiagnostics(files, 'public/thanks.html'), []);
    });

  it('cover every production variant, and report a shared finding once', () =>
    assertSiteFindings(
      createNextSite(
        `const shared = '/thanks';\nreturn ${createRules("process.env.SHOP === 'on' ? [shared] : [shared,\n'/x/']")};`,
        {
          'public/a.html': createPage('<script src="/x/a.js"></script>'),
        },
      ),
      'app/robots.ts:3 warning hidden-noindex',
      'app/robots.ts:5 warning blocked-resource',
      ON_PAGE,
    ));

  it('fix the literal of an endpoint from the page', async () => {
    const files = {
      'package.json': createManifest('astro'),
      'src/pages/robots.txt.ts':
        "export const GET = () => new Response('User-agent: *\\nDisallow: /thanks\\n');\n",
      'public/thanks.html': NOINDEX,
    };
    const fixed = await applySiteFix(files, 'public/thanks.html', 'hidden-noindex');
    assert.match(
      fixed['src/pages/robots.txt.ts'],
      /Disallow: \/thanks\\nAllow: \/thanks.html\$\\nAllow: \/thanks\$\\n'/,
    );
    await assertSiteFindings(fixed);
  });

  it('report in the static file that Nuxt merges, also while only that is open', async () => {
    const files = {
      'nuxt.config.ts': "export default defineNuxtConfig({ modules: ['@nuxtjs/robots'] });",
      'public/_robots.txt': 'User-agent: *\nDisallow: /thanks\n',
      'public/thanks.html': NOINDEX,
    };
    await assertSiteFindings(files, 'public/_robots.txt:2 warning hidden-noindex', ON_PAGE);
    assert.deepEqual(
      (await getOpenDiagnostics(files, 'public/_robots.txt')).map(({ code }) => code),
      ['hidden-noindex'],
    );
  });

  it('report in a Hugo template', () =>
    assertSiteFindings(
      {
        'hugo.toml': 'enableRobotsTXT = true',
        'layouts/robots.txt':
          'User-agent: *\n{{ if hugo.IsProduction }}\nDisallow: /thanks\n{{ else }}\nDisallow: /\n{{ end }}\n',
        'static/thanks.html': NOINDEX,
      },
      'layouts/robots.txt:3 warning hidden-noindex',
      'static/thanks.html:3 warning hidden-noindex',
    ));
});
