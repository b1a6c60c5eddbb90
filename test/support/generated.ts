/** Large inputs for the benchmark and the tests. Each is the same at every run. */
import { createPage, createSitemap } from './directories.ts';

const WORDS =
  'shop blog news help cart user media print search archive event video team offer guide tag'.split(' ');

export const createArray = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Spreads neighbouring numbers over the words, as a site's sections are. */
const generateWord = (index, salt) =>
  WORDS[(Math.imul(index + salt, 0x9e3779b1 + 2 * salt) >>> 20) % WORDS.length];

const generatePath = (index) => `/${generateWord(index, 1)}/${generateWord(index, 2)}-${index}`;

const generateName = (index) =>
  `${[...index.toString(26)].map((digit) => (parseInt(digit, 26) + 10).toString(36)).join('')}-fetcher`;

const joinLines = (...lines) => `${lines.flat().join('\n')}\n`;

/** Mostly plain rules, with the wildcards and exceptions of a shop. */
export function generateMixedRules(count) {
  const kinds = [
    (index) => `Disallow: /*?${generateWord(index, 3)}${index}=`,
    (index) => `Disallow: /${generateWord(index, 1)}/*/${generateWord(index, 4)}-${index}.html$`,
    (index) => `Allow: ${generatePath(index + 1)}/public`,
  ];
  return joinLines(
    'User-agent: *',
    createArray(count, (index) => kinds[index % 10]?.(index) ?? `Disallow: ${generatePath(index)}/`),
  );
}

export const generateLeadingWildcards = (count) =>
  joinLines(
    'User-agent: *',
    createArray(count, (index) => `${index % 7 ? 'Disallow' : 'Allow'}: /*${generatePath(index)}.html`),
  );

export const generateGroups = (count) =>
  joinLines(
    createArray(
      count,
      (index) => `User-agent: ${generateName(index)}\nDisallow: /${index % 3 ? '' : generateWord(index, 1)}`,
    ),
  );

export const generateUrls = (count) =>
  createArray(
    count,
    (index) =>
      `https://example.com${generatePath((index * 7) % 5000)}/${generateWord(index, 5)}?page=${index}`,
  );

/** The files of a built site, by path. */
export function generateSite(pages) {
  const body = createArray(
    60,
    (index) => `<p class="text"><a href="${generatePath(index)}">${WORDS.join(' ')}</a></p>`,
  ).join('\n');
  const paths = createArray(pages, (index) => `${generateWord(index, 1)}/${index % 50}/page-${index}.html`);
  const createHead = (index) =>
    `<link rel="stylesheet" href="/site.css"><meta name="robots" content="${index % 100 ? 'index' : 'noindex'}">${body}`;
  return {
    'robots.txt': generateMixedRules(100),
    'sitemap.xml': createSitemap(
      ...paths.filter((_, index) => index % 100).map((path) => `https://example.com/${path}`),
    ),
    ...Object.fromEntries(paths.map((path, index) => [path, createPage(createHead(index))])),
  };
}

export const LONG_URL = `/${'a'.repeat(2000)}`;

/** Worst-case inputs, by title. */
export const worstCaseFiles = {
  'hundreds of wildcards': () =>
    joinLines(
      'User-agent: *',
      createArray(50, (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /${'*a'.repeat(300 + index)}*b`),
    ),
  '12,000 crossing wildcard rules': () =>
    joinLines(
      'User-agent: *',
      createArray(
        12_000,
        (index) => `${index % 2 ? 'Allow' : 'Disallow'}: /*${index % 110}*${Math.floor(index / 110)}a*`,
      ),
    ),
  '30,000 wildcards after a brace': () => joinLines('User-agent: *', `Disallow: /*{${'*a'.repeat(30_000)}`),
  '12,000 groups': () => generateGroups(12_000),
  '12,000 names over 8,000 rules': () =>
    joinLines(
      createArray(12_000, (index) => `User-agent: ${generateName(index)}`),
      createArray(8000, (index) => `Disallow: /${generateWord(index, 1)}/${index}/`),
    ),
  '30,000 invalid lines': () =>
    joinLines(
      'User-agent: *',
      createArray(30_000, (index) => ['Disalow: /a', 'Allow: b c', 'what', `x${index}: y`][index % 4]),
    ),
  '250 long lists of paths': () =>
    joinLines(
      'User-agent: *',
      createArray(250, () => `Disallow: a${',b'.repeat(500)}${' '.repeat(20)}c`),
    ),
  '3,000 policy blocks in one group': () =>
    joinLines(
      createArray(
        3000,
        () => '# BEGIN AI crawler policy (Robots.txt Tools)\nUser-agent: GPTBot\n# END AI crawler policy',
      ),
      'Disallow: /',
      createArray(10_000, (index) => `Allow: /${index}`),
    ),
  '40,000 unknown ids in ignore comments': () =>
    joinLines(createArray(4000, (index) => `# robots-txt-ignore ${`site-${index}, `.repeat(10)}`)),
  'a 400 KB line of spaces': () => joinLines('User-agent: *', `Disallow: /a${' '.repeat(400_000)}b`),
  '400 KB of unclosed template marks': () =>
    joinLines('User-agent: *', `Disallow: /${'{{ {% <% <? '.repeat(33_000)}`),
  'a 50 MB file': () => joinLines('User-agent: *', 'Disallow: /some/long/path/\n'.repeat(1_900_000)),
};

/** The same file after a small edit near its top. */
export const addTestEdit = (text) => text.replace(/^Disallow: .*/m, '$&\nDisallow: /*new\nAllow: /*a*b');
