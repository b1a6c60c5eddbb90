import assert from 'node:assert/strict';
import { createDisallowRobots, createPage } from '../../support/directories.ts';
import {
  applySiteFix,
  assertSiteFindings,
  createPages,
  getOpenDiagnostics,
  PAGE,
} from '../../support/sites.ts';

const CODE = 'blocked-resource';
const ON_RULE = `robots.txt:2 warning ${CODE}`;
const OG_IMAGE = '<meta property="og:image" content="/x/og?title=A&amp;b=1">';
const createSite = (head, robots = createDisallowRobots('/x/')) => ({
  'index.html': createPage(head),
  'robots.txt': robots,
});

describe(CODE, () => {
  for (const [head, message, exception] of [
    ['<link rel="stylesheet" href="/x/a.1f3e.css">', /Googlebot from `\/x\/a.1f3e.css`/, '/x/*.css$'],
    ['<script src="x/a.js?v=2"></script>', /rendered and ranked/, '/x/*.js?'],
    [OG_IMAGE, /Twitterbot, facebookexternalhit and LinkedInBot from `\/x\/og\?title=A&b=1`/, '/x/og?'],
    [
      `${OG_IMAGE}<meta name="twitter:image" content="/a.png">`,
      /blocks facebookexternalhit and LinkedInBot/,
      '/x/og?',
    ],
    ['<META NAME="Twitter:Image" CONTENT=" /x/a.png ">', /blocks Twitterbot from/, '/x/a.png$'],
    ['<link rel="Shortcut Icon" href="/x/i.ico">', /Googlebot-Image/, '/x/i.ico$'],
    ['<link rel="canonical" href="/x/">', /canonical/, '/x/$'],
    ['<link rel="alternate" hreflang="de" href="/x/de">', /language version/, '/x/de$'],
  ])
    it(`reports and fixes ${head}`, async () => {
      const files = createSite(head);
      const [row] = await assertSiteFindings(files, ON_RULE);
      assert.match(row.message, message);
      const fixed = await applySiteFix(files, 'index.html', CODE);
      assert.equal(fixed['robots.txt'], `${files['robots.txt']}Allow: ${exception}\n`);
      await assertSiteFindings(fixed);
    });

  for (const [title, files] of [
    [
      'one of two icons',
      createSite('<link rel="icon" href="/x/i.png"><link rel="apple-touch-icon" href="/i.png">'),
    ],
    [
      'the icon of another page',
      { ...createSite(''), 'a.html': createPage('<link rel="icon" href="/x/i.png">') },
    ],
    ['a crawler that may not fetch the page', createSite(OG_IMAGE, createDisallowRobots('/', 'Twitterbot'))],
    [
      'a rule for a crawler that does not fetch it',
      createSite(OG_IMAGE, createDisallowRobots('/x/', 'Googlebot')),
    ],
    [
      'a feed in another language',
      createSite('<link rel="alternate" hreflang="de" type="application/rss+xml" href="/x/de.xml">'),
    ],
    [
      'a build variable',
      createSite('<link rel="icon" href="%PUBLIC_URL%/x/i.png">', createDisallowRobots('/*/x/')),
    ],
    [
      'a base element for another host',
      createSite('<base href="https://cdn.example.com/"><script src="/x/a.js"></script>'),
    ],
    ['an ads.txt that does not exist', createSite('', createDisallowRobots('/ads'))],
  ])
    it(`ignores ${title}`, () => assertSiteFindings(files));

  it('takes the host from the canonical links, the framework or CNAME', async () => {
    const image = '<meta property="og:image" content="https://example.com/x/a.png">';
    await assertSiteFindings(createSite(image));
    await assertSiteFindings(
      createSite(`${image}<link rel="canonical" href="https://example.com/">`),
      ON_RULE,
    );
    await assertSiteFindings({ ...createSite(image), CNAME: 'example.com\r\n' }, ON_RULE);
    await assertSiteFindings({ ...createSite(image), '_config.yml': 'url: "https://example.com"' }, ON_RULE);
  });

  it('is information where all images are blocked on purpose', () =>
    assertSiteFindings(
      createSite('<link rel="icon" href="/i.png">', createDisallowRobots('/', 'Googlebot-Image')),
      `robots.txt:2 information ${CODE}`,
    ));

  for (const path of ['app-ads.txt', '.well-known/apple-app-site-association'])
    it(`reports ${path}`, () =>
      assertSiteFindings(
        { 'index.html': PAGE, [path]: '', 'robots.txt': createDisallowRobots(`/${path.slice(0, 3)}`) },
        ON_RULE,
      ));

  it('gives one finding for each rule, and one for each link of an open page', async () => {
    const page = createPage('<link rel="stylesheet" href="/css/a.css">\n<script src="/js/a.js"></script>');
    const files = {
      ...createPages(100, '#.html', page),
      'robots.txt': 'User-agent: *\nDisallow: /css/\nDisallow: /js/\n',
    };
    const [row] = await assertSiteFindings(files, ON_RULE, `robots.txt:3 warning ${CODE}`);
    assert.match(row.message, /which 100 pages refer to, such as `\/0.html`/);
    const diagnostics = await getOpenDiagnostics(files, '5.html');
    assert.deepEqual(
      diagnostics.map(({ span }) => page.slice(span.start, span.end)),
      ['/css/a.css', '/js/a.js'],
    );
  });
});
