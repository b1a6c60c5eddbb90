// The features that span files, each with its input and with the way to run it through each interface.
import type { Workbench } from '../test/editor/ui/workbench.ts';
import { generateLogLines } from '../test/support/access-logs.ts';
import { createPage, createSitemap } from '../test/support/directories.ts';
import {
  addTestEdit,
  createArray,
  generateGroups,
  generateMixedRules,
  generateSite,
  generateUrls,
} from '../test/support/generated.ts';
import type { LanguageClient } from '../test/support/language-client.ts';
import { library } from './library.ts';

export type Files = Readonly<Record<string, string>>;

export interface Feature {
  readonly title: string;
  /** The usual one. */
  readonly size: number;
  /** @param origin Where the files are also served. */
  readonly generateFiles: (size: number, origin: string) => Files;
  readonly command?: (origin: string, size: number) => string[];
  readonly protocol?: (client: LanguageClient) => Promise<unknown>;
  readonly mcp?: readonly [name: string, args: Record<string, unknown>];
  readonly library?: (files: Files) => unknown;
  /** `start` is not timed. It leaves the last input, such as Enter in the palette, to `finish`. */
  readonly editor?: {
    readonly file: string;
    readonly start: (vscode: Workbench) => Promise<unknown>;
    readonly finish: (vscode: Workbench) => Promise<unknown>;
  };
}

const ROBOTS = 'robots.txt';
const GENERATOR = 'app/robots.ts';
const TEMPLATE = 'layouts/robots.txt';
const NEXT_MANIFEST = { 'package.json': '{ "dependencies": { "next": "16" } }' };

const generatePaths = (count: number): string[] =>
  createArray(count, (index: number) => `/section-${index}/`);

function runFromPalette(
  file: string,
  title: string,
  wait: (vscode: Workbench) => Promise<unknown>,
): Feature['editor'] {
  return {
    file,
    async start(vscode) {
      await vscode.getLens('Test URL').waitFor();
      await vscode.keyboard.press('F1');
      await vscode.input.fill(`>Robots.txt: ${title}`);
      await vscode.getRow(title).waitFor();
    },
    finish: (vscode) => vscode.keyboard.press('Enter').then(() => wait(vscode)),
  };
}

const waitForReport = (text: string) => (vscode: Workbench) =>
  vscode.report.getByText(text).first().waitFor();

function definePreview(file: string): Omit<Feature, 'title' | 'size' | 'generateFiles'> {
  return {
    command: () => ['render', file],
    protocol: (client) => client.sendCustomRequest('previewRobots', file),
    mcp: ['get_summary', { robots: file }],
    editor: runFromPalette(file, 'Preview robots.txt', (vscode) =>
      vscode.page
        .locator('[data-uri^="robots-txt-preview"] .view-line', { hasText: /agent/i })
        .first()
        .waitFor(),
    ),
  };
}

function defineSiteCheck(file: string): Omit<Feature, 'title' | 'size' | 'generateFiles'> {
  return {
    command: () => ['check'],
    protocol: (client) => client.request('robotsTxt/checkWorkspace', {}),
    mcp: ['check_files', {}],
    editor: runFromPalette(file, 'Show Site Report', waitForReport('Access by crawler purpose')),
  };
}

export const FEATURES: readonly Feature[] = [
  {
    title: 'A generator, imported paths',
    size: 100,
    generateFiles: (size) => ({
      ...NEXT_MANIFEST,
      'paths.ts': `export const paths = ${JSON.stringify(generatePaths(size), undefined, 2)};`,
      [GENERATOR]: `import { paths } from '../paths';\nexport default () => ({ rules: { userAgent: '*', disallow: paths } });`,
    }),
    ...definePreview(GENERATOR),
  },
  {
    title: 'A template, rules',
    size: 100,
    generateFiles: (size) => ({
      'hugo.toml': 'enableRobotsTXT = true',
      [TEMPLATE]: `{{ if hugo.IsProduction }}\n${generateMixedRules(size)}{{ else }}\nUser-agent: *\nDisallow: /\n{{ end }}`,
    }),
    ...definePreview(TEMPLATE),
  },
  { title: 'A built site, pages', size: 1000, generateFiles: generateSite, ...defineSiteCheck(ROBOTS) },
  {
    title: 'Next.js, routes',
    size: 100,
    generateFiles: (size) => ({
      ...NEXT_MANIFEST,
      'public/robots.txt': 'User-agent: *\nDisallow: /section-1\n',
      'app/card.tsx': 'export default () => <p />;',
      ...Object.fromEntries(
        generatePaths(size).map((path, index) => [
          `app${path}page.tsx`,
          `import Card from '../card';\nexport const metadata = { robots: { index: ${index % 10 > 0} } };\nexport default () => <Card />;`,
        ]),
      ),
    }),
    ...defineSiteCheck('public/robots.txt'),
  },
  {
    title: 'A sitemap, URLs',
    size: 5000,
    generateFiles: (size) => ({
      [ROBOTS]: generateMixedRules(100),
      'sitemap.xml': createSitemap(...generateUrls(size)),
    }),
    ...defineSiteCheck(ROBOTS),
  },
  {
    title: '50 header rules, pages',
    size: 300,
    generateFiles: (size) => ({
      ...generateSite(size),
      _headers: createArray(50, (index: number) => `/:section/${index}/*\n  X-Robots-Tag: noindex\n`).join(
        '',
      ),
    }),
    ...defineSiteCheck(ROBOTS),
  },
  {
    title: 'The summary, groups',
    size: 100,
    generateFiles: (size) => ({ [ROBOTS]: generateGroups(size) }),
    command: () => ['summary', ROBOTS],
    protocol: (client) => client.sendCustomRequest('getCrawlerOverview', ROBOTS),
    mcp: ['get_summary', { robots: ROBOTS }],
    library: (files) => library.summarize(library.parse(files[ROBOTS] ?? '')),
    editor: runFromPalette(ROBOTS, 'Show Access by Crawler', (vscode) =>
      vscode.getRow('Googlebot').waitFor(),
    ),
  },
  {
    title: 'The AI policy, rules',
    size: 500,
    generateFiles: (size) => ({ [ROBOTS]: generateMixedRules(size) }),
    command: () => ['ai-policy', ROBOTS, '--block', 'ai-training', '--check'],
    protocol: (client) =>
      client.request('robotsTxt/planAiPolicy', {
        robots: { kind: 'file', uri: client.getUri(ROBOTS) },
        block: ['ai-training'],
      }),
    mcp: ['plan_ai_policy', { robots: ROBOTS, block: ['ai-training'] }],
    editor: runFromPalette(ROBOTS, 'Set AI Crawler Policy', (vscode) =>
      vscode.getRow('Block AI training').waitFor(),
    ),
  },
  {
    title: 'A comparison, rules',
    size: 500,
    generateFiles: (size) => ({
      [ROBOTS]: addTestEdit(generateMixedRules(size)),
      'robots.old.txt': generateMixedRules(size),
    }),
    command: () => ['diff', 'robots.old.txt', ROBOTS],
    mcp: ['diff_robots', { before: 'robots.old.txt', after: ROBOTS }],
    library: (files) =>
      library.diff(library.parse(files['robots.old.txt'] ?? ''), library.parse(files[ROBOTS] ?? '')),
  },
  {
    title: 'Fix All with Preview, mistakes',
    size: 50,
    generateFiles: (size) => ({
      [ROBOTS]: `User-agent: *\n${createArray(size, (index: number) => `Disallow: section-${index}/\n`).join('')}`,
    }),
    protocol: (client) => client.sendCustomRequest('planFixes', ROBOTS),
    editor: runFromPalette(ROBOTS, 'Fix All with Preview', (vscode) =>
      vscode.getRow(/Apply .* fixes/).waitFor(),
    ),
  },
  {
    title: 'A report on a list, URLs',
    size: 20_000,
    generateFiles: (size) => ({
      [ROBOTS]: generateMixedRules(100),
      'sitemap.txt': generateUrls(size).join('\n'),
    }),
    command: () => ['test', ROBOTS, '--urls', 'sitemap.txt', '--format', 'html'],
    async protocol(client) {
      const source = { kind: 'file', uri: client.getUri('sitemap.txt') };
      const { urls } = await client.sendCustomRequest('loadUrls', ROBOTS, { source });
      return client.sendCustomRequest('evaluateUrls', ROBOTS, { urls, crawlers: ['Googlebot'] });
    },
    editor: runFromExplorer('sitemap.txt', 'Test URL List', waitForReport('blocked')),
  },
  {
    title: 'A report on a log, lines',
    size: 100_000,
    generateFiles: (size) => ({
      [ROBOTS]: generateMixedRules(100),
      'access.log': [...generateLogLines(size)].join(''),
    }),
    command: () => ['logs', ROBOTS, 'access.log', '--format', 'html'],
    async protocol(client) {
      const session = { sessionId: 'a', logUris: [client.getUri('access.log')], verify: false };
      await client.sendCustomRequest('loadLogs', ROBOTS, session);
      return client.request('robotsTxt/getLogReport', session);
    },
    editor: runFromExplorer('access.log', 'Replay Access Log', waitForReport('Hits per day')),
  },
  {
    title: 'An audit, pages',
    size: 200,
    generateFiles: (size, origin) => ({
      [ROBOTS]: `${generateMixedRules(100)}Sitemap: ${origin}/sitemap.xml\n`,
      'sitemap.xml': createSitemap(...generatePaths(size).map((path) => `${origin}${path}a.html`)),
      'index.html': createPage(),
      ...Object.fromEntries(generatePaths(size).map((path) => [`${path.slice(1)}a.html`, createPage()])),
    }),
    command: (origin, size) => ['audit', origin, '--max-pages', String(size)],
  },
  {
    title: 'An inspection, tags',
    size: 5000,
    generateFiles: (size) => ({
      [ROBOTS]: generateMixedRules(100),
      'index.html': createPage('<p class="text"><a href="/a">A link</a></p>\n'.repeat(size)),
    }),
    command: (origin) => ['inspect', origin],
  },
];

function runFromExplorer(
  name: string,
  title: string,
  wait: (vscode: Workbench) => Promise<unknown>,
): Feature['editor'] {
  const getItem = (vscode: Workbench) =>
    vscode.page.locator('.context-view .action-label', { hasText: title });
  return {
    file: ROBOTS,
    async start(vscode) {
      await vscode.getLens('Test URL').waitFor();
      await vscode.page.locator('.explorer-item', { hasText: name }).click({ button: 'right' });
      await getItem(vscode).hover();
    },
    finish: (vscode) => vscode.keyboard.press('Enter').then(() => wait(vscode)),
  };
}
