import * as fc from 'fast-check';

/** Seeded, so that a failure can be repeated. FUZZ=100 tries a hundred times as many inputs, with another seed. */
export function getFastCheckParameters(runs) {
  const factor = Number(process.env.FUZZ ?? 1);
  return { seed: 9309 * factor, numRuns: runs * factor };
}

export const forAll = (arbitraries, test, runs = 200) =>
  fc.assert(
    fc.property(...arbitraries, (...values) => void test(...values)),
    getFastCheckParameters(runs),
  );

export const DIALECTS = ['google', 'rfc9309', 'bing', 'yandex'];

/** One crawler for each dialect. */
export const CRAWLERS = ['Googlebot', 'OtherBot', 'Bingbot', 'YandexBot'];

const joinPieces = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));

/** Patterns over so few letters that ties and overlaps are common. */
export const pattern = fc
  .tuple(
    fc.constantFrom('/', '/', '/', '*'),
    joinPieces(['a', 'b', '/', '*'], 4),
    fc.constantFrom('', '', '$'),
  )
  .map((parts) => parts.join(''));

export const rule = fc
  .tuple(fc.constantFrom('Allow', 'Disallow', 'Disallow'), pattern)
  .map(([field, value]) => `${field}: ${value}`);

export const rules = (maxLength) => fc.array(rule, { maxLength, size: 'max' });

/** Every path of up to so many characters after the slash. `x` is in no pattern. */
export function generateAllPaths(length) {
  if (length === 0) return ['/'];
  return [
    '/',
    ...generateAllPaths(length - 1).flatMap((path) =>
      [...'ab/x'].map((letter) => `/${letter}${path.slice(1)}`),
    ),
  ];
}

const agent = fc
  .constantFrom('*', '*', 'Googlebot', 'bingbot', 'Yandex', 'OtherBot/1.0', 'bingbot 2.0', 'OtherBot')
  .map((name) => `User-agent: ${name}`);

const oddLine = fc.constantFrom(
  '',
  '',
  '  ',
  '# note',
  'Crawl-delay: 5',
  'crawl-delay:5s',
  'Crawl-dealy: 5',
  'Disallow:',
  'Disalow: /a',
  'Disallow /b',
  'useragent: Googlebot',
  'sitemap : https://example.com/s.xml',
  'Sitemaps: /s',
  '// note',
  '// a: b',
  '\u00A0',
  'Host: a',
  'Allow: /a/index.html',
  'Disallow: /%61',
);

const whitespaceVariant = fc.tuple(
  fc.constantFrom('', '', '\t'),
  fc.constantFrom(': ', ': ', ':', ' : '),
  fc.constantFrom('', '', '', ' ', ' # why'),
);

/** Files as people write them, with every feature on which dialects differ. */
export const robotsFile = fc
  .tuple(
    fc.array(
      fc.tuple(
        fc.oneof(
          { arbitrary: rule, weight: 4 },
          { arbitrary: agent, weight: 2 },
          { arbitrary: oddLine, weight: 2 },
        ),
        whitespaceVariant,
      ),
      { maxLength: 14, size: 'max' },
    ),
    fc.constantFrom('\n', '\r\n', '\r'),
  )
  .map(([lines, lineEnd]) =>
    lines
      .map(([line, [indent, colon, tail]]) => indent + line.replace(': ', colon) + tail + lineEnd)
      .join(''),
  );

const NOISE = [
  ' ',
  '\t',
  '\n',
  '\r',
  '\r\n',
  ':',
  ',',
  ';',
  '=',
  '"',
  "'",
  '#',
  '*',
  '$',
  '/',
  '%',
  '\\',
  '😀',
  '\uD83D',
  '\uFEFF',
  '\u00A0',
  '\0',
  '”',
  '`',
  '{{',
  '}}',
  '{%',
  '%}',
  '{',
  '}',
  '<%',
  '%>',
  '<?php',
  '?>',
  '<!--',
  '-->',
  '---',
  'é',
  '5',
  'a',
];

/** Text that is put together from syntax and noise. */
export const createFuzzArbitrary = (...words) => joinPieces([...words, ...words, ...NOISE], 30);
